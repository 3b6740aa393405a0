"""Fixed ids for moves, and the mask of those that are legal.

A meld is laid as three cards and a lay-off as one. Longer ones are reached by further lay-offs.
"""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import (
    Cards,
    card_index,
    card_of,
    lowest_card,
    next_in_suit,
    previous_in_suit,
    same_rank,
    tripled_ranks,
)
from rummy_cli.engine.legality import refusal
from rummy_cli.engine.melds import is_set, run_completions
from rummy_cli.engine.moves import DRAW_MOVE, LAYOFF, MELD, TAKE_MOVE, Move, discard_of
from rummy_cli.engine.view import View

CARDS: Final = 52  # How many cards the deck has.
# After the draw and the take come six blocks of ids, each with one for every card.
_DISCARD: Final = 2
_SET_WITHOUT: Final = _DISCARD + CARDS  # Meld the other three of the card's rank.
_RUN_FROM: Final = _SET_WITHOUT + CARDS  # Meld the card and the next two in its suit.
_ONTO_SET: Final = _RUN_FROM + CARDS  # These three lay the card off.
_BELOW_RUN: Final = _ONTO_SET + CARDS
_ABOVE_RUN: Final = _BELOW_RUN + CARDS
ACTIONS: Final = _ABOVE_RUN + CARDS  # How many ids there are.


def card_number(card: Cards) -> i64:
    """Number a card from 0 to 51: ace to king of clubs, then diamonds, hearts and spades."""
    index = card_index(card)
    return index - 3 * (index >> 4)


def move_for(view: View, action: i64) -> Move | None:
    """Return the move that an id stands for, which may still be illegal.

    Returns None if there is no such id, or no meld to lay off on.
    """
    if not 0 <= action < ACTIONS:
        return None
    if action < _DISCARD:
        return TAKE_MOVE if action else DRAW_MOVE
    number = (action - _DISCARD) % CARDS
    block, card = action - number, card_of(number % 13, number // 13)
    if block == _DISCARD:
        return discard_of(card)
    if block == _SET_WITHOUT:
        return Move(MELD, same_rank(card) ^ card)
    if block == _RUN_FROM:
        return Move(MELD, card | next_in_suit(card | next_in_suit(card)))
    beside = same_rank(card)
    if block != _ONTO_SET:
        beside = next_in_suit(card) if block == _BELOW_RUN else previous_in_suit(card)
    for index, meld in enumerate(view.table.melds):
        if meld & beside and is_set(meld) == (block == _ONTO_SET):
            return Move(LAYOFF, card, index + 1)
    return None


def action_mask(view: View) -> bytearray:
    """Return a byte for each id: 1 if the seat may make that move now, and otherwise 0."""
    mask, table, hand = bytearray(ACTIONS), view.table, view.hand_bits
    if view.seat_index != table.turn or table.ending is not None:
        return mask
    if not table.has_drawn:
        mask[0] = mask[1] = 1
        return mask
    _allow_if_legal(mask, view, _DISCARD, hand)
    _allow_if_legal(mask, view, _SET_WITHOUT, tripled_ranks(hand))
    _allow_if_legal(mask, view, _RUN_FROM, hand & run_completions(hand, table.openings.ace))
    _allow_if_legal(mask, view, _ONTO_SET, hand & table.openings.set_gaps)
    _allow_if_legal(mask, view, _BELOW_RUN, hand & previous_in_suit(table.melded))
    _allow_if_legal(mask, view, _ABOVE_RUN, hand & next_in_suit(table.melded))
    return mask


def _allow_if_legal(mask: bytearray, view: View, block: i64, candidates: Cards) -> None:
    """For each candidate card, set its action to 1 in the mask if that move is legal.

    `block` is the first id of the kind of action, such as `_DISCARD`.
    """
    while candidates:
        action = block + card_number(lowest_card(candidates))
        candidates ^= lowest_card(candidates)
        move = move_for(view, action)
        if move is not None and not move.bits & ~view.hand_bits and refusal(view, move) is None:
            mask[action] = 1
