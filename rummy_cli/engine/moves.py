"""The five moves. `notation` reads them from text, and `str` writes them."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.card import Card, to_cards
from rummy_cli.engine.cards import Cards, in_order, names, position

DRAW: Final = 0
TAKE: Final = 1
MELD: Final = 2
LAYOFF: Final = 3
DISCARD: Final = 4

VERBS: Final = ("draw", "take", "meld", "layoff", "discard")


class Move:
    """One move. Get one from `View.legal_moves` or `parse_move`."""

    def __init__(self, kind: i64, bits: Cards = 0, onto: i64 = 0) -> None:
        self.kind: Final = kind
        self.bits: Final = bits
        self.onto: Final = onto  # The number of a lay-off's meld; 0 when it names none.

    @property
    def verb(self) -> str:
        return VERBS[self.kind]

    @property
    def cards(self) -> tuple[Card, ...]:
        return to_cards(in_order(self.bits))

    def __str__(self) -> str:
        text = f"{self.verb} {names(self.bits)}" if self.bits else self.verb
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


DRAW_MOVE: Final = Move(DRAW)
TAKE_MOVE: Final = Move(TAKE)
_DISCARDS: Final = [Move(DISCARD, 1 << bit) for bit in range(61)]


def discard_of(card: Cards) -> Move:
    """Made once each, as nearly every turn needs one and its event keeps it alive."""
    return _DISCARDS[position(card)]
