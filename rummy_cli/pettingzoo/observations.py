"""A seat's view as a row of small numbers. `docs/learning.md` lists them."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import Cards, lowest_card
from rummy_cli.engine.melds import is_set
from rummy_cli.engine.view import View
from rummy_cli.pettingzoo.actions import CARDS, card_number

LARGEST: Final = 127
_TABLE_PLANES: Final = 7
_SEAT_PLANES: Final = 3
_TABLE_FACTS: Final = 6
_SEAT_FACTS: Final = 5


def observation_size(players: i64) -> i64:
    return (_TABLE_PLANES + _SEAT_PLANES * players) * CARDS + _TABLE_FACTS + _SEAT_FACTS * players


def observation(view: View, totals: tuple[int, ...]) -> bytearray:
    """Seats come in playing order, from the view's own."""
    table, players = view.table, view.table.start.players
    row = _Row(observation_size(players))
    in_sets: Cards = 0
    for meld in table.melds:
        in_sets |= meld if is_set(meld) else 0
    row.cards(view.hand_bits)
    row.cards(view.deadwood())
    row.cards(table.top)
    row.cards(table.face_up ^ table.melded)
    row.cards(in_sets)
    row.cards(table.melded ^ in_sets)
    row.cards(table.taken)
    for step in range(players):
        hand = table.hands[(view.seat_index + step) % players]
        row.cards(hand.known)
        row.cards(hand.discarded)
        row.cards(hand.passed)
    row.number(table.stock_count)
    row.number(1 if table.has_drawn else 0)
    row.number(table.melds_this_turn)
    row.number(table.idle_turns // players)
    row.number(len(table.restocks))
    row.number(table.start.number)
    target: i64 = table.start.rules.target
    for step in range(players):
        seat = (view.seat_index + step) % players
        hand = table.hands[seat]
        row.number(hand.size)
        row.number(100 * totals[seat] // target)
        row.number(1 if hand.laid_earlier else 0)
        row.number(1 if hand.has_meld else 0)
        row.number(1 if seat == table.turn else 0)
    return row.data


class _Row:
    def __init__(self, size: i64) -> None:
        self.data: Final = bytearray(size)
        self._at: i64 = 0

    def cards(self, cards: Cards) -> None:
        while cards:
            self.data[self._at + card_number(lowest_card(cards))] = 1
            cards ^= lowest_card(cards)
        self._at += CARDS

    def number(self, value: i64) -> None:
        self.data[self._at] = min(value, LARGEST)
        self._at += 1
