"""The five moves. `notation` reads them from text, and `str` writes them."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, card_index, card_names
from rummy_cli.engine.card import Card, laid_out
from rummy_cli.support.errors import UnreadableMoveError
from rummy_cli.support.wording import set_help

# The kinds of move. Each is the index of its word in `VERBS`.
DRAW: Final = 0  # From the stock.
TAKE: Final = 1  # The top of the discard pile.
MELD: Final = 2
LAYOFF: Final = 3
DISCARD: Final = 4

VERBS: Final = ("draw", "take", "meld", "layoff", "discard")


class Move:
    """One draw, take, meld, lay-off or discard. It never changes, and need not be legal."""

    def __init__(self, kind: i64, bits: Cards = 0, onto: i64 = 0) -> None:
        if not DRAW <= kind <= DISCARD or bits & ~DECK or onto < 0 or (onto and kind != LAYOFF):
            raise UnreadableMoveError("that is no move: parse_move makes moves from text")
        self.kind: Final = kind  # DRAW, TAKE, MELD, LAYOFF or DISCARD.
        self.bits: Final = bits  # The cards that it names. A draw or a take need name none.
        self.onto: Final = onto  # The number of a lay-off's meld, from 1, or 0 if it names none.

    @property
    def verb(self) -> str:
        """The word for the move's kind, such as `layoff`."""
        return VERBS[self.kind]

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards that the move names, as the API's `Card` objects."""
        return laid_out(self.bits)

    def __str__(self) -> str:
        text = f"{self.verb} {card_names(self.bits)}" if self.bits else self.verb
        return f"{text} on {self.onto}" if self.onto else text

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Move)
            and self.kind == other.kind
            and self.bits == other.bits
            and self.onto == other.onto
        )

    def __hash__(self) -> int:
        return hash((self.kind, self.bits, self.onto))

    def __reduce__(self) -> tuple[object, ...]:
        return Move, (self.kind, self.bits, self.onto)


# A draw and a take that name no card, as a player chooses them.
DRAW_MOVE: Final = Move(DRAW)
TAKE_MOVE: Final = Move(TAKE)
# Every take and discard, listed by `card_index`. Nearly every turn needs one, so each is made once.
_TAKES: Final = [Move(TAKE, 1 << index & DECK) for index in range(64)]
_DISCARDS: Final = [Move(DISCARD, 1 << index & DECK) for index in range(64)]


def take_of(card: Cards) -> Move:
    """Return the move that takes this card from the pile."""
    return _TAKES[card_index(card)]


def discard_of(card: Cards) -> Move:
    """Return the move that discards this card."""
    return _DISCARDS[card_index(card)]


def as_chosen(move: Move) -> Move:
    """Return a move in the form that `legal_moves` lists it: a take loses its card's name."""
    return TAKE_MOVE if move.kind == TAKE else move


def play_text(moves: list[Move]) -> str:
    """Write a play, which is a row of moves, as one would type it."""
    return "; ".join(map(str, moves))


def cards_of(moves: list[Move]) -> Cards:
    """Return all the cards that these moves name, as one set."""
    cards: Cards = 0
    for move in moves:
        cards |= move.bits
    return cards


set_help(
    Move,
    """One move, from `View.legal_moves` or `parse_move`. `str` gives its notation.

verb   "draw", "take", "meld", "layoff" or "discard".
cards  The cards that it names.
onto   The number of a lay-off's meld, from 1; otherwise 0.
""",
)
