"""Sets of cards as bits. A single card is a set of one.

Each suit has a lane of 16 bits, ace lowest, clubs first. The three spare bits of a lane keep
shifts from leaking between suits. Nothing here reaches the sign bit, so compiled (wrapping) and
interpreted (growing) integers agree.
"""

from typing import Final, TypeAlias

from mypy_extensions import i64

Cards: TypeAlias = i64

RANK_NAMES: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_NAMES: Final = "cdhs"

LANE: Final = 0x1FFF
ACES: Final = 0x0001_0001_0001_0001
DECK: Final = LANE * ACES

# The powers of two below 2**64 all leave different remainders by 67.
_POSITION_BY_REMAINDER: Final = bytes(
    [next((bit for bit in range(64) if (1 << bit) % 67 == rest), 0) for rest in range(67)]
)


def _lane_totals(values: list[int]) -> bytes:
    """For every subset of one suit, the sum of its cards' values."""
    totals = [0]
    for value in values:
        totals += [total + value for total in totals]
    return bytes(totals)


_LANE_POINTS: Final = _lane_totals([0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10])


def card_of(rank: i64, suit: i64) -> Cards:
    one: i64 = 1
    return one << (suit * 16 + rank)


def position(card: Cards) -> i64:
    return _POSITION_BY_REMAINDER[card % 67]


def rank_of(card: Cards) -> i64:
    """0 for an ace to 12 for a king."""
    return position(card) & 15


def suit_of(card: Cards) -> i64:
    return position(card) >> 4


def first(cards: Cards) -> Cards:
    return cards & -cards


def several(cards: Cards) -> bool:
    return cards & (cards - 1) != 0


def count(cards: Cards) -> i64:
    cards -= cards >> 1 & 0x1555_5555_5555_5555
    cards = (cards & 0x3333_3333_3333_3333) + (cards >> 2 & 0x3333_3333_3333_3333)
    cards = (cards + (cards >> 4)) & 0x0F0F_0F0F_0F0F_0F0F
    cards += cards >> 8
    cards += cards >> 16
    return (cards + (cards >> 32)) & 0x7F


def points(cards: Cards, ace_points: i64) -> i64:
    clubs: i64 = _LANE_POINTS[cards & LANE]
    diamonds: i64 = _LANE_POINTS[cards >> 16 & LANE]
    hearts: i64 = _LANE_POINTS[cards >> 32 & LANE]
    spades: i64 = _LANE_POINTS[cards >> 48]
    aces = (cards & 1) + (cards >> 16 & 1) + (cards >> 32 & 1) + (cards >> 48 & 1)
    return clubs + diamonds + hearts + spades + aces * ace_points


def same_rank(cards: Cards) -> Cards:
    """All four cards of every rank present."""
    cards |= cards >> 32
    return ((cards | cards >> 16) & LANE) * ACES


def same_suit(card: Cards) -> Cards:
    lane: i64 = LANE
    return lane << (position(card) & 48)


def paired_ranks(cards: Cards) -> Cards:
    """All four cards of every rank present twice or more."""
    either, both = cards | cards >> 32, cards & cards >> 32
    return ((both | both >> 16 | either & either >> 16) & LANE) * ACES


def tripled_ranks(cards: Cards) -> Cards:
    """All four cards of every rank present three times or more."""
    either, both = cards | cards >> 32, cards & cards >> 32
    return ((both & either >> 16 | either & both >> 16) & LANE) * ACES


def above(cards: Cards) -> Cards:
    """Each card's successor in its suit; the ace follows the king."""
    return (cards << 1 | cards >> 12 & ACES) & DECK


def below(cards: Cards) -> Cards:
    return (cards >> 1 | (cards & ACES) << 12) & DECK


def each(cards: Cards) -> list[Cards]:
    """The single cards, by suit and then by rank."""
    singles: list[Cards] = []
    while cards:
        singles.append(first(cards))
        cards &= cards - 1
    return singles


def by_rank(cards: Cards) -> list[Cards]:
    return [card for rank in range(13) for card in each(cards & card_of(rank, 0) * ACES)]


def in_order(cards: Cards) -> list[Cards]:
    """The single cards as a player lays them out: a sequence from its start, else by rank."""
    start = cards & ~above(cards)
    if not start or several(start):
        return by_rank(cards)
    return each(cards & -start) + each(cards & (start - 1))


def name(card: Cards) -> str:
    return RANK_NAMES[rank_of(card)] + SUIT_NAMES[suit_of(card)]


def names(cards: Cards) -> str:
    return " ".join([name(card) for card in in_order(cards)])
