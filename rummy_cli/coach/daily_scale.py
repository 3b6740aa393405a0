"""The rating that the points given away in the daily deals suggest. This module loads no numpy.

`tests/benchmarks/daily_scale.py` measures every figure here. They hold only for deals against
Normal, each played for its points.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

# The points that are given away in a deal by two levels, and by the judge itself.
MARKS = {"normal": 19.6, "hard": 9.5, "coach": 0.0}

# The scale is a straight line up to Hard's rating, and from there a flatter one to its top.
_BEND_POINTS, _BEND_RATING = 12.0, 1800
_ELO_A_POINT = 51
_TOP_RATING, _BOTTOM_RATING = 2000, 300

_DEVIATION_OF_A_DAILY = 4.8  # How much one player's result varies from day to day, in points.
_DEVIATION_OF_A_STYLE = 80  # How far the scale is off for one style of play or another, in Elo.
_DEVIATIONS_IN_95_PERCENT = 1.96


class RatingEstimate(NamedTuple):
    """The rating that some dailies suggest."""

    value: int
    interval: tuple[int, int]  # Its 95% range.


def suggested_rating(given_away: Sequence[float]) -> RatingEstimate:
    """Estimate a rating from one or more dailies, each given as its points given away a deal."""
    mean = fmean(given_away)
    value = _on_the_line(mean)
    by_chance = _DEVIATIONS_IN_95_PERCENT * _DEVIATION_OF_A_DAILY / len(given_away) ** 0.5
    by_style = _DEVIATIONS_IN_95_PERCENT * _DEVIATION_OF_A_STYLE
    low = value - math.hypot(value - _on_the_line(mean + by_chance), by_style)
    high = value + math.hypot(_on_the_line(mean - by_chance) - value, by_style)
    return RatingEstimate(_as_shown(value), (_as_shown(low), _as_shown(high)))


def rating_at(given_away: float) -> int:
    """Return the rating of a player who gives away so many points a deal, to the nearest 10."""
    return _as_shown(_on_the_line(given_away))


def _on_the_line(given_away: float) -> float:
    """Read a rating off the scale's bent line, with no rounding and no limit."""
    if given_away < _BEND_POINTS:
        return _TOP_RATING - (_TOP_RATING - _BEND_RATING) * given_away / _BEND_POINTS
    return _BEND_RATING - _ELO_A_POINT * (given_away - _BEND_POINTS)


def _as_shown(rating: float) -> int:
    """Round a rating to the nearest 10, and keep it between Easy's and Expert's."""
    return round(round(min(max(rating, _BOTTOM_RATING), _TOP_RATING)), -1)
