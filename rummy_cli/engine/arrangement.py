"""A hand split into its best melds and its deadwood."""

from collections.abc import Iterable
from typing import NamedTuple

from rummy_cli.engine.card import Card, to_bits, to_cards
from rummy_cli.engine.cards import Cards, by_rank, in_order, points
from rummy_cli.engine.melds import empty_spread, melds_in
from rummy_cli.engine.rule_words import parse_rules
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.solver import loose


class Arrangement(NamedTuple):
    melds: tuple[tuple[Card, ...], ...]
    deadwood: tuple[Card, ...]
    points: int


def best_melds(cards: Iterable[Card], rules: Rules | str = "standard") -> Arrangement:
    """The melds that leave the fewest points of deadwood."""
    rules = parse_rules(rules) if isinstance(rules, str) else rules
    hand = to_bits(cards)
    melds = melds_of(hand, rules)
    deadwood = hand - sum(melds)
    return Arrangement(
        tuple(to_cards(in_order(meld)) for meld in melds),
        to_cards(by_rank(deadwood)),
        points(deadwood, rules.ace_points),
    )


def melds_of(hand: Cards, rules: Rules) -> list[Cards]:
    spread = empty_spread(rules)
    rest = hand ^ loose(hand, spread)
    melds = []
    while rest:
        melds.append(next(m for m in melds_in(rest, spread.ace) if not loose(rest ^ m, spread)))
        rest ^= melds[-1]
    return melds
