"""What a finished game adds to the record, and what the record adds up to."""

import os
import time
from typing import NamedTuple

from rummy_cli.bots.roster import OFFERED_LEVELS, is_built_in, rating_of
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import Kind
from rummy_cli.engine.scoring import Ending
from rummy_cli.storage.rating import has_person_won
from rummy_cli.storage.record import Result
from rummy_cli.transcript import tags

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


def attempted_day(game: GameState) -> str | None:
    """Return a daily's date if this attempt was begun on that day, and so may use the day up."""
    day = tags.daily_date(game)
    return str(day) if day and (game.date or "").startswith(str(day)) else None


def counted_day(game: GameState) -> str | None:
    """Return a daily's date if this attempt may count: begun on that day, and with no help."""
    return None if tags.is_assisted(game) else attempted_day(game)


def counted_result(game: GameState) -> Result | None:
    """Return the result that a game adds to the record, or None if it adds none.

    Real cards never count. Nor does a script's finish, unless it loses a game that the person was
    committed to.
    """
    result = result_of(game)
    if result is None or game.has_unknown_hands():
        return None
    is_owed = tags.was_scripted_late(game) and not result.won
    return result if is_owed or not tags.is_scripted(game) else None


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
