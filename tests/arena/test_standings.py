"""The Elo ratings that are fitted to a tournament's matches."""

import math

import pytest

from rummy_cli.arena.standings import fit_ratings


def histogram(lead, rotations=100_000):
    """Of independent games between players who are that many Elo apart."""
    rate = 1 / (1 + 10 ** (-lead / 400))
    return [round(rotations * math.comb(2, k) * rate**k * (1 - rate) ** (2 - k)) for k in range(3)]


def test_ratings_recover_known_strengths():
    found = fit_ratings({(0, 1): histogram(100), (1, 2): histogram(200), (0, 2): histogram(300)})
    assert [round(found[player].elo) for player in range(3)] == [133, 33, -167]


def test_two_equals_have_the_textbook_interval():
    low, high = fit_ratings({(0, 1): histogram(0, 5000)})[0].interval
    half_of_the_difference = 1.96 * 400 / math.log(10) / math.sqrt(10_000 / 4) / 2
    assert -low == high == pytest.approx(half_of_the_difference, abs=0.05)  # It is rounded.


def test_ratings_are_finite_and_apart_at_100_percent():
    found = fit_ratings(
        {(0, 1): [0, 0, 500], (1, 2): [0, 0, 500], (0, 2): [0, 0, 500], (0, 3): [0, 0, 0]}
    )
    assert list(found) == [0, 1, 2] and found[1].elo == 0
    assert 0 < found[0].interval[0] < found[0].elo < found[0].interval[1] < 2000
