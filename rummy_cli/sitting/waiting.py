"""What is waiting for a player, which is told in one line under a new game's first table."""

from collections.abc import Iterator
from datetime import date
from textwrap import shorten

from rummy_cli.sitting.announcements import standings
from rummy_cli.sitting.events import Suggested
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.storage.record import Record
from rummy_cli.storage.saved_games import recent_game_in_progress
from rummy_cli.study.daily import left_daily, streak_of, unfinished_daily
from rummy_cli.support.wording import counted


def suggestions(game: LiveGame) -> Iterator[Suggested]:
    """Yield a reminder of any game that was left, and a line on the daily and the puzzles."""
    record = game.autosave.record
    if left := recent_game_in_progress(record, besides=game.autosave.paths):
        totals = shorten(standings(left), 30, placeholder="~")
        yield Suggested(f"Unfinished game ({totals}).", ["resume"], seat=game.first_seat)
    waiting = {"daily": _daily_news(record), "practice": _puzzle_news(record)}
    if waiting := {command: news for command, news in waiting.items() if news}:
        news = f"Waiting: {', '.join(waiting.values())}."
        yield Suggested(news, list(waiting), seat=game.first_seat)


def _daily_news(record: Record) -> str:
    """Name the daily that is waiting, with any streak. It is "" once today's has been played."""
    today, entries = date.today(), record.dailies()
    if left_daily(record) or unfinished_daily(record, today):
        return "an unfinished daily"
    if any(entry.day == str(today) for entry in entries):
        return ""
    streak = streak_of(entries)
    return f"today's daily (streak {streak})" if streak else "today's daily"


def _puzzle_news(record: Record) -> str:
    """Count the puzzles that are due back, in words. It is "" if there are none."""
    due = record.puzzles_due(date.today().toordinal())
    return counted(due, "puzzle") if due else ""
