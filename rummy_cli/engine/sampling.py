"""Dealing the cards that a seat cannot see, in a way that fits all that it has seen."""

from typing import Final, TypeAlias

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, has_several
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.hidden_cards import hidden_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Round
from rummy_cli.engine.stock import Stock
from rummy_cli.engine.view import View

# How likely each unseen card is to be dealt to one seat, as whole numbers from 1.
Weights: TypeAlias = dict[Cards, int]


class Sampler:
    """Deals the hidden cards of one view. Every deal is one that the public moves allow.

    `weights` are by seat. Without them, all such deals are equally likely.
    """

    def __init__(self, view: View, weights: dict[int, Weights] | None = None) -> None:
        if view.table.ending is not None:
            raise SetupError("the round is over, so there is nothing left to sample")
        self._view: Final = view
        self._weights: Final = weights
        self._groups: Final = hidden_cards(view)

    def hands(self, rng: Rng) -> list[Cards]:
        """Every seat's hand, the view's own too."""
        while True:
            hands = self._dealt_hands(rng)
            if self._mover_can_go_on(hands):
                return hands

    def round(self, rng: Rng) -> Round:
        """A round that looks the same from the view's seat. Its stock is in no order yet."""
        view, table = self._view, self._view.table.copy()
        views: list[View] = []
        stock = DECK ^ table.face_up
        for hand in self.hands(rng):
            seat: i64 = len(views)
            views.append(View(table, seat, hand, view.drawn if seat == view.seat_index else 0))
            stock ^= hand
        return Round(views, Stock([bytearray()], stock), None)

    def _dealt_hands(self, rng: Rng) -> list[Cards]:
        view = self._view
        hands = [hand.known for hand in view.table.hands]
        hands[view.seat_index] = view.hand_bits
        for group in self._groups:
            left = group.cards
            for seat in range(view.table.start.players):
                if seat != view.seat_index:
                    dealt = self._deal(seat, left, group.held[seat], rng)
                    hands[seat] |= dealt
                    left ^= dealt
        return hands

    def _deal(self, seat: int, cards: Cards, count: int, rng: Rng) -> Cards:
        if self._weights is not None:
            return _pick_by_weight(self._weights[seat], cards, count, rng)
        picked: Cards = 0
        for _ in range(count):
            picked |= rng.pick(cards ^ picked)
        return picked

    def _mover_can_go_on(self, hands: list[Cards]) -> bool:
        """A mover who is committed to going rummy has shown that its hand can."""
        table = self._view.table
        if not table.must_go_rummy() or not has_several(hands[table.turn]):
            return True
        return cards_to_go_out(View(table, table.turn, hands[table.turn])) != 0


def _pick_by_weight(weights: Weights, cards: Cards, count: int, rng: Rng) -> Cards:
    left = {card: weight for card, weight in weights.items() if card & cards}
    total: i64 = sum(left.values())
    picked: Cards = 0
    for _ in range(count):
        ticket = rng.below(total)
        for card, weight in left.items():
            ticket -= weight
            if ticket < 0:
                picked |= card
                total -= left.pop(card)
                break
    return picked


def sampled_round(view: View, rng: Rng) -> Round:
    return Sampler(view).round(rng)
