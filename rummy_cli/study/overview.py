"""All that `stats` shows of a player, gathered from their record and their saves."""

from collections.abc import Callable
from typing import NamedTuple

from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.data_folder import other_players, player_name
from rummy_cli.storage.rating import RatedGame, rated_games
from rummy_cli.storage.record import Record, Result
from rummy_cli.storage.settings import is_on
from rummy_cli.study.daily import DailyHistory, daily_history
from rummy_cli.study.recent_games import PuzzleCount, RecentPlay, count_puzzles, recent_play


class Overview(NamedTuple):
    """A player's results, rating, dailies, habits and puzzles."""

    player: str | None  # The name that `--player` gave.
    others: list[str]  # Who else has a record here.
    results: list[Result]  # Oldest first.
    rated: list[RatedGame]
    is_casual: bool
    dailies: DailyHistory
    recent: RecentPlay
    puzzles: PuzzleCount


def overview_of(record: Record, on_progress: Callable[[int, int], None]) -> Overview | None:
    """Gather a player's overview, or return None if the record cannot be read.

    Recent games and dailies that the coach has not judged are judged first, which is slow.
    """
    catch_up(record)
    entries = record.entries()
    if record.is_unreadable:
        return None
    recent = recent_play(record, on_progress)
    return Overview(
        player_name(),
        other_players(),
        [entry.result for entry in entries],
        rated_games(entries),
        is_on(record, "casual"),
        daily_history(record, on_progress),
        recent,
        count_puzzles(record),
    )
