"""The arithmetic of a person's rating."""

import math
import random
from statistics import mean

import pytest

from rummy_cli.storage.glicko import NEWCOMER, PlayerRating, updated


@pytest.mark.parametrize("won", [True, False])
def test_an_update_is_glicko_s_but_narrows_more_slowly(won):
    def g(variance):
        return 1 / math.sqrt(1 + 3 * q**2 * variance / math.pi**2)

    q, before = math.log(10) / 400, 200**2 + 10**2
    expected = 1 / (1 + 10 ** (-g(50**2) * (1500 - 1800) / 400))
    after = 1 / (1 / before + q**2 * g(50**2 + before) ** 2 * expected * (1 - expected))
    value = 1500 + q * after * g(50**2) * (won - expected)
    assert updated(PlayerRating(1500, 200), 1800, 1, won) == pytest.approx((value, after**0.5))


def test_a_longer_game_says_more():
    settled = NEWCOMER._replace(deviation=80)
    short, long = (updated(settled, 1400, length, won=True) for length in (1, 5))
    assert (round(short.value), round(long.value)) == (1418, 1433)


def test_the_longest_game_against_the_furthest_opponent_is_no_trouble():
    assert updated(PlayerRating(300, 300), 9999, 9999, won=False).value == pytest.approx(300)


@pytest.mark.parametrize(("truth", "opponent"), [(1400, 2000), (1800, 1400), (1000, 1600)])
def test_somebody_who_meets_only_one_level_is_rated_without_bias(truth, opponent):
    rng, ratings = random.Random(truth), []
    for _ in range(200):
        rating = NEWCOMER
        for _ in range(200):
            won = rng.random() < 1 / (1 + 10 ** ((opponent - truth) / 400))
            rating = updated(rating, opponent, 1, won)
        ratings.append(rating)
    assert mean(each.value for each in ratings) == pytest.approx(truth, abs=25)
    assert mean(each.interval[0] <= truth <= each.interval[1] for each in ratings) >= 0.92


@pytest.mark.parametrize("truth", [900, 1400, 1900])
def test_the_range_holds_the_truth(truth):
    rng, held = random.Random(truth), 0
    for _ in range(2000):
        rating = NEWCOMER
        for _ in range(30):
            won = rng.random() < 1 / (1 + 10 ** ((rating.value - truth) / 400))
            rating = updated(rating, round(rating.value), 1, won)
        held += rating.interval[0] <= truth <= rating.interval[1]
    assert held >= 0.95 * 2000 and rating.deviation < 100


@pytest.mark.parametrize(("value", "level"), [(500, "easy"), (1550, "normal"), (1950, "expert")])
def test_the_nearest_level(value, level):
    assert PlayerRating(value, 100).nearest_level == level
