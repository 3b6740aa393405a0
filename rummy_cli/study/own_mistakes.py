"""The user's games, each analysed once: their mistakes as puzzles, and their error rate.

Analysis goes a decision at a time, so that nobody has to wait for every game.
"""

import hashlib
import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from rummy_cli.coach.decisions import Decision, decisions, studied_seats
from rummy_cli.engine.game import GameState
from rummy_cli.storage.record import GameReview, PuzzleEntry, Record
from rummy_cli.storage.results import result_of
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.study.puzzles import new_record
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import Transcript, read_file
from rummy_cli.transcript.tags import played_on_from
from rummy_cli.transcript.writer import deal_lines

RECENT_GAMES = 20


class MistakeBook:
    """The reviews and puzzles that the record holds, with those found since it was read."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.reviews = {review.game_id: review for review in record.reviews()}
        self.puzzles = {puzzle.key: puzzle for puzzle in record.puzzles()}
        self._analysed = {(each.path, each.changed_at) for each in self.reviews.values()}

    def keep(self, puzzle: PuzzleEntry) -> None:
        self.puzzles[puzzle.key] = puzzle
        self._record.keep_puzzles([puzzle])

    def analyse_save(
        self, path: Path, changed_at: float, finished_only: bool = False
    ) -> Iterator[None]:
        """Yield after each decision, so that the caller can stop. Only a whole review is kept."""
        place = os.fsencode(path.absolute())
        if (place, changed_at) in self._analysed:
            return
        yield
        try:
            transcript = read_file(path)
        except RummyError:
            return
        game, game_id = transcript.game, _identity(transcript.game)
        seats = [seat for seat in game.human_seats() if seat in game.known_seats()][:1]
        result = None if game.has_unknown_hands() else result_of(game)
        earlier = self.reviews.get(game_id)
        # Only a finished game's review has a level.
        is_copy = earlier is not None and earlier.level and os.path.lexists(earlier.path)
        if is_copy or (finished_only and result is None):
            return
        losses, puzzles = [], []
        for decision in _own_decisions(transcript, seats):
            loss, puzzle = self._examine(game, decision, place, changed_at)
            losses.append(loss)
            puzzles += [puzzle] if puzzle else []
            yield
        level = result.level if result else ""
        review = GameReview(game_id, place, changed_at, level, len(losses), sum(losses))
        self.reviews[game_id] = review
        self._record.keep_puzzles([self.puzzles[puzzle.key] for puzzle in puzzles])
        self._record.add_review(review, [])

    def mistakes_in(self, path: Path, on_progress: Callable[[int, int], None]) -> list[str]:
        """The keys of the puzzles in a file that the user named, which may be anybody's game."""
        transcript, place, keys = read_file(path), os.fsencode(path.absolute()), []
        todo = list(_own_decisions(transcript, studied_seats(transcript.game)))
        known = dict(self.puzzles)
        for done, decision in enumerate(todo, 1):
            _, puzzle = self._examine(transcript.game, decision, place, path.stat().st_mtime)
            keys += [puzzle.key] if puzzle else []
            on_progress(done, len(todo))
        # The file may be a copy that is soon deleted, so a known puzzle stays with its own save.
        self.puzzles |= {
            key: known[key] for key in keys if key in known and os.path.lexists(known[key].path)
        }
        return keys

    def _examine(
        self, game: GameState, decision: Decision, path: bytes, changed_at: float
    ) -> tuple[float, PuzzleEntry | None]:
        """The decision's loss, and its puzzle if it was a mistake."""
        from rummy_cli.coach.review import examine  # It loads numpy, which `stats` seldom needs.

        finding = examine(decision, game.names())
        if finding.mistake is None:
            return finding.loss, None
        puzzle = new_record(
            _identity(game), path, changed_at, decision, finding.mistake.kind, finding.loss
        )
        if earlier := self.puzzles.get(puzzle.key):
            puzzle = puzzle._replace(streak=earlier.streak, due=earlier.due)
        self.puzzles[puzzle.key] = puzzle
        return finding.loss, puzzle


def _own_decisions(transcript: Transcript, seats: list[int]) -> Iterator[Decision]:
    """The decisions of those seats, from where the game was taken over if it was."""
    start = played_on_from(transcript.game) or (1, 0)
    for decision in decisions(transcript) if seats else ():
        if decision.seat in seats and (decision.round_index + 1, decision.move_index) >= start:
            yield decision


def _identity(game: GameState) -> str:
    """A game played at a terminal has an id. Any other is known by its players and first deal."""
    facts = [*game.names(), game.date or "", *deal_lines(game.rounds[0].deal())]
    return game.tags.get("id") or hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


class Progress(NamedTuple):
    games: list[GameReview]  # Oldest first.
    costliest_lesson: str | None
    mistakes: int  # How many were of the costliest kind.

    @property
    def error_rates(self) -> list[float]:
        return [game.lost / game.decisions for game in self.games]

    @property
    def error_rate(self) -> float:
        return sum(game.lost for game in self.games) / sum(game.decisions for game in self.games)


def recent_progress(record: Record, on_game: Callable[[int, int], None]) -> Progress:
    """Finished games that are not in the record yet are analysed first."""
    book, is_finished = MistakeBook(record), record.saves()
    saves = {path: at for path, at in saved_paths(record).items() if is_finished.get(path, True)}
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
