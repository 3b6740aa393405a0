"""Sets of cards as bits. A single card is a set of one.

Each suit has a lane of 16 bits, ace lowest, clubs first. The three spare bits of a lane keep
shifts from leaking between suits. Nothing here reaches the sign bit, so compiled (wrapping) and
interpreted (growing) integers agree.
"""

from functools import lru_cache
from typing import Final, TypeAlias

from mypy_extensions import i64

Cards: TypeAlias = i64
# Cards in an order, such as a stock, with one `card_index` a byte. A list would box each card.
CardOrder: TypeAlias = bytearray

RANK_NAMES: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_NAMES: Final = "cdhs"

LANE: Final = 0x1FFF
ACES: Final = 0x0001_0001_0001_0001
DECK: Final = LANE * ACES

# Bits are made by shifting these right. Before mypy 2.5, `1 << n` compiled to a 32-bit shift,
# which turned hearts into clubs.
_KING_OF_SPADES_INDEX: Final = 60
_KING_OF_SPADES: Final = 1 << _KING_OF_SPADES_INDEX
_SPADES: Final = LANE << 48

# The powers of two below 2**64 all leave different remainders by 67.
_INDEX_BY_REMAINDER: Final = bytes(
    [next((bit for bit in range(64) if (1 << bit) % 67 == rest), 0) for rest in range(67)]
)


def _lane_totals(values: list[int]) -> bytes:
    """For every subset of one suit, the sum of its cards' values."""
    totals = [0]
    for value in values:
        totals += [total + value for total in totals]
    return bytes(totals)


# The ace counts 0 here, because its value is a house rule.
_LANE_POINTS: Final = _lane_totals([0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10])


def card_of(rank: i64, suit: i64) -> Cards:
    return card_at(suit * 16 + rank)


def card_at(index: i64) -> Cards:
    return _KING_OF_SPADES >> (_KING_OF_SPADES_INDEX - index)


def card_index(card: Cards) -> i64:
    """The number of the card's bit."""
    return _INDEX_BY_REMAINDER[card % 67]


def card_rank(card: Cards) -> i64:
    """0 for an ace to 12 for a king."""
    return card_index(card) & 15


def card_suit(card: Cards) -> i64:
    return card_index(card) >> 4


def lowest_card(cards: Cards) -> Cards:
    return cards & -cards


def has_several(cards: Cards) -> bool:
    return cards != lowest_card(cards)


def next_subset(subset: Cards, cards: Cards) -> Cards:
    """Counts down through every subset of `cards`, ending at 0 (the "carry-rippler" trick)."""
    return (subset - 1) & cards


def count_cards(cards: Cards) -> i64:
    """Adds up the bits in pairs, then in fours, and so on (a parallel population count)."""
    cards -= cards >> 1 & 0x1555_5555_5555_5555
    cards = (cards & 0x3333_3333_3333_3333) + (cards >> 2 & 0x3333_3333_3333_3333)
    cards = (cards + (cards >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    cards += cards >> 8
    cards += cards >> 16
    return (cards + (cards >> 32)) & 0x7F


def count_points(cards: Cards, ace_points: i64) -> i64:
    clubs: i64 = _LANE_POINTS[cards & LANE]
    diamonds: i64 = _LANE_POINTS[cards >> 16 & LANE]
    hearts: i64 = _LANE_POINTS[cards >> 32 & LANE]
    spades: i64 = _LANE_POINTS[cards >> 48]
    aces = (cards & 1) + (cards >> 16 & 1) + (cards >> 32 & 1) + (cards >> 48 & 1)
    return clubs + diamonds + hearts + spades + aces * ace_points


def card_points(card: Cards, ace_points: i64) -> i64:
    """`count_points` for one card, with one look-up in place of four."""
    if card & ACES:
        return ace_points
    return _LANE_POINTS[same_rank(card) & LANE]


def same_rank(cards: Cards) -> Cards:
    """All four cards of every rank present."""
    cards |= cards >> 32
    return ((cards | cards >> 16) & LANE) * ACES


def same_suit(card: Cards) -> Cards:
    return _SPADES >> (48 - 16 * card_suit(card))


def paired_ranks(cards: Cards) -> Cards:
    """All four cards of every rank present twice or more."""
    either, both = cards | cards >> 32, cards & cards >> 32
    return ((both | both >> 16 | either & either >> 16) & LANE) * ACES


def tripled_ranks(cards: Cards) -> Cards:
    """All four cards of every rank present three times or more."""
    either, both = cards | cards >> 32, cards & cards >> 32
    return ((both & either >> 16 | either & both >> 16) & LANE) * ACES


def next_in_suit(cards: Cards) -> Cards:
    """Each card's successor in its suit; the ace follows the king."""
    return (cards << 1 | cards >> 12 & ACES) & DECK


def previous_in_suit(cards: Cards) -> Cards:
    return (cards >> 1 | (cards & ACES) << 12) & DECK


def single_cards(cards: Cards) -> list[Cards]:
    """The single cards, by suit and then by rank."""
    singles: list[Cards] = []
    while cards:
        singles.append(lowest_card(cards))
        cards ^= lowest_card(cards)
    return singles


def to_order(singles: list[Cards]) -> CardOrder:
    return bytearray([card_index(card) for card in singles])


def from_order(order: CardOrder) -> list[Cards]:
    return [card_at(index) for index in order]


def order_of(cards: Cards) -> CardOrder:
    """The cards by suit and then by rank."""
    size = count_cards(cards)
    order = bytearray(size)
    for place in range(size):
        order[place] = card_index(lowest_card(cards))
        cards ^= lowest_card(cards)
    return order


def sorted_by_rank(cards: Cards) -> list[Cards]:
    singles: list[Cards] = []
    while cards:
        lowest_rank = same_rank(lowest_card(same_rank(cards)))
        singles.append(lowest_card(cards & lowest_rank))
        cards ^= lowest_card(cards & lowest_rank)
    return singles


def in_meld_order(cards: Cards) -> list[Cards]:
    """The single cards as a player lays them out: a sequence from its start, else by rank."""
    start = cards & ~next_in_suit(cards)
    if not start or has_several(start):
        return sorted_by_rank(cards)
    past_the_king = cards & (start - 1)  # Of a run that turns the corner.
    return single_cards(cards ^ past_the_king) + single_cards(past_the_king)


def card_name(card: Cards) -> str:
    return RANK_NAMES[card_rank(card)] + SUIT_NAMES[card_suit(card)]


def card_names(cards: Cards) -> str:
    return " ".join([card_name(card) for card in in_meld_order(cards)])


# Compiled code calls the functions above directly. Interpreted code looks them up by name, and
# finds these, which give the same answers several times as fast.
globals().update(
    count_cards=int.bit_count,
    card_index=lru_cache(None)(card_index),
    same_rank=lru_cache(1 << 12)(same_rank),
    count_points=lru_cache(1 << 14)(count_points),
)
