"""The arithmetic of a person's rating."""

import math
import random
from itertools import product
from statistics import fmean, mean

import pytest

from rummy_cli.storage.strength import NEWCOMER, PlayerRating, normal_posterior


@pytest.mark.parametrize("won", [True, False])
@pytest.mark.parametrize(("opponent", "length"), [(1800, 1), (1800, 5), (700, 10), (2000, 100)])
def test_an_update_has_the_mean_and_deviation_of_the_posterior_on_a_grid(opponent, length, won):
    def chance(strength):
        """The chance of this result, where the bot's own strength is in doubt by 50."""
        leads = [(strength - opponent - off, math.exp(-((off / 50) ** 2) / 2)) for off in offsets]
        scale = (1 if won else -1) * math.sqrt(length) / 400
        return sum(weight / (1 + 10 ** (-lead * scale)) for lead, weight in leads)

    offsets, grid = range(-250, 251, 10), range(-400, 3201, 5)
    weights = [math.exp(-(((each - 1400) / 300) ** 2) / 2) * chance(each) for each in grid]
    value = fmean(grid, weights)
    deviation = math.sqrt(fmean([(each - value) ** 2 for each in grid], weights))
    # The logistic curve is approximated to 0.00005, which an upset's small chance magnifies.
    assert NEWCOMER.after_game(opponent, length, won).rating == pytest.approx(
        (value, deviation), abs=1
    )


@pytest.mark.parametrize("length", [0.01, 1, 5, 100, 9999])
def test_no_result_moves_a_rating_against_its_sign(length):
    for value, opponent, deviation in product([0, 1400, 2600], [1, 1400, 9999], [30, 300]):
        before = normal_posterior(value, deviation)
        lost, won = (before.after_game(opponent, length, won).rating.value for won in (False, True))
        assert round(lost) <= value <= round(won)


def test_a_longer_game_says_more():
    settled = normal_posterior(1400, 80)
    short, long = (settled.after_game(1400, length, won=True).rating for length in (1, 5))
    assert (round(short.value), round(long.value)) == (1417, 1432)


def test_the_longest_game_against_the_furthest_opponent_is_no_trouble():
    assert normal_posterior(300, 300).after_game(
        9999, 9999, won=False
    ).rating.value == pytest.approx(300)


@pytest.mark.parametrize(("truth", "opponent"), [(1400, 2000), (1800, 1400), (1000, 1600)])
def test_somebody_who_meets_only_one_level_is_rated_near_the_truth(truth, opponent):
    rng, ratings = random.Random(truth), []
    for _ in range(100):
        rating = NEWCOMER
        for _ in range(200):
            won = rng.random() < 1 / (1 + 10 ** ((opponent - truth) / 400))
            rating = rating.after_game(opponent, 1, won)
        ratings.append(rating.rating)
    # With few wins the posterior has a long lower tail, so its mean is a little low.
    bias = mean(each.value for each in ratings) - truth
    assert abs(bias) < mean(each.deviation for each in ratings) / 2
    assert mean(each.interval[0] <= truth <= each.interval[1] for each in ratings) >= 0.92


@pytest.mark.parametrize("truth", [900, 1400, 1900])
def test_the_range_holds_the_truth(truth):
    rng, held = random.Random(truth), 0
    for _ in range(500):
        posterior = NEWCOMER
        for _ in range(30):
            rival = round(posterior.rating.value)
            won = rng.random() < 1 / (1 + 10 ** ((rival - truth) / 400))
            posterior = posterior.after_game(rival, 1, won)
        low, high = posterior.rating.interval
        held += low <= truth <= high
    assert held >= 0.95 * 500 and posterior.rating.deviation < 100


def test_a_run_of_losses_to_a_far_stronger_bot_leaves_the_range_wide():
    posterior = NEWCOMER
    for _ in range(20):
        posterior = posterior.after_game(2000, 10, won=False)
    assert posterior.rating.interval[1] > 1800  # Somebody of 1800 does lose them all, most times.


def test_a_doubt_is_added_as_a_variance_but_never_past_a_newcomer_s():
    assert normal_posterior(1500, 90).widened(120).rating == pytest.approx((1500, 150), abs=0.01)
    assert normal_posterior(1500, 290).widened(120).rating == pytest.approx((1500, 300), abs=0.01)


@pytest.mark.parametrize(("value", "level"), [(500, "easy"), (1550, "normal"), (1950, "expert")])
def test_the_nearest_level(value, level):
    assert PlayerRating(value, 100).nearest_level == level
