"""What the mover should lay this turn under the house rules, and the moves that lay it.

`meld_solver` finds the best cards to lay. This module applies it to a turn in progress.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from rummy_cli.engine.bitset import ACES, Cards, count_cards, has_several, same_rank
from rummy_cli.engine.meld_solver import ANY_NUMBER, best_lay, chain, laid, layable, way_out
from rummy_cli.engine.melds import WRAP, is_meld, is_set, melds_in
from rummy_cli.engine.moves import LAYOFF, MELD, Move
from rummy_cli.engine.table import Table

if TYPE_CHECKING:  # A view needs these functions, so it cannot be imported here.
    from rummy_cli.engine.view import View


def melds_allowed(table: Table, going_out: bool) -> i64:
    """Return how many more melds the mover may lay this turn: 0, 1 or ANY_NUMBER.

    `going_out` is whether they would end the round, since a rummy lifts the limit of one a turn.
    """
    if not table.start.one_meld_per_turn:
        return ANY_NUMBER
    if going_out and table.can_earn_bonus(table.mover):
        return ANY_NUMBER
    return 0 if table.melds_this_turn else 1


def cards_to_go_out(view: View, extra: Cards = 0) -> Cards:
    """Return the cards that the mover must lay to go out this turn, if it also held `extra`.

    The result is 0 if there is no way out, and also if only a last discard is left to make.
    """
    table = view.table
    return way_out(
        view.hand_bits | extra,
        table.openings,
        melds=melds_allowed(table, going_out=True),
        must_meld=table.must_meld(table.mover),
        must_discard=table.start.final_discard_required,
    )


def cards_to_lay(view: View) -> Cards:
    """Return the cards that the mover may lay to leave the fewest points, short of going out."""
    table, hand = view.table, view.hand_bits
    melds = melds_allowed(table, going_out=False)
    return laid(best_lay(hand, table.openings, melds, table.must_meld(table.mover)))


def next_lay(view: View, goal: Cards) -> Move | None:
    """Return the next meld or lay-off toward laying all the cards in `goal`, or None if done."""
    table, hand = view.table, view.hand_bits
    if not goal:
        return None
    move = _next_meld(view, goal)
    if move is None and not table.must_meld(table.mover):
        move = _next_layoff(table, goal)
    if move is not None and move.bits == hand and table.start.final_discard_required:
        return None
    return move


def best_next_lay(view: View) -> Move | None:
    """Return the mover's next meld or lay-off, or None if it has nothing more to lay.

    It works toward going out if it can, and otherwise toward keeping the fewest points.
    """
    table, hand = view.table, view.hand_bits
    if not layable(hand, table.openings):  # This is most turns, and it spares them the solver.
        return None
    return next_lay(view, cards_to_go_out(view) or cards_to_lay(view))


def lays_for(view: View, goal: Cards) -> list[Move]:
    """List the moves that lay as much of `goal` as the rules allow. The view is not changed."""
    view = view.copy()
    moves: list[Move] = []
    while (move := next_lay(view, goal)) is not None:
        moves.append(move)
        view.apply(move)
        goal ^= move.bits
    return moves


def all_lays(view: View) -> list[Move]:
    """List the melds and lay-offs that go out if possible, or else keep the fewest points."""
    return lays_for(view, cards_to_go_out(view) or cards_to_lay(view))


def _next_meld(view: View, goal: Cards) -> Move | None:
    """Return a new meld from `goal` after which the rest of it can still be laid, or None."""
    table, hand = view.table, view.hand_bits
    melds = melds_allowed(table, going_out=not has_several(hand ^ goal))
    if melds == 0 or count_cards(goal) < 3:
        return None
    if is_meld(goal, table.openings.ace):  # The commonest case, which needs no list of melds.
        return Move(MELD, goal)
    later_melds = ANY_NUMBER if melds == ANY_NUMBER else 0
    for meld in melds_in(goal, table.openings.ace):
        rest = goal ^ meld
        if laid(best_lay(rest, table.openings, later_melds, must_meld=False)) == rest:
            return Move(MELD, meld)
    return None


def _next_layoff(table: Table, goal: Cards) -> Move | None:
    """Return a lay-off of cards from `goal`, or None if none of them fits a meld.

    Runs come first, because a card that also fits a set may lead on to the next in a run.
    """
    ace = table.openings.ace
    on_set: Move | None = None
    for index, meld in enumerate(table.melds):
        if not is_set(meld):
            run_cards = meld if ace == WRAP else meld & ~ACES  # An ace closes its end of a run.
            linked = chain(goal, run_cards, ace)
            if linked:
                return Move(LAYOFF, linked, index + 1)
        elif on_set is None and goal & same_rank(meld):
            on_set = Move(LAYOFF, goal & same_rank(meld), index + 1)
    return on_set
