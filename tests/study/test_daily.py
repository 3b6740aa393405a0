"""The daily deals: their cards, their score, which attempt counts, and the streak."""

import hashlib
from datetime import date, timedelta

import pytest

from helpers import rummy_json
from helpers.dailies import DAY, attempt, finished, keep_days, left
from rummy_cli.engine.players import Kind
from rummy_cli.storage.catch_up import take_in
from rummy_cli.storage.rating import why_unrated
from rummy_cli.storage.record import DailyEntry, NullRecord, PlayRecord, Record
from rummy_cli.storage.resigning import resign_save
from rummy_cli.study import daily
from rummy_cli.transcript import tags
from rummy_cli.transcript.writer import deal_lines, game_text
from rummy_cli.ui.reports.daily import line_for_a_friend


@pytest.fixture
def on_the_day(monkeypatch):
    """Today is DAY, for the dailies in this process."""
    monkeypatch.setattr(daily, "date", type("Day", (date,), {"today": lambda: DAY}))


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


def test_the_levels_meet_the_same_reshuffles_and_progress_runs_up_to_100():
    game, steps = attempt(date(2026, 12, 12), level="normal"), []
    assert game_text(game).count("stock:") > len(game.rounds)
    score = daily.score_daily(game, NullRecord(), lambda *step: steps.append(step))
    assert score.levels_points["normal"] == game.totals
    assert steps == sorted(steps) and (50, 100) in steps and steps[-1] == (100, 100)


def test_the_first_unassisted_attempt_on_the_day_counts(on_the_day):
    helped, first = attempt(level="hard"), attempt(level="normal")
    tags.tag_assisted(helped, is_late=False)
    assert "a hint" in daily.why_uncounted(helped, Record(pytest.fail))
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
    assert (
        daily.daily_history(record) == ({}, set(), 0)
        and daily.unfinished_daily(record, DAY) is None
    )
    assert "first attempt" in daily.why_uncounted(attempt(), record)


def test_an_attempt_that_was_killed_before_its_result_is_judged_later(on_the_day):
    game, record = attempt(level="normal"), Record(pytest.fail)
    take_in(record, game, [])
    left(game)
    assert record.dailies()[0].given_away is None
    assert daily.daily_history(record) == ({DAY: finished(game).given_away}, set(), 1)


def test_the_attempt_that_was_left_is_found_again(on_the_day):
    record, yesterday = Record(pytest.fail), DAY - timedelta(1)
    left(attempt(begun=yesterday), "preview.rummy")
    left(attempt(yesterday, begun=yesterday), "yesterday.rummy", yesterday)
    assert daily.unfinished_daily(record, DAY) is None
    left(attempt())
    found = [daily.unfinished_daily(record, day).path.stem for day in (DAY, yesterday)]
    assert found == ["a", "yesterday"]


@pytest.mark.parametrize(
    ("ages", "streak"), [([0, 1, 2, 4], 3), ([1, 2], 2), ([2, 3], 0), ([0, 2], 1), ([], 0)]
)
def test_a_streak_lasts_until_a_day_is_missed(on_the_day, ages, streak):
    keep_days(dict.fromkeys(ages, 9.0))
    assert daily.daily_history(Record(pytest.fail)).streak == streak


@pytest.mark.parametrize("days_later", [-1, 2])
def test_an_unjudged_attempt_is_found_whenever_its_save_was_changed(on_the_day, days_later):
    left(attempt(level="normal"), day=DAY + timedelta(days_later))
    record = Record(pytest.fail)
    assert list(daily.daily_history(record).given_away) == [DAY]
    assert record.dailies()[0].given_away > 5
