"""The Expert level."""

from random import Random
from typing import Final

from rummy_cli.bots.expert.search import EDGE, Search
from rummy_cli.bots.tactics import feeds
from rummy_cli.engine.cards import Cards
from rummy_cli.engine.melds import neighbours
from rummy_cli.engine.moves import Move
from rummy_cli.engine.solver import layable
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View, unpack

_DRAW_SHARE: Final = 5  # The draw gets one part in this many of a turn's rollouts.


class Expert:
    """Searches each draw and each end of a turn, within `rollouts` play-outs a turn."""

    def __init__(self, rng: Random, rollouts: int) -> None:
        self._rng = rng
        self._rollouts = rollouts
        self._plan: list[Move] = []
        self._planned_hand: Cards = 0

    def choose(self, view: View) -> Move:
        table, hand = unpack(view)
        if not (self._plan and table.laid_this_turn and hand == self._planned_hand):
            self._plan = self._search(table, hand)
        move = self._plan.pop(0)
        self._planned_hand = hand ^ move.bits
        return move

    def _search(self, table: Table, hand: Cards) -> list[Move]:
        search = Search(table, hand, self._rng.getrandbits(63), EDGE)
        for_draw = self._rollouts // _DRAW_SHARE
        if table.has_drawn:
            best = search.ranked(self._rollouts - for_draw)[0]
        else:
            best = search.ranked(for_draw)[0] if _top_may_matter(table, hand) else search.options[0]
        return best.moves.copy()


def _top_may_matter(table: Table, hand: Cards) -> bool:
    top, ace = table.top(), table.spread.ace
    near = feeds(hand, ace) | neighbours(neighbours(hand, ace), ace)
    return top & (near | layable(hand | top, table.spread)) != 0 or table.held[table.turn] <= 3
