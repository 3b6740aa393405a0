"""`best_melds` of the public API: a hand split into melds and deadwood by `meld_solver`."""

from collections.abc import Iterable
from typing import NamedTuple

from rummy_cli.engine.bitset import Cards, count_points, sorted_by_rank
from rummy_cli.engine.card import Card, laid_out, to_bits, to_cards
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.melds import melds_in, no_openings
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.rules_notation import to_rules


class Arrangement(NamedTuple):
    melds: tuple[tuple[Card, ...], ...]
    deadwood: tuple[Card, ...]
    points: int


def best_melds(cards: Iterable[Card], rules: Rules | str = "standard") -> Arrangement:
    """The melds that leave the fewest points of deadwood."""
    rules = to_rules(rules)
    hand = to_bits(cards)
    melds = melds_of(hand, rules)
    deadwood = hand - sum(melds)
    return Arrangement(
        tuple(map(laid_out, melds)),
        to_cards(sorted_by_rank(deadwood)),
        count_points(deadwood, rules.ace_points),
    )


def melds_of(hand: Cards, rules: Rules) -> list[Cards]:
    openings = no_openings(rules)
    rest = hand ^ find_deadwood(hand, openings)
    melds = []
    while rest:
        melds.append(
            next(m for m in melds_in(rest, openings.ace) if not find_deadwood(rest ^ m, openings))
        )
        rest ^= melds[-1]
    return melds
