"""The face-down cards of a round, whose order may be known only in part."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import (
    DECK,
    CardOrder,
    Cards,
    card_at,
    card_name,
    card_names,
    from_order,
    has_several,
    order_of,
    to_order,
)
from rummy_cli.engine.table import Restock
from rummy_cli.support.errors import IllegalMoveError, SetupError

_UNSEEN_CARD: Final = 13  # An index between two suits, which no card has.


class Stock:
    """Cards in a known order lie on top of `unordered` ones.

    A game noted down at a real table gives only some of the order, and a reshuffle gives none
    until the game loop or a `stock:` line supplies it.
    """

    def __init__(self, orders: list[CardOrder], unordered: Cards, drawn: i64 = 0) -> None:
        self.orders: Final = orders  # The order of each stock so far, top first.
        self.unordered = unordered
        self._order = orders[-1]
        self._drawn = drawn  # How many cards of `_order` are gone.

    def copy(self) -> "Stock":
        return Stock([order.copy() for order in self.orders], self.unordered, self._drawn)

    def __reduce__(self) -> tuple[object, ...]:
        return Stock, (self.orders, self.unordered, self._drawn)

    def top(self) -> Cards:
        return card_at(self._order[self._drawn])

    def remaining_order(self) -> list[Cards]:
        return from_order(self._order[self._drawn :])

    def stack(self, order: CardOrder) -> None:
        """Fix the order of more of the cards, below those already in order."""
        unordered = self.unordered
        size: i64 = len(order)
        for place in range(size):
            card = card_at(order[place])
            if not card & unordered:
                raise SetupError(f"{card_name(card)} is not in the stock")
            unordered ^= card
        self.unordered = unordered
        self._order += order

    def draw(self, named: Cards) -> Cards:
        """Remove the top card. `named` must be that card, and is needed if the order is unknown."""
        if self._drawn == len(self._order):
            if not named:
                raise IllegalMoveError(
                    "the stock's order is not recorded here: name the card drawn"
                )
            if has_several(named) or not named & self.unordered:
                raise IllegalMoveError(f"{card_names(named)} is not in the stock")
            self.stack(order_of(named))
        card = self.top()
        check_named_draw(named, card)
        self._drawn += 1
        return card

    def draw_unseen(self) -> Cards:
        """Remove the top card for an unknown hand. Returns it if the order is known, else 0."""
        if self._drawn == len(self._order):
            self._order.append(_UNSEEN_CARD)
        self._drawn += 1
        return card_at(self._order[self._drawn - 1]) & DECK

    def refill(self, restock: Restock) -> None:
        self._order = bytearray()
        self.orders.append(self._order)
        self._drawn = 0
        self.unordered = sum(restock.cards)
        if not restock.shuffled:
            self.stack(to_order(restock.cards))


def check_named_draw(named: Cards, top: Cards) -> None:
    if named and named != top:
        raise IllegalMoveError(f"the top of the stock is {card_name(top)}, not {card_names(named)}")
