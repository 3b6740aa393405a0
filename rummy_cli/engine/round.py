"""One round: the public table, every seat's view of it, and the stock."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import Final

from rummy_cli.engine.bitset import DECK, CardOrder, Cards, count_cards, count_points, from_order
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, Move
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.engine.scoring import Outcome, score
from rummy_cli.engine.stock import Stock, check_named_draw
from rummy_cli.engine.table import Event, RoundStart, Table
from rummy_cli.engine.view import View

ALL_SEATS: Final = range(MAX_PLAYERS)


class Deal:
    """The cards of a round. `stock` is top first, and may list only the top of it."""

    def __init__(self, dealer: int, hands: list[Cards], upcard: Cards, stock: CardOrder) -> None:
        self.dealer: Final = dealer
        self.hands: Final = hands
        self.upcard: Final = upcard
        self.stock: Final = stock

    def __reduce__(self) -> tuple[object, ...]:
        return Deal, (self.dealer, self.hands, self.upcard, self.stock)


class Round:
    """`views` share one table. `dealt` is None in a sample, which begins in mid-round."""

    def __init__(self, views: list[View], stock: Stock, dealt: list[Cards] | None) -> None:
        self.views: Final = views
        self.table: Final = views[0].table
        self.stock: Final = stock
        self._dealt: Final = dealt
        self.outcome = self._score()

    def copy(self) -> "Round":
        table = self.table.copy()
        views = [View(table, view.seat_index, view.hand_bits, view.drawn) for view in self.views]
        return Round(views, self.stock.copy(), self._dealt)

    def __reduce__(self) -> tuple[object, ...]:
        return Round, (self.views, self.stock, self._dealt)

    def mover_view(self) -> View:
        return self.views[self.table.turn]

    def play(self, move: Move) -> None:
        """Make the mover's move. A refused move raises IllegalMoveError and changes nothing."""
        view = self.mover_view()
        public = judge(view, move)
        if move.kind == DRAW:
            self._draw(view, move.bits)
        elif view.apply(public):
            self.stock.refill(self.table.restocks[-1])
        elif self.table.ending is not None:
            self.outcome = self._score()

    def hands(self) -> list[Cards]:
        return [view.hand_bits for view in self.views]

    def hand_points(self) -> list[int]:
        ace_points = self.table.openings.ace_points
        return [count_points(view.hand_bits, ace_points) for view in self.views]

    def totals(self) -> tuple[int, ...]:
        """The game's totals, with this round's points once it has ended."""
        totals = self.table.start.totals
        return totals if self.outcome is None else self.outcome.added_to(totals)

    def deal(self) -> Deal:
        if self._dealt is None:
            raise SetupError("a sampled game begins in mid-round, so it has no record of its deal")
        start = self.table.start
        return Deal(start.dealer, self._dealt, start.upcard, self.stock.orders[0].copy())

    def moves(self) -> list[Move]:
        """The moves so far as a transcript has them: each draw names its card."""
        drawn = iter([card for order in self.stock.orders for card in from_order(order)])
        return [Move(DRAW, next(drawn)) if move.kind == DRAW else move for move in self.table.moves]

    def events(self, open_seats: Container[int]) -> list[Event]:
        """The moves so far, where only the draws of `open_seats` name their cards."""
        pairs = zip(self.table.events(), self.moves(), strict=True)
        return [Event(seen.seat, move) if seen.seat in open_seats else seen for seen, move in pairs]

    def positions(self) -> Iterator["Round"]:
        """The round as dealt and after each move. It is one object that is played on each time."""
        start = self.table.start
        position = dealt_round(start.rules, start.totals, start.number, self.deal())
        yield position
        for move in self.moves():
            position.play(move)
            orders = position.stock.orders
            if len(orders) > 1 and not orders[-1]:  # Reshuffle as this round did.
                position.stock.stack(self.stock.orders[len(orders) - 1])
            yield position

    def rewound(self, move_count: int) -> "Round":
        """A separate round as this one stood after its first `move_count` moves."""
        return next(islice(self.positions(), move_count, None))

    def _draw(self, view: View, named: Cards) -> None:
        if self.table.stock_count:
            view.apply(DRAW_MOVE, self.stock.draw(named))
            return
        oldest_discard = self.table.discards()[0]  # The pile is about to be turned over.
        check_named_draw(named, oldest_discard)
        view.apply(DRAW_MOVE, oldest_discard)
        self.stock.refill(self.table.restocks[-1])
        self.stock.draw(oldest_discard)

    def _score(self) -> Outcome | None:
        table = self.table
        if table.ending is None:
            return None
        return score(table.start.rules, self.hand_points(), table.ending, table.turn)


def dealt_round(rules: Rules, totals: tuple[int, ...], number: int, deal: Deal) -> Round:
    table = Table(RoundStart(rules, totals, number, deal.dealer, deal.upcard))
    views: list[View] = []
    undealt = DECK ^ deal.upcard
    for hand in deal.hands:
        if hand & ~undealt or count_cards(hand) != table.start.hand_size:
            raise SetupError("the deal repeats a card or has a hand of the wrong size")
        undealt ^= hand
        views.append(View(table, len(views), hand))
    stock = Stock([bytearray()], undealt)
    stock.stack(deal.stock)
    return Round(views, stock, deal.hands)
