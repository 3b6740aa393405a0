"""A recorded game as its decisions. A turn has two: the draw, and everything after it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.transcript.reader import Transcript


class Decision(NamedTuple):
    """What a seat knew, and what it did. It can be sent to a worker."""

    view: View
    played: list[Move]
    line: int

    @property
    def seat(self) -> int:
        return self.view.seat_index

    @property
    def round_index(self) -> int:
        return self.view.round_number - 1

    @property
    def move_index(self) -> int:
        return len(self.view.table.moves)


def decisions(transcript: Transcript) -> Iterator[Decision]:
    for played, lines in zip(transcript.game.rounds, transcript.move_lines, strict=True):
        moves = played.table.moves
        draws = [index for index, move in enumerate(moves) if move.kind in (DRAW, TAKE)]
        ends = dict(pairwise(sorted({*draws, *(index + 1 for index in draws), len(moves)})))
        for start, position in enumerate(played.positions()):
            if start in ends and position.table.turn not in played.unknown_seats():
                view = position.mover_view().copy()
                yield Decision(view, moves[start : ends[start]], lines[ends[start] - 1])


def studied_seats(game: GameState) -> list[int]:
    """The people whose hands are known, or where there are none, everybody."""
    return [seat for seat in game.known_seats() if seat in game.human_seats()] or game.known_seats()
