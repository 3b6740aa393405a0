"""A card as the public API shows it. Inside the engine, cards are bits."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rummy_cli.engine.bitset import (
    DECK,
    RANK_NAMES,
    SUIT_NAMES,
    Cards,
    card_rank,
    card_suit,
    in_meld_order,
    single_cards,
)
from rummy_cli.support.errors import SetupError


class Card(NamedTuple):
    """A playing card. `rank` is 1 (ace) to 13 (king), and `suit` is "c", "d", "h" or "s"."""

    rank: int
    suit: str

    def __str__(self) -> str:
        return RANK_NAMES[self.rank - 1] + self.suit


_CARD_BY_BIT = {
    bit: Card(card_rank(bit) + 1, SUIT_NAMES[card_suit(bit)]) for bit in single_cards(DECK)
}
_BIT_BY_CARD = {card: bit for bit, card in _CARD_BY_BIT.items()}


def to_cards(singles: Iterable[Cards]) -> tuple[Card, ...]:
    """Turn single cards as bits into the API's `Card` objects, in the same order."""
    return tuple(map(_CARD_BY_BIT.__getitem__, singles))


@lru_cache(maxsize=4096)  # Bots ask for the cards of the same few moves all the time.
def laid_out(cards: Cards) -> tuple[Card, ...]:
    """Return the cards of a move or a meld as `Card` objects, in their order on the table."""
    return to_cards(in_meld_order(cards))


def to_bits(hand: Iterable[Card]) -> Cards:
    """Turn the API's `Card` objects into one set of bits. Refuse a repeat or a non-card."""
    bits = 0
    for card in hand:
        if (bit := _BIT_BY_CARD.get(card)) is None:
            raise SetupError(f"{card!r} is not a card: parse_cards makes cards from text")
        if bits & bit:
            raise SetupError(f"{card} is named twice")
        bits |= bit
    return bits
