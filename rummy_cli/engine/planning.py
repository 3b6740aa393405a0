"""The solver applied to a turn in progress: what to lay under the house rules, move by move."""

from mypy_extensions import i64

from rummy_cli.engine.cards import ACES, Cards, count, same_rank, several
from rummy_cli.engine.melds import WRAP, is_set, melds_in
from rummy_cli.engine.moves import LAYOFF, MELD, Move
from rummy_cli.engine.solver import ANY_NUMBER, best_lay, chain, laid, layable, way_out
from rummy_cli.engine.table import Table


def melds_allowed(table: Table, going_out: bool) -> i64:
    """How many more melds the mover may lay this turn."""
    if not table.start.rules.one_meld_per_turn:
        return ANY_NUMBER
    if going_out and table.can_earn_bonus(table.turn):
        return ANY_NUMBER
    return 0 if table.melds_this_turn else 1


def cards_to_go_out(table: Table, hand: Cards) -> Cards:
    """What the mover must lay to go out this turn; 0 if that is out of reach or all done."""
    return way_out(
        hand,
        table.spread,
        melds_allowed(table, True),
        table.must_meld(table.turn),
        table.start.rules.final_discard_required,
    )


def cards_to_lay(table: Table, hand: Cards) -> Cards:
    """The best that the mover can lay without going out."""
    melds, must_meld = melds_allowed(table, False), table.must_meld(table.turn)
    return laid(best_lay(hand, table.spread, melds, must_meld))


def next_lay(table: Table, hand: Cards, goal: Cards) -> Move | None:
    """A meld or lay-off toward laying all of `goal`; None when no more may be laid."""
    if not goal:
        return None
    move = _next_meld(table, hand, goal)
    if move is None and not table.must_meld(table.turn):
        move = _next_layoff(table, goal)
    if move is not None and move.bits == hand and table.start.rules.final_discard_required:
        return None
    return move


def best_next_lay(table: Table, hand: Cards) -> Move | None:
    """The next move of laying down everything, going out if the hand can."""
    if not layable(hand, table.spread):
        return None
    return next_lay(table, hand, cards_to_go_out(table, hand) or cards_to_lay(table, hand))


def _next_meld(table: Table, hand: Cards, goal: Cards) -> Move | None:
    melds = melds_allowed(table, not several(hand ^ goal))
    if melds == 0 or count(goal) < 3:
        return None
    later_melds = ANY_NUMBER if melds == ANY_NUMBER else 0
    for meld in melds_in(goal, table.spread.ace):
        if laid(best_lay(goal ^ meld, table.spread, later_melds, False)) == goal ^ meld:
            return Move(MELD, meld)
    return None


def _next_layoff(table: Table, goal: Cards) -> Move | None:
    """Runs come first: a card that also fits a set may be the link to another."""
    ace = table.spread.ace
    on_set: Move | None = None
    for index, meld in enumerate(table.melds):
        if not is_set(meld):
            linked = chain(goal, meld if ace == WRAP else meld & ~ACES, ace)
            if linked:
                return Move(LAYOFF, linked, index + 1)
        elif on_set is None and goal & same_rank(meld):
            on_set = Move(LAYOFF, goal & same_rank(meld), index + 1)
    return on_set
