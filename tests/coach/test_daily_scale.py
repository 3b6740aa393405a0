"""The scale from points given away to a rating. benchmarks/daily_scale.py tries it on players."""

import pytest

from rummy_cli.bots.roster import LEVELS
from rummy_cli.coach.daily_scale import MARKS, rating_at, suggested_rating


@pytest.mark.parametrize(
    ("given_away", "rating"),
    [(-1, 2000), (0, 2000), (6, 1900), (12, 1800), (22, 1290), (41, 320), (90, 300)],
)
def test_the_scale_is_a_line_that_bends_at_1800_and_stops_at_both_ends(given_away, rating):
    assert rating_at(given_away) == rating


def test_each_level_s_mark_is_near_its_rating():
    off = {name: rating_at(MARKS[name]) - LEVELS[name].rating for name in ("normal", "hard")}
    assert off == {"normal": 10, "hard": 40} and rating_at(MARKS["coach"]) == 2000


def test_the_range_narrows_with_more_dailies_but_never_closes():
    assert suggested_rating([20]) == (1390, (890, 1850))
    assert suggested_rating([17, 23, 20, 20, 20, 20, 20]) == (1390, (1150, 1630))
    assert suggested_rating([20] * 10_000) == (1390, (1240, 1550))
