"""The rating in `rummy stats`."""

from helpers import rummy, rummy_json
from helpers.rated import add_results


def test_stats_show_the_rating_and_a_chart_from_ten_games_on():
    assert rummy_json("stats")["rating"] is None
    add_results([True])
    rating = rummy_json("stats")["rating"]
    assert [rating[key] for key in ("value", "interval", "games")] == [1585, [1085, 2084], 1]
    assert (rating["nearest_level"], rating["course"][0]["value"]) == ("normal", 1585)
    add_results([True] * 9)
    assert "The nearest level is Hard" in (report := rummy("stats").stdout) and "*" not in report
    add_results([True] * 10)
    assert rummy("stats").stdout.count("*") == 10
    assert "Your rating since 2023-11-1" in (told := rummy("stats", "--plain").stdout)
    assert "*" not in told
