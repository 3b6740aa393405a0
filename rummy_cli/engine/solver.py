"""The exact best melds and lay-offs for a hand.

Once the sets are chosen, the runs and lay-offs follow from a few shifts. So the only search is
over ranks held three or four times.
"""

from typing import Final, TypeAlias

from mypy_extensions import i64

from rummy_cli.engine.cards import (
    ACES,
    Cards,
    above,
    below,
    count,
    first,
    points,
    same_rank,
    same_suit,
    several,
    tripled_ranks,
)
from rummy_cli.engine.melds import HIGH, LOW, WRAP, Spread, is_set, melds_in, neighbours

# The cards that go to sets, and those that go to runs; new melds and lay-offs alike.
Lay: TypeAlias = tuple[Cards, Cards]

ANY_NUMBER: Final = 99
_WORST: Final = 1 << 40


def best_lay(hand: Cards, spread: Spread, melds: i64, must_meld: bool) -> Lay:
    """The lay that leaves the fewest points, and of those the fewest cards.

    It has at most `melds` new melds (0, 1 or ANY_NUMBER), and with `must_meld` no lay-off
    without one.
    """
    if melds == ANY_NUMBER and not must_meld:
        return free_lay(hand, spread)
    best: Lay = (0, 0) if must_meld else _layoffs(hand, spread)
    if melds == 0:
        return best
    least = _cost(hand ^ laid(best), spread)
    for meld in melds_in(hand, spread.ace):
        rest = hand ^ meld
        sets, runs = _layoffs(rest, spread) if melds == 1 else free_lay(rest, spread)
        cost = _cost(rest ^ sets ^ runs, spread)
        if cost < least:
            least = cost
            best = (sets | meld, runs) if is_set(meld) else (sets, runs | meld)
    return best


def free_lay(hand: Cards, spread: Spread) -> Lay:
    """The best lay when no house rule limits melds or lay-offs."""
    sets = hand & tripled_ranks(hand)
    if sets and sets & _run_reach(hand, spread):
        _, sets = _best_sets(hand, sets, spread, _WORST)
    runs = _in_runs(hand ^ sets, spread)
    return sets | hand & spread.gaps & ~runs, runs


def laid(lay: Lay) -> Cards:
    return lay[0] | lay[1]


def loose(hand: Cards, spread: Spread) -> Cards:
    return hand ^ laid(free_lay(hand, spread))


def layable(hand: Cards, spread: Spread) -> Cards:
    """The cards that some lay could use. Errs on the side of too many, by the ace alone."""
    return hand & (tripled_ranks(hand) | spread.gaps) | _run_reach(hand, spread)


def way_out(hand: Cards, spread: Spread, melds: i64, must_meld: bool, must_discard: bool) -> Cards:
    """Cards to lay that leave nothing but a last discard, or 0 if there are none."""
    stuck = hand & ~layable(hand, spread)
    if several(stuck):
        return 0
    if not stuck and not must_discard and laid(best_lay(hand, spread, melds, must_meld)) == hand:
        return hand
    last_cards = stuck if stuck else hand
    while last_cards:
        rest = hand ^ first(last_cards)
        if laid(best_lay(rest, spread, melds, must_meld)) == rest:
            return rest
        last_cards &= last_cards - 1
    return 0


def chain(hand: Cards, anchors: Cards, ace: i64) -> Cards:
    """The cards that can be laid off, one after another, on the runs that hold `anchors`."""
    reached: Cards = 0
    while True:
        grown = hand & neighbours(anchors, ace)
        if grown == reached:
            return reached
        reached = grown
        anchors |= grown if ace == WRAP else grown & ~ACES


def _layoffs(hand: Cards, spread: Spread) -> Lay:
    runs = chain(hand, spread.anchors, spread.ace)
    return hand & spread.gaps & ~runs, runs


def _cost(cards: Cards, spread: Spread) -> i64:
    return points(cards, spread.ace_points) * 64 + count(cards)


def _best_sets(hand: Cards, undecided: Cards, spread: Spread, bound: i64) -> tuple[i64, Cards]:
    """The least cost below `bound` and its sets, drawn from `undecided`; else `bound` itself."""
    if not undecided:
        return min(bound, _cost(hand & ~(_in_runs(hand, spread) | spread.gaps), spread)), 0
    reach = _run_reach(hand, spread)
    if _cost(hand & ~(reach | spread.gaps | undecided), spread) >= bound:
        return bound, 0
    group = undecided & same_rank(first(undecided))
    undecided ^= group
    least, best = _best_sets(hand ^ group, undecided, spread, bound)
    best |= group
    spares = group & reach if count(group) == 4 else 0
    while spares:
        three = group ^ first(spares)
        spares &= spares - 1
        cost, sets = _best_sets(hand ^ three, undecided, spread, least)
        if cost < least:
            least, best = cost, sets | three
    if group & reach:
        cost, sets = _best_sets(hand, undecided, spread, least)
        if cost < least:
            least, best = cost, sets
    return least, best


def _in_runs(hand: Cards, spread: Spread) -> Cards:
    """The most that new runs and lay-offs on runs can hold."""
    if spread.ace != HIGH:
        return _run_reach(hand, spread)
    # An ace serves one end only, so each suit takes the better of its two readings.
    low = _straight_reach(hand, spread.anchors)
    high = above(_straight_reach(below(hand), below(spread.anchors)))
    disputed = high & ~low
    while disputed:
        suit = same_suit(first(disputed))
        disputed &= ~suit
        if _cost(high & suit, spread) > _cost(low & suit, spread):
            low = low & ~suit | high & suit
    return low


def _run_reach(hand: Cards, spread: Spread) -> Cards:
    """Exact for low and wrapping aces; a superset for high ones."""
    if spread.ace == LOW:
        return _straight_reach(hand, spread.anchors)
    middles = hand & above(hand) & below(hand)
    seeds = middles | hand & neighbours(spread.anchors, WRAP)
    return seeds | hand & neighbours(seeds, WRAP)


def _straight_reach(hand: Cards, anchors: Cards) -> Cards:
    # One step from each seed is enough: a chain of three lay-offs is a run of its own.
    seeds = hand & (hand << 1 & hand >> 1 | anchors << 1 | anchors >> 1)
    return seeds | hand & (seeds << 1 | seeds >> 1)
