"""Key mode's cursor along the hand, and the cards that are picked."""

from rummy_cli.engine.bitset import Cards
from rummy_cli.ui.play.session import Session


class HandCursor:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.place = 0
        self.picked: Cards = 0

    def cards(self) -> list[Cards]:
        return self._session.order.arranged(self._session.hand)

    def card(self) -> Cards:
        cards = self.cards()
        return cards[min(self.place, len(cards) - 1)] if cards else 0

    def chosen(self) -> Cards:
        return self.picked or self.card()

    def step(self, direction: int) -> None:
        cards = self.cards()
        self.place = (cards.index(self.card()) + direction) % len(cards)

    def go_to(self, card: Cards) -> None:
        """A card that has left the hand leaves the cursor where it is."""
        if card & self._session.hand:
            self.place = self.cards().index(card)

    def toggle(self, cards: Cards) -> None:
        self.picked ^= cards
