"""What a player's latest finished games say of their play, for `rummy stats`."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain, islice
from typing import NamedTuple

from rummy_cli.coach.habits import Habit, MistakeKind, total_habits
from rummy_cli.storage.data_folder import path_at
from rummy_cli.storage.record import GameHabit, GameReview, PuzzleEntry, Record
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.study.own_mistakes import MistakeBook
from rummy_cli.study.puzzles import is_missed
from rummy_cli.study.trends import Trend, trend_of

RECENT_GAMES = 20


class HabitOverTime(NamedTuple):
    """One habit over some games: in all, in their earlier half and in their later half."""

    total: Habit
    earlier: Habit
    later: Habit
    trend: Trend | None  # None if chance explains the difference between the halves.


class RecentPlay(NamedTuple):
    """What the coach found in a player's latest finished games."""

    games: list[GameReview]  # Oldest first.
    habits: list[HabitOverTime]  # One for each kind of mistake.
    games_with_habits: int  # Fewer than `games`, if an earlier release's save is gone.
    costliest_kind: str | None  # The kind of mistake that cost the most points.

    @property
    def error_rates(self) -> list[float]:
        """For each game, the winning chance that its average decision gave up."""
        return [game.lost / game.decisions for game in self.games]


class PuzzleCount(NamedTuple):
    """How many puzzles were solved at their latest try, and how many were missed."""

    solved: int
    missed: int


def recent_play(record: Record, on_progress: Callable[[int, int], None]) -> RecentPlay:
    """Sum up the habits and error rates of the latest `RECENT_GAMES` finished games.

    Any of them that has not been analysed is analysed and stored first, which is slow.
    """
    book, unfinished = MistakeBook(record), {path_at(each.place) for each in record.open_saves()}
    saves = (each for each in saved_paths(record) if each[0] not in unfinished)
    newest = list(islice(saves, RECENT_GAMES))
    for path, changed_at in chain(newest, saves):
        newer = sum(game.changed_at > changed_at for game in _recent_reviews(book))
        if newer == RECENT_GAMES:
            break
        for _ in book.analyse_save(path, changed_at, finished_only=True):
            on_progress(newer, max(len(newest), newer + 1))
    games = _recent_reviews(book)
    stored = {
        game.game_id: _habits(book.habits[game.game_id])
        for game in games
        if game.game_id in book.habits
    }
    # A game whose save is gone keeps an earlier coach's figures, which must not make a trend.
    judged = {game_id: each for game_id, each in stored.items() if game_id in book.up_to_date}
    totals = total_habits(habit for each in stored.values() for habit in each)
    followed = habits_over_time(list(judged.values()))
    habits = [each._replace(total=total) for each, total in zip(followed, totals, strict=True)]
    priced_alike = judged or {game.game_id for game in games}
    mistakes = [
        each for each in book.puzzles.values() if each.game_id in priced_alike and each.cost
    ]
    return RecentPlay(games, habits, len(stored), _costliest(mistakes))


def habits_over_time(games: list[list[Habit]]) -> list[HabitOverTime]:
    """Follow each habit through some games. Each game has one habit of every kind, in order."""
    half, followed = len(games) // 2, []
    for place in range(len(MistakeKind)):
        by_game = [game[place] for game in games]
        earlier, later = by_game[:half], by_game[half:]
        total, before, since = (total_habits(run)[place] for run in (by_game, earlier, later))
        followed.append(HabitOverTime(total, before, since, trend_of(earlier, later)))
    return followed


def count_puzzles(record: Record) -> PuzzleCount:
    """Count the puzzles that were solved at their latest try, and those that were missed."""
    entries = record.puzzles()
    return PuzzleCount(sum(each.streak > 0 for each in entries), sum(map(is_missed, entries)))


def _recent_reviews(book: MistakeBook) -> list[GameReview]:
    """Return the reviews of the latest finished games in which the person decided anything."""
    finished = [game for game in book.reviews.values() if game.level and game.decisions]
    return sorted(finished, key=lambda game: game.changed_at)[-RECENT_GAMES:]


def _habits(stored: list[GameHabit]) -> list[Habit]:
    """Turn one game's rows into a habit of every kind. An unknown kind is passed over."""
    counts = {row.kind: (row.chances, row.mistakes) for row in stored}
    return [Habit(kind, *counts.get(kind, (0, 0))) for kind in MistakeKind]


def _costliest(mistakes: list[PuzzleEntry]) -> str | None:
    """Return the kind whose mistakes cost the most points in all."""
    costs: dict[str, float] = defaultdict(float)
    for mistake in mistakes:
        costs[mistake.lesson] += mistake.cost
    return max(costs, key=costs.__getitem__, default=None)
