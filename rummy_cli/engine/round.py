"""One round: the public table plus the hidden cards. The only judge of a move."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.cards import DECK, Cards, count, first, name, points
from rummy_cli.engine.errors import IllegalMoveError, SetupError
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.table import ENDING_NAMES, OUT, PLAYING, RUMMY, Start, Table
from rummy_cli.engine.view import View

NOBODY: Final = -1


class Deal:
    """The cards of a round. `stock` is top first, and may list only the top of it."""

    def __init__(self, dealer: int, hands: list[Cards], upcard: Cards, stock: list[Cards]) -> None:
        self.dealer: Final = dealer
        self.hands: Final = hands
        self.upcard: Final = upcard
        self.stock: Final = stock

    def __reduce__(self) -> tuple[object, ...]:
        return Deal, (self.dealer, self.hands, self.upcard, self.stock)


class Outcome:
    def __init__(self, winner: int, points: int, ending: str) -> None:
        self.winner: Final = winner
        self.points: Final = points
        self.ending: Final = ending


def score(hand_points: list[int], ending: i64, mover: int) -> tuple[int, int]:
    """The winner of a finished round, or NOBODY, and the points won."""
    total = sum(hand_points)
    if ending in (OUT, RUMMY):
        return mover, total * 2 if ending == RUMMY else total
    lowest = min(hand_points)
    if hand_points.count(lowest) > 1:
        return NOBODY, 0
    return hand_points.index(lowest), total - lowest * len(hand_points)


class Round:
    def __init__(self, rules: Rules, totals: tuple[int, ...], deal: Deal) -> None:
        self.table: Final = Table(Start(rules, totals, deal.dealer, deal.upcard))
        self.dealt: Final = deal.hands
        self.hands: Final = deal.hands.copy()
        self.outcome: Outcome | None = None
        self.turns = 0
        self.last_drawn: Cards = 0
        # The known order of the first stock and of each reshuffled one, top first.
        self.stocks: Final[list[list[Cards]]] = [[]]
        self._stock = self.stocks[0]
        self._next_in_stock = 0
        self.unordered: Cards = DECK ^ deal.upcard  # In the stock, below its known order.
        for hand in deal.hands:
            self.unordered &= ~hand
        if count(self.unordered) != self.table.stock_count:
            raise SetupError("the deal repeats a card or has a hand of the wrong size")
        self.stack(deal.stock)

    def stack(self, order: list[Cards]) -> None:
        """Fix the order of more of the stock, below what is already known."""
        unordered = self.unordered
        for card in order:
            if not card & unordered:
                raise SetupError(f"{name(first(card))} is not in the stock")
            unordered ^= card
        self.unordered = unordered
        self._stock.extend(order)

    def deal(self) -> Deal:
        start = self.table.start
        return Deal(start.dealer, self.dealt, start.pile.top, self.stocks[0].copy())

    def view(self, seat: i64) -> View:
        return View(self.table, seat, self.hands[seat])

    def play(self, move: Move) -> None:
        """Make the mover's move. A refused move raises IllegalMoveError and changes nothing."""
        table = self.table
        seat = table.turn
        hand: Cards = self.hands[seat]
        public = judge(table, hand, move)
        if move.kind in (DRAW, TAKE):
            self.last_drawn = self._draw(move.bits) if move.kind == DRAW else public.bits
            self.hands[seat] = hand | self.last_drawn
            self.turns += 1
        else:
            self.hands[seat] = hand ^ move.bits
        was_empty, face_up = table.stock_count == 0, table.face_up
        table.apply(public)
        if table.ending != PLAYING:
            winner, won = score(self.hand_points(), table.ending, seat)
            self.outcome = Outcome(winner, won, ENDING_NAMES[table.ending])
        elif was_empty and table.stock_count:
            self._restock(face_up & ~table.face_up)

    def hand_points(self) -> list[int]:
        return [int(points(hand, self.table.spread.ace_points)) for hand in self.hands]

    def totals(self) -> tuple[int, ...]:
        """The game's totals, with this round's points once it has ended."""
        totals = list(self.table.start.totals)
        if self.outcome is not None and self.outcome.winner != NOBODY:
            totals[self.outcome.winner] += self.outcome.points
        return tuple(totals)

    def moves(self) -> list[Move]:
        """The moves so far as a transcript has them: each draw names its card."""
        drawn = iter([card for stock in self.stocks for card in stock])
        return [
            Move(DRAW, next(drawn)) if event.move.kind == DRAW else event.move
            for event in self.table.events()
        ]

    def rewound(self, move_count: int) -> "Round":
        """A separate round as this one stood after its first `move_count` moves."""
        earlier = Round(self.table.start.rules, self.table.start.totals, self.deal())
        for move in self.moves()[:move_count]:
            earlier.replay(move, self)
        return earlier

    def replay(self, move: Move, original: "Round") -> None:
        """Play a move of `original`, and reshuffle as it did."""
        stocks = len(self.stocks)
        self.play(move)
        if len(self.stocks) > stocks:
            self.stack(original.stocks[stocks])

    def _draw(self, named: Cards) -> Cards:
        if self._next_in_stock == len(self._stock):
            if not named:
                raise IllegalMoveError(
                    "the stock's order is not recorded here: name the card drawn"
                )
            if not named & self.unordered:
                raise IllegalMoveError(f"{name(named)} is not in the stock")
            self.stack([named])
        card: Cards = self._stock[self._next_in_stock]
        if named and named != card:
            raise IllegalMoveError(f"the top of the stock is {name(card)}, not {name(named)}")
        self._next_in_stock += 1
        return card

    def _restock(self, cards: Cards) -> None:
        self._stock = []
        self.stocks.append(self._stock)
        self._next_in_stock = 0
        self.unordered = cards
