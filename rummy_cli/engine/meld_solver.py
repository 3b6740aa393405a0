"""Finds the best melds and lay-offs for a hand, exactly. Start with `free_lay`.

Once the sets are chosen, the runs and lay-offs follow from a few shifts. So the only search is over
ranks held three or four times.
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

# What a hand puts on the table, in new melds and lay-offs alike: the cards that go to sets, and
# those that go to runs.
Lay: TypeAlias = tuple[Cards, Cards]

ANY_NUMBER: Final = 99  # As a limit on the number of new melds, it means that there is none.
_COST_OF_A_POINT: Final = 64  # A card costs 1, so one point outweighs any number of cards.
_NO_BOUND: Final = 1 << 40  # A cost above that of any hand.


def best_lay(hand: Cards, openings: Openings, melds: i64, must_meld: bool) -> Lay:
    """Return the cards to lay, as (sets, runs), that leave the fewest points, then fewest cards.

    `melds` is the most new melds allowed: 0, 1 or ANY_NUMBER. With `must_meld`, nothing is laid off
    without a new meld.
    """
    if melds == ANY_NUMBER and not must_meld:
        return free_lay(hand, openings)
    best: Lay = (0, 0) if must_meld else _best_layoffs(hand, openings)
    if melds == 0:
        return best
    least = _cost(hand ^ laid(best), openings)
    for meld in melds_in(hand, openings.ace):
        rest = hand ^ meld
        sets, runs = _best_layoffs(rest, openings) if melds == 1 else free_lay(rest, openings)
        cost = _cost(rest ^ sets ^ runs, openings)
        if cost < least:
            least = cost
            best = (sets | meld, runs) if is_set(meld) else (sets, runs | meld)
    return best


def free_lay(hand: Cards, openings: Openings) -> Lay:
    """Return the cards to lay, as (sets, runs), that leave the fewest points in the hand.

    Unlike `best_lay`, it allows any number of melds and lay-offs.
    """
    sets = hand & tripled_ranks(hand)
    if sets and sets & _run_reach(hand, openings):  # A set and a run want the same card.
        _, sets = _best_sets(hand, sets, openings, _NO_BOUND)
    runs = _best_runs(hand ^ sets, openings)
    set_layoffs = hand & openings.set_gaps & ~runs
    return sets | set_layoffs, runs


def laid(lay: Lay) -> Cards:
    """Return all the cards of a lay, whether they go to sets or to runs."""
    return lay[0] | lay[1]


def find_deadwood(hand: Cards, openings: Openings) -> Cards:
    """Return the cards that the hand's best melds and lay-offs would leave in it."""
    return hand ^ laid(free_lay(hand, openings))


def melds_of(hand: Cards, rules: Rules) -> list[Cards]:
    """List the hand's best melds one by one, with nothing on the table to lay off on."""
    openings = no_openings(rules)
    rest = hand ^ find_deadwood(hand, openings)
    melds = []
    while rest:
        candidates = melds_in(rest, openings.ace)
        meld = next(each for each in candidates if not find_deadwood(rest ^ each, openings))
        melds.append(meld)
        rest ^= meld
    return melds


def layable(hand: Cards, openings: Openings) -> Cards:
    """Return the cards of the hand that some meld or lay-off could use, though not all at once.

    Under `ace=high` it also counts runs that turn the corner, so it may name a few too many.
    """
    for_sets = hand & (tripled_ranks(hand) | openings.set_gaps)
    return for_sets | _run_reach(hand, openings)


def way_out(
    hand: Cards, openings: Openings, melds: i64, must_meld: bool, must_discard: bool
) -> Cards:
    """Return cards to lay that leave at most a last discard, or 0 if the hand cannot go out.

    `melds` and `must_meld` limit the lay as in `best_lay`. `must_discard` keeps a card back.
    """
    stuck = hand & ~layable(hand, openings)
    if has_several(stuck):
        return 0
    if not stuck and not must_discard and laid(best_lay(hand, openings, melds, must_meld)) == hand:
        return hand
    discards_to_try = stuck if stuck else hand
    while discards_to_try:
        discard = lowest_card(discards_to_try)
        discards_to_try ^= discard
        rest = hand ^ discard
        if laid(best_lay(rest, openings, melds, must_meld)) == rest:
            return rest
    return 0


