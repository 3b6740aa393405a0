"""The one parser of cards and moves, for the prompt, scripts and transcripts."""

import re
from typing import NamedTuple

from rummy_cli.engine.bitset import (
    ACES,
    DECK,
    RANK_NAMES,
    SUIT_NAMES,
    Cards,
    card_name,
    card_of,
    card_rank,
    has_several,
    lowest_card,
    next_in_suit,
    same_rank,
    same_suit,
    single_cards,
)
from rummy_cli.engine.card import Card, to_cards
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, VERBS, Move
from rummy_cli.notation.plain_text import plain
from rummy_cli.notation.spoken import card_words, check_one_pile, verb_and_rest
from rummy_cli.support.errors import UnreadableMoveError
from rummy_cli.support.wording import listed, quoted, suggestion

# The one-letter commands, and the kind of move that each stands for.
SHORT_VERBS = {"d": DRAW, "f": TAKE, "t": TAKE, "m": MELD, "l": LAYOFF, "x": DISCARD}
_KINDS = {verb: kind for kind, verb in enumerate(VERBS)} | SHORT_VERBS
_EXAMPLES = {MELD: "meld 7s 7h 7c", LAYOFF: "layoff 8h on 1", DISCARD: "discard Kd"}

_CARDS = {card_name(card).lower(): card for card in single_cards(DECK)}
_RANKS = {word.lower(): rank for rank, word in enumerate(RANK_NAMES)} | {"t": 9, "1": 0}
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss")
_RANK = r"(?:10|[1-9atjqk])"
_CARD = re.compile(rf"[cdhs]{_RANK}|{_RANK}[cdhs]|10|[2-9atjqk]")  # `s7`, `7s` or a rank alone.
_RANGE_END = rf"(?:[cdhs]{_RANK}|{_RANK}[cdhs]?)"  # What stands on either side of a range's dash.
_RANGE = re.compile(rf"{_RANGE_END}(?:-{_RANGE_END})+")
# The end of a lay-off. The groups are the words that lead to the number, if any, and the number.
_MELD_NUMBER = re.compile(r"(?:^|[ ,])((?:(?:on|onto|on to|to) ?)?(?:meld )?)([0-9]{1,3})$")
# The most cards in a range that goes past the king: if it stops at the ace, and if it goes on.
_LONGEST_TO_AN_ACE = 11
_LONGEST_ROUND_THE_CORNER = 8


class TypedCommand(NamedTuple):
    """One command, parsed: `Throw 9C` has the verb "discard", and "9c" for the rest."""

    text: str  # As it was typed.
    verb: str
    rest: str


class Phrase(NamedTuple):
    """A move as it was typed, in which a rank may still lack its suit."""

    kind: int  # DRAW, TAKE, MELD, LAYOFF or DISCARD.
    choices: list[Cards]  # For each card named: that card, or all four if only its rank was given.
    onto: int = 0  # The number of a lay-off's meld, or 0 if it names none.


def read_cards(text: str) -> list[Cards]:
    """Read the single cards that a text names, in their order. Each must have its suit."""
    return _require_suits(read_choices(text))


def read_choices(text: str) -> list[Cards]:
    """Read the cards that a text names, letting a rank with no suit stand for all four of it.

    Each item is a set of bits: `7h 8` gives the 7h, and then the four eights.
    """
    text = plain(text)
    choices = [_CARDS.get(word, 0) for word in text.split()]  # Most text has nothing but cards.
    if not all(choices):
        choices = [cards for word in _notation_words(text) for cards in _read_word(word)]
    seen = 0
    for card in choices:
        if card & seen == card:
            raise UnreadableMoveError(f"{card_name(lowest_card(card))} is named twice")
        if not has_several(card):
            seen |= card
    return choices


def _notation_words(text: str) -> list[str]:
    """Split text into words of the notation, whatever symbols, commas or spoken words it has."""
    text = re.sub(r"(?<=[0-9atjqk]) ([♣♧♦♢♥♡❤♠♤])(?![0-9atjqk])", r"\1", text)  # `10 ♦` is `10♦`.
    text = text.translate(_SUIT_LETTERS)
    text = re.sub(r" ?-+ ?", "-", text)  # `5 - 7h` is `5-7h`.
    return card_words(text.replace(",", " ").removesuffix(".").split())


def is_cards(text: str) -> bool:
    """Return whether the text is one or more whole cards, and nothing else."""
    try:
        return bool(read_cards(text))
    except UnreadableMoveError:
        return False


def _require_suits(choices: list[Cards]) -> list[Cards]:
    """Return the choices if each is a single card. Refuse a rank that has no suit."""
    for cards in filter(has_several, choices):
        rank = RANK_NAMES[card_rank(lowest_card(cards))]
        raise UnreadableMoveError(f"{rank} has no suit: add c, d, h or s, as in {rank}h")
    return choices


