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

# Stands in an order for a card that an unknown hand drew. No real card has this index.
_UNSEEN_CARD: Final = 13


class Stock:
    """The face-down cards of a round: those whose order is fixed, on top of `unordered` ones.

    One player's notes of a real game give only some of the order, and a reshuffle gives none until
    the game loop or a `stock:` line supplies it.
    """

    def __init__(self, orders: list[CardOrder], unordered: Cards, drawn: i64 = 0) -> None:
        # The order of the dealt stock and of each restock since, top first, with drawn cards too.
        self.orders: Final = orders
        self.unordered = unordered  # The cards below the ordered ones, whose order is not fixed.
        self._order = orders[-1]  # The order of the stock that is in use now.
        self._drawn = drawn  # How many cards have been drawn from that stock.

    def copy(self) -> "Stock":
        """Return a stock that can be drawn from without changing this one."""
        return Stock([order.copy() for order in self.orders], self.unordered, self._drawn)

    def __reduce__(self) -> tuple[object, ...]:
        return Stock, (self.orders, self.unordered, self._drawn)

    def top(self) -> Cards:
        """Return the next card to be drawn, without removing it. Its order must be known."""
        return card_at(self._order[self._drawn])

    def remaining_order(self) -> list[Cards]:
        """List the stock's cards from the top down, as far as their order has been fixed."""
        return from_order(self._order[self._drawn :])

    def stack(self, order: CardOrder) -> None:
        """Fix the order of some `unordered` cards, which go below those already in order."""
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
        """Remove the top card and return it.

        `named` is the card that the move names, or 0. It must be the top card, and it is needed
        where the order is unknown.
        """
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
        """Remove the top card for a hand that nobody saw. Return it, or 0 if it is not known."""
        if self._drawn == len(self._order):
            self._order.append(_UNSEEN_CARD)
        self._drawn += 1
        return card_at(self._order[self._drawn - 1]) & DECK

    def refill(self, restock: Restock) -> None:
        """Begin a new stock from the discards of a restock. Shuffled ones have no order yet."""
        self._order = bytearray()
        self.orders.append(self._order)
        self._drawn = 0
        self.unordered = sum(restock.cards)
        if not restock.shuffled:
            self.stack(to_order(restock.cards))


def check_named_draw(named: Cards, top: Cards) -> None:
    """Raise IllegalMoveError if a draw names a card other than the `top` of the stock."""
    if named and named != top:
        raise IllegalMoveError(f"the top of the stock is {card_name(top)}, not {card_names(named)}")
