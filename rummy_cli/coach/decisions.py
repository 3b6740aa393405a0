"""A recorded game as its decisions. A turn has two: the draw, and everything after it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE, Move, cards_of
from rummy_cli.engine.view import View
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import as_subject, possessive
from rummy_cli.transcript.positions import LinePosition
from rummy_cli.transcript.reader import Transcript
from rummy_cli.transcript.tags import resigned_seat


class Decision(NamedTuple):
    """What a seat knew, what it did, and the line of the file on which it did so."""

    view: View
    played: list[Move]
    line: int
    turn_line: int = 0  # The line of its turn's draw or take, by which its position is named.

    def position_in(self, file: str) -> str:
        """Name the position before the decision, as in `game.rummy:12+`."""
        return f"{file}:{LinePosition(self.turn_line, self.view.has_drawn)}"

    @property
    def seat(self) -> int:
        return self.view.seat_index

    @property
    def round_index(self) -> int:
        return self.view.round_number - 1

    @property
    def turn_number(self) -> int:
        """Which of the seat's own turns in the round this is, from 1."""
        table = self.view.table
        return (table.turns - table.has_drawn) // table.start.players + 1

    @property
    def move_index(self) -> int:
        """How many moves of the round came before the decision."""
        return len(self.view.table.moves)


def decisions(transcript: Transcript) -> Iterator[Decision]:
    """Yield every decision that was made with a known hand, in the order of play."""
    for played, lines in zip(transcript.game.rounds, transcript.move_lines, strict=True):
        moves = played.table.moves
        draws = [index for index, move in enumerate(moves) if move.kind in (DRAW, TAKE)]
        # A decision begins at each draw and just after it, and ends where the next one begins.
        starts = {*draws, *(index + 1 for index in draws)}
        ends = dict(pairwise(sorted({*starts, len(moves)})))
        unknown_seats = played.unknown_seats()
        for start, position in enumerate(played.positions()):
            if start in ends and position.table.turn not in unknown_seats:
                view = position.mover_view().copy()
                end, turn_line = ends[start], lines[start - view.has_drawn]
                yield Decision(view, moves[start:end], lines[end - 1], turn_line)


def same_play(one: list[Move], other: list[Move]) -> bool:
    """Whether two plays make the same draw, or lay the same cards and discard the same one."""
    if one[0].kind in (DRAW, TAKE):
        return one[0].kind == other[0].kind
    return (cards_laid(one), discard_in(one)) == (cards_laid(other), discard_in(other))


def cards_laid(moves: list[Move]) -> Cards:
    """Return the cards that a play melds or lays off."""
    return cards_of([move for move in moves if move.kind in (MELD, LAYOFF)])


def discard_in(moves: list[Move]) -> Cards:
    """Return the card that a play discards, or 0 if it discards none."""
    return moves[-1].bits if moves[-1].kind == DISCARD else 0


def studied_seats(game: GameState) -> list[int]:
    """List the seats that a review is about: the people with known hands, or else the bots."""
    return (
        [seat for seat in game.known_seats() if seat in game.human_seats()]
        or game.known_seats()
        or [0]
    )


def winner_of(game: GameState) -> int | None:
    """Return the seat that won, counting a resignation between two players as the other's win."""
    resigner = resigned_seat(game)
    if resigner is not None and len(game.players) == 2:
        return 1 - resigner
    return game.winner


def view_at_end(game: GameState, file: str) -> View:
    """Return the view of the seat to move where a game stops. `file` is named in any error."""
    last = game.rounds[-1]
    if (resigner := resigned_seat(game)) is not None:
        resigned = f"{as_subject(game.names()[resigner])} resigned"
        raise RummyError(f"nobody is to move in {file}: {resigned}. Try rummy analyze")
    if last.table.ending is not None:
        over = "its last round" if game.winner is None else "the game"
        raise RummyError(f"nobody is to move in {file}: {over} is over. Try rummy analyze")
    if last.table.turn in last.unknown_seats():
        whose = possessive(game.names()[last.table.turn])
        raise RummyError(f"it is {whose} turn in {file}, with an unknown hand")
    return last.mover_view()
