"""What the levels would have done at each recorded decision, from that seat's view."""

from collections.abc import Iterator
from typing import NamedTuple

from rummy_cli.bots.seats import Seat, make_bot
from rummy_cli.coach.decisions import Decision, decisions
from rummy_cli.coach.weighing import same_play
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DISCARD, LAYOFF, MELD, Move
from rummy_cli.engine.table import PLAYING
from rummy_cli.engine.view import Bot, View
from rummy_cli.transcript.reader import Transcript


class Comparison(NamedTuple):
    decision: Decision
    plays: list[list[Move]]  # One for each level.

    def agreements(self) -> list[bool]:
        return [same_play(play, self.decision.played) for play in self.plays]


def compare(transcript: Transcript, levels: list[Seat]) -> Iterator[Comparison]:
    for number, decision in enumerate(decisions(transcript)):
        if decision.played[-1].kind in (MELD, LAYOFF) and _is_cut_short(decision):
            continue
        plays = [_play_of(make_bot(level, 0, number), decision) for level in levels]
        yield Comparison(decision, plays)


def _is_cut_short(decision: Decision) -> bool:
    return sum(move.bits for move in decision.played) != decision.hand(decision.position())


def _play_of(bot: Bot, decision: Decision) -> list[Move]:
    position = decision.position()
    table, hand = position.table, decision.hand(position)
    moves: list[Move] = []
    while True:
        moves.append(judge(table, hand, bot.choose(View(table, decision.seat, hand))))
        if not table.has_drawn or moves[-1].kind == DISCARD:
            return moves
        table.apply(moves[-1])
        hand ^= moves[-1].bits
        if table.ending != PLAYING:
            return moves
