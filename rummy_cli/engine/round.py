"""One round: the public table, every seat's view of it, and the stock."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import Final

from rummy_cli.engine.bitset import (
    DECK,
    CardOrder,
    Cards,
    card_names,
    count_cards,
    count_points,
    from_order,
)
from rummy_cli.engine.hidden_cards import check_could_hold, check_points_left
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, TAKE, Move
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.engine.scoring import Ending, Outcome, score
from rummy_cli.engine.stock import Stock, check_named_draw
from rummy_cli.engine.table import MadeMove, RoundStart, dealt_table
from rummy_cli.engine.view import View
from rummy_cli.support.errors import IllegalMoveError, SetupError
from rummy_cli.support.wording import counted

ALL_SEATS: Final = range(MAX_PLAYERS)  # For `Round.events`, to name the card of every draw.


class Deal:
    """The cards that a round begins with, and the seat that dealt them."""

    def __init__(self, dealer: int, hands: list[Cards], upcard: Cards, stock: CardOrder) -> None:
        self.dealer: Final = dealer
        self.hands: Final = hands  # By seat. In notes of a real game, a hand that nobody saw is 0.
        self.upcard: Final = upcard  # The card that starts the discard pile.
        self.stock: Final = stock  # Top first. It may list only the top cards.

    def __reduce__(self) -> tuple[object, ...]:
        return Deal, (self.dealer, self.hands, self.upcard, self.stock)


def blank_deal(dealer: int, players: int) -> Deal:
    """Return the deal of a round of real cards in which no card was noted, only the score."""
    return Deal(dealer, [0] * players, 0, bytearray())


class Round:
    """The whole state of one round, hidden cards included: every seat's view, and the stock.

    In one player's notes of a real game some hands are unknown. The view of such a hand has only
    the cards that it is known to hold, and the round has no outcome until `reveal` has said what
    each was left with. If a move was missed, `declare_out` ends such a round where it stands.
    """

    def __init__(
        self,
        views: list[View],
        stock: Stock,
        dealt: list[Cards] | None,
        points_left: dict[int, int] | None = None,
        declared: tuple[int, bool] | None = None,
    ) -> None:
        self.views: Final = views  # Each seat's view. They all share one table.
        self.table: Final = views[0].table
        self.stock: Final = stock
        # The hands as dealt. None in a round with no known deal, such as one from `Sampler`.
        self._dealt: Final = dealt
        # Whether nobody saw some hand, as in one player's notes of a real game.
        self.has_unknown_hand: Final = dealt is not None and 0 in dealt
        self.points_left = points_left  # By seat, the points that unknown hands were left with.
        # The seat that was said to have gone out, and whether by a rummy. None if moves tell all.
        self.declared = declared
        if declared is not None:
            self._end_as_declared(declared)
        self.outcome = self._score()  # Who won the round and by how much, once that is known.

    def copy(self) -> "Round":
        """Return a round that can be played on without changing this one."""
        table = self.table.copy()
        views = [View(table, view.seat_index, view.hand_bits, view.drawn) for view in self.views]
        return Round(views, self.stock.copy(), self._dealt, self.points_left, self.declared)

    def __reduce__(self) -> tuple[object, ...]:
        return Round, (self.views, self.stock, self._dealt, self.points_left, self.declared)

    def laid_open(self) -> "Round":
        """Return a finished round with only what everybody sees: the table and the final hands.

        The deal, the cards drawn and the stock's order are left out.
        """
        views = [View(self.table, view.seat_index, view.hand_bits) for view in self.views]
        return Round(views, Stock([bytearray()], 0), None, self.points_left)

    def mover_view(self) -> View:
        """Return the view of the seat whose turn it is."""
        return self.views[self.table.turn]

    def play(self, move: Move) -> None:
        """Make the mover's move. A refused move raises IllegalMoveError and changes nothing."""
        view = self.mover_view()
        public = self._judge_in_notes(view, move) if self.has_unknown_hand else judge(view, move)
        if move.kind == DRAW:
            self._draw(view, move.bits)
            return
        caused_restock = view.apply(public)
        if caused_restock:
            self.stock.refill(self.table.restocks[-1])
        elif self.table.ending is not None:
            self.outcome = self._score()

    def declare_out(self, seat: int, is_rummy: bool) -> None:
        """End a round of real cards on the word that this seat has gone out.

        Moves may have been missed, so every hand is unknown from here on, until it is `reveal`ed.
        """
        if not self.has_unknown_hand:
            raise IllegalMoveError("only a round with real cards can be ended without its moves")
        if self.table.ending is not None:
            raise IllegalMoveError("the round is over")
        if not 0 <= seat < len(self.views):
            raise SetupError(f"there is no player {seat + 1}")
        if is_rummy and not self.table.start.rummy_bonus:
            raise IllegalMoveError("these rules have no rummy bonus")
        self.declared = (seat, is_rummy)
        for view in self.views:
            view.hand_bits = 0
        self._end_as_declared(self.declared)

    def _end_as_declared(self, declared: tuple[int, bool]) -> None:
        """Put the table in the state of a round that was declared over."""
        table, (seat, is_rummy) = self.table, declared
        table.ending = Ending.RUMMY if is_rummy else Ending.OUT
        table.turn, table.mover, table.has_drawn = seat, table.hands[seat], False
        table.known = 0
        for view, hand in zip(self.views, table.hands, strict=True):
            hand.known, hand.size = 0, count_cards(view.hand_bits) or hand.size
        table.mover.size = 0

    def unknown_seats(self) -> list[int]:
        """List the seats whose dealt hand nobody saw."""
        return [seat for seat, hand in enumerate(self._dealt or []) if not hand]

    def unrevealed_seats(self) -> list[int]:
        """List the seats with an unknown hand that has cards, and has not been `reveal`ed."""
        given = self.points_left or {}
        unknown = list(range(len(self.views))) if self.declared else self.unknown_seats()
        with_cards = [seat for seat in unknown if self.table.hands[seat].size]
        return [seat for seat in with_cards if seat not in given]

    def reveal(self, seat: int, cards: Cards, points: int) -> None:
        """Record what an unknown hand held at the end: all its `cards`, or 0 and their `points`.

        What it cannot have held is refused. Once the last such hand is given, the round is scored.
        """
        if self.table.ending is None:
            raise IllegalMoveError("the round is not over, so nobody has cards left yet")
        if not 0 <= seat < len(self.views):
            raise SetupError(f"there is no player {seat + 1}")
        if seat not in self.unrevealed_seats():
            raise IllegalMoveError(f"what player {seat + 1} has left is already known")
        view, size = self.views[seat], self.table.hands[seat].size
        if self.declared is not None:  # Nothing is known of the hand, but what the others show.
            if repeated := cards & sum(self.hands()):
                raise IllegalMoveError(f"another player has {card_names(repeated)} left")
            view.hand_bits, self.table.hands[seat].size = cards, count_cards(cards) or size
            points = count_points(cards, self.table.openings.ace_points) if cards else points
        elif cards:
            if view.hand_bits & ~cards:
                missing = card_names(view.hand_bits & ~cards)
                raise IllegalMoveError(f"player {seat + 1} is known to hold {missing} too")
            if count_cards(cards) != size:
                given = count_cards(cards)
                raise IllegalMoveError(
                    f"player {seat + 1} has {counted(size, 'card')} left, not {given}"
                )
            check_could_hold(self.views, seat, cards, sum(self.stock.remaining_order()))
            view.hand_bits = cards
            points = count_points(cards, self.table.openings.ace_points)
        else:
            check_points_left(self.views, seat, points)
        self.points_left = {**(self.points_left or {}), seat: points}
        self.outcome = self._score()

    def next_draw(self) -> Cards:
        """Return the card that a draw would bring, without drawing it. Its order must be fixed."""
        if self.table.stock_count == 0:  # The pile is about to be turned over.
            return self.table.discards()[0]
        return self.stock.top()

    def hands(self) -> list[Cards]:
        """List the cards that each seat holds now."""
        return [view.hand_bits for view in self.views]

    def hand_points(self) -> list[int]:
        """List the points in each seat's hand, melded or not."""
        ace_points = self.table.openings.ace_points
        points: list[int] = [count_points(view.hand_bits, ace_points) for view in self.views]
        if self.points_left is not None:
            for seat, given in self.points_left.items():
                points[seat] = given
        return points

    def totals(self) -> tuple[int, ...]:
        """Return the game's totals, which include this round's scores once it has ended."""
        totals = self.table.start.totals
        return totals if self.outcome is None else self.outcome.added_to(totals)

    def deal(self) -> Deal:
        """Return the cards that the round began with. Raise SetupError if they are not known."""
        if self._dealt is None:
            raise SetupError("a sampled game begins in mid-round, so it has no record of its deal")
        start = self.table.start
        # Notes give no order for the stock, since they leave out the cards that nobody saw.
        order = bytearray() if self.has_unknown_hand else self.stock.orders[0].copy()
        return Deal(start.dealer, self._dealt, start.upcard, order)

    def moves(self) -> list[Move]:
        """List the moves so far as a transcript has them: a draw names its card, if known."""
        # `& DECK` turns the stand-in for a card that nobody saw into 0.
        drawn = iter([card & DECK for order in self.stock.orders for card in from_order(order)])
        return [Move(DRAW, next(drawn)) if move.kind == DRAW else move for move in self.table.moves]

    def events(self, open_seats: Container[int]) -> list[MadeMove]:
        """List the moves so far with their seats. Only draws by `open_seats` name their cards."""
        pairs = zip(self.table.events(), self.moves(), strict=True)
        return [
            MadeMove(seen.seat, move) if seen.seat in open_seats else seen for seen, move in pairs
        ]

    def positions(self, totals: tuple[int, ...] | None = None) -> Iterator["Round"]:
        """Replay the round, yielding it as dealt and then after each move.

        The same object is yielded each time, so copy a position to keep it. `totals` replace the
        game's totals before the round.
        """
        start = self.table.start
        position = dealt_round(start.rules, totals or start.totals, start.number, self.deal())
        for move in self.moves():
            yield position
            position.play(move)
            orders = position.stock.orders
            awaits_reshuffle = len(orders) > 1 and not orders[-1]
            if awaits_reshuffle and not self.has_unknown_hand:
                position.stock.stack(self.stock.orders[len(orders) - 1])
        if self.declared is not None:
            position.declare_out(*self.declared)
        for seat, points in (self.points_left or {}).items():
            position.reveal(seat, self.cards_left(seat), points)
        yield position

    def without_hands_left(self) -> "Round":
        """Return a separate round as this one ended, before any unknown hand was `reveal`ed."""
        unscored = self.copy()
        unscored.points_left = None
        return unscored.rewound(len(self.table.moves))

    def rewound(self, move_count: int) -> "Round":
        """Return a separate round, as this one stood after its first `move_count` moves."""
        return next(islice(self.positions(), move_count, None))

    def cards_left(self, seat: int) -> Cards:
        """Return the seat's whole hand, or 0 if some of it is unknown."""
        hand = self.views[seat].hand_bits
        return hand if count_cards(hand) == self.table.hands[seat].size else 0

    def _judge_in_notes(self, view: View, move: Move) -> Move:
        """Check a move and return its public form, as `judge` does, where some hands are unknown.

        Such a hand is supposed to hold the cards that it lays or discards, if it can, and so they
        are struck from the cards that may be in the stock.
        """
        seat = view.seat_index
        shows_cards = move.kind != DRAW and move.kind != TAKE and self.table.has_drawn
        if not shows_cards or self.table.ending is not None or seat not in self.unknown_seats():
            return judge(view, move)
        check_could_hold(self.views, seat, move.bits, sum(self.stock.remaining_order()))
        public = judge(View(self.table, seat, view.hand_bits | move.bits), move)
        self.stock.unordered &= ~move.bits
        return public

    def _draw(self, view: View, named: Cards) -> None:
        """Move the stock's top card to the mover's hand. It must be the `named` card, if any."""
        if self.table.stock_count:
            is_unknown = self.has_unknown_hand and view.seat_index in self.unknown_seats()
            card = self.stock.draw_unseen() if is_unknown and not named else self.stock.draw(named)
            view.apply(DRAW_MOVE, card)
            return
        # Under `stock=turn-over` the stock stays empty until a draw turns the pile over.
        oldest_discard = self.next_draw()
        check_named_draw(named, oldest_discard)
        view.apply(DRAW_MOVE, oldest_discard)
        self.stock.refill(self.table.restocks[-1])
        self.stock.draw(oldest_discard)

    def _score(self) -> Outcome | None:
        """Return the round's outcome, or None while it goes on or awaits an unknown hand."""
        table = self.table
        if table.ending is None or (self.has_unknown_hand and self.unrevealed_seats()):
            return None
        return score(table.start.rules, self.hand_points(), table.ending, table.turn)


def dealt_round(rules: Rules, totals: tuple[int, ...], number: int, deal: Deal) -> Round:
    """Return round `number` of a game, before its first move. Refuse an impossible deal."""
    table = dealt_table(RoundStart(rules, totals, number, deal.dealer, deal.upcard))
    views: list[View] = []
    undealt = DECK ^ deal.upcard
    for hand in deal.hands:
        if hand & ~undealt or (hand and count_cards(hand) != table.start.hand_size):
            raise SetupError("the deal repeats a card or has a hand of the wrong size")
        undealt ^= hand
        views.append(View(table, len(views), hand))
    if len(deal.stock) > table.stock_count:
        raise SetupError(f"the stock has {table.stock_count} cards, not {len(deal.stock)}")
    stock = Stock([bytearray()], undealt)
    stock.stack(deal.stock)
    return Round(views, stock, deal.hands)
