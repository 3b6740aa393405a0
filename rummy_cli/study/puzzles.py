"""A puzzle: a decision of some game, as its seat saw it, and the days on which it comes back."""

import hashlib
from itertools import takewhile
from typing import NamedTuple

from rummy_cli.coach.decisions import Decision
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.storage.record import PuzzleEntry

# The days until a puzzle comes back, by the number of times in a row that it has been solved.
_DAYS_AWAY = (1, 3, 7, 16, 35, 80, 180, 365)


class Puzzle(NamedTuple):
    entry: PuzzleEntry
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
) -> PuzzleEntry:
    key, place = puzzle_key(game_id, decision.view), (decision.round_index, decision.move_index)
    return PuzzleEntry(key, game_id, path, changed_at, *place, str(lesson), loss)


def puzzle_in(game: GameState, entry: PuzzleEntry) -> Puzzle | None:
    """None if the game no longer has that position."""
    rounds = game.rounds[entry.round_index :]
    if not rounds or entry.move_index >= len(rounds[0].table.moves):
        return None
    first, *later = rounds[0].table.moves[entry.move_index :]
    rest = takewhile(lambda move: move.kind not in (DRAW, TAKE), later)
    puzzle = Puzzle(entry, game.copy(), [first] if first.kind in (DRAW, TAKE) else [first, *rest])
    puzzle.game.tags.clear()
    puzzle.game.cut(entry.round_index, entry.move_index)
    return puzzle if puzzle_key(entry.game_id, puzzle.view) == entry.key else None


def rescheduled(entry: PuzzleEntry, is_solved: bool, today: int) -> PuzzleEntry:
    streak = entry.streak + 1 if is_solved else 0
    return entry._replace(streak=streak, due=today + _DAYS_AWAY[min(streak, len(_DAYS_AWAY) - 1)])
