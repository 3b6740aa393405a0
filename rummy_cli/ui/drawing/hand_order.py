"""The order in which a person keeps their cards."""

from rummy_cli.engine.best_melds import melds_of
from rummy_cli.engine.bitset import Cards, in_meld_order, single_cards, sorted_by_rank
from rummy_cli.engine.rules import Rules

SORTS = ("melds", "suit", "rank")


class HandOrder:
    """A new card joins on the right, or in its place while the hand is by suit or by rank."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._sort = "melds"
        self._keeps_sorted = False
        self._order: list[Cards] = []  # Laid cards stay in it, so that undo puts them back.

    def arranged(self, hand: Cards) -> list[Cards]:
        if new := hand & ~sum(self._order):
            if self._keeps_sorted or not self._order:
                self.sort(hand, self._sort)
            else:
                self._order += single_cards(new)
        return [card for card in self._order if card & hand]

    def sort(self, hand: Cards, way: str) -> None:
        self._sort, self._keeps_sorted = way, way != "melds"
        self._order = sorted_hand(hand, self._rules, way)

    def move(self, hand: Cards, card: Cards, place: int) -> None:
        """`place` counts from 0."""
        self._order = [other for other in self.arranged(hand) if other != card]
        self._order.insert(place, card)
        self._keeps_sorted = False

    def forget(self, gone: Cards) -> None:
        self._order = [card for card in self._order if not card & gone]


def sorted_hand(hand: Cards, rules: Rules, way: str = "melds") -> list[Cards]:
    if way == "suit":
        return single_cards(hand)
    melds = melds_of(hand, rules) if way == "melds" else []
    melded = [card for meld in melds for card in in_meld_order(meld)]
    return melded + sorted_by_rank(hand - sum(melds))
