"""Seeded randomness that is fast when compiled and the same in every build."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import CardOrder, Cards, count_cards, lowest_card, order_of

MAX_SEED: Final = (1 << 63) - 1
_WORD: Final = 0xFFFF_FFFF
_WARM_UP_WORDS: Final = 20  # Enough that neighbouring seeds give unrelated streams.


class Rng:
    """The sfc32 generator. Each (seed, group, member) starts a stream of its own."""

    def __init__(self, seed: i64, group: i64 = 0, member: i64 = 0) -> None:
        self._a: i64 = seed & _WORD
        self._b: i64 = seed >> 32
        self._c: i64 = group & _WORD
        self._counter: i64 = member & _WORD
        for _word in range(_WARM_UP_WORDS):
            self.word()

    def word(self) -> i64:
        """32 random bits."""
        result = (self._a + self._b + self._counter) & _WORD
        self._counter = (self._counter + 1) & _WORD
        self._a = self._b ^ self._b >> 9
        self._b = self._c * 9 & _WORD
        self._c = ((self._c << 21 | self._c >> 11) + result) & _WORD
        return result

    def below(self, bound: i64) -> i64:
        """A whole number from 0 up to, but not including, `bound`."""
        return self.word() * bound >> 32

    def shuffle(self, cards: CardOrder) -> None:
        last: i64 = len(cards) - 1
        while last > 0:
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
            last -= 1

    def shuffled(self, cards: Cards) -> CardOrder:
        order = order_of(cards)
        self.shuffle(order)
        return order

    def pick(self, cards: Cards) -> Cards:
        """One of the cards, or 0 if there are none."""
        for _skipped in range(self.below(count_cards(cards))):
            cards ^= lowest_card(cards)
        return lowest_card(cards)


def derived_seed(seed: int, index: int) -> int:
    """The seed of one game of a run."""
    rng = Rng(seed, index, _WORD)
    high_31_bits = rng.word() >> 1
    return high_31_bits << 32 | rng.word()
