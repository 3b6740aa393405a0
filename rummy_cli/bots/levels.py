"""The rule-based levels: Easy, Normal, Hard and `random`.

A seed must give each of them the same games in every release.
"""

from random import Random
from typing import Final

from rummy_cli.bots.tactics import best_discard, cards_near, discardable, gains_from, worth_holding
from rummy_cli.engine.bitset import Cards, single_cards
from rummy_cli.engine.laying import best_next_lay, cards_to_go_out, next_lay
from rummy_cli.engine.meld_solver import ANY_NUMBER, best_lay, laid, layable
from rummy_cli.engine.moves import DRAW_MOVE, TAKE_MOVE, Move, discard_of
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import CompiledBot, View

# How often Easy makes each of its mistakes.
_EASY_MISSES_DISCARD: Final = 0.25  # It draws, though it could lay the top discard.
_EASY_FORGETS_MELDS: Final = 0.5  # It lays nothing in a turn when it could.
_EASY_BREAKS_MELDS: Final = 0.2  # It picks its discard from the whole hand, melds included.


class Easy(CompiledBot):
    """The weakest level. It misses some useful discards, forgets to lay, and discards at random."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def __reduce__(self) -> tuple[object, ...]:
        return Easy, (self._rng,)

    def choose(self, view: View) -> Move:
        table = view.table
        if not table.has_drawn:
            noticed = _can_lay_top(view) and self._rng.random() >= _EASY_MISSES_DISCARD
            return TAKE_MOVE if noticed else DRAW_MOVE
        # Once it has begun to lay it finishes, since a second meld may commit it to going rummy.
        lay = best_next_lay(view)
        if lay is not None and (table.laid_this_turn or self._rng.random() >= _EASY_FORGETS_MELDS):
            return lay
        spare = view.hand_bits if self._rng.random() < _EASY_BREAKS_MELDS else view.deadwood()
        choices = single_cards(discardable(view.hand_bits, spare, table.taken, 0))
        return discard_of(choices[int(self._rng.random() * len(choices))])


class Normal(CompiledBot):
    """The level that takes what it can lay, and lays all that it can.

    It picks a discard by weighing the card's points against its chances to meld.
    """

    def __reduce__(self) -> tuple[object, ...]:
        return Normal, ()

    def choose(self, view: View) -> Move:
        if not view.table.has_drawn:
            return TAKE_MOVE if _can_lay_top(view) or _top_goes_out(view) else DRAW_MOVE
        lay = best_next_lay(view)
        return _discard(view, 0) if lay is None else lay


class Hard(CompiledBot):
    """The level that holds its melds back, and does not feed the next player."""

    def __reduce__(self) -> tuple[object, ...]:
        return Hard, ()

    def choose(self, view: View) -> Move:
        table = view.table
        if not table.has_drawn:
            takes = gains_from(view.hand_bits, table.top, table.openings) or _top_goes_out(view)
            if not takes and not holds_back(table):
                takes = _can_lay_top(view)
            return TAKE_MOVE if takes else DRAW_MOVE
        lay = next_lay(view, cards_to_go_out(view)) if holds_back(table) else best_next_lay(view)
        if lay is not None:
            return lay
        return _discard(view, cards_near(view.next_hand().known, table.openings.ace))


def holds_back(table: Table) -> bool:
    """Whether Hard, as the mover, would keep its melds in hand to go out all at once.

    That pays with no rummy bonus too: it gives no lay-offs away, and no warning.
    """
    if table.mover.laid_earlier:
        return False
    for hand in table.hands:
        if hand is not table.mover and not worth_holding(hand.size, table.stock_count):
            return False
    return True


def _can_lay_top(view: View) -> bool:
    """Whether the mover's best lay would include the top discard, if it took that card."""
    table = view.table
    hand = view.hand_bits | table.top
    if not table.top & layable(hand, table.openings):
        return False
    lay = best_lay(hand, table.openings, ANY_NUMBER, table.must_meld(table.mover))
    return table.top & laid(lay) != 0


def _top_goes_out(view: View) -> bool:
    """Whether the mover could go out this turn by taking the top discard."""
    return cards_to_go_out(view, view.table.top) != 0


def _discard(view: View, avoid: Cards) -> Move:
    """Choose the discard of Normal or Hard, keeping the cards in `avoid` if possible."""
    deadwood = view.deadwood()
    choices = discardable(view.hand_bits, deadwood, view.table.taken, avoid)
    return discard_of(best_discard(choices, deadwood, view.unseen(), view.table.openings))


class AnyMove:
    """The `random` level, which makes any legal move with equal chance."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def __reduce__(self) -> tuple[object, ...]:
        return AnyMove, (self._rng,)

    def choose(self, view: View) -> Move:
        return self._rng.choice(view.legal_moves())
