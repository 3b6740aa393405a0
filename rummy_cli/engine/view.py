"""What one seat knows: all that a bot is given. Seats count from 1 in the public names."""

from typing import Final, NamedTuple, Protocol

from mypy_extensions import i64, mypyc_attr

from rummy_cli.engine.card import Card, to_cards
from rummy_cli.engine.cards import Cards, each, in_order
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import Move
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.table import Table


class Opponent(NamedTuple):
    seat: int
    card_count: int
    score: int
    known: tuple[Card, ...]  # Taken from the pile and still held.


@mypyc_attr(free_list_len=1)
class View:
    """A snapshot: it holds a copy of the public table and one hand, and no link to the round."""

    def __init__(self, table: Table, seat: i64, hand: Cards) -> None:
        self._table: Final = table.copy()
        self._seat: Final = seat
        self._hand: Final = hand

    def legal_moves(self) -> list[Move]:
        """Every move that the engine would accept from this seat now."""
        return legal_moves(self._table, self._hand) if self._seat == self._table.turn else []

    @property
    def seat(self) -> int:
        return self._seat + 1

    @property
    def rules(self) -> Rules:
        return self._table.start.rules

    @property
    def hand(self) -> tuple[Card, ...]:
        return to_cards(each(self._hand))

    @property
    def score(self) -> int:
        return self._table.start.totals[self._seat]

    @property
    def has_drawn(self) -> bool:
        return self._table.has_drawn and self._seat == self._table.turn

    @property
    def melds(self) -> tuple[tuple[Card, ...], ...]:
        return tuple([to_cards(in_order(meld)) for meld in self._table.melds])

    @property
    def discards(self) -> tuple[Card, ...]:
        """The pile, with its top card last."""
        return to_cards(self._table.discards())

    @property
    def stock_count(self) -> int:
        return self._table.stock_count

    @property
    def opponents(self) -> tuple[Opponent, ...]:
        """The other seats in playing order, starting with the next."""
        table = self._table
        seats = [(self._seat + step) % len(table.held) for step in range(1, len(table.held))]
        return tuple(
            [
                Opponent(
                    seat + 1,
                    table.cards_held(seat),
                    table.start.totals[seat],
                    to_cards(each(table.known[seat])),
                )
                for seat in seats
            ]
        )

    @property
    def history(self) -> tuple[tuple[int, Move], ...]:
        """This round's (seat, move) pairs. A take names its card; a draw passed the discard."""
        return tuple([(int(event.seat + 1), event.move) for event in self._table.events()])

    def __deepcopy__(self, memo: object) -> "View":
        return self


class Bot(Protocol):
    """Anything that picks a move. Its class is called with a `random.Random` of its own."""

    def choose(self, view: View) -> Move: ...


def unpack(view: View) -> tuple[Table, Cards]:
    """The same facts as bits, for the package's own bots. Not part of the public API."""
    return view._table, view._hand
