"""The ways from the table to the daily, the puzzles, the lesson, the record and the settings."""

from datetime import date, timedelta

import pytest

from helpers.dailies import attempt, keep_days, left
from helpers.sittings import WIN, saved_games, start
from rummy_cli.sitting import events
from rummy_cli.storage.record import PuzzleEntry, Record
from rummy_cli.storage.settings import setting
from rummy_cli.transcript import tags


def suggested(table):
    return [each.line("") for each in table.of_kind(events.Suggested)]


def test_the_first_table_says_what_is_waiting(sit):
    keep_days({1: 5.0, 2: 7.0}, date.today())
    due = PuzzleEntry("key", "1", b"", 0, 0, 0, "laid too early", 9, 1, date.today().toordinal())
    Record(pytest.fail).keep_puzzles([due, due._replace(key="later", due=due.due + 1)])
    (line,) = suggested(sit())
    assert line.startswith("Waiting: today's daily (streak 2), 1 puzzle.")


def test_nothing_is_said_when_nothing_waits_and_an_untouched_deal_is_no_game(sit):
    keep_days({0: 5.0}, date.today())
    sit("hard hard").type("quit")
    assert suggested(sit()) == []


def test_the_daily_is_begun_from_the_table_and_the_left_game_is_taken_up_again(sit, home):
    table = sit()
    table.type("d")
    hand = table.scene.hand
    assert "This attempt counts" in table.type("daily")
    table.type("d")
    assert tags.daily_date(saved_games(home)[-1]) == date.today()
    table.type("resume")
    assert sorted(table.scene.hand) == sorted(hand)
    assert "This attempt counts" in table.type("daily") and len(saved_games(home)) == 2


def test_stats_and_games_are_shown_and_the_game_goes_on(sit):
    table = sit()
    table.type(WIN, "again", "games")
    assert len(table.of_kind(events.GamesListed)[0].listing.shown) == 1
    table.type("stats")
    assert len(table.of_kind(events.StatsShown)) == 1
    table.type("d")
    assert len(table.scene.hand) == 11


def test_the_game_goes_on_after_the_lesson(sit):
    table = sit()
    table.type("d")
    hand = table.scene.hand
    table.type("learn")
    assert table.scene.hand != hand
    table.type("quit")
    assert table.scene.hand == hand and not table.is_over


def test_a_setting_takes_effect_at_once_and_is_remembered(sit):
    table = sit()
    assert table.type("pace 0") == "pace: 0."
    assert table.of_kind(events.LookChanged)[0].pace == 0
    assert "pace: 0 (" in table.type("settings")
    assert "The tutor is on." in table.type("tutor on")
    assert "Tutor: that is a blunder" in table.type("d; x 2s")
    assert setting(Record(pytest.fail), "tutor") == "usual"


def test_two_seats_never_share_a_name(autosave, monkeypatch):
    monkeypatch.setenv("RUMMY_PLAYER", "Normal")
    assert start(autosave, "normal").game.names() == ["Normal", "Normal Bot"]


def test_a_daily_that_was_left_yesterday_is_offered_and_still_counts(sit):
    yesterday = date.today() - timedelta(1)
    left(attempt(yesterday, yesterday), day=yesterday)
    table = sit()
    assert suggested(table)[0].startswith("Waiting: an unfinished daily.")
    table.type("daily")
    assert table.waiting.question.startswith(f"Your daily of {yesterday} is unfinished.")
    assert f"deals of {yesterday}" in table.type("yes") and "This attempt counts" in table.text()


def test_a_daily_of_tomorrow_is_continued_once_the_clock_has_gone_back(sit):
    tomorrow = date.today() + timedelta(1)
    left(attempt(tomorrow, tomorrow), day=tomorrow)
    table = sit()
    assert f"deals of {tomorrow}" in table.type("daily", "yes")
