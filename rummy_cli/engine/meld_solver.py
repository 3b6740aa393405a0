"""The exact best melds and lay-offs for a hand.

Once the sets are chosen, the runs and lay-offs follow from a few shifts. So the only search is
over ranks held three or four times.
"""

from typing import Final, TypeAlias

from mypy_extensions import i64

from rummy_cli.engine.bitset import (
    ACES,
    Cards,
    count_cards,
    count_points,
    has_several,
    lowest_card,
    next_in_suit,
    previous_in_suit,
    same_rank,
    same_suit,
    tripled_ranks,
)
from rummy_cli.engine.melds import (
    HIGH,
    LOW,
    WRAP,
    Openings,
    is_set,
    melds_in,
    neighbours,
    no_openings,
)
from rummy_cli.engine.rules import Rules

# The cards that go to sets, and those that go to runs; new melds and lay-offs alike.
Lay: TypeAlias = tuple[Cards, Cards]

ANY_NUMBER: Final = 99
_MORE_THAN_A_DECK: Final = 64
_WORST: Final = 1 << 40


def best_lay(hand: Cards, openings: Openings, melds: i64, must_meld: bool) -> Lay:
    """The lay that leaves the fewest points, and of those the fewest cards.

    It has at most `melds` new melds (0, 1 or ANY_NUMBER), and with `must_meld` no lay-off
    without one.
    """
    if melds == ANY_NUMBER and not must_meld:
        return free_lay(hand, openings)
    best: Lay = (0, 0) if must_meld else _layoffs(hand, openings)
    if melds == 0:
        return best
    least = _cost(hand ^ laid(best), openings)
    for meld in melds_in(hand, openings.ace):
        rest = hand ^ meld
        sets, runs = _layoffs(rest, openings) if melds == 1 else free_lay(rest, openings)
        cost = _cost(rest ^ sets ^ runs, openings)
        if cost < least:
            least = cost
            best = (sets | meld, runs) if is_set(meld) else (sets, runs | meld)
    return best


def free_lay(hand: Cards, openings: Openings) -> Lay:
    """The best lay when no house rule limits melds or lay-offs."""
    sets = hand & tripled_ranks(hand)
    if sets and sets & _run_reach(hand, openings):
        _, sets = _best_sets(hand, sets, openings, _WORST)
    runs = _in_runs(hand ^ sets, openings)
    return sets | hand & openings.set_gaps & ~runs, runs


def laid(lay: Lay) -> Cards:
    return lay[0] | lay[1]


def find_deadwood(hand: Cards, openings: Openings) -> Cards:
    return hand ^ laid(free_lay(hand, openings))


def melds_of(hand: Cards, rules: Rules) -> list[Cards]:
    """The hand's best melds, with nothing on the table to lay off on."""
    openings = no_openings(rules)
    rest = hand ^ find_deadwood(hand, openings)
    melds = []
    while rest:
        melds.append(
            next(m for m in melds_in(rest, openings.ace) if not find_deadwood(rest ^ m, openings))
        )
        rest ^= melds[-1]
    return melds


def layable(hand: Cards, openings: Openings) -> Cards:
    """The cards that some lay could use.

    Under `ace=high` it also counts runs that turn the corner, so it may name a few too many.
    """
    return hand & (tripled_ranks(hand) | openings.set_gaps) | _run_reach(hand, openings)


def way_out(
    hand: Cards, openings: Openings, melds: i64, must_meld: bool, must_discard: bool
) -> Cards:
    """Cards to lay that leave nothing but a last discard, or 0 if there are none."""
    stuck = hand & ~layable(hand, openings)
    if has_several(stuck):
        return 0
    if not stuck and not must_discard and laid(best_lay(hand, openings, melds, must_meld)) == hand:
        return hand
    last_cards = stuck if stuck else hand
    while last_cards:
        rest = hand ^ lowest_card(last_cards)
        if laid(best_lay(rest, openings, melds, must_meld)) == rest:
            return rest
        last_cards ^= lowest_card(last_cards)
    return 0


def chain(hand: Cards, run_cards: Cards, ace: i64) -> Cards:
    """The cards that can be laid off, one after another, on the runs that hold `run_cards`."""
    reached: Cards = 0
    while True:
        grown = hand & neighbours(run_cards, ace)
        if grown == reached:
            return reached
        reached = grown
        run_cards |= grown if ace == WRAP else grown & ~ACES


def _layoffs(hand: Cards, openings: Openings) -> Lay:
    runs = chain(hand, openings.run_cards, openings.ace)
    return hand & openings.set_gaps & ~runs, runs


def _cost(cards: Cards, openings: Openings) -> i64:
    """Ranks deadwood by its points first, and by its number of cards where those tie."""
    return count_points(cards, openings.ace_points) * _MORE_THAN_A_DECK + count_cards(cards)


def _best_sets(hand: Cards, undecided: Cards, openings: Openings, bound: i64) -> tuple[i64, Cards]:
    """Choose which of the `undecided` ranks to lay as sets, by branch and bound.

    Returns the cost of the deadwood and the cards in sets, or `bound` if no choice beats it.
    """
    if not undecided:
        return min(
            bound, _cost(hand & ~(_in_runs(hand, openings) | openings.set_gaps), openings)
        ), 0
    reach = _run_reach(hand, openings)
    if _cost(hand & ~(reach | openings.set_gaps | undecided), openings) >= bound:
        return bound, 0
    group = undecided & same_rank(lowest_card(undecided))
    undecided ^= group
    least, best = _best_sets(hand ^ group, undecided, openings, bound)
    best |= group
    spares = group & reach if count_cards(group) == 4 else 0
    while spares:
        three = group ^ lowest_card(spares)
        spares ^= lowest_card(spares)
        cost, sets = _best_sets(hand ^ three, undecided, openings, least)
        if cost < least:
            least, best = cost, sets | three
    if group & reach:
        cost, sets = _best_sets(hand, undecided, openings, least)
        if cost < least:
            least, best = cost, sets
    return least, best


def _in_runs(hand: Cards, openings: Openings) -> Cards:
    """The most that new runs and lay-offs on runs can hold."""
    if openings.ace != HIGH:
        return _run_reach(hand, openings)
    # An ace serves one end only, so each suit takes the better of its two readings.
    low = _straight_reach(hand, openings.run_cards)
    high = next_in_suit(
        _straight_reach(previous_in_suit(hand), previous_in_suit(openings.run_cards))
    )
    disputed = high & ~low
    while disputed:
        suit = same_suit(lowest_card(disputed))
        disputed &= ~suit
        if _cost(high & suit, openings) > _cost(low & suit, openings):
            low = low & ~suit | high & suit
    return low


def _run_reach(hand: Cards, openings: Openings) -> Cards:
    """The cards that runs could hold. A high ace is treated as if it could wrap."""
    if openings.ace == LOW:
        return _straight_reach(hand, openings.run_cards)
    middles = hand & next_in_suit(hand) & previous_in_suit(hand)
    seeds = middles | hand & neighbours(openings.run_cards, WRAP)
    return seeds | hand & neighbours(seeds, WRAP)


def _straight_reach(hand: Cards, run_cards: Cards) -> Cards:
    # A seed is the middle of three in a row, or is next to a run on the table. Only its direct
    # neighbours need adding, since any longer chain has a seed of its own.
    seeds = hand & (hand << 1 & hand >> 1 | run_cards << 1 | run_cards >> 1)
    return seeds | hand & (seeds << 1 | seeds >> 1)
