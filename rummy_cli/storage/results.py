"""What a finished game adds to the record, and what the record adds up to."""

import contextlib
import os
import time
from typing import NamedTuple

from rummy_cli.bots.roster import OFFERED_LEVELS, is_built_in, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import Kind
from rummy_cli.engine.scoring import Ending
from rummy_cli.storage.data_folder import uncounted_folder
from rummy_cli.storage.rating import has_person_won, terms_of
from rummy_cli.storage.record import Record, Result
from rummy_cli.storage.saved_games import readable_games
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import write_new
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_file, transcripts_in
from rummy_cli.transcript.writer import game_text

# A mixed table counts under its highest rating, or else under the last of these that sits at it.
_UNRATED_LEVELS = ("human", "random", "custom")


class Totals(NamedTuple):
    """The counts of games, wins, rummies and winning streaks in some results."""

    played: int
    won: int
    rummies: int
    streak: int  # How many of the latest games were won in a row.
    best_streak: int  # The most games that were ever won in a row.


def give_identity(game: GameState) -> None:
    """Give a game a date and a random id. The id makes it count once, however it is copied."""
    game.tags.setdefault("id", os.urandom(8).hex())
    game.date = game.date or time.strftime("%Y-%m-%d %H:%M")


def count_game(record: Record, game: GameState) -> None:
    """Add a finished game to the record. If that fails, a copy waits for `count_waiting`."""
    if not _add_result(record, game) and record.failed:
        with contextlib.suppress(OSError):  # The player has been told that the record failed.
            uncounted_folder().mkdir(parents=True, exist_ok=True)
            write_new(uncounted_folder() / f"{os.urandom(8).hex()}.rummy", game_text(game).encode())


def count_waiting(record: Record) -> None:
    """Add to the record the finished games that it has missed.

    They are those that ended while it could not be written, and rated games that a script lost.
    """
    _count_uncounted_folder(record)
    _count_committed_losses(record)


def _count_uncounted_folder(record: Record) -> None:
    """Add the result of each game in `uncounted_folder`, and delete its copy there."""
    with contextlib.suppress(OSError, RummyError):  # The folder is usually missing or empty.
        for path in transcripts_in(uncounted_folder()):
            with contextlib.suppress(RummyError):
                if _add_result(record, read_file(path).game, path.stat().st_mtime):
                    path.unlink()


def _count_committed_losses(record: Record) -> None:
    """Add the losses in rated games that a person began and a script finished. Skip wins."""
    for path, game in readable_games(record.committed_saves()):
        if (result := result_of(game)) and not result.won:
            _add_result(record, game, path.stat().st_mtime)


def counted_day(game: GameState) -> str | None:
    """Return a daily's date if it may count: it was begun on that day, and had no help."""
    day = tags.daily_date(game)
    if day is None or tags.is_assisted(game) or not (game.date or "").startswith(str(day)):
        return None
    return str(day)


def _add_result(record: Record, game: GameState, finished_at: float | None = None) -> bool:
    """Add the game's result, if it has one and an id. Return whether the record has it now."""
    result, game_id = result_of(game), game.tags.get("id")
    if result is None or not game_id:
        return False
    return record.add_result(game_id, result, terms_of(game), finished_at, counted_day(game))


def result_of(game: GameState) -> Result | None:
    """Return the result for the game's first person. None if it has no person or is unfinished."""
    if not game.human_seats() or not tags.is_finished(game):
        return None
    seat = game.human_seats()[0]
    opponents = [player.kind for at, player in enumerate(game.players) if at != seat]
    outcomes = [played.outcome for played in game.rounds if played.outcome]
    rummies = sum(each.winner == seat and each.ending is Ending.RUMMY for each in outcomes)
    level = _level_name(max(opponents, key=_precedence))
    return Result(level, has_person_won(game), rummies, tags.is_assisted(game))


def _level_name(kind: Kind) -> str:
    """Return what the record calls an opponent of this kind: its level, "human" or "custom"."""
    return kind.text.partition("@")[0] if is_built_in(kind) else "custom"


def _precedence(kind: Kind) -> int:
    """Rank an opponent. A game counts under the level of the one that ranks highest."""
    return rating_of(kind) or _UNRATED_LEVELS.index(_level_name(kind))


def totals(results: list[Result]) -> Totals:
    """Add up results that are given oldest first."""
    streak = best_streak = 0
    for result in results:
        streak = streak + 1 if result.won else 0
        best_streak = max(best_streak, streak)
    won, rummies = sum(each.won for each in results), sum(each.rummies for each in results)
    return Totals(len(results), won, rummies, streak, best_streak)


def by_level(results: list[Result], assisted: bool) -> dict[str, Totals]:
    """Add up the results against each level, of the games with help or of those without."""
    chosen = [result for result in results if result.assisted == assisted]
    levels = dict.fromkeys([*OFFERED_LEVELS, *(result.level for result in chosen)])
    groups = {level: [each for each in chosen if each.level == level] for level in levels}
    return {level: totals(group) for level, group in groups.items() if group}
