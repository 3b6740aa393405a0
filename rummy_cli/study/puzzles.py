"""A puzzle: a decision of some game, as its seat saw it, and the days on which it comes back."""

import hashlib
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from rummy_cli.coach.coach import Against, Coach
from rummy_cli.coach.decisions import Decision
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.storage.record import PuzzleEntry
from rummy_cli.transcript.tags import daily_date, tag_daily

# The days until a puzzle comes back, by the number of times in a row that it has been solved.
_DAYS_AWAY = (1, 3, 7, 16, 35, 80, 180, 365)
_NEVER = date.max.toordinal()


class Puzzle(NamedTuple):
    """A position that is ready to be set, with the record's entry for it."""

    entry: PuzzleEntry
    game: GameState  # The game, cut off at the decision.
    played: list[Move]  # What was done there at the time.
    against: Against = ()  # Whom its opponents are taken for, if not for what they are.
    is_look_alike: bool = False  # Whether it is set beside another, whose answer is the opposite.

    @property
    def view(self) -> View:
        """The position as the seat to move sees it."""
        return self.game.rounds[-1].mover_view()

    @property
    def coach(self) -> Coach:
        """The coach that judges this puzzle."""
        return Coach(self.game, self.against)


def puzzle_key(game_id: str, view: View) -> str:
    """Return a digest of a position in a game, which stays the same if the game's file is moved."""
    position = f"{game_id} {view.round_number} {view.hand_bits} {list(map(str, view.table.moves))}"
    return hashlib.sha256(position.encode(errors="replace")).hexdigest()[:20]


def new_entry(
    game_id: str, path: bytes, changed_at: float, decision: Decision, kind: str, cost: float
) -> PuzzleEntry:
    """Return the record's entry for a decision that has not been set as a puzzle yet."""
    key, place = puzzle_key(game_id, decision.view), (decision.round_index, decision.move_index)
    return PuzzleEntry(key, game_id, path, changed_at, *place, str(kind), cost)


def puzzle_in(game: GameState, entry: PuzzleEntry) -> Puzzle | None:
    """Return the puzzle that an entry points to in its game, or None if an edit has changed it."""
    if entry.round_index >= len(game.rounds):
        return None
    moves_from_there = game.rounds[entry.round_index].table.moves[entry.move_index :]
    if not moves_from_there:
        return None
    position = GameState(game.players, game.rules, game.seed, rounds=game.rounds.copy())
    position.cut(entry.round_index, entry.move_index)
    if day := daily_date(game):
        tag_daily(position, day)
    puzzle = Puzzle(entry, position, _first_play(moves_from_there))
    return puzzle if puzzle_key(entry.game_id, puzzle.view) == entry.key else None


def rescheduled(entry: PuzzleEntry, is_solved: bool, today: int) -> PuzzleEntry:
    """Return the entry after a try: a miss comes back tomorrow, and each solve waits longer."""
    streak = entry.streak + 1 if is_solved else 0
    return entry._replace(streak=streak, due=today + _DAYS_AWAY[min(streak, len(_DAYS_AWAY) - 1)])


def retired(entry: PuzzleEntry) -> PuzzleEntry:
    """Return the entry of a puzzle that is never set again, since the coach now sees no mistake."""
    return entry._replace(cost=0.0, due=_NEVER)


def is_retired(entry: PuzzleEntry) -> bool:
    return entry.due == _NEVER


def is_missed(entry: PuzzleEntry) -> bool:
    """Whether the puzzle has been tried, and was not solved the last time."""
    return 0 < entry.due < _NEVER and entry.streak == 0


def _first_play(moves: list[Move]) -> list[Move]:
    """Return the moves of the first decision: a draw or take, or else the rest of the turn."""
    if moves[0].kind in (DRAW, TAKE):
        return moves[:1]
    return list(takewhile(lambda move: move.kind not in (DRAW, TAKE), moves))
