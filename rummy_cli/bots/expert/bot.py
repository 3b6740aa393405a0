"""The Expert level."""

from random import Random
from typing import Final

from rummy_cli.bots.expert.search import EDGE, Search
from rummy_cli.bots.tactics import feeds
from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.meld_solver import layable
from rummy_cli.engine.melds import neighbours
from rummy_cli.engine.moves import Move
from rummy_cli.engine.view import View

DEFAULT_BUDGET: Final = 6000
_DRAW_SHARE: Final = 5  # The draw gets one part in this many of a turn's rollouts.


class Expert:
    """Searches each draw and each end of a turn, within `rollouts` play-outs a turn."""

    def __init__(self, rng: Random, rollouts: int) -> None:
        self._rng = rng
        self._rollouts = rollouts
        self._plan: list[Move] = []
        self._planned_hand: Cards = 0

    def choose(self, view: View) -> Move:
        table, hand = view.table, view.hand_bits
        if not (self._plan and table.laid_this_turn and hand == self._planned_hand):
            self._plan = self._search(view)
        move = self._plan.pop(0)
        self._planned_hand = hand ^ move.bits
        return move

    def _search(self, view: View) -> list[Move]:
        search = Search(view, self._rng.getrandbits(63), EDGE)
        for_draw = self._rollouts // _DRAW_SHARE
        if view.has_drawn:
            best = search.ranked(self._rollouts - for_draw)[0]
        else:
            best = search.ranked(for_draw)[0] if _top_may_matter(view) else search.options[0]
        return best.moves.copy()


def _top_may_matter(view: View) -> bool:
    table, hand = view.table, view.hand_bits
    top, ace = table.top, table.openings.ace
    near = feeds(hand, ace) | neighbours(neighbours(hand, ace), ace)
    return (
        top & (near | layable(hand | top, table.openings)) != 0 or table.hands[table.turn].size <= 3
    )
