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

# Where an ace may stand in a run. Every argument called `ace` is one of these.
LOW: Final = 0  # Only A-2-3.
HIGH: Final = 1  # Also Q-K-A.
WRAP: Final = 2  # Also K-A-2.


def ace_mode(rules: Rules) -> i64:
    """Return the house rule for the ace as LOW, HIGH or WRAP."""
    if rules.ace == "low":
        return LOW
    return HIGH if rules.ace == "high" else WRAP


def is_set(cards: Cards) -> bool:
    """Return whether the cards are three or four of one rank."""
    other_ranks = cards & ~same_rank(lowest_card(cards))
    return other_ranks == 0 and tripled_ranks(cards) != 0


def is_run(cards: Cards, ace: i64) -> bool:
    """Return whether the cards are three or more in sequence in one suit.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
    if count_cards(cards) < 3 or cards & ~same_suit(lowest_card(cards)):
        return False
    if ace == WRAP:
        starts = cards & ~next_in_suit(cards)
        return not has_several(starts)
    return _is_unbroken(cards) or (ace == HIGH and _is_unbroken(previous_in_suit(cards)))


def _is_unbroken(cards: Cards) -> bool:
    """Return whether cards of one suit have no gap between them, with the ace low."""
    starts = cards & ~(cards << 1)
    return not has_several(starts)


def is_meld(cards: Cards, ace: i64) -> bool:
    """Return whether the cards, all together, are one set or one run.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
    return is_set(cards) or is_run(cards, ace)


def neighbours(cards: Cards, ace: i64) -> Cards:
    """Return the cards one rank above or below these in their suits.

    Unless the house rule `ace` is LOW, an ace is next to both the two and the king.
    """
    if ace == LOW:
        return (cards << 1 | cards >> 1) & DECK
    return next_in_suit(cards) | previous_in_suit(cards)


def run_completions(cards: Cards, ace: i64) -> Cards:
    """Return every card that makes a run of three with two of these, even if it is among them.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
    if ace == LOW:
        return _straight_completions(cards)
    if ace == HIGH:
        # Moving every card down a rank puts the ace above the king.
        with_ace_high = next_in_suit(_straight_completions(previous_in_suit(cards)))
        return _straight_completions(cards) | with_ace_high
    up, down = next_in_suit(cards), previous_in_suit(cards)
    below, between, above = previous_in_suit(down & cards), up & down, next_in_suit(up & cards)
    return below | between | above


def _straight_completions(cards: Cards) -> Cards:
    """Return every card that makes a run of three with two of these when the ace is low."""
    lower_of_pair = cards & (cards >> 1)
    below, between, above = lower_of_pair >> 1, (cards << 1) & (cards >> 1), lower_of_pair << 2
    return (below | between | above) & DECK


def completions(cards: Cards, ace: i64) -> Cards:
    """Return the other cards that make a set or a run with two of these: their outs.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
    return (paired_ranks(cards) | run_completions(cards, ace)) & ~cards


def melds_in(hand: Cards, ace: i64) -> list[Cards]:
    """List every meld in the hand, overlapping ones too. A longer meld comes before its parts.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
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
    """Append to `melds` every run in `suit`, a set of cards of one suit, the longest first.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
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
    """Where cards can be laid off on the table's melds, and the house rules for the ace.

    It is all that the solver needs to know of a table. It never changes: `after` makes a new one.
    """

    def __init__(
        self, ace: i64, ace_points: i64, run_cards: Cards = 0, set_gaps: Cards = 0
    ) -> None:
        self.ace: Final = ace  # Where an ace may stand in a run: LOW, HIGH or WRAP.
        self.ace_points: Final = ace_points  # What an ace counts against a hand.
        # The cards of the table's runs, next to which a card can be laid off. An ace is among them
        # only under WRAP.
        self.run_cards: Final = run_cards
        self.set_gaps: Final = set_gaps  # The missing fourth card of each set on the table.

    def after(self, sets: Cards, runs: Cards) -> "Openings":
        """Return the openings once these cards have gone to sets and to runs, old or new."""
        # An ace that cannot wrap closes its end of the run.
        run_cards = self.run_cards | (runs if self.ace == WRAP else runs & ~ACES)
        set_gaps = (self.set_gaps | tripled_ranks(sets)) & ~sets
        return Openings(self.ace, self.ace_points, run_cards, set_gaps)

    def accepts(self) -> Cards:
        """Return the cards that could be laid off on some meld, and maybe some already melded."""
        return self.set_gaps | neighbours(self.run_cards, self.ace)


def no_openings(rules: Rules) -> Openings:
    """Return the openings of a table that has no meld yet."""
    return Openings(ace_mode(rules), rules.ace_points)
