"""A round reduced to what a play-out needs, and changed in place for speed."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.standing import Standing
from rummy_cli.engine.bitset import DECK, Cards, card_at
from rummy_cli.engine.table import Table


class PlayoutSeat:
    def __init__(self, index: i64) -> None:
        self.index: Final = index
        self.hand: Cards = 0
        self.held: i64 = 0
        self.known: Cards = 0
        self.shunned: Cards = 0  # Cards that it threw or passed.
        self.has_laid = False
        self.must_meld = False
        self.luck: i64 = 0  # The state of the generator behind its draws.


class State:
    """A public position, ready to be filled with one guess after another at the hidden cards."""

    def __init__(self, table: Table, standing: Standing) -> None:
        self.table: Final = table
        self.rules: Final = table.start.rules
        self.standing: Final = standing
        self.seats: Final = [PlayoutSeat(index) for index in range(table.start.players)]
        self._shunned: Final = shunned_cards(table)
        self._melded: Final = table.melded
        self.openings = table.openings
        self.top: Cards = 0
        self.melded: Cards = 0
        self.face_up: Cards = 0
        self.known: Cards = 0
        self.stock: Cards = 0
        self.stock_count: i64 = 0
        self.idle_turns: i64 = 0

    def reset(self, hands: list[Cards], luck: i64) -> None:
        table = self.table
        self.openings = table.openings
        self.top = table.top
        self.melded = self._melded
        self.face_up = table.face_up
        self.known = 0
        self.stock = DECK ^ table.face_up
        self.stock_count = table.stock_count
        self.idle_turns = table.idle_turns
        for seat in self.seats:
            index = seat.index
            seat.hand = hands[index]
            seat.held = table.hands[index].size - (
                1 if table.has_drawn and index == table.turn else 0
            )
            seat.known = table.hands[index].known
            seat.shunned = self._shunned[index]
            seat.has_laid = table.hands[index].laid_earlier
            seat.must_meld = table.must_meld(table.hands[index])
            seat.luck = (luck + index * 0x9E37_79B9) & 0xFFFF_FFFF
            self.known |= seat.known
            self.stock &= ~seat.hand

    def draw(self, seat: PlayoutSeat) -> Cards:
        """A uniform draw from the seat's own rng.

        With one shared order, a single take would swap everyone's later draws, and two
        candidates played on the same guess would no longer meet the same luck.
        """
        while True:
            seat.luck = (seat.luck * 1664525 + 1013904223) & 0xFFFF_FFFF
            card = card_at(seat.luck * 61 >> 32)  # Any of the 61 bits that the deck spans.
            if card & self.stock:
                self.stock ^= card
                self.stock_count -= 1
                return card

    def following(self, seat: PlayoutSeat) -> PlayoutSeat:
        return self.seats[self.table.next_seat(seat.index)]

    def unseen(self, seat: PlayoutSeat) -> Cards:
        return DECK & ~(seat.hand | self.face_up | self.known)

    def fewest_cards_against(self, seat: PlayoutSeat) -> i64:
        fewest: i64 = 52
        for other in self.seats:
            if other is not seat and other.held < fewest:
                fewest = other.held
        return fewest


def shunned_cards(table: Table) -> list[Cards]:
    """For each seat, the cards that it threw or passed this round."""
    return [hand.passed | hand.discarded for hand in table.hands]
