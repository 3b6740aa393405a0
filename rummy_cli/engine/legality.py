"""The one check of whether a move is legal, used both to list moves and to make them.

A refusal is a sentence for the player, and says what to do instead where it can.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from rummy_cli.engine.bitset import (
    RANK_NAMES,
    Cards,
    card_name,
    card_names,
    card_rank,
    count_cards,
    has_several,
    in_meld_order,
    lowest_card,
    next_subset,
    same_rank,
    same_suit,
    single_cards,
)
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.meld_solver import chain
from rummy_cli.engine.melds import HIGH, LOW, WRAP, is_meld, is_run, is_set, melds_in
from rummy_cli.engine.moves import (
    DISCARD,
    DRAW,
    DRAW_MOVE,
    LAYOFF,
    MELD,
    TAKE,
    TAKE_MOVE,
    Move,
    discard_of,
    take_of,
)
from rummy_cli.engine.table import Table
from rummy_cli.support.errors import AmbiguousMoveError, IllegalMoveError
from rummy_cli.support.wording import listed

if TYPE_CHECKING:  # A view calls these functions, so it cannot be imported here.
    from rummy_cli.engine.view import View


def judge(view: View, move: Move) -> Move:
    """Check the mover's move, and return it in its public form, or raise IllegalMoveError.

    In that form a draw names no card, a take names its card, and a lay-off names its meld.
    """
    table = view.table
    reason = refusal(view, move)
    if reason is not None:
        raise IllegalMoveError(reason)
    if move.kind == DRAW:
        return DRAW_MOVE
    if move.kind == TAKE:
        return take_of(table.top)
    if move.kind == LAYOFF and not move.onto:
        return judge(view, _with_meld_number(table, move.bits))
    return move


def refusal(view: View, move: Move) -> str | None:
    """Return why the mover may not make this move, or None if it may.

    A lay-off is fully checked only once it names its meld.
    """
    table, hand = view.table, view.hand_bits
    if table.ending is not None:
        return "the round is over"
    if move.kind == DRAW or move.kind == TAKE:
        return _draw_refusal(table, move)
    if not table.has_drawn:
        return f"draw first: draw from the stock, or take {card_name(table.top)}"
    if move.bits & ~hand:
        return _not_held(table, move.bits & ~hand)
    if move.kind == DISCARD:
        return _discard_refusal(table, move.bits)
    if move.kind == MELD:
        return _meld_refusal(table, move.bits) or _rest_of_turn_refusal(view, move)
    if not move.onto:
        return _layoff_refusal(table, move)
    return _layoff_refusal(table, move) or _rest_of_turn_refusal(view, move)


def legal_moves(view: View) -> list[Move]:
    """List every move that the mover may make now. `view` is the mover's."""
    table, hand = view.table, view.hand_bits
    if table.has_drawn:
        moves = [Move(MELD, meld) for meld in melds_in(hand, table.openings.ace)]
        moves += _layoffs(view)
        moves += [discard_of(card) for card in single_cards(hand)]
    else:
        moves = [DRAW_MOVE, TAKE_MOVE]
    return [move for move in moves if refusal(view, move) is None]


def melds_accepting(table: Table, cards: Cards) -> list[int]:
    """List the numbers, from 1, of the melds on which all these cards can be laid off at once."""
    ace = table.openings.ace
    return [index + 1 for index, meld in enumerate(table.melds) if is_meld(meld | cards, ace)]


def _layoffs(view: View) -> list[Move]:
    """List every lay-off that fits a meld, whether or not the house rules allow it now."""
    table, hand = view.table, view.hand_bits
    moves: list[Move] = []
    ace = table.openings.ace
    for index, meld in enumerate(table.melds):
        candidates = hand & same_rank(meld) if is_set(meld) else chain(hand, meld, ace)
        cards = candidates
        while cards:
            if is_meld(meld | cards, ace):
                moves.append(Move(LAYOFF, cards, index + 1))
            cards = next_subset(cards, candidates)
    return moves


def _with_meld_number(table: Table, cards: Cards) -> Move:
    """Return the lay-off of these cards on the one meld that they fit.

    Raise AmbiguousMoveError if they fit several, and IllegalMoveError if they fit none.
    """
    numbers = melds_accepting(table, cards)
    text = card_names(cards)
    if len(numbers) == 1:
        return Move(LAYOFF, cards, numbers[0])
    fits = "fit" if has_several(cards) else "fits"
    if numbers:
        melds = listed([str(number) for number in numbers])
        choices = [f"layoff {text} on {number}" for number in numbers]
        raise AmbiguousMoveError(f"{text} {fits} melds {melds}: {choices[0]}", choices)
    if has_several(cards):
        raise IllegalMoveError(f"no one meld takes {text}: lay off on one meld at a time")
    raise IllegalMoveError(f"{text} fits no meld on the table")


