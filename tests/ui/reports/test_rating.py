"""The rating in `rummy stats`."""

import pytest

from helpers import rummy, rummy_json
from helpers.rated import add_results
from rummy_cli.storage.record import Record


def test_stats_show_the_rating_and_a_chart_from_ten_games_on():
    assert rummy_json("stats")["rating"] is None
    add_results([True])
    rating = rummy_json("stats")["rating"]
    assert [rating[key] for key in ("value", "interval", "games")] == [1569, [1084, 2055], 1]
    assert (rating["nearest_level"], rating["course"][0]["value"]) == ("normal", 1569)
    add_results([True] * 9)
    assert "The nearest level is Hard" in (report := rummy("stats").stdout) and "*" not in report
    add_results([True] * 10)
    assert rummy("stats").stdout.count("*") == 10
    assert "Your rating since 2023-11-1" in (told := rummy("stats", "--plain").stdout)
    assert "*" not in told


def test_a_casual_player_is_told_the_command_that_does_earn_a_rating():
    add_results([True], opponent=None)
    assert "To earn one: rummy rival\n" in rummy("stats").stdout
    Record(pytest.fail).remember("casual", "yes")
    assert "To earn one: rummy rival --no-casual\n" in rummy("stats").stdout
