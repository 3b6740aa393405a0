"""A recorded game as its decisions. A turn has two: the draw, and everything after it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rummy_cli.engine.cards import Cards
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.round import Deal, Round
from rummy_cli.engine.rules import Rules
from rummy_cli.transcript.reader import Transcript


class Decision(NamedTuple):
    """Plain data, so that it can be sent to a worker."""

    round_index: int
    move_index: int
    line: int
    seat: int
    played: list[Move]
    rules: Rules
    totals: tuple[int, ...]
    deal: Deal
    round_moves: list[Move]

    def position(self) -> Round:
        """The round just before the decision."""
        position = Round(self.rules, self.totals, self.deal)
        for move in self.round_moves[: self.move_index]:
            position.play(move)
        return position

    def hand(self, position: Round) -> Cards:
        return position.hands[self.seat]


def decisions(transcript: Transcript) -> Iterator[Decision]:
    game = transcript.game
    for round_index, played in enumerate(game.rounds):
        moves, events = played.moves(), played.table.events()
        draws = [index for index, move in enumerate(moves) if move.kind in (DRAW, TAKE)]
        starts = sorted({*draws, *(index + 1 for index in draws), len(moves)})
        start_of_round = (game.rules, played.table.start.totals, played.deal(), moves)
        for start, stop in pairwise(starts):
            line = transcript.move_lines[round_index][stop - 1]
            seen = [event.move for event in events[start:stop]]
            yield Decision(round_index, start, line, events[start].seat, seen, *start_of_round)
