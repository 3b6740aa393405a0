"""The user's games, each analysed once: their mistakes as puzzles, and their habits.

Analysis goes a decision at a time, so that nobody has to wait for every game.
"""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from rummy_cli.coach.decisions import Decision, decisions, studied_seats
from rummy_cli.engine.game import GameState
from rummy_cli.storage.record import GameHabit, GameReview, PuzzleEntry, Record
from rummy_cli.storage.results import result_of
from rummy_cli.study.puzzles import new_entry
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import Transcript, read_file
from rummy_cli.transcript.tags import played_on_from
from rummy_cli.transcript.writer import deal_lines

if TYPE_CHECKING:  # `coach.review` loads numpy, which `stats` needs only for a new game.
    from rummy_cli.coach.review import Finding


class MistakeBook:
    """The reviews, habits and puzzles that the record holds, and those found since it was read."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self.reviews = {review.game_id: review for review in record.reviews()}
        self.puzzles = {puzzle.key: puzzle for puzzle in record.puzzles()}
        self.habits: dict[str, list[GameHabit]] = defaultdict(list)  # By the game's id.
        for habit in record.habits():
            self.habits[habit.game_id].append(habit)
        # These files need no analysis. An earlier release's review has no habits, and is redone.
        self._analysed = {
            (review.path, review.changed_at)
            for review in self.reviews.values()
            if review.game_id in self.habits
        }

    def keep(self, puzzle: PuzzleEntry) -> None:
        """Store a puzzle's entry, here and in the record."""
        self.puzzles[puzzle.key] = puzzle
        self._record.keep_puzzles([puzzle])

    def analyse_save(
        self, path: Path, changed_at: float, finished_only: bool = False
    ) -> Iterator[None]:
        """Analyse the person's play in a save and store what is found, unless that has been done.

        It yields after each decision, so that the caller can stop. Only a whole review is kept.
        """
        place = os.fsencode(path.absolute())
        if (place, changed_at) in self._analysed:
            return
        yield
        try:
            transcript = read_file(path)
        except RummyError:
            return
        from rummy_cli.coach.review import habits_in

        game, game_id = transcript.game, _identity(transcript.game)
        result = None if game.has_unknown_hands() else result_of(game)
        if self._has_final_review(game_id) or (finished_only and result is None):
            return
        seats = [seat for seat in game.human_seats() if seat in game.known_seats()][:1]
        findings, keys = [], []
        for decision in _own_decisions(transcript, seats):
            finding, puzzle = self._examine(game, decision, place, changed_at)
            findings.append(finding)
            keys += [puzzle.key] if puzzle else []
            yield
        level, lost = result.level if result else "", sum(each.loss for each in findings)
        self.reviews[game_id] = GameReview(game_id, place, changed_at, level, len(findings), lost)
        self.habits[game_id] = [GameHabit(game_id, *habit) for habit in habits_in(findings)]
        self._record.keep_puzzles([self.puzzles[key] for key in keys])
        self._record.add_review(self.reviews[game_id], self.habits[game_id])

    def mistakes_in(self, path: Path, on_progress: Callable[[int, int], None]) -> list[str]:
        """Analyse a named file, which may be anybody's game, and return its puzzles' keys."""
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

    def _has_final_review(self, game_id: str) -> bool:
        """Whether the finished game has been reviewed with habits, in a file that still exists."""
        review = self.reviews.get(game_id)
        if review is None or game_id not in self.habits:
            return False
        return bool(review.level) and os.path.lexists(review.path)

    def _examine(
        self, game: GameState, decision: Decision, path: bytes, changed_at: float
    ) -> "tuple[Finding, PuzzleEntry | None]":
        """Judge a decision. A mistake also joins `puzzles`, keeping any schedule that it had."""
        from rummy_cli.coach.review import examine

        finding = examine(decision, game.names())
        if finding.mistake is None:
            return finding, None
        puzzle = new_entry(
            _identity(game), path, changed_at, decision, finding.mistake.kind, finding.loss
        )
        if earlier := self.puzzles.get(puzzle.key):
            puzzle = puzzle._replace(streak=earlier.streak, due=earlier.due)
        self.puzzles[puzzle.key] = puzzle
        return finding, puzzle


def _own_decisions(transcript: Transcript, seats: list[int]) -> Iterator[Decision]:
    """Yield the decisions of those seats, from where the game was taken over if it was."""
    start = played_on_from(transcript.game) or (1, 0)
    for decision in decisions(transcript) if seats else ():
        if decision.seat in seats and (decision.round_index + 1, decision.move_index) >= start:
            yield decision


def _identity(game: GameState) -> str:
    """Return the game's id, or if it has none a digest of its players, date and first deal."""
    facts = [*game.names(), game.date or "", *deal_lines(game.rounds[0].deal())]
    return game.tags.get("id") or hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
