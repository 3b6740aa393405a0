"""What a finished game adds to the win record, and what the record adds up to."""

from typing import NamedTuple

from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import BOT_LEVELS, Level
from rummy_cli.engine.scoring import Ending
from rummy_cli.storage.profile import Result

# A mixed table counts under the last of these that sits at it.
_LEVEL_ORDER = (Level.HUMAN, Level.CUSTOM, *BOT_LEVELS)


class Totals(NamedTuple):
    played: int
    won: int
    rummies: int
    streak: int
    best_streak: int


def result_of(game: GameState) -> Result | None:
    levels = [kind.level if kind.is_built_in else Level.CUSTOM for _, kind in game.players]
    if Level.HUMAN not in levels or game.winner is None:
        return None
    seat = levels.index(Level.HUMAN)
    del levels[seat]
    outcomes = [played.outcome for played in game.rounds if played.outcome]
    rummies = sum(each.winner == seat and each.ending is Ending.RUMMY for each in outcomes)
    level = max(levels, key=_LEVEL_ORDER.index)
    return Result(level.value, game.winner == seat, rummies, "assisted" in game.notes)


def totals(results: list[Result]) -> Totals:
    streak = best_streak = 0
    for result in results:
        streak = streak + 1 if result.won else 0
        best_streak = max(best_streak, streak)
    won, rummies = sum(each.won for each in results), sum(each.rummies for each in results)
    return Totals(len(results), won, rummies, streak, best_streak)


def by_level(results: list[Result], assisted: bool) -> dict[str, Totals]:
    chosen = [result for result in results if result.assisted == assisted]
    levels = dict.fromkeys([*map(str, BOT_LEVELS), *(result.level for result in chosen)])
    groups = {level: [each for each in chosen if each.level == level] for level in levels}
    return {level: totals(group) for level, group in groups.items() if group}
