"""The last screen of a daily, and the dailies in `rummy stats`."""

from datetime import date

import pytest

from helpers import rummy, rummy_json
from helpers.dailies import DAY, attempt, finished, keep_days
from rummy_cli.coach.daily_scale import MARKS, suggested_rating
from rummy_cli.study import daily
from rummy_cli.ui.reports.daily import daily_report


def text_of(lines):
    return ["".join(span.text for span in line) for line in lines]


@pytest.mark.parametrize("plain", [False, True])
def test_the_last_screen_fits_and_its_line_for_a_friend_has_no_card(plain):
    score = finished(attempt(level="normal"))._replace(given_away=9.04, streak=2)
    for given_away in 0, 9.04, 140:
        lines = text_of(daily_report(score._replace(given_away=given_away), "last", 79, plain))
        assert len(lines) <= 19 and max(map(len, lines)) <= 79
    long_path = "games/" * 12 + "a.rummy"
    assert len(daily_report(score, long_path, 79, plain)) <= 19
    screen = "\n".join(text_of(daily_report(score, "last", 79, plain)))
    assert screen.endswith(f"\nRummy daily {DAY}: gave away 9.0, ahead of Hard, 2-day streak")
    assert f"gave away {score.costliest.cost:.1f} points, in round" in screen
    assert "rummy analyze last" in screen and "rummy practice last" in screen
    won, lost = score.real_points
    assert (f"You {won} to {lost};" in screen) == plain == ("--" not in screen)


@pytest.mark.parametrize("level", ["coach", "hard", "normal"])
def test_a_level_s_usual_figure_stands_over_its_mark(level):
    score = daily.DailyScore(DAY, MARKS[level], (0, 0), {}, None, None, 1)
    pointer, ruler, labels = text_of(daily_report(score, "", 79, plain=False))[2:5]
    assert ruler[pointer.index("v")] == "+" and labels.index(level.title()) == pointer.index("v")


def test_stats_chart_the_dailies_and_suggest_a_rating_from_the_latest():
    assert rummy_json("stats")["daily"] is None
    keep_days({age: 10.0 if age < 14 else 20.0 for age in range(16)}, date.today())
    told, (value, (low, high)) = rummy_json("stats")["daily"], suggested_rating([10] * 14)
    assert (len(told["days"]), told["streak"]) == (16, 16)
    assert told["rating"] == {"value": value, "interval": [low, high]}
    report = rummy("stats").stdout
    assert f"rating of {value}, likely between {low} and {high}." in report
    assert f" 10 |    {' *' * 14}  Hard {MARKS['hard']}\n" in report
    assert f" 20 | * *{' ' * 28}  Normal {MARKS['normal']}\n" in report
    assert "oldest first: 10.0, 10.0" in rummy("stats", "--plain").stdout
