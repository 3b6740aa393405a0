"""Sets of cards as the bits of one integer. A single card is a set of one.

Each suit has a lane of 16 bits, ace lowest, clubs first. The three spare bits of a lane keep shifts
from leaking between suits. So `a | b` is a union, `a & ~b` a difference, `sum` joins sets that
share no card, and `cards << 1` moves every card up a rank.

Nothing here reaches the sign bit, so compiled (wrapping) and interpreted (growing) integers agree.
"""

from functools import lru_cache
from typing import Final, TypeAlias

from mypy_extensions import i64

Cards: TypeAlias = i64  # A set of cards, with one bit for each.
# A sequence of cards, such as a stock, with one `card_index` in each byte. It is shuffled and
# copied much faster than a list.
CardOrder: TypeAlias = bytearray

RANK_NAMES: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_NAMES: Final = "cdhs"

LANE: Final = 0x1FFF  # The thirteen bits of one suit, in the clubs' place.
ACES: Final = 0x0001_0001_0001_0001  # Multiplying a lane by this copies it into every suit.
DECK: Final = LANE * ACES

# Bits are made by shifting these right. Before mypy 2.5, `1 << n` compiled to a 32-bit shift,
# which turned hearts into clubs.
_KING_OF_SPADES_INDEX: Final = 60
_KING_OF_SPADES: Final = 1 << _KING_OF_SPADES_INDEX
_SPADES: Final = LANE << 48

# The number of a card's bit, indexed by `card % 67`. That is a perfect hash, because the powers of
# two below 2**64 all leave different remainders.
_INDEX_BY_REMAINDER: Final = bytes(
    [next((bit for bit in range(64) if (1 << bit) % 67 == rest), 0) for rest in range(67)]
)


def _lane_totals(values: list[int]) -> bytes:
    """Make a table of the total value of every subset of one suit, indexed by its bits.

    `values` has what each rank is worth, from the ace to the king.
    """
    totals = [0]
    for value in values:
        totals += [total + value for total in totals]
    return bytes(totals)


# The points of every subset of one suit. The ace counts 0 here, because its value is a house rule.
_LANE_POINTS: Final = _lane_totals([0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10])


def card_of(rank: i64, suit: i64) -> Cards:
    """Return the card of a rank (0 for an ace to 12 for a king) and a suit (0 to 3)."""
    return card_at(suit * 16 + rank)


def card_at(index: i64) -> Cards:
    """Return the card whose bit has this number. It is the inverse of `card_index`."""
    return _KING_OF_SPADES >> (_KING_OF_SPADES_INDEX - index)


def card_index(card: Cards) -> i64:
    """Return the number of a single card's bit, which is 16 * suit + rank."""
    return _INDEX_BY_REMAINDER[card % 67]


def card_rank(card: Cards) -> i64:
    """Return a single card's rank, from 0 for an ace to 12 for a king."""
    return card_index(card) & 15


def card_suit(card: Cards) -> i64:
    """Return a single card's suit: 0 for clubs, then diamonds, hearts and spades."""
    return card_index(card) >> 4


def lowest_card(cards: Cards) -> Cards:
    """Return the first of the cards by suit and then by rank, or 0 if there are none."""
    return cards & -cards


def has_several(cards: Cards) -> bool:
    """Return whether there are two cards or more."""
    return cards != lowest_card(cards)


def next_subset(subset: Cards, cards: Cards) -> Cards:
    """Return the next smaller subset of `cards` after `subset`, comparing them as numbers.

    Begin with all of `cards` and repeat until 0, to visit every subset once.
    """
    return (subset - 1) & cards


