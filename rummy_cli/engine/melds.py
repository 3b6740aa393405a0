"""What a meld is, under each rule for the ace.

A set is 3 or 4 of a rank and a run is 3 or more in sequence in one suit. A lay-off adds cards to
a meld on the table. Cards that are in no meld are deadwood.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import (
    ACES,
    DECK,
    Cards,
    count_cards,
    has_several,
    lowest_card,
    next_in_suit,
    paired_ranks,
    previous_in_suit,
    same_rank,
    same_suit,
    single_cards,
    tripled_ranks,
)
from rummy_cli.engine.rules import Rules

LOW: Final = 0
HIGH: Final = 1
WRAP: Final = 2


def ace_mode(rules: Rules) -> i64:
    return LOW if rules.ace == "low" else HIGH if rules.ace == "high" else WRAP


def is_set(cards: Cards) -> bool:
    return cards & ~same_rank(lowest_card(cards)) == 0 and tripled_ranks(cards) != 0


def is_run(cards: Cards, ace: i64) -> bool:
    if count_cards(cards) < 3 or cards & ~same_suit(lowest_card(cards)):
        return False
    if ace == WRAP:
        return not has_several(cards & ~next_in_suit(cards))
    return _unbroken(cards) or (ace == HIGH and _unbroken(previous_in_suit(cards)))


def _unbroken(cards: Cards) -> bool:
    starts = cards & ~(cards << 1)
    return not has_several(starts)


def is_meld(cards: Cards, ace: i64) -> bool:
    return is_set(cards) or is_run(cards, ace)


def neighbours(cards: Cards, ace: i64) -> Cards:
    """The cards that can stand next to these in a run."""
    if ace == LOW:
        return (cards << 1 | cards >> 1) & DECK
    return next_in_suit(cards) | previous_in_suit(cards)


def run_completions(cards: Cards, ace: i64) -> Cards:
    """The cards that make a run with two of these."""
    if ace == LOW:
        return _straight_completions(cards)
    if ace == HIGH:
        # Moving every card down a rank puts the ace above the king.
        return _straight_completions(cards) | next_in_suit(
            _straight_completions(previous_in_suit(cards))
        )
    up, down = next_in_suit(cards), previous_in_suit(cards)
    return next_in_suit(up & cards) | previous_in_suit(down & cards) | up & down


def _straight_completions(cards: Cards) -> Cards:
    lower_of_pair = cards & cards >> 1
    return (lower_of_pair >> 1 | lower_of_pair << 2 | cards << 1 & cards >> 1) & DECK


def completions(cards: Cards, ace: i64) -> Cards:
    """The other cards that make a set or a run with two of these."""
    return (paired_ranks(cards) | run_completions(cards, ace)) & ~cards


def melds_in(hand: Cards, ace: i64) -> list[Cards]:
    """Every meld in the hand, overlapping ones too. A longer meld comes before its parts."""
    melds: list[Cards] = []
    in_runs = hand & run_completions(hand, ace)
    while in_runs:
        suit = in_runs & same_suit(lowest_card(in_runs))
        in_runs ^= suit
        _add_runs(melds, suit, ace)
    in_sets = hand & tripled_ranks(hand)
    while in_sets:
        group = in_sets & same_rank(lowest_card(in_sets))
        in_sets ^= group
        melds.append(group)
        if count_cards(group) == 4:
            melds += [group ^ card for card in single_cards(group)]
    return melds


def _add_runs(melds: list[Cards], suit: Cards, ace: i64) -> None:
    length = count_cards(suit)
    while length >= 3:
        starts = suit
        while starts:
            run = lowest_card(starts)
            starts ^= run
            size: i64 = 1
            while size < length and next_in_suit(run) & ~suit == 0:
                run |= next_in_suit(run)
                size += 1
            if size == length and is_run(run, ace):
                melds.append(run)
                if length == 13:  # The whole suit, wherever it starts.
                    break
        length -= 1


class Openings:
    """Where the melds on the table can be added to, with the ace rules that the solver needs."""

    def __init__(
        self, ace: i64, ace_points: i64, run_cards: Cards = 0, set_gaps: Cards = 0
    ) -> None:
        self.ace: Final = ace
        self.ace_points: Final = ace_points
        self.run_cards: Final = run_cards  # A neighbour of any of these can be laid off.
        self.set_gaps: Final = set_gaps  # The fourth card of each set of three.

    def after(self, sets: Cards, runs: Cards) -> "Openings":
        """The openings once these cards have gone to sets and to runs, old or new."""
        # An ace that cannot wrap closes its end of the run.
        run_cards = self.run_cards | (runs if self.ace == WRAP else runs & ~ACES)
        set_gaps = (self.set_gaps | tripled_ranks(sets)) & ~sets
        return Openings(self.ace, self.ace_points, run_cards, set_gaps)

    def accepts(self) -> Cards:
        """The cards that fit some meld. May include cards that are on the table already."""
        return self.set_gaps | neighbours(self.run_cards, self.ace)


def no_openings(rules: Rules) -> Openings:
    return Openings(ace_mode(rules), rules.ace_points)
