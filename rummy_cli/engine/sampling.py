"""Dealing the cards that a seat cannot see, in a way that fits all that it has seen."""

import math
from typing import Final, TypeAlias

from mypy_extensions import i64

from rummy_cli.engine.bitset import DECK, Cards, count_cards, has_several
from rummy_cli.engine.hidden_cards import hidden_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.melds import completions
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Round
from rummy_cli.engine.stock import Stock
from rummy_cli.engine.view import View
from rummy_cli.support.errors import SetupError

# How likely each unseen card is to be dealt to one seat, as whole numbers from 1.
Weights: TypeAlias = dict[Cards, int]

# These make shaped hands resemble those of Expert's games. `benchmarks/coach.py hands` compares.
_SWAPS: Final = 200
_A_CARD_OFF_TARGET: Final = 3.0
_AN_OUT_FOR_EACH_CARD: Final = 3.0
_FINE: Final = 1 << 30  # Chances are drawn as whole numbers below this.


class Sampler:
    """Deals the hidden cards of one view. Every deal is one that the public moves allow.

    Without `weights`, all such deals are equally likely. Cards that are dealt one by one seldom
    make melds, so `deadwood` may give each hand's mean number of unmelded cards. Both are by seat.
    """

    def __init__(
        self,
        view: View,
        weights: dict[int, Weights] | None = None,
        deadwood: dict[int, float] | None = None,
    ) -> None:
        if view.table.ending is not None:
            raise SetupError("the round is over, so there is nothing left to sample")
        self._view: Final = view
        self._weights: Final = weights
        self._deadwood: Final = deadwood or {}
        self._groups: Final = hidden_cards(view)

    def hands(self, rng: Rng) -> list[Cards]:
        """Every seat's hand, the view's own too."""
        while True:
            hands = self._dealt_hands(rng)
            for seat in self._deadwood:
                hands[seat] = self._shaped(hands, seat, rng)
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

    def _shaped(self, hands: list[Cards], seat: int, rng: Rng) -> Cards:
        """The seat's hand after a Metropolis walk, which swaps its cards with the stock's."""
        hand, known = hands[seat], self._view.table.hands[seat].known
        if hand == known:
            return hand
        others: Cards = sum(hands) ^ hand
        size: int = count_cards(hand)
        unmelded = [_happens(self._deadwood[seat] / size, rng) for _ in range(size)]
        target = max(1, unmelded.count(True))  # A hand with none would have gone out.
        fit = self._fit(hand, target)
        for _ in range(_SWAPS):
            card = rng.pick(hand ^ known)
            group = next(each.cards for each in self._groups if each.cards & card)
            rest = hand ^ card
            swapped = rest | self._deal(seat, group & ~(others | rest), 1, rng)
            new_fit = self._fit(swapped, target)
            if new_fit >= fit or _happens(math.exp(new_fit - fit), rng):
                hand, fit = swapped, new_fit
        return hand

    def _fit(self, hand: Cards, target: int) -> float:
        """How real a hand looks: it has `target` cards of deadwood, and they are near to melds."""
        table = self._view.table
        deadwood = find_deadwood(hand, table.openings)
        cards: int = count_cards(deadwood)
        outs: int = count_cards(completions(deadwood, table.openings.ace) & ~(table.face_up | hand))
        return _AN_OUT_FOR_EACH_CARD * outs / max(1, cards) - _A_CARD_OFF_TARGET * abs(
            cards - target
        )

    def _mover_can_go_on(self, hands: list[Cards]) -> bool:
        """A mover who is committed to going rummy has shown that its hand can."""
        table = self._view.table
        if not table.must_go_rummy() or not has_several(hands[table.turn]):
            return True
        return cards_to_go_out(View(table, table.turn, hands[table.turn])) != 0


def _happens(chance: float, rng: Rng) -> bool:
    return float(rng.below(_FINE)) < chance * _FINE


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
