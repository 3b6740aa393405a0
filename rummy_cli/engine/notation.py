"""The one parser of cards and moves, for the prompt, scripts and transcripts."""

import re
import unicodedata

from rummy_cli.engine.bitset import (
    ACES,
    RANK_NAMES,
    SUIT_NAMES,
    Cards,
    card_name,
    card_of,
    next_in_suit,
)
from rummy_cli.engine.card import Card, to_cards
from rummy_cli.engine.errors import UnreadableMoveError
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, VERBS, Move
from rummy_cli.engine.wording import listed, quoted, suggestion

SHORT_VERBS = {"d": DRAW, "f": TAKE, "t": TAKE, "m": MELD, "l": LAYOFF, "x": DISCARD}
_KINDS = {verb: kind for kind, verb in enumerate(VERBS)} | SHORT_VERBS
_EXAMPLES = {MELD: "meld 7s 7h 7c", LAYOFF: "layoff 8h on 1", DISCARD: "discard Kd"}

_RANKS = {word.lower(): rank for rank, word in enumerate(RANK_NAMES)} | {"t": 9}
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss")
_RANK = r"(?:10|[2-9atjqk])"
_CARD = re.compile(rf"({_RANK})([cdhs])")
_RANGE = re.compile(rf"{_RANK}[cdhs]?(?:-{_RANK}[cdhs]?)*-{_RANK}[cdhs]")
_MELD_NUMBER = re.compile(r"(?:^|[ ,])(?:(?:on|onto|to) ?)?(?:meld )?([0-9]{1,3})$")
_LONGEST_TO_AN_ACE = 11
_LONGEST_ROUND_THE_CORNER = 8


def plain(text: str) -> str:
    """Undo what editors and chat apps do to text, and fold its case and spacing."""
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFKC", text)))
    return " ".join(text.lower().split())


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or character in "\ufe0e\ufe0f":  # Invisible marks and emoji selectors.
        return ""
    return "-" if category == "Pd" or character == "\N{MINUS SIGN}" else character


def read_cards(text: str) -> list[Cards]:
    """The single cards named, in their order."""
    text = re.sub(r" ?([♣♧♦♢♥♡❤♠♤])", r"\1", plain(text)).translate(_SUIT_LETTERS)
    words = re.sub(r" ?-+ ?", "-", text).replace(",", " ").removesuffix(".").split()
    singles = [card for word in words for card in _read_word(word)]
    seen = 0
    for card in singles:
        if card & seen:
            raise UnreadableMoveError(f"{card_name(card)} is named twice")
        seen |= card
    return singles


def is_cards(text: str) -> bool:
    try:
        return bool(read_cards(text))
    except UnreadableMoveError:
        return False


def _read_word(word: str) -> list[Cards]:
    if _RANGE.fullmatch(word):
        return _read_range(word)
    if not _CARD.sub("", word) and (found := _CARD.findall(word)):
        return [card_of(_RANKS[rank], SUIT_NAMES.index(suit)) for rank, suit in found]
    if word in VERBS:
        raise UnreadableMoveError(f"put a ; before {word}: it separates moves")
    if word in _RANKS:
        rank = RANK_NAMES[_RANKS[word]]
        raise UnreadableMoveError(f"{rank} has no suit: add c, d, h or s, as in {rank}h")
    raise UnreadableMoveError(
        f"{quoted(word)} is not a card: write rank then suit, as in 10d or Ks"
    )


def _read_range(word: str) -> list[Cards]:
    suit = word[-1]
    stops = [stop.removesuffix(suit) for stop in word.split("-")]
    if any(stop not in _RANKS for stop in stops):
        raise UnreadableMoveError(f"{quoted(word)} mixes suits: a range is like 5-7h")
    first, *later = [card_of(_RANKS[stop], SUIT_NAMES.index(suit)) for stop in stops]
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


def split_verb(text: str) -> tuple[str, str]:
    """A command's first word, folded, and the rest."""
    text = re.sub(r"^lay[ -]off\b", "layoff", plain(text).removesuffix("."))
    verb, _, rest = text.partition(" ")
    return verb.removesuffix(","), rest


def parse_move(text: str) -> Move:
    """Read one move, such as `meld 7s 7h 7c` or `l 8h 2`."""
    verb, rest = split_verb(text)
    if verb not in _KINDS:
        hint = suggestion(verb, VERBS, f"the moves are {listed(VERBS)}")
        raise UnreadableMoveError(f"{quoted(verb)} is not a move: {hint}")
    kind, onto = _KINDS[verb], 0
    if kind == LAYOFF:
        rest, onto = _split_meld_number(rest)
    singles = read_cards(rest)
    if not singles and kind in _EXAMPLES:
        raise UnreadableMoveError(f"{VERBS[kind]} what? For example: {_EXAMPLES[kind]}")
    if len(singles) > 1 and kind not in (MELD, LAYOFF):
        raise UnreadableMoveError(f"{VERBS[kind]} one card, not {len(singles)}")
    return Move(kind, sum(singles), onto)


def _split_meld_number(text: str) -> tuple[str, int]:
    if text.endswith(" on"):
        raise UnreadableMoveError(f"on which meld? For example: {_EXAMPLES[LAYOFF]}")
    found = _MELD_NUMBER.search(text)
    if not found:
        return text, 0
    if int(found[1]) == 0:
        raise UnreadableMoveError("there is no meld 0: melds are numbered from 1")
    return text[: found.start()], int(found[1])