def _draw_refusal(table: Table, move: Move) -> str | None:
    """Return why the mover may not make this draw or take, or None."""
    if table.has_drawn:
        return "you have already drawn this turn: meld, lay off or discard"
    if move.kind == TAKE and move.bits and move.bits != table.top:
        return f"the top discard is {card_name(table.top)}, not {card_name(move.bits)}"
    return None


def _not_held(table: Table, missing: Cards) -> str:
    """Word the refusal of a move that names `missing` cards, which are not in the hand."""
    if missing & ~table.melded:
        return f"you don't hold {card_names(missing)}"
    return f"you don't hold {card_names(missing)}: already on the table"


def _discard_refusal(table: Table, card: Cards) -> str | None:
    """Return why the mover may not discard this card from its hand, or None."""
    if not card or has_several(card):
        return "discard exactly one card"
    if table.mover.size == 1:  # The last card may always go, even if it was just taken.
        return None
    if card == table.taken:
        return f"you took {card_name(card)} this turn, so you can't discard it: choose another card"
    if table.must_go_rummy():
        return "after a second meld you must go rummy: lay the rest before you discard"
    return None


def _meld_refusal(table: Table, cards: Cards) -> str | None:
    """Return why these cards are no meld, or why the turn allows no more melds, or None."""
    ace = table.openings.ace
    if not is_meld(cards, ace):
        if count_cards(cards) < 3:
            return "a meld needs at least 3 cards; to add to one on the table, use layoff"
        if cards & ~same_suit(lowest_card(cards)):
            return f"{card_names(cards)} is not a meld: a set is one rank, and a run is one suit"
        return _not_a_run(cards, ace)
    if (
        table.start.one_meld_per_turn
        and table.melds_this_turn
        and not table.can_earn_bonus(table.mover)
    ):
        return "only one meld a turn in this game"
    return None


def _not_a_run(cards: Cards, ace: i64) -> str:
    """Word the reason why these cards of one suit are no run.

    `ace` is the house rule for aces in runs: LOW, HIGH or WRAP.
    """
    ranks = " ".join([RANK_NAMES[card_rank(card)] for card in in_meld_order(cards)])
    if not is_run(cards, WRAP):
        return f"{ranks} is not a run: the ranks must follow one another"
    if ace == LOW:
        return f"{ranks} is not a run: aces are low in this game"
    assert ace == HIGH
    return f"{ranks} is not a run: an ace is high or low in this game, not both"


def _layoff_refusal(table: Table, move: Move) -> str | None:
    """Return why this lay-off is not allowed yet or does not fit its meld, or None."""
    if not table.melds:
        return "there is no meld on the table to lay off on"
    if table.must_meld(table.mover):
        return "in this game you may lay off only once you have a meld of your own"
    if not move.bits:
        return "name a card to lay off"
    if not move.onto:
        return None
    if not 1 <= move.onto <= len(table.melds):
        return f"there is no meld {move.onto}: the last is meld {len(table.melds)}"
    meld: Cards = table.melds[move.onto - 1]
    if is_meld(meld | move.bits, table.openings.ace):
        return None
    reason = f"{card_names(move.bits)} does not fit meld {move.onto} ({card_names(meld)})"
    if is_run(meld | move.bits, WRAP):
        return f"{reason}: {_not_a_run(meld | move.bits, table.openings.ace)}"
    others = melds_accepting(table, move.bits)
    return f"{reason}: try layoff {card_names(move.bits)} on {others[0]}" if others else reason


def _rest_of_turn_refusal(view: View, move: Move) -> str | None:
    """Return why the turn could not be finished after this meld or lay-off, or None.

    House rules may demand a last discard, or that a second meld ends in a rummy.
    """
    table, hand = view.table, view.hand_bits
    cards_left = table.mover.size - count_cards(move.bits)
    if not cards_left and table.start.final_discard_required:
        return "in this game you must keep a card to discard"
    is_second_meld = move.kind == MELD and table.melds_this_turn > 0
    must_go_out = table.must_go_rummy() or (is_second_meld and table.start.one_meld_per_turn)
    if not must_go_out or cards_left <= 1:
        return None
    if count_cards(hand) < table.mover.size:  # An unknown hand is taken at its word for now.
        return None
    after = view.copy()
    after.apply(move)
    if cards_to_go_out(after):
        return None
    if table.must_go_rummy():
        return "after a second meld you must go rummy, and that move would prevent it"
    return "only one meld a turn in this game, unless you go rummy by laying your whole hand"
