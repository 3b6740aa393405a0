"""A seat's view as a row of small numbers. `docs/learning.md` lists them."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import Cards, lowest_card
from rummy_cli.engine.melds import is_set
from rummy_cli.engine.view import View
from rummy_cli.pettingzoo.actions import CARDS, card_number

LARGEST: Final = 127  # The most that an int8 holds. A larger count is cut to it.
# A plane is a set of cards, as a 0 or 1 for each. A fact is one number.
_TABLE_PLANES: Final = 7
_SEAT_PLANES: Final = 3
_TABLE_FACTS: Final = 6
_SEAT_FACTS: Final = 5


def observation_size(players: i64) -> i64:
    """Return how many numbers an observation has at a table of this many players."""
    return (_TABLE_PLANES + _SEAT_PLANES * players) * CARDS + _TABLE_FACTS + _SEAT_FACTS * players


def observation(view: View, totals: tuple[int, ...]) -> bytearray:
    """Return a view and the game's totals as numbers. Seats come in order from the view's own."""
    table, players = view.table, view.table.start.players
    row = _ObservationRow(observation_size(players))
    in_sets: Cards = 0
    for meld in table.melds:
        in_sets |= meld if is_set(meld) else 0
    row.add_cards(view.hand_bits)
    row.add_cards(view.deadwood())
    row.add_cards(table.top)
    row.add_cards(table.face_up ^ table.melded)
    row.add_cards(in_sets)
    row.add_cards(table.melded ^ in_sets)
    row.add_cards(table.taken)
    for step in range(players):
        hand = table.hands[(view.seat_index + step) % players]
        row.add_cards(hand.known)
        row.add_cards(hand.discarded)
        row.add_cards(hand.passed)
    row.add_number(table.stock_count)
    row.add_number(1 if table.has_drawn else 0)
    row.add_number(table.melds_this_turn)
    row.add_number(table.idle_turns // players)
    row.add_number(len(table.restocks))
    row.add_number(table.start.number)
    target: i64 = table.start.rules.target
    for step in range(players):
        seat = (view.seat_index + step) % players
        hand = table.hands[seat]
        row.add_number(hand.size)
        row.add_number(100 * totals[seat] // target)
        row.add_number(1 if hand.laid_earlier else 0)
        row.add_number(1 if hand.has_meld else 0)
        row.add_number(1 if seat == table.turn else 0)
    return row.data


class _ObservationRow:
    """An observation that is being filled in, from left to right."""

    def __init__(self, size: i64) -> None:
        self.data: Final = bytearray(size)
        self._at: i64 = 0  # Where the next value goes.

    def add_cards(self, cards: Cards) -> None:
        """Add 52 numbers, one for each card of the deck: 1 if it is among these, and else 0."""
        while cards:
            self.data[self._at + card_number(lowest_card(cards))] = 1
            cards ^= lowest_card(cards)
        self._at += CARDS

    def add_number(self, value: i64) -> None:
        """Add one number, cut down to `LARGEST` if it is more."""
        self.data[self._at] = min(value, LARGEST)
        self._at += 1
