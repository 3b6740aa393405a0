"""The plays worth comparing in a position, with instinct's choice first."""

from typing import Final

from rummy_cli.bots.expert.instinct import Instinct
from rummy_cli.bots.expert.playout import FREE_CHOICE, Playout
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.bots.expert.state import State
from rummy_cli.bots.tactics import discardable, gains_from
from rummy_cli.engine.bitset import Cards, count_cards, single_cards
from rummy_cli.engine.laying import cards_to_go_out, cards_to_lay, lays_for
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, TAKE, TAKE_MOVE, Move, cards_of, discard_of
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View

_THROWS_IF_HOLDING: Final = 6
_THROWS_IF_LAYING: Final = 3
_THROWS_IF_LAYING_PART: Final = 1


class Option:
    """A draw, a take, or the rest of a turn."""

    def __init__(self, view: View, moves: list[Move]) -> None:
        self.moves: Final = moves
        self._opens: Final = moves[0].kind in (DRAW, TAKE)
        after = view.after([] if self._opens else moves)
        self._after: Final = after.table
        self.hand: Final = after.hand_bits

    def playout(self, standing: Standing, instinct: Instinct) -> Playout:
        opening = self.moves[0].kind if self._opens else FREE_CHOICE
        return Playout(State(self._after, standing), instinct, opening)


def options(view: View, standing: Standing, instinct: Instinct) -> list[Option]:
    table, hand = view.table, view.hand_bits
    if not table.has_drawn:
        takes = gains_from(hand, table.top, table.openings)
        takes = takes or cards_to_go_out(view, table.top) != 0
        pair = [TAKE_MOVE, DRAW_MOVE] if takes else [DRAW_MOVE, TAKE_MOVE]
        return [Option(view, [move]) for move in pair]
    if count_cards(hand) == 1 or cards_to_go_out(view):
        return [_going_out(view)]
    return _turn_endings(view, standing, instinct)


def _going_out(view: View) -> Option:
    hand = view.hand_bits
    moves = lays_for(view, cards_to_go_out(view))
    last = hand ^ cards_of(moves)
    return Option(view, [*moves, discard_of(last)] if last else moves)


def _turn_endings(view: View, standing: Standing, mind: Instinct) -> list[Option]:
    table, hand = view.table, view.hand_bits
    state = State(table, standing)
    state.reset([hand if index == table.turn else 0 for index in range(table.start.players)], 0)
    seat = state.seats[table.turn]
    deadwood = find_deadwood(hand, table.openings)

    def endings(lays: list[Move], most: int) -> list[Option]:
        rest = hand ^ cards_of(lays)
        throws = single_cards(discardable(rest, deadwood & rest, table.taken, 0))
        throws.sort(key=lambda card: -mind.discard_merit(state, seat, card, deadwood))
        del throws[most:]
        if most > _THROWS_IF_LAYING_PART:
            throws += _spare_cards(table, rest, deadwood)
        return [Option(view, [*lays, discard_of(card)]) for card in throws]

    holding = endings([], _THROWS_IF_HOLDING)
    everything = lays_for(view, cards_to_lay(view))
    if not everything:
        return holding
    laying = endings(everything, _THROWS_IF_LAYING)
    found = laying + holding if mind.lays_down(state, seat, deadwood) else holding + laying
    for part in _parts(view, everything):
        found += endings(part, _THROWS_IF_LAYING_PART)
    return found


def _spare_cards(table: Table, hand: Cards, deadwood: Cards) -> list[Cards]:
    """Melded cards that may be better thrown than any loose one, as from a set of four."""
    if not deadwood & ~table.taken or count_cards(deadwood) > 5:
        return []
    return [
        card
        for card in single_cards(hand & ~deadwood & ~table.taken)
        if count_cards(find_deadwood(hand ^ card, table.openings)) <= count_cards(deadwood)
    ]


def _parts(view: View, everything: list[Move]) -> list[list[Move]]:
    """Ways to lay less than everything: one meld or lay-off alone, or all but one."""
    whole = cards_of(everything)
    goals = {move.bits for move in everything} | {whole ^ move.bits for move in everything}
    parts = [lays_for(view, goal) for goal in sorted(goals - {0, whole})]
    return [part for part in parts if part]
