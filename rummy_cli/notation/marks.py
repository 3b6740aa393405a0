"""Invisible marks before the cards in a sentence, so that a screen can draw them as cards.

The code that writes the sentence puts them in. No pattern could find the cards afterwards: "As" is
a word, and "Ks" may be a player's name.
"""

import re

from rummy_cli.engine.bitset import Cards, card_names
from rummy_cli.engine.moves import Move, play_text

MARK = "\ue000"  # A private-use character. It stands just before a card.
_CARD = r"(?:10|[2-9AJQK])[cdhs]\b"
MARKED_CARD = re.compile(f"{MARK}({_CARD})")


def marked(notation: str) -> str:
    """Put the invisible `MARK` before every card in a move or a list of cards.

    It is not for whole sentences, where a word such as "As" would be marked too.
    """
    return re.sub(rf"\b(?={_CARD})", MARK, notation)


def marked_cards(cards: Cards) -> str:
    """Write a set of cards in the notation, with the invisible `MARK` before each."""
    return marked(card_names(cards))


def marked_brackets(sentence: str) -> str:
    """Mark the cards in a sentence's brackets, and drop the brackets: "Keep [7c 7h]"."""
    return re.sub(r"\[(.*?)]", lambda found: marked(found[1]), sentence)


def unmarked(text: str) -> str:
    """Take the marks off the cards, for output that is plain text."""
    return MARKED_CARD.sub(r"\1", text)


def marked_play(moves: list[Move]) -> str:
    """Write a play as one would type it, with the invisible `MARK` before each card."""
    return marked(play_text(moves))