def _read_word(word: str) -> list[Cards]:
    """Read the cards in one word: a card, a rank, several run together, or a range like `5-7h`."""
    if _RANGE.fullmatch(word):
        return _read_range(word)
    found = _CARD.findall(word)
    if "".join(found) == word:
        return [_rank_in(each) & _suit_in(each) for each in found]
    if word in VERBS:
        raise UnreadableMoveError(f"put a ; before {word}: it separates moves")
    if word == "or":
        raise UnreadableMoveError("choose one of them, and name only that")
    raise UnreadableMoveError(
        f"{quoted(word)} is not a card: write rank then suit, as in 10d or Ks"
    )


def _rank_in(word: str) -> Cards:
    """Return all four cards of the rank that a word such as `7h` or `7` names."""
    return same_rank(card_of(_RANKS[word.strip(SUIT_NAMES)], 0))


def _suit_in(word: str) -> Cards:
    """Return the suit whose letter is in a word such as `7h` or `5-7h`, as a set of cards.

    A word with no suit gives the whole deck, and one with two suits is refused.
    """
    suits = [card_of(0, suit) for suit, letter in enumerate(SUIT_NAMES) if letter in word]
    if len(suits) > 1:
        raise UnreadableMoveError(f"{quoted(word)} mixes suits: a range is like 5-7h")
    return same_suit(suits[0]) if suits else DECK


def _read_range(word: str) -> list[Cards]:
    """List the cards of a range such as `5-7h`, first to last. Refuse one that runs downward."""
    suit = _suit_in(word)
    first, *later = [_rank_in(stop) & suit for stop in word.split("-")]
    run = [first]
    for stop in later:
        while run[-1] != stop:
            run.append(next_in_suit(run[-1]))
    # `5-2s` could mean eleven cards round the corner, but is far likelier a slip.
    longest = _LONGEST_TO_AN_ACE if run[-1] & ACES else _LONGEST_ROUND_THE_CORNER
    if run[-1] < first and len(run) > longest:
        raise UnreadableMoveError(f"{quoted(word)} runs downward: a range is like 5-7h")
    return run


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as `4s 5s 6s Kd` or `4-6s, K♦`."""
    return to_cards(read_cards(text))


def read_command(text: str) -> TypedCommand:
    """Find the verb of a typed command, and the words after it."""
    return TypedCommand(text, *verb_and_rest(plain(text).removesuffix(".")))


def parse_move(text: str) -> Move:
    """Read one move, such as `meld 7s 7h 7c`, `l 8h 2` or `throw the queen of hearts`."""
    kind, choices, onto = read_phrase(read_command(text))
    return Move(kind, sum(_require_suits(choices)), onto)


def read_phrase(typed: TypedCommand) -> Phrase:
    """Read one move as `parse_move` does, but allow ranks that have no suit."""
    _, verb, rest = typed
    if verb == "lay":
        return _read_lay(rest)
    if verb not in _KINDS:
        hint = suggestion(verb, VERBS, f"the moves are {listed(VERBS)}")
        raise UnreadableMoveError(f"{quoted(verb)} is not a move: {hint}")
    kind, onto = _KINDS[verb], 0
    if kind == LAYOFF:
        rest, onto = _split_meld_number(rest)
    elif kind == DRAW:
        check_one_pile(rest)
    choices = read_choices(rest)
    if not choices and kind in _EXAMPLES:
        raise UnreadableMoveError(f"{VERBS[kind]} what? For example: {_EXAMPLES[kind]}")
    if len(choices) > 1 and kind not in (MELD, LAYOFF):
        raise UnreadableMoveError(f"{VERBS[kind]} one card, not {len(choices)}")
    return Phrase(kind, choices, onto)


def _read_lay(text: str) -> Phrase:
    """Read what follows the word "lay", as either a meld or a lay-off.

    It is a lay-off if it says which meld to go on, or has under three cards. A lone rank, as in
    `lay 7`, could be either and is refused.
    """
    found = _MELD_NUMBER.search(text)
    if found and found[1]:
        return read_phrase(TypedCommand(text, "layoff", text))
    choices = read_choices(text)
    if not choices or (len(choices) == 1 and has_several(choices[0])):
        raise UnreadableMoveError(f"a new meld or a lay-off? Type meld {text} or layoff {text}")
    return Phrase(MELD if len(choices) > 2 else LAYOFF, choices)


def _split_meld_number(text: str) -> tuple[str, int]:
    """Split a lay-off's `8h on 2` into its cards' text and the meld's number, or 0 if none."""
    if text.endswith((" on", " to")):
        raise UnreadableMoveError(f"on which meld? For example: {_EXAMPLES[LAYOFF]}")
    found = _MELD_NUMBER.search(text)
    if not found or found[2] == text:  # A number alone is a rank.
        return text, 0
    if int(found[2]) == 0:
        raise UnreadableMoveError("there is no meld 0: melds are numbered from 1")
    return text[: found.start()], int(found[2])
