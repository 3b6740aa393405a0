"""A puzzle: a decision of some game, as its seat saw it, and the days on which it comes back."""

import hashlib
from itertools import takewhile
from typing import NamedTuple

from rummy_cli.coach.decisions import Decision
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.storage.profile import PuzzleRecord

# The days until a puzzle comes back, by the number of times in a row that it has been solved.
_DAYS_AWAY = (1, 3, 7, 16, 35, 80, 180, 365)


class Puzzle(NamedTuple):
    record: PuzzleRecord
    game: GameState  # The game, cut off at the decision.
    played: list[Move]  # What was done there at the time.

    @property
    def view(self) -> View:
        return self.game.rounds[-1].mover_view()


def puzzle_key(game_id: str, view: View) -> str:
    position = f"{game_id} {view.round_number} {view.hand_bits} {list(map(str, view.table.moves))}"
    return hashlib.sha256(position.encode(errors="replace")).hexdigest()[:20]


def new_record(
    game_id: str, path: bytes, changed_at: float, decision: Decision, lesson: str, loss: float
) -> PuzzleRecord:
    key, place = puzzle_key(game_id, decision.view), (decision.round_index, decision.move_index)
    return PuzzleRecord(key, game_id, path, changed_at, *place, str(lesson), loss)


def puzzle_in(game: GameState, record: PuzzleRecord) -> Puzzle | None:
    """None if the game no longer has that position."""
    rounds = game.rounds[record.round_index :]
    if not rounds or record.move_index >= len(rounds[0].table.moves):
        return None
    first, *later = rounds[0].table.moves[record.move_index :]
    rest = takewhile(lambda move: move.kind not in (DRAW, TAKE), later)
    puzzle = Puzzle(record, game.copy(), [first] if first.kind in (DRAW, TAKE) else [first, *rest])
    puzzle.game.notes.clear()
    puzzle.game.cut(record.round_index, record.move_index)
    return puzzle if puzzle_key(record.game_id, puzzle.view) == record.key else None


def rescheduled(record: PuzzleRecord, is_solved: bool, today: int) -> PuzzleRecord:
    streak = record.streak + 1 if is_solved else 0
    return record._replace(streak=streak, due=today + _DAYS_AWAY[min(streak, len(_DAYS_AWAY) - 1)])
