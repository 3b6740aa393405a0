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

# These make the hands from `Sampler._shaped` resemble those of Expert's games, as
# `tests/benchmarks/coach.py hands` shows.
_SWAPS: Final = 200  # How many swaps are tried in shaping one hand.
_OFF_TARGET_PENALTY: Final = 3.0  # The realism lost for each card of deadwood too many or too few.
_OUTS_BONUS: Final = 3.0  # The realism gained by having one out for each card of deadwood.

_CHANCE_STEPS: Final = 1 << 30  # A chance is drawn as a whole number below this.


class Sampler:
    """Deals at random the cards that one view cannot see, in ways that the public moves allow.

    By default all such deals are equally likely. `weights` makes some cards likelier for a seat.
    Cards that are dealt one by one seldom make melds, so `deadwood` may give the mean number of
    unmelded cards that a seat's hand should have.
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
        self._weights: Final = weights  # By seat, how likely it is to hold each unseen card.
        self._deadwood: Final = deadwood or {}  # By seat, the mean number of unmelded cards.
        self._groups: Final = hidden_cards(view)  # The unseen cards, and who holds how many.

    def hands(self, rng: Rng) -> list[Cards]:
        """Deal the hidden cards once, and list every seat's hand, the view's own too."""
        while True:
            hands = self._dealt_hands(rng)
            for seat in self._deadwood:
                hands[seat] = self._shaped(hands, seat, rng)
            if self._mover_can_go_on(hands):
                return hands

    def round(self, rng: Rng) -> Round:
        """Deal a round that looks the same from the view's seat. Its stock has no order yet."""
        view, table = self._view, self._view.table.copy()
        views: list[View] = []
        stock = DECK ^ table.face_up
        for hand in self.hands(rng):
            seat: i64 = len(views)
            views.append(View(table, seat, hand, view.drawn if seat == view.seat_index else 0))
            stock ^= hand
        return Round(views, Stock([bytearray()], stock), None)

    def _dealt_hands(self, rng: Rng) -> list[Cards]:
        """List every seat's hand: its known cards, filled up with unseen ones at random."""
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
        """Pick `count` of the `cards` at random for a seat, by its weights if there are any."""
        if self._weights is not None:
            return _pick_by_weight(self._weights[seat], cards, count, rng)
        picked: Cards = 0
        for _ in range(count):
            picked |= rng.pick(cards ^ picked)
        return picked

    def _shaped(self, hands: list[Cards], seat: int, rng: Rng) -> Cards:
        """Return the seat's hand, changed to have about as many melds as a real one would.

        It is a Metropolis walk, in which each step may swap one of its cards with the stock's.
        """
        hand, known = hands[seat], self._view.table.hands[seat].known
        if hand == known:
            return hand
        others: Cards = sum(hands) ^ hand
        size: int = count_cards(hand)
        unmelded = [_happens(self._deadwood[seat] / size, rng) for _ in range(size)]
        target = max(1, unmelded.count(True))  # A hand with none would have gone out.
        realism = self._realism(hand, target)
        for _ in range(_SWAPS):
            card = rng.pick(hand ^ known)
            group = next(each.cards for each in self._groups if each.cards & card)
            rest = hand ^ card
            swapped = rest | self._deal(seat, group & ~(others | rest), 1, rng)
            new_realism = self._realism(swapped, target)
            if new_realism >= realism or _happens(math.exp(new_realism - realism), rng):
                hand, realism = swapped, new_realism
        return hand

    def _realism(self, hand: Cards, target: int) -> float:
        """Score how like a real player's this hand is. Higher is more so.

        It gains by having about `target` cards of deadwood, and by many cards that would meld with
        those (their outs).
        """
        table = self._view.table
        deadwood = find_deadwood(hand, table.openings)
        cards: int = count_cards(deadwood)
        outs: int = count_cards(completions(deadwood, table.openings.ace) & ~(table.face_up | hand))
        return _OUTS_BONUS * outs / max(1, cards) - _OFF_TARGET_PENALTY * abs(cards - target)

    def _mover_can_go_on(self, hands: list[Cards]) -> bool:
        """Return whether these hands let the mover finish its turn.

        They do not if a second meld binds it to go rummy, and the hand dealt to it cannot.
        """
        table = self._view.table
        if not table.must_go_rummy() or not has_several(hands[table.turn]):
            return True
        return cards_to_go_out(View(table, table.turn, hands[table.turn])) != 0


def _happens(chance: float, rng: Rng) -> bool:
    """Return True with the given chance."""
    return float(rng.below(_CHANCE_STEPS)) < chance * _CHANCE_STEPS


def _pick_by_weight(weights: Weights, cards: Cards, count: int, rng: Rng) -> Cards:
    """Pick `count` different cards from `cards`, each in proportion to its weight."""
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