def count_cards(cards: Cards) -> i64:
    """Count the cards, by adding up the bits in pairs, then in fours, and so on."""
    cards -= cards >> 1 & 0x1555_5555_5555_5555
    cards = (cards & 0x3333_3333_3333_3333) + (cards >> 2 & 0x3333_3333_3333_3333)
    cards = (cards + (cards >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    cards += cards >> 8
    cards += cards >> 16
    return (cards + (cards >> 32)) & 0x7F


def count_points(cards: Cards, ace_points: i64) -> i64:
    """Return what the cards count against a hand: pips at face value, and J, Q and K 10."""
    clubs: i64 = _LANE_POINTS[cards & LANE]
    diamonds: i64 = _LANE_POINTS[cards >> 16 & LANE]
    hearts: i64 = _LANE_POINTS[cards >> 32 & LANE]
    spades: i64 = _LANE_POINTS[cards >> 48]
    aces = (cards & 1) + (cards >> 16 & 1) + (cards >> 32 & 1) + (cards >> 48 & 1)
    return clubs + diamonds + hearts + spades + aces * ace_points


def card_points(card: Cards, ace_points: i64) -> i64:
    """Return what a single card counts against a hand. It is quicker than `count_points`."""
    if card & ACES:
        return ace_points
    return _LANE_POINTS[same_rank(card) & LANE]


def same_rank(cards: Cards) -> Cards:
    """Return all four cards of every rank that is among `cards`."""
    cards |= cards >> 32
    return ((cards | cards >> 16) & LANE) * ACES


def same_suit(card: Cards) -> Cards:
    """Return all thirteen cards of a single card's suit."""
    return _SPADES >> (48 - 16 * card_suit(card))


def paired_ranks(cards: Cards) -> Cards:
    """Return all four cards of every rank that is among `cards` twice or more."""
    # Hearts are folded onto clubs and spades onto diamonds, and then the two lanes are compared.
    either, both = cards | cards >> 32, cards & cards >> 32
    return ((both | both >> 16 | either & either >> 16) & LANE) * ACES


def tripled_ranks(cards: Cards) -> Cards:
    """Return all four cards of every rank that is among `cards` three times or more."""
    either, both = cards | cards >> 32, cards & cards >> 32
    return ((both & either >> 16 | either & both >> 16) & LANE) * ACES


def next_in_suit(cards: Cards) -> Cards:
    """Move every card up a rank in its suit. A king becomes the ace."""
    return (cards << 1 | cards >> 12 & ACES) & DECK


def previous_in_suit(cards: Cards) -> Cards:
    """Move every card down a rank in its suit. An ace becomes the king."""
    return (cards >> 1 | (cards & ACES) << 12) & DECK


def single_cards(cards: Cards) -> list[Cards]:
    """Split a set of cards into a list of single cards, by suit and then by rank."""
    singles: list[Cards] = []
    while cards:
        singles.append(lowest_card(cards))
        cards ^= lowest_card(cards)
    return singles


def to_order(singles: list[Cards]) -> CardOrder:
    """Pack a list of single cards into a `CardOrder`, which has one byte for each."""
    return bytearray([card_index(card) for card in singles])


def from_order(order: CardOrder) -> list[Cards]:
    """Unpack a `CardOrder`, which has one byte for each card, into a list of single cards."""
    return [card_at(index) for index in order]


def order_of(cards: Cards) -> CardOrder:
    """Pack a set of cards into a `CardOrder` of one byte each, by suit and then by rank."""
    size = count_cards(cards)
    order = bytearray(size)
    for place in range(size):
        order[place] = card_index(lowest_card(cards))
        cards ^= lowest_card(cards)
    return order


def sorted_by_rank(cards: Cards) -> list[Cards]:
    """Split a set of cards into a list of single cards, by rank and then by suit."""
    singles: list[Cards] = []
    while cards:
        lowest_rank = same_rank(lowest_card(same_rank(cards)))
        singles.append(lowest_card(cards & lowest_rank))
        cards ^= lowest_card(cards & lowest_rank)
    return singles


def in_meld_order(cards: Cards) -> list[Cards]:
    """List the cards as a player lays them out: a sequence from its start, any others by rank."""
    start = cards & ~next_in_suit(cards)  # The cards that follow none of the others.
    if not start or has_several(start):
        return sorted_by_rank(cards)
    past_the_king = cards & (start - 1)  # The A and 2 of K-A-2, for example.
    return single_cards(cards ^ past_the_king) + single_cards(past_the_king)


def card_name(card: Cards) -> str:
    """Write a single card in the notation, as in `10h` or `Ks`."""
    return RANK_NAMES[card_rank(card)] + SUIT_NAMES[card_suit(card)]


def card_names(cards: Cards) -> str:
    """Write a set of cards in the notation, in the order of a meld, as in `Qh Kh Ah`."""
    return " ".join([card_name(card) for card in in_meld_order(cards)])


# Compiled code calls the functions above directly, as machine arithmetic. Interpreted code looks
# them up by name, and finds these instead, which give it the same answers several times as fast.
globals().update(
    count_cards=int.bit_count,
    card_index=lru_cache(None)(card_index),
    same_rank=lru_cache(1 << 12)(same_rank),
    count_points=lru_cache(1 << 14)(count_points),
)
