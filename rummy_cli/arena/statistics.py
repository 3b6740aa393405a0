"""Intervals, Elo and the sequential test, as pure functions of one histogram.

`histogram[k]` counts the rotations in which a player won k games. Games of a rotation share
their deals, so the rotation is the independent unit.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

Z_95 = 1.959964
_FALSE_WINNER = 0.025  # For each side.
_MISSED_WINNER = 0.05

Verdict = Literal["stronger", "weaker", "level"]


class Elo(NamedTuple):
    difference: float
    error: float  # Half the width of the 95% interval.
    interval: tuple[float, float]


def win_rate(histogram: Sequence[int]) -> float:
    games = sum(histogram) * (len(histogram) - 1)
    return sum(wins * times for wins, times in enumerate(histogram)) / games if games else 0.0


def independent_games(histogram: Sequence[int]) -> float:
    """How many games with deals of their own the rotations are worth."""
    mean, variance = _steadied(histogram)
    return sum(histogram) * mean * (1 - mean) / variance


def interval(histogram: Sequence[int]) -> tuple[float, float]:
    """A 95% Wilson interval, on the number of independent games."""
    rotations = sum(histogram)
    if not rotations:
        return 0.0, 1.0
    rate, pull = win_rate(histogram), Z_95 * Z_95 / independent_games(histogram)
    middle = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    # Wilson's bound is too tight beside a single win or a single loss.
    played = rotations * (len(histogram) - 1)
    wins = round(rate * played)
    return (0.0 if wins <= 1 else middle - half), (1.0 if played - wins <= 1 else middle + half)


def elo(histogram: Sequence[int]) -> Elo:
    """Rates are kept half a game away from 0 and 1, where Elo is infinite."""
    edge = 0.5 / (sum(histogram) * (len(histogram) - 1) + 1)

    def rating(rate: float) -> float:
        rate = min(1 - edge, max(edge, rate))
        return 400 * math.log10(rate / (1 - rate))

    low, high = map(rating, interval(histogram))
    difference = rating(win_rate(histogram))
    one_sided = win_rate(histogram) in (0, 1)
    return Elo(difference, high - low if one_sided else (high - low) / 2, (low, high))


def sequential_test(histogram: Sequence[int], margin: float) -> Verdict | None:
    """Two SPRTs of 50% against 50% plus or minus `margin`; None until they have decided."""
    mean, variance = _steadied(histogram)
    information = sum(histogram) * margin / variance
    ahead = information * (mean - 0.5 - margin / 2)
    behind = information * (0.5 - mean - margin / 2)
    if max(ahead, behind) >= math.log((1 - _MISSED_WINNER) / _FALSE_WINNER):
        return "stronger" if ahead > behind else "weaker"
    if max(ahead, behind) <= math.log(_MISSED_WINNER / (1 - _FALSE_WINNER)):
        return "level"
    return None


def _steadied(histogram: Sequence[int]) -> tuple[float, float]:
    """The mean and variance of a rotation's share of wins.

    One lost and one swept rotation are added, so that a few alike results cannot look certain.
    """
    counts = list(histogram)
    counts[0] += 1
    counts[-1] += 1
    mean, games = win_rate(counts), len(counts) - 1
    squares = sum(times * (wins / games - mean) ** 2 for wins, times in enumerate(counts))
    return mean, squares / sum(counts)
