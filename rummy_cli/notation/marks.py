"""The code that writes a sentence marks its cards, so that a screen can draw them as cards.

No pattern could find them afterwards: "As" is a word, and "Ks" may be a player's name.
"""

import re

from rummy_cli.engine.bitset import Cards, card_names

MARK = "\ue000"  # A private-use character. It stands just before a card.
_CARD = r"(?:10|[2-9AJQK])[cdhs]\b"
MARKED_CARD = re.compile(f"{MARK}({_CARD})")


def marked(notation: str) -> str:
    """Mark the cards of a move, a play or a list of cards. A sentence would get false marks."""
    return re.sub(rf"\b(?={_CARD})", MARK, notation)


def marked_cards(cards: Cards) -> str:
    return marked(card_names(cards))


def marked_brackets(sentence: str) -> str:
    """Mark a fixed sentence's cards, which are in brackets: "Keep [7c 7h], and throw [Kd]"."""
    return re.sub(r"\[(.*?)]", lambda found: marked(found[1]), sentence)


def unmarked(text: str) -> str:
    return MARKED_CARD.sub(r"\1", text)
