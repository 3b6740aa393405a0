"""The judgements behind Normal and Hard, on bare cards so that a search can use them too."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.cards import Cards, count, first, points, same_rank
from rummy_cli.engine.melds import Spread, completions, neighbours
from rummy_cli.engine.solver import layable, loose

# What one unseen card that would make a meld is worth, in points kept in the hand.
POINTS_AN_OUT: Final = 5

_HOLD_FROM_OPPONENT_CARDS: Final = 4
_HOLD_FROM_STOCK: Final = 6


def gains_from(hand: Cards, card: Cards, spread: Spread) -> bool:
    """Whether the card would leave more of the hand in melds and lay-offs."""
    if not card & layable(hand | card, spread):
        return False
    return count(loose(hand | card, spread)) <= count(loose(hand, spread))


def worth_holding(fewest_opponent_cards: i64, stock_count: i64) -> bool:
    """Whether there still seems to be time to go rummy."""
    return fewest_opponent_cards >= _HOLD_FROM_OPPONENT_CARDS and stock_count >= _HOLD_FROM_STOCK


def feeds(known: Cards, ace: i64) -> Cards:
    """The cards likely to help a player who is known to hold `known`."""
    return same_rank(known) | neighbours(known, ace)


def throwable(hand: Cards, unmelded: Cards, taken: Cards, avoid: Cards) -> Cards:
    """The cards to choose a discard from: unmelded and safe if there are any, else legal."""
    return unmelded & ~taken & ~avoid or unmelded & ~taken or hand & ~taken or hand


def throw_merit(card: Cards, unmelded: Cards, unseen: Cards, spread: Spread) -> i64:
    """The points shed by this discard, plus the chances to meld that remain after it."""
    outs = count(completions(unmelded & ~card, spread.ace) & unseen)
    return points(card, spread.ace_points) + POINTS_AN_OUT * outs


def best_throw(choices: Cards, unmelded: Cards, unseen: Cards, spread: Spread) -> Cards:
    best: Cards = 0
    most: i64 = -1
    while choices:
        card = first(choices)
        choices ^= card
        merit = throw_merit(card, unmelded, unseen, spread)
        if merit > most:
            best, most = card, merit
    return best
