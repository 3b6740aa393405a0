"""The plays worth comparing in a position, with instinct's choice first."""

from typing import Final

from rummy_cli.bots.expert.instinct import Instinct
from rummy_cli.bots.expert.playout import FREE_CHOICE, Playout
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.bots.expert.state import State
from rummy_cli.bots.tactics import gains_from, throwable
from rummy_cli.engine.cards import Cards, count, each
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, TAKE, TAKE_MOVE, Move, discard_of
from rummy_cli.engine.planning import cards_to_go_out, cards_to_lay, next_lay
from rummy_cli.engine.solver import loose
from rummy_cli.engine.table import Table

_THROWS_IF_HOLDING: Final = 6
_THROWS_IF_LAYING: Final = 3
_THROWS_IF_LAYING_PART: Final = 1


class Option:
    """A draw, a take, or the rest of a turn."""

    def __init__(self, table: Table, hand: Cards, moves: list[Move]) -> None:
        self.moves: Final = moves
        self._opens: Final = moves[0].kind in (DRAW, TAKE)
        self._after: Final = table.copy()
        for move in [] if self._opens else moves:
            self._after.apply(judge(self._after, hand, move))
            hand ^= move.bits
        self.hand: Final = hand

    def playout(self, standing: Standing, instinct: Instinct) -> Playout:
        opening = self.moves[0].kind if self._opens else FREE_CHOICE
        return Playout(State(self._after, standing), instinct, opening)


def options(table: Table, hand: Cards, standing: Standing, instinct: Instinct) -> list[Option]:
    if not table.has_drawn:
        takes = gains_from(hand, table.top(), table.spread)
        takes = takes or cards_to_go_out(table, hand | table.top()) != 0
        pair = [TAKE_MOVE, DRAW_MOVE] if takes else [DRAW_MOVE, TAKE_MOVE]
        return [Option(table, hand, [move]) for move in pair]
    if count(hand) == 1 or cards_to_go_out(table, hand):
        return [_going_out(table, hand)]
    return _turn_endings(table, hand, standing, instinct)


def _going_out(table: Table, hand: Cards) -> Option:
    moves = _lays(table, hand, cards_to_go_out(table, hand))
    last = hand ^ _cards_of(moves)
    return Option(table, hand, [*moves, discard_of(last)] if last else moves)


def _turn_endings(table: Table, hand: Cards, standing: Standing, mind: Instinct) -> list[Option]:
    state = State(table, standing)
    state.reset([hand if index == table.turn else 0 for index in range(table.start.players)], 0)
    seat = state.seats[table.turn]
    unmelded = loose(hand, table.spread)

    def endings(lays: list[Move], most: int) -> list[Option]:
        rest = hand ^ _cards_of(lays)
        throws = each(throwable(rest, unmelded & rest, table.taken, 0))
        throws.sort(key=lambda card: -mind.throw_merit(state, seat, card, unmelded))
        del throws[most:]
        if most > _THROWS_IF_LAYING_PART:
            throws += _spare_cards(table, rest, unmelded)
        return [Option(table, hand, [*lays, discard_of(card)]) for card in throws]

    holding = endings([], _THROWS_IF_HOLDING)
    everything = _lays(table, hand, cards_to_lay(table, hand))
    if not everything:
        return holding
    laying = endings(everything, _THROWS_IF_LAYING)
    found = laying + holding if mind.lays_down(state, seat, unmelded) else holding + laying
    for part in _parts(table, hand, everything):
        found += endings(part, _THROWS_IF_LAYING_PART)
    return found


def _spare_cards(table: Table, hand: Cards, unmelded: Cards) -> list[Cards]:
    """Melded cards that may be better thrown than any loose one, as from a set of four."""
    if not unmelded & ~table.taken or count(unmelded) > 5:
        return []
    return [
        card
        for card in each(hand & ~unmelded & ~table.taken)
        if count(loose(hand ^ card, table.spread)) <= count(unmelded)
    ]


def _parts(table: Table, hand: Cards, everything: list[Move]) -> list[list[Move]]:
    """Ways to lay less than everything: one meld or lay-off alone, or all but one."""
    whole = _cards_of(everything)
    goals = {move.bits for move in everything} | {whole ^ move.bits for move in everything}
    parts = [_lays(table, hand, goal) for goal in sorted(goals - {0, whole})]
    return [part for part in parts if part]


def _lays(table: Table, hand: Cards, goal: Cards) -> list[Move]:
    """The legal moves that lay as much of `goal` as may be laid."""
    table = table.copy()
    moves: list[Move] = []
    while (move := next_lay(table, hand, goal)) is not None:
        moves.append(move)
        table.apply(move)
        hand ^= move.bits
        goal ^= move.bits
    return moves


def _cards_of(moves: list[Move]) -> Cards:
    cards: Cards = 0
    for move in moves:
        cards |= move.bits
    return cards
