"""Whether a habit has changed from a player's earlier games to their later ones, beyond chance.

One round can give the same chance turn after turn, so chances are not independent, and games
are. The test therefore asks how far the later games stand out among all ways of dealing the same
games into an earlier and a later half: a permutation test, in its normal approximation.
"""

import math
from enum import StrEnum

from rummy_cli.coach.habits import Habit

# How many standard deviations make a change. It is high, as five habits are tested at every look.
_LEAST_DEVIATIONS = 2.8
_ROUNDING = 1e-9  # When every game is alike, what is left of the excess is only this.


class Trend(StrEnum):
    """Which way a habit has changed."""

    BETTER = "better"
    WORSE = "worse"


def trend_of(earlier: list[Habit], later: list[Habit]) -> Trend | None:
    """Return whether a habit got better or worse, given its tally in each of two runs of games.

    None means that chance could explain the difference.
    """
    games = earlier + later
    chances = sum(game.chances for game in games)
    if not (earlier and later and chances):
        return None
    rate = sum(game.mistakes for game in games) / chances
    # How many more mistakes each game had than the overall rate would give it.
    excess = [game.mistakes - rate * game.chances for game in games]
    later_excess = math.fsum(excess[len(earlier) :])
    split = len(earlier) * len(later) / (len(games) * (len(games) - 1))
    deviation = math.sqrt(split * sum(each**2 for each in excess))
    if abs(later_excess) <= _LEAST_DEVIATIONS * deviation + _ROUNDING:
        return None
    return Trend.WORSE if later_excess > 0 else Trend.BETTER
