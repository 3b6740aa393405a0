"""Attempts at the daily deals, played by bots with no table around them."""

import os
from datetime import date, datetime, timedelta

import pytest

from helpers.rated import saved
from rummy_cli.engine.players import Kind
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.storage.catch_up import take_in
from rummy_cli.storage.record import DailyEntry, Record
from rummy_cli.storage.results import give_identity
from rummy_cli.study import daily

DAY = date(2026, 12, 29)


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
    take_in(record, game, [])
    left(game, f"{game.tags['id']}.rummy")
    return daily.score_daily(game, record, lambda *_: None)


def keep_days(given_away_by_age, today=DAY):
    for age, points in given_away_by_age.items():
        Record(pytest.fail).keep_daily(DailyEntry(str(today - timedelta(age)), str(age), points))
