"""The scale from points given away to a rating. benchmarks/daily_scale.py tries it on players."""

import pytest

from rummy_cli.bots.roster import LEVELS
from rummy_cli.coach.daily_scale import MARKS, rating_at, suggested_rating


@pytest.mark.parametrize(
    ("given_away", "rating"),
    [(-1, 2000), (0, 2000), (3.35, 1900), (6.7, 1800), (16.7, 1100), (28, 310), (90, 300)],
)
def test_the_scale_is_a_line_that_bends_at_hard_and_stops_at_both_ends(given_away, rating):
    assert rating_at(given_away) == rating


def test_each_level_s_mark_is_near_its_rating():
    off = {name: rating_at(mark) - LEVELS[name].rating for name, mark in MARKS.items()}
    assert off == {"normal": 20, "hard": -10, "expert": 0}


def test_the_range_narrows_with_more_dailies_but_never_closes():
    assert suggested_rating([12]) == (1430, (820, 1920))
    assert suggested_rating([9, 15, 12, 12, 12, 12, 12]) == (1430, (1160, 1700))
    assert suggested_rating([12] * 10_000) == (1430, (1270, 1590))
