"""The solver as a public function. Most bots import only this, so it loads little."""

from collections.abc import Iterable
from typing import NamedTuple

from rummy_cli.engine.bitset import count_points, sorted_by_rank
from rummy_cli.engine.card import Card, laid_out, to_bits, to_cards
from rummy_cli.engine.meld_solver import melds_of
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import to_rules


class Arrangement(NamedTuple):
    """A hand split into melds and deadwood. `points` is what the deadwood counts."""

    melds: tuple[tuple[Card, ...], ...]
    deadwood: tuple[Card, ...]
    points: int


def best_melds(cards: Iterable[Card], rules: Rules | str = "standard") -> Arrangement:
    """Split cards into the melds that leave the fewest points of deadwood."""
    rules = to_rules(rules)
    hand = to_bits(cards)
    melds = melds_of(hand, rules)
    deadwood = hand - sum(melds)
    return Arrangement(
        tuple(map(laid_out, melds)),
        to_cards(sorted_by_rank(deadwood)),
        count_points(deadwood, rules.ace_points),
    )