def chain(hand: Cards, run_cards: Cards, ace: i64) -> Cards:
    """Return the cards of the hand that can be laid off on runs, one leading to the next.

    `run_cards` are the cards of those runs, as in `Openings`. `ace` is the house rule for aces in
    runs: LOW, HIGH or WRAP.
    """
    reached: Cards = 0
    while True:
        grown = hand & neighbours(run_cards, ace)
        if grown == reached:
            return reached
        reached = grown
        run_cards |= grown if ace == WRAP else grown & ~ACES  # An ace closes its end of a run.


def _best_layoffs(hand: Cards, openings: Openings) -> Lay:
    """Return the cards, as (sets, runs), that the hand can lay off without a new meld."""
    runs = chain(hand, openings.run_cards, openings.ace)
    return hand & openings.set_gaps & ~runs, runs


def _cost(cards: Cards, openings: Openings) -> i64:
    """Return a number that ranks deadwood by its points, and by its size where those tie."""
    return count_points(cards, openings.ace_points) * _COST_OF_A_POINT + count_cards(cards)


def _best_sets(hand: Cards, undecided: Cards, openings: Openings, bound: i64) -> tuple[i64, Cards]:
    """Choose which of the `undecided` ranks to lay as sets, by branch and bound.

    Return the cost of the deadwood and the cards in sets, or `bound` if no choice beats it.
    """
    if not undecided:
        deadwood = hand & ~(_best_runs(hand, openings) | openings.set_gaps)
        return min(bound, _cost(deadwood, openings)), 0
    reach = _run_reach(hand, openings)
    sure_deadwood = hand & ~(reach | openings.set_gaps | undecided)
    if _cost(sure_deadwood, openings) >= bound:
        return bound, 0
    group = undecided & same_rank(lowest_card(undecided))
    undecided ^= group

    # Lay the whole rank as a set.
    least, best = _best_sets(hand ^ group, undecided, openings, bound)
    best |= group

    # Or lay three of the four, and spare the other for a run.
    spares = group & reach if count_cards(group) == 4 else 0
    while spares:
        three = group ^ lowest_card(spares)
        spares ^= lowest_card(spares)
        cost, sets = _best_sets(hand ^ three, undecided, openings, least)
        if cost < least:
            least, best = cost, sets | three

    # Or leave the whole rank to the runs.
    if group & reach:
        cost, sets = _best_sets(hand, undecided, openings, least)
        if cost < least:
            least, best = cost, sets
    return least, best


def _best_runs(hand: Cards, openings: Openings) -> Cards:
    """Return the most valuable cards that new runs and lay-offs on runs can take all at once."""
    if openings.ace != HIGH:
        return _run_reach(hand, openings)
    # An ace serves one end only, so each suit takes the better of its two readings.
    low = _straight_reach(hand, openings.run_cards)
    moved_down = _straight_reach(previous_in_suit(hand), previous_in_suit(openings.run_cards))
    high = next_in_suit(moved_down)  # Moving every card down a rank put the ace above the king.
    best = low
    disputed = high & ~low
    while disputed:
        suit = same_suit(lowest_card(disputed))
        disputed &= ~suit
        if _cost(high & suit, openings) > _cost(low & suit, openings):
            best = (best & ~suit) | (high & suit)
    return best


def _run_reach(hand: Cards, openings: Openings) -> Cards:
    """Return the hand's cards that could go in a new run, or be laid off on a run.

    Under `ace=high` it also counts runs such as K-A-2, so it may name a few too many.
    """
    if openings.ace == LOW:
        return _straight_reach(hand, openings.run_cards)
    middles = hand & next_in_suit(hand) & previous_in_suit(hand)
    anchors = middles | (hand & neighbours(openings.run_cards, WRAP))  # As in `_straight_reach`.
    return anchors | (hand & neighbours(anchors, WRAP))


def _straight_reach(hand: Cards, run_cards: Cards) -> Cards:
    """Return the hand's cards that could go in a new run or extend `run_cards`, with aces low."""
    middles = hand & (hand << 1) & (hand >> 1)  # Each is the middle of three in a row.
    anchors = middles | (hand & (run_cards << 1 | run_cards >> 1))
    # Only an anchor's direct neighbours need adding, since any longer chain has one of its own.
    return anchors | (hand & (anchors << 1 | anchors >> 1))
