"""The user's games, each analysed once: their mistakes as puzzles, and their habits.

Analysis goes a decision at a time, so that nobody has to wait for every game.
"""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from rummy_cli.coach.coach import Against, Coach
from rummy_cli.coach.decisions import Decision, decisions, studied_seats
from rummy_cli.engine.game import GameState
from rummy_cli.storage.commitment import is_guarded
from rummy_cli.storage.record import REVIEW, GameHabit, GameReview, PuzzleEntry, Record
from rummy_cli.storage.results import result_of
from rummy_cli.study.puzzles import is_retired, new_entry, retired
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import Transcript, read_file
from rummy_cli.transcript.tags import played_on_from
from rummy_cli.transcript.writer import deal_lines

if TYPE_CHECKING:  # `coach.review` loads numpy, which `stats` needs only for a new game.
    from rummy_cli.coach.review import Finding


class MistakeBook:
    """The reviews, habits and puzzles that the record holds, and those found since it was read.

    With `against`, games are judged afresh against those levels, and their reviews are not stored.
    """

    def __init__(self, record: Record, against: Against = ()) -> None:
        """Read every review, habit and puzzle from the record."""
        self._record, self._against = record, against
        self.reviews = {review.game_id: review for review in record.reviews()}
        self.puzzles = {puzzle.key: puzzle for puzzle in record.puzzles()}
        self.habits: dict[str, list[GameHabit]] = defaultdict(list)  # By the game's id.
        for habit in record.habits():
            self.habits[habit.game_id].append(habit)
        # The games that the present coach has reviewed. Any other is judged again if it can be.
        self.up_to_date = set() if against else record.judged_ids(REVIEW)
        self._analysed = {
            (review.path, review.changed_at)
            for review in self.reviews.values()
            if review.game_id in self.up_to_date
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
            game, coach = transcript.game, Coach(transcript.game, self._against)
        except RummyError:
            return
        from rummy_cli.coach.review import examine, habits_in

        game_id, result = _identity(game), None if game.has_unknown_hands() else result_of(game)
        if self._has_final_review(game_id) or (finished_only and result is None):
            return
        seats = [seat for seat in game.human_seats() if seat in game.known_seats()][:1]
        findings: list[Finding] = []
        keys = []
        for _, of_round in groupby(_own_decisions(transcript, seats), attrgetter("round_index")):
            first = len(findings)
            for decision in of_round:
                findings.append(examine(decision, coach))
                yield
            keys += self._add_puzzles(game_id, place, changed_at, findings[first:])
        if self._against:
            return
        for key, puzzle in self.puzzles.items():
            if puzzle.game_id == game_id and key not in keys and game_id not in self.up_to_date:
                self.puzzles[key] = retired(puzzle)
        level, lost = result.level if result else "", sum(each.loss for each in findings)
        self.reviews[game_id] = GameReview(game_id, place, changed_at, level, len(findings), lost)
        self.habits[game_id] = [GameHabit(game_id, *habit) for habit in habits_in(findings)]
        self.up_to_date.add(game_id)
        self._record.keep_puzzles(
            [each for each in self.puzzles.values() if each.game_id == game_id]
        )
        self._record.add_review(self.reviews[game_id], self.habits[game_id])

    def mistakes_in(self, path: Path, on_progress: Callable[[int, int], None]) -> list[str]:
        """Analyse a named file, which may be anybody's game, and return its puzzles' keys."""
        from rummy_cli.coach.review import examine

        transcript, place = read_file(path), os.fsencode(path.absolute())
        game, coach = transcript.game, Coach(transcript.game, self._against)
        todo, findings = list(_own_decisions(transcript, studied_seats(game))), []
        for decision in todo:
            findings.append(examine(decision, coach))
            on_progress(len(findings), len(todo))
        known = dict(self.puzzles)
        keys = self._add_puzzles(_identity(game), place, path.stat().st_mtime, findings)
        # The file may be a copy that is soon deleted, so a known puzzle stays with its own save.
        for key in keys:
            if key in known and os.path.lexists(known[key].path):
                self.puzzles[key] = self.puzzles[key]._replace(path=known[key].path)
        return keys

    def _has_final_review(self, game_id: str) -> bool:
        """Whether the present coach has reviewed the finished game, in a file that still exists."""
        review = self.reviews.get(game_id)
        if review is None or game_id not in self.up_to_date:
            return False
        return bool(review.level) and os.path.lexists(review.path)

    def _add_puzzles(
        self, game_id: str, path: bytes, changed_at: float, findings: "list[Finding]"
    ) -> list[str]:
        """Add a puzzle for each idea among these mistakes, and return their keys.

        A puzzle that is known already keeps its schedule.
        """
        keys = []
        for mistakes in _by_idea(findings):
            worst, cost = mistakes[0], sum(each.cost for each in mistakes)
            assert worst.mistake is not None
            puzzle = new_entry(game_id, path, changed_at, worst.decision, worst.mistake.kind, cost)
            if (earlier := self.puzzles.get(puzzle.key)) and not is_retired(earlier):
                puzzle = puzzle._replace(streak=earlier.streak, due=earlier.due)
            self.puzzles[puzzle.key] = puzzle
            keys.append(puzzle.key)
        return keys


def _by_idea(findings: "list[Finding]") -> "list[list[Finding]]":
    """Group the mistakes that repeat one idea, with the costliest first in each group.

    They are a seat's mistakes in one round that are of one kind, or have the same better play.
    """
    groups: dict[tuple[int, int, str], list[Finding]] = {}  # Each is under several keys.
    ideas = []
    for finding in sorted(findings, key=lambda each: -each.cost):
        if mistake := finding.mistake:
            where = finding.decision.seat, finding.decision.round_index
            keys = [(*where, mistake.kind), (*where, mistake.better)]
            group = next((groups[key] for key in keys if key in groups), [])
            ideas += [] if group else [group]
            group.append(finding)
            groups = dict.fromkeys(keys, group) | groups
    return ideas


def _own_decisions(transcript: Transcript, seats: list[int]) -> Iterator[Decision]:
    """Yield the decisions of those seats, from where the game was taken over if it was.

    A round that is still being played for a rating, or as a daily, is left out: a puzzle would
    give advice on it.
    """
    game = transcript.game
    rounds = len(game.rounds) - (is_guarded(game) and game.rounds[-1].outcome is None)
    start = played_on_from(transcript.game) or (1, 0)
    for decision in decisions(transcript) if seats else ():
        is_own = (decision.round_index + 1, decision.move_index) >= start
        if decision.seat in seats and is_own and decision.round_index < rounds:
            yield decision


def _identity(game: GameState) -> str:
    """Return the game's id, or if it has none a digest of its players, date and first deal."""
    facts = [*game.names(), game.date or "", *deal_lines(game.rounds[0].deal())]
    return game.tags.get("id") or hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
