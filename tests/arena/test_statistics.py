"""Intervals, Elo and the sequential test, against known values and simulated matches."""

import math
import random

import pytest

from rummy_cli.arena.statistics import elo, interval, sequential_test, win_rate


def test_independent_games_give_about_the_wilson_interval():
    assert win_rate([45, 210, 245]) == 0.7
    assert interval([45, 210, 245]) == pytest.approx((0.671, 0.728), abs=0.001)


def test_the_rotation_is_the_unit():
    def width(histogram):
        low, high = interval(histogram)
        return high - low

    assert width([0, 500, 0]) < width([125, 250, 125]) < width([250, 0, 250])
    assert width([250, 0, 250]) == pytest.approx(2**0.5 * width([125, 250, 125]), rel=0.01)


@pytest.mark.parametrize("histogram", [[1, 0, 0], [0, 1, 0], [0, 0, 3], [500, 0, 0], [0] * 6 + [1]])
def test_extremes_stay_sensible(histogram):
    low, high = interval(histogram)
    assert 0 <= low <= win_rate(histogram) <= high <= 1 and low < high
    assert abs(elo(histogram).difference) < 1500 and 0 < elo(histogram).error < 1500


def test_a_single_loss_does_not_rule_out_a_near_perfect_player():
    assert interval([0, 1, 9])[1] == 1 and interval([9, 1, 0])[0] == 0


def test_a_clean_sweep_counts_as_half_a_game_short():
    sweep = elo([0, 0, 5])
    assert sweep.difference == pytest.approx(400 * math.log10(10.5 / 0.5))
    assert sweep.error == pytest.approx(sweep.difference - sweep.interval[0])
    low, high = elo([2, 3, 5]).interval
    assert elo([2, 3, 5]).error == pytest.approx((high - low) / 2)


def test_elo():
    assert elo([1000, 6000, 9000]).difference == pytest.approx(190.8, abs=0.1)
    assert elo([9000, 6000, 1000]).difference == pytest.approx(-190.8, abs=0.1)


@pytest.mark.parametrize(
    "shares", [(0.25, 0.5, 0.25), (0.1, 0.8, 0.1), (0.02, 0.14, 0.84), (0.4, 0.1, 0.5)]
)
@pytest.mark.parametrize("rotations", [5, 50, 300])
def test_intervals_cover_the_truth(shares, rotations):
    rng, truth, covered = random.Random(1), shares[1] / 2 + shares[2], 0
    for _ in range(600):
        wins = rng.choices(range(3), shares, k=rotations)
        low, high = interval([wins.count(k) for k in range(3)])
        covered += low <= truth <= high
    assert 0.925 <= covered / 600 <= (1 if rotations < 300 else 0.98)


@pytest.mark.parametrize(("rate", "verdict"), [(0.5, "level"), (0.6, "stronger"), (0.4, "weaker")])
def test_the_sequential_test_is_mostly_right(rate, verdict):
    rng, verdicts = random.Random(2), []
    for _ in range(200):
        histogram = [0, 0, 0]
        while not (found := sequential_test(histogram, 0.1)):
            histogram[(rng.random() < rate) + (rng.random() < rate)] += 1
        verdicts.append(found)
    assert verdicts.count(verdict) >= 184


def test_the_sequential_test_stops_at_wald_s_bounds():
    """With sweeps alone, n rotations at a rate of p have a variance of about p(1 - p).

    The bounds are log(0.95 / 0.025) = 3.64 and log(0.05 / 0.975) = -2.97. With the two added
    rotations, the ratio is 0.1n(p - 0.55) / p(1 - p). Here it is 3.56 and 3.75 near 60%,
    and -2.96 and -3.0 at 50%.
    """
    assert sequential_test([70, 0, 106], 0.1) == "stronger"
    assert sequential_test([70, 0, 105], 0.1) is None
    assert sequential_test([106, 0, 70], 0.1) == "weaker"
    assert sequential_test([75, 0, 75], 0.1) == "level"
    assert sequential_test([74, 0, 74], 0.1) is None
