"""The one step that brings the record up to date with the player's saves.

The saves are the truth. A game's result, a commitment to a rated game and the attempt at a day's
deals are all learned from them here, so whatever a failed write has missed is mended the next time.
"""

import contextlib
import os
import re
import time
from collections.abc import Iterable
from pathlib import Path

from rummy_cli.engine.game import GameState
from rummy_cli.storage.commitment import must_be_settled
from rummy_cli.storage.data_folder import folder_places, path_at, place_of, player_folder
from rummy_cli.storage.rating import terms_of
from rummy_cli.storage.record import DailyEntry, Entry, KnownSave, News, NullRecord, Record, Stage
from rummy_cli.storage.results import attempted_day, counted_result
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_file

_HEADER_BYTES = 1024  # Enough of a save for its id, unless the names are very long.
_ID_LINE = re.compile(rb"^x-id: (\w+)$", re.MULTILINE)


def catch_up(record: Record) -> None:
    """Learn from every save that is new or has changed, and forget those that are gone.

    It is cheap enough for every start, since a save in the games folder whose game is over is not
    looked at again. A result outlives its save.
    """
    if isinstance(record, NullRecord) or (known := record.save_stamps()) is None:
        return
    _take_in_uncounted(record)
    in_folder, news = folder_places(), News.empty()
    elsewhere = {place for place in known.keys() - in_folder if os.path.isabs(place)}  # noqa: PTH117
    news.gone.extend(known.keys() - in_folder - elsewhere)
    unsettled = {place for place in in_folder if known.get(place, 0) is not None}
    counted: set[str] | None = None
    for place in sorted(unsettled | elsewhere):
        with contextlib.suppress(OSError):  # It may be on a disk that is not there today.
            status = path_at(place).stat()
            if known.get(place) != _stamp(status):
                counted = record.counted_ids() if counted is None else counted
                _read_save(news, place, status, counted, was_known=place in known)
    if any(news):
        record.learn(news)


def take_in(record: Record, game: GameState, paths: Iterable[Path]) -> bool:
    """Learn from a game that has just been saved to these paths, as `catch_up` would.

    Its result counts even if it could not be saved. Return False if the record cannot be written.
    """
    news = News.empty()
    _add_game(news, game, time.time())
    for path in paths:
        with contextlib.suppress(OSError):
            game_id, stamp = game.tags.get("id", ""), _stamp(path.stat())
            news.saves.append(KnownSave(place_of(path), stamp, game_id, stage_of(game)))
    return record.learn(news)


def stage_of(game: GameState) -> Stage:
    """Return how far a game has come, in the terms that the record keeps of its save."""
    if tags.is_finished(game):
        return Stage.OVER
    if tags.daily_date(game):
        return Stage.DAILY
    return Stage.COMMITTED if must_be_settled(game) else Stage.OPEN


def _read_save(
    news: News, place: bytes, status: os.stat_result, counted: set[str], was_known: bool
) -> None:
    """Add to the `news` what one save tells. `counted` are the games that have a result."""
    path, stamp = path_at(place), _stamp(status)
    if path.is_file():
        with path.open("rb") as file:
            header = file.read(_HEADER_BYTES)
        found = _ID_LINE.search(header)
        # Thousands of old games are quicker to know by their ids than to replay.
        if found and found[1].decode() in counted and b"x-daily" not in header:
            news.saves.append(KnownSave(place, stamp, found[1].decode(), Stage.OVER))
            return
        with contextlib.suppress(RummyError):
            game = read_file(path).game
            game_id = game.tags.get("id", "")
            stage = Stage.OVER if game_id in counted else stage_of(game)
            news.saves.append(KnownSave(place, stamp, game_id, stage))
            _add_game(news, game, status.st_mtime if was_known else _begun_at(game, status))
            return
    news.saves.append(KnownSave(place, stamp, "", Stage.OPEN))


def _add_game(news: News, game: GameState, finished_at: float) -> None:
    """Add to the `news` a game's result if it counts, and its attempt at a daily if it is one."""
    if game_id := game.tags.get("id"):
        if result := counted_result(game):
            news.results.append(Entry(game_id, finished_at, result, terms_of(game)))
        if day := attempted_day(game):
            news.attempts.append(DailyEntry(day, game_id, None))


def _begun_at(game: GameState, status: os.stat_result) -> float:
    """Return when a game was played, by its `date:` line, since copying changes a file's time."""
    with contextlib.suppress(ValueError, OverflowError):
        return time.mktime(time.strptime(game.date or "", "%Y-%m-%d %H:%M"))
    return status.st_mtime


def _stamp(status: os.stat_result) -> int:
    """Return a number that differs once a file has changed, and is larger for a newer file."""
    return status.st_mtime_ns + status.st_size


def _take_in_uncounted(record: Record) -> None:
    """Count the copies of games that versions up to 1.1 left in `uncounted/`, and remove them."""
    folder = player_folder() / "uncounted"
    with contextlib.suppress(OSError):
        for path in sorted(folder.glob("*.rummy")):
            with contextlib.suppress(RummyError):
                news = News.empty()
                _add_game(news, read_file(path).game, path.stat().st_mtime)
                if record.learn(news):
                    path.unlink()
        folder.rmdir()
