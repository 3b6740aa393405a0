"""Intervals, Elo and the sequential test, as pure functions of one histogram.

`histogram[k]` counts the rotations in which a player won k games. Games of a rotation share
their deals, so the rotation is the independent unit.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

Z_95 = 1.959964  # A 95% interval reaches this many standard deviations each way.
# The sequential test's chance of calling an equal player stronger, and likewise weaker.
_FALSE_WINNER = 0.025
_MISSED_WINNER = 0.05  # Its chance of calling a player level who is ahead by the margin.

# What the sequential test says of a player, against its one opponent.
Verdict = Literal["stronger", "weaker", "level"]


class EloDifference(NamedTuple):
    """How far one player is ahead of another in Elo points, with the 95% interval."""

    difference: float
    error: float  # Half the interval's width, or all of it if one player won every game.
    interval: tuple[float, float]


def win_rate(histogram: Sequence[int]) -> float:
    """Return the share of its games that the player won, or 0 before any."""
    games = _games_played(histogram)
    return _games_won(histogram) / games if games else 0.0


def independent_games(histogram: Sequence[int]) -> float:
    """Return the effective sample size: how many games on separate deals would tell as much."""
    mean, variance = _mean_and_variance(histogram)
    return sum(histogram) * mean * (1 - mean) / variance


def interval(histogram: Sequence[int]) -> tuple[float, float]:
    """Return the 95% Wilson interval of the win rate, on the number of independent games."""
    if not sum(histogram):
        return 0.0, 1.0
    rate = win_rate(histogram)
    pull = Z_95 * Z_95 / independent_games(histogram)  # How far the middle is drawn towards 50%.
    middle = (rate + pull / 2) / (1 + pull)
    half = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    # Wilson's bound is too tight beside a single win or a single loss.
    wins = _games_won(histogram)
    losses = _games_played(histogram) - wins
    low = 0.0 if wins <= 1 else middle - half
    high = 1.0 if losses <= 1 else middle + half
    return low, high


def elo(histogram: Sequence[int]) -> EloDifference:
    """Turn the player's win rate and its 95% interval into a lead in Elo points.

    Rates are kept half a game away from 0 and 1, where Elo is infinite.
    """
    edge = 0.5 / (_games_played(histogram) + 1)

    def rating(rate: float) -> float:
        rate = min(1 - edge, max(edge, rate))
        return 400 * math.log10(rate / (1 - rate))

    low, high = map(rating, interval(histogram))
    difference = rating(win_rate(histogram))
    one_sided = win_rate(histogram) in (0, 1)
    return EloDifference(difference, high - low if one_sided else (high - low) / 2, (low, high))


def sequential_test(histogram: Sequence[int], margin: float) -> Verdict | None:
    """Return whether the player is stronger, weaker or level, or None if it is too soon to say.

    It runs two sequential probability ratio tests (SPRT), of 50% against 50% plus and minus
    `margin`.
    """
    mean, variance = _mean_and_variance(histogram)
    information = sum(histogram) * margin / variance
    # The log-likelihood ratios of being ahead, and behind, by the margin, against being level.
    ahead = information * (mean - 0.5 - margin / 2)
    behind = information * (0.5 - mean - margin / 2)
    if max(ahead, behind) >= math.log((1 - _MISSED_WINNER) / _FALSE_WINNER):
        return "stronger" if ahead > behind else "weaker"
    if max(ahead, behind) <= math.log(_MISSED_WINNER / (1 - _FALSE_WINNER)):
        return "level"
    return None


def _games_played(histogram: Sequence[int]) -> int:
    """Return how many games were played: the rotations counted, times the games in each."""
    games_a_rotation = len(histogram) - 1
    return sum(histogram) * games_a_rotation


def _games_won(histogram: Sequence[int]) -> int:
    """Return how many games the player won, where `histogram[k]` rotations had k wins each."""
    return sum(wins * times for wins, times in enumerate(histogram))


def _mean_and_variance(histogram: Sequence[int]) -> tuple[float, float]:
    """Return the mean and the variance of the share of a rotation's games that the player won.

    A rotation with no win and one with all wins are added, so that a few alike results cannot look
    certain.
    """
    counts = list(histogram)
    counts[0] += 1
    counts[-1] += 1
    mean, games = win_rate(counts), len(counts) - 1
    squares = sum(times * (wins / games - mean) ** 2 for wins, times in enumerate(counts))
    return mean, squares / sum(counts)
