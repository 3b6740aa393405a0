"""What a meld is, under each rule for the ace.

A set is 3 or 4 of a rank and a run is 3 or more in sequence in one suit. A lay-off adds cards to
a meld on the table. Cards that are in no meld are loose, or deadwood.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.cards import (
    ACES,
    DECK,
    Cards,
    above,
    below,
    count,
    each,
    first,
    paired_ranks,
    same_rank,
    same_suit,
    several,
    tripled_ranks,
)
from rummy_cli.engine.rules import Rules

LOW: Final = 0
HIGH: Final = 1
WRAP: Final = 2


def ace_mode(rules: Rules) -> i64:
    return LOW if rules.ace == "low" else HIGH if rules.ace == "high" else WRAP


def is_set(cards: Cards) -> bool:
    return cards & ~same_rank(first(cards)) == 0 and tripled_ranks(cards) != 0


def is_run(cards: Cards, ace: i64) -> bool:
    if count(cards) < 3 or cards & ~same_suit(first(cards)):
        return False
    if ace == WRAP:
        return not several(cards & ~above(cards))
    return _unbroken(cards) or (ace == HIGH and _unbroken(below(cards)))


def _unbroken(cards: Cards) -> bool:
    return not several(cards & ~(cards << 1))


def is_meld(cards: Cards, ace: i64) -> bool:
    return is_set(cards) or is_run(cards, ace)


def neighbours(cards: Cards, ace: i64) -> Cards:
    """The cards that can stand next to these in a run."""
    if ace == LOW:
        return (cards << 1 | cards >> 1) & DECK
    return above(cards) | below(cards)


def run_completions(cards: Cards, ace: i64) -> Cards:
    """The cards that make a run with two of these."""
    if ace == LOW:
        return _straight_completions(cards)
    if ace == HIGH:
        return _straight_completions(cards) | above(_straight_completions(below(cards)))
    up, down = above(cards), below(cards)
    return above(up & cards) | below(down & cards) | up & down


def _straight_completions(cards: Cards) -> Cards:
    lower_of_pair = cards & cards >> 1
    return (lower_of_pair >> 1 | lower_of_pair << 2 | cards << 1 & cards >> 1) & DECK


def completions(cards: Cards, ace: i64) -> Cards:
    """The other cards that make a set or a run with two of these."""
    return (paired_ranks(cards) | run_completions(cards, ace)) & ~cards


def melds_in(hand: Cards, ace: i64) -> list[Cards]:
    """Every meld in the hand, overlapping ones too. None comes after a part of itself."""
    melds: list[Cards] = []
    in_runs = hand & run_completions(hand, ace)
    while in_runs:
        suit = in_runs & same_suit(first(in_runs))
        in_runs ^= suit
        _add_runs(melds, suit, ace)
    in_sets = hand & tripled_ranks(hand)
    while in_sets:
        group = in_sets & same_rank(first(in_sets))
        in_sets ^= group
        melds.append(group)
        if count(group) == 4:
            melds += [group ^ card for card in each(group)]
    return melds


def _add_runs(melds: list[Cards], suit: Cards, ace: i64) -> None:
    length = count(suit)
    while length >= 3:
        starts = suit
        while starts:
            run = first(starts)
            starts ^= run
            for _ in range(length - 1):
                run |= above(run)
            if run & ~suit == 0 and is_run(run, ace):
                melds.append(run)
                if length == 13:  # The whole suit, wherever it starts.
                    break
        length -= 1


class Spread:
    """The melds on the table, reduced to what decides which cards they accept."""

    def __init__(self, ace: i64, ace_points: i64, anchors: Cards = 0, gaps: Cards = 0) -> None:
        self.ace: Final = ace
        self.ace_points: Final = ace_points
        self.anchors: Final = anchors  # Cards of runs; a neighbour of one can be laid off.
        self.gaps: Final = gaps  # The fourth card of each set of three.

    def after(self, sets: Cards, runs: Cards) -> "Spread":
        """The spread once these cards have gone to sets and to runs, old or new."""
        # An ace that cannot wrap closes its end of the run.
        anchors = self.anchors | (runs if self.ace == WRAP else runs & ~ACES)
        gaps = (self.gaps | tripled_ranks(sets)) & ~sets
        return Spread(self.ace, self.ace_points, anchors, gaps)

    def accepts(self) -> Cards:
        """The cards that fit some meld. May include cards that are on the table already."""
        return self.gaps | neighbours(self.anchors, self.ace)


def empty_spread(rules: Rules) -> Spread:
    return Spread(ace_mode(rules), rules.ace_points)
