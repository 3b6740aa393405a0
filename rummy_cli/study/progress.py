"""The error rate over recent games, and the costliest kind of mistake in them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from rummy_cli.storage.profile import GameReview, Profile
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.study.own_mistakes import MistakeBook

RECENT_GAMES = 20


class Progress(NamedTuple):
    games: list[GameReview]  # Oldest first.
    costliest_lesson: str | None
    mistakes: int  # Of that kind.

    @property
    def error_rates(self) -> list[float]:
        return [game.lost / game.decisions for game in self.games]

    @property
    def error_rate(self) -> float:
        return sum(game.lost for game in self.games) / sum(game.decisions for game in self.games)


def recent_progress(profile: Profile, on_game: Callable[[int, int], None]) -> Progress:
    """Finished games that are not in the profile yet are analysed first."""
    book, is_finished = MistakeBook(profile), profile.saves()
    saves = {path: at for path, at in saved_paths(profile).items() if is_finished.get(path, True)}
    for path, changed_at in saves.items():
        newer = sum(game.changed_at > changed_at for game in _recent(book))
        if newer == RECENT_GAMES:
            break
        for _ in book.analyse_save(path, changed_at, finished_only=True):
            on_game(newer, min(RECENT_GAMES, len(saves)))
    games = _recent(book)
    ids = {game.game_id for game in games}
    mistakes = [puzzle for puzzle in book.puzzles.values() if puzzle.game_id in ids]
    counts = Counter(each.lesson for each in mistakes)
    costs = {kind: sum(each.loss for each in mistakes if each.lesson == kind) for kind in counts}
    costliest = max(costs, key=costs.__getitem__, default=None)
    return Progress(games, costliest, counts[costliest or ""])


def _recent(book: MistakeBook) -> list[GameReview]:
    finished = [game for game in book.reviews.values() if game.level and game.decisions]
    return sorted(finished, key=lambda game: game.changed_at)[-RECENT_GAMES:]
