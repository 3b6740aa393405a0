"""What a finished game adds to the win record, and what the record adds up to."""

import contextlib
import os
import time
from typing import NamedTuple

from rummy_cli.bots.roster import (
    OFFERED_LEVELS,
    is_built_in,
    rating_of,
)
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import Kind
from rummy_cli.engine.scoring import Ending
from rummy_cli.storage.data_folder import uncounted_folder
from rummy_cli.storage.rating import terms_of
from rummy_cli.storage.record import Record, Result
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import write_new
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text

# A mixed table counts under its highest rating, or else under the last of these that sits at it.
_UNRATED_LEVELS = ("human", "random", "custom")


class Totals(NamedTuple):
    played: int
    won: int
    rummies: int
    streak: int
    best_streak: int


def give_identity(game: GameState) -> None:
    """The id is what makes a game count once, however often it is copied or resumed."""
    game.tags.setdefault("id", os.urandom(8).hex())
    game.date = game.date or time.strftime("%Y-%m-%d %H:%M")


def count_game(record: Record, game: GameState) -> None:
    """If the record cannot take the result now, a copy of the save waits for `count_waiting`."""
    if not _add(record, game) and record.failed:
        with contextlib.suppress(OSError):  # The player has been told that the record failed.
            uncounted_folder().mkdir(parents=True, exist_ok=True)
            write_new(uncounted_folder() / f"{os.urandom(8).hex()}.rummy", game_text(game).encode())


def count_waiting(record: Record) -> None:
    with contextlib.suppress(OSError):
        for path in uncounted_folder().glob("*.rummy"):
            with contextlib.suppress(RummyError):
                if _add(record, read_file(path).game, path.stat().st_mtime):
                    path.unlink()


def _add(record: Record, game: GameState, finished_at: float | None = None) -> bool:
    result, game_id = result_of(game), game.tags.get("id")
    if result is None or not game_id:
        return False
    return record.add_result(game_id, result, terms_of(game), finished_at)


def result_of(game: GameState) -> Result | None:
    if not game.human_seats() or game.winner is None:
        return None
    seat = game.human_seats()[0]
    opponents = [player.kind for at, player in enumerate(game.players) if at != seat]
    outcomes = [played.outcome for played in game.rounds if played.outcome]
    rummies = sum(each.winner == seat and each.ending is Ending.RUMMY for each in outcomes)
    level = _level_name(max(opponents, key=_precedence))
    return Result(level, game.winner == seat, rummies, "assisted" in game.tags)


def _level_name(kind: Kind) -> str:
    return kind.text.partition("@")[0] if is_built_in(kind) else "custom"


def _precedence(kind: Kind) -> int:
    return rating_of(kind) or _UNRATED_LEVELS.index(_level_name(kind))


def totals(results: list[Result]) -> Totals:
    streak = best_streak = 0
    for result in results:
        streak = streak + 1 if result.won else 0
        best_streak = max(best_streak, streak)
    won, rummies = sum(each.won for each in results), sum(each.rummies for each in results)
    return Totals(len(results), won, rummies, streak, best_streak)


def by_level(results: list[Result], assisted: bool) -> dict[str, Totals]:
    chosen = [result for result in results if result.assisted == assisted]
    levels = dict.fromkeys([*OFFERED_LEVELS, *(result.level for result in chosen)])
    groups = {level: [each for each in chosen if each.level == level] for level in levels}
    return {level: totals(group) for level, group in groups.items() if group}
