"""Analysing the user's games once each, a decision at a time so that nobody waits for them all."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from rummy_cli.coach.decisions import Decision, decisions, studied_seats
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.storage.profile import GameReview, Profile, PuzzleRecord
from rummy_cli.storage.win_record import result_of
from rummy_cli.study.puzzles import new_record
from rummy_cli.transcript.notes import played_on_from
from rummy_cli.transcript.reader import Transcript, read_file
from rummy_cli.transcript.writer import deal_lines


class MistakeBook:
    """What the profile has of reviews and puzzles, and what has been found since."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.reviews = {review.game_id: review for review in profile.reviews()}
        self.puzzles = {puzzle.key: puzzle for puzzle in profile.puzzles()}
        self._analysed = {(each.path, each.changed_at) for each in self.reviews.values()}

    def keep(self, puzzle: PuzzleRecord) -> None:
        self.puzzles[puzzle.key] = puzzle
        self._profile.keep_puzzles([puzzle])

    def analyse_save(
        self, path: Path, changed_at: float, finished_only: bool = False
    ) -> Iterator[None]:
        """It yields after each decision, so that the caller can stop. A part is not kept."""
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
        losses, keys = [], []
        for loss, puzzle in self._examine(transcript, seats, place, changed_at):
            losses.append(loss)
            keys += [puzzle.key] if puzzle else []
            yield
        level = result.level if result else ""
        review = GameReview(game_id, place, changed_at, level, len(losses), sum(losses))
        self.reviews[game_id] = review
        self._profile.keep_puzzles([self.puzzles[key] for key in keys])
        self._profile.add_review(review)

    def mistakes_in(self, path: Path) -> list[str]:
        """The keys of the puzzles in a file that the user named, which may be anybody's game."""
        transcript, place = read_file(path), os.fsencode(path.absolute())
        found = self._examine(
            transcript, studied_seats(transcript.game), place, path.stat().st_mtime
        )
        return [puzzle.key for _, puzzle in found if puzzle]

    def _examine(
        self, transcript: Transcript, seats: list[int], path: bytes, changed_at: float
    ) -> Iterator[tuple[float, PuzzleRecord | None]]:
        from rummy_cli.coach.review import examine  # It loads numpy, which `stats` seldom needs.

        game_id = _identity(transcript.game)
        for decision in _own_decisions(transcript, seats):
            finding = examine(decision, transcript.game.names())
            puzzle = None
            if finding.mistake is not None:
                puzzle = new_record(
                    game_id, path, changed_at, decision, finding.mistake.kind, finding.loss
                )
                if earlier := self.puzzles.get(puzzle.key):
                    puzzle = puzzle._replace(streak=earlier.streak, due=earlier.due)
                self.puzzles[puzzle.key] = puzzle
            yield finding.loss, puzzle


def _own_decisions(transcript: Transcript, seats: list[int]) -> Iterator[Decision]:
    """Not those made before the game was taken over from another."""
    start = played_on_from(transcript.game) or (1, 0)
    for decision in decisions(transcript) if seats else ():
        if decision.seat in seats and (decision.round_index + 1, decision.move_index) >= start:
            yield decision


def _identity(game: GameState) -> str:
    """A game played at a terminal has an id. Any other is known by its players and first deal."""
    facts = [*game.names(), game.date or "", *deal_lines(game.rounds[0].deal())]
    return game.notes.get("id") or hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]
