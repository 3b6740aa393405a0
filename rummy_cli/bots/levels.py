"""Easy, Normal and Hard."""

from random import Random
from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.tactics import best_throw, feeds, gains_from, throwable, worth_holding
from rummy_cli.engine.cards import Cards, each
from rummy_cli.engine.moves import DRAW_MOVE, TAKE_MOVE, Move, discard_of
from rummy_cli.engine.planning import best_next_lay, cards_to_go_out, next_lay
from rummy_cli.engine.solver import ANY_NUMBER, best_lay, laid, layable, loose
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View, unpack

_EASY_MISSES_DISCARD: Final = 0.25
_EASY_FORGETS_MELDS: Final = 0.5
_EASY_BREAKS_MELDS: Final = 0.2


class Easy:
    """Misses some useful discards, often forgets its melds, and throws without a thought."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        table, hand = unpack(view)
        if not table.has_drawn:
            noticed = _can_lay_top(table, hand) and self._rng.random() >= _EASY_MISSES_DISCARD
            return TAKE_MOVE if noticed else DRAW_MOVE
        # Once it has begun to lay it finishes, as a second meld under `one` obliges it to.
        lay = best_next_lay(table, hand)
        if lay is not None and (table.laid_this_turn or self._rng.random() >= _EASY_FORGETS_MELDS):
            return lay
        unmelded = hand if self._rng.random() < _EASY_BREAKS_MELDS else loose(hand, table.spread)
        choices = each(throwable(hand, unmelded, table.taken, 0))
        return discard_of(choices[int(self._rng.random() * len(choices))])


class Normal:
    """Takes what it can lay, lays all it can, and weighs points against chances to meld."""

    def choose(self, view: View) -> Move:
        table, hand = unpack(view)
        if not table.has_drawn:
            takes = _can_lay_top(table, hand) or _top_goes_out(table, hand)
            return TAKE_MOVE if takes else DRAW_MOVE
        return best_next_lay(table, hand) or _discard(table, hand, 0)


class Hard:
    """Holds its melds for the rummy bonus, and does not feed the next player."""

    def choose(self, view: View) -> Move:
        table, hand = unpack(view)
        if not table.has_drawn:
            takes = gains_from(hand, table.top(), table.spread) or _top_goes_out(table, hand)
            if not takes and not holds_back(table):
                takes = _can_lay_top(table, hand)
            return TAKE_MOVE if takes else DRAW_MOVE
        if holds_back(table):
            lay = next_lay(table, hand, cards_to_go_out(table, hand))
        else:
            lay = best_next_lay(table, hand)
        known: Cards = table.known[table.next_seat(table.turn)]
        return lay or _discard(table, hand, feeds(known, table.spread.ace))


def holds_back(table: Table) -> bool:
    """Whether Hard, as the mover, would keep its melds in hand."""
    if not table.can_earn_bonus(table.turn):
        return False
    fewest: i64 = 52
    seat = table.next_seat(table.turn)
    while seat != table.turn:
        fewest = min(fewest, table.cards_held(seat))
        seat = table.next_seat(seat)
    return worth_holding(fewest, table.stock_count)


def _can_lay_top(table: Table, hand: Cards) -> bool:
    top = table.top()
    if not top & layable(hand | top, table.spread):
        return False
    lay = best_lay(hand | top, table.spread, ANY_NUMBER, table.must_meld(table.turn))
    return top & laid(lay) != 0


def _top_goes_out(table: Table, hand: Cards) -> bool:
    return cards_to_go_out(table, hand | table.top()) != 0


def _discard(table: Table, hand: Cards, avoid: Cards) -> Move:
    unmelded = loose(hand, table.spread)
    choices = throwable(hand, unmelded, table.taken, avoid)
    return discard_of(best_throw(choices, unmelded, table.unseen(hand), table.spread))
