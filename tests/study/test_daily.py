"""The daily deals: their cards, which attempt counts, the last screen, and `stats`."""

import hashlib
import os
from datetime import date, datetime, timedelta

import pytest

from helpers import rummy, rummy_json
from helpers.rated import saved
from rummy_cli.coach.daily_scale import MARKS, suggested_rating
from rummy_cli.engine.players import Kind
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.record import DailyEntry, NullRecord, PlayRecord, Record
from rummy_cli.storage.resigning import resign_save
from rummy_cli.storage.results import count_game, give_identity
from rummy_cli.study import daily
from rummy_cli.transcript import tags
from rummy_cli.transcript.writer import deal_lines, game_text
from rummy_cli.ui.reports.daily import daily_report, line_for_a_friend

DAY = date(2026, 12, 29)


@pytest.fixture
def on_the_day(monkeypatch):
    """Today is DAY, for the dailies in this process."""
    monkeypatch.setattr(daily, "date", type("Day", (date,), {"today": lambda: DAY}))


def attempt(day=DAY, begun=DAY, level=None):
    """An attempt, which that level has played to its end if one is named."""
    game = daily.daily_game(day).game
    game.date = f"{begun} 23:59"
    give_identity(game)
    if level:
        seat_bots(game, [Kind(level), Kind("normal")]).run()
    return game


def left(game, name="a.rummy", day=DAY):
    noon = datetime(day.year, day.month, day.day, 12).timestamp()
    os.utime(path := saved(game, name), (noon, noon))
    return path


def finished(game, record=None):
    record = record or Record(pytest.fail)
    count_game(record, game)
    left(game, f"{game.tags['id']}.rummy")
    return daily.score_daily(game, record, lambda *_: None)


def text_of(lines):
    return ["".join(span.text for span in line) for line in lines]


@pytest.mark.parametrize(
    ("day", "digest"), [(DAY, "92e8e4cbac3d9039"), (date(2031, 2, 3), "d2e67b1f9cb7d26c")]
)
@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_day_keeps_its_deals_for_ever_however_they_are_played(day, digest, level):
    game = attempt(day, level=level)
    deals = [deal_lines(played.deal()) for played in game.rounds]
    assert len(deals) == 5 and hashlib.sha256(str(deals).encode()).hexdigest()[:16] == digest
    assert f"x-daily: {day}\n" in game_text(game) and "deals=5" in game_text(game)
    assert game.players[1].kind == Kind("normal") and "daily" in why_unrated(game)


def test_the_score_is_analyze_s_and_stands_beside_the_levels(on_the_day):
    game = attempt(level="normal")
    score = finished(game)
    analysed = rummy_json("analyze", "last")["players"][0]["given_away"]
    assert score.given_away == pytest.approx(analysed, abs=0.05) and score.given_away > 3
    assert score.real_points == score.levels_points["normal"] == game.totals
    assert score.levels_points["hard"] == attempt(level="hard").totals
    assert (score.why_uncounted, score.streak) == (None, 1)
    stats = rummy_json("stats")
    assert stats["daily"]["days"] == [{"date": str(DAY), "given_away": round(score.given_away, 1)}]
    assert (stats["played"], stats["rating"]) == (1, None)


def test_the_first_unassisted_attempt_on_the_day_counts(on_the_day):
    helped, first = attempt(level="hard"), attempt(level="normal")
    tags.tag_assisted(helped, is_late=False)
    assert "a hint" in finished(helped).why_uncounted
    early = attempt(begun=DAY - timedelta(1), level="hard")
    assert "another day's" in finished(early).why_uncounted
    score = finished(first)
    assert "first attempt" in daily.why_uncounted(attempt(), Record(pytest.fail))
    again = finished(attempt(level="hard"))
    assert line_for_a_friend(again).endswith("(not counted)")
    kept = DailyEntry(str(DAY), first.tags["id"], score.given_away)
    assert Record(pytest.fail).dailies() == [kept]
    assert "script" in daily.why_uncounted(attempt(), NullRecord())


def test_a_resigned_attempt_uses_up_the_day(on_the_day):
    resign_save(left(attempt()), record := PlayRecord())
    assert daily.daily_history(record) == ({}, 0) and daily.unfinished_daily(record, DAY) is None
    assert "first attempt" in daily.why_uncounted(attempt(), record)


def test_an_attempt_that_was_killed_before_its_result_is_judged_later(on_the_day):
    game, record = attempt(level="normal"), Record(pytest.fail)
    count_game(record, game)
    left(game)
    assert record.dailies()[0].given_away is None
    assert daily.daily_history(record) == ({DAY: finished(game).given_away}, 1)


def test_the_attempt_that_was_left_is_found_again(on_the_day):
    record, yesterday = Record(pytest.fail), DAY - timedelta(1)
    left(attempt(begun=yesterday), "preview.rummy")
    left(attempt(yesterday, begun=yesterday), "yesterday.rummy", yesterday)
    assert daily.unfinished_daily(record, DAY) is None
    left(attempt())
    found = [daily.unfinished_daily(record, day).path.stem for day in (DAY, yesterday)]
    assert found == ["a", "yesterday"]


def keep_days(given_away_by_age, today=DAY):
    for age, points in given_away_by_age.items():
        Record(pytest.fail).keep_daily(DailyEntry(str(today - timedelta(age)), str(age), points))


@pytest.mark.parametrize(
    ("ages", "streak"), [([0, 1, 2, 4], 3), ([1, 2], 2), ([2, 3], 0), ([0, 2], 1), ([], 0)]
)
def test_a_streak_lasts_until_a_day_is_missed(on_the_day, ages, streak):
    keep_days(dict.fromkeys(ages, 9.0))
    assert daily.daily_history(Record(pytest.fail)).streak == streak


@pytest.mark.parametrize("plain", [False, True])
def test_the_last_screen_fits_and_its_line_for_a_friend_has_no_card(on_the_day, plain):
    keep_days({1: 9.0})
    score = finished(attempt(level="normal"))._replace(given_away=9.04)
    for given_away in 0, 9.04, 140:
        lines = text_of(daily_report(score._replace(given_away=given_away), "last", 79, plain))
        assert len(lines) <= 19 and max(map(len, lines)) <= 79
    screen = "\n".join(text_of(daily_report(score, "last", 79, plain)))
    assert screen.endswith(f"\nRummy daily {DAY}: gave away 9.0, ahead of Normal, 2-day streak")
    assert f"gave away {score.costliest.points:.1f} points, in round" in screen
    assert "rummy analyze last" in screen and "rummy practice last" in screen
    won, lost = score.real_points
    assert (f"You {won} to {lost};" in screen) == plain == ("--" not in screen)


@pytest.mark.parametrize("level", ["expert", "hard", "normal"])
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
    assert f" 10 |    {' *' * 14}  Normal {MARKS['normal']}\n" in report and " 20 | * *\n" in report
    assert "oldest first: 10.0, 10.0" in rummy("stats", "--plain").stdout
