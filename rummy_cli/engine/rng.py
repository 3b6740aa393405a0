"""Seeded randomness that is fast when compiled and the same in every build."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import CardOrder, Cards, count_cards, lowest_card, order_of

MAX_SEED: Final = (1 << 63) - 1
_WORD: Final = 0xFFFF_FFFF  # Masks a number to 32 bits.
# How many outputs are thrown away at the start, so that neighbouring seeds give unrelated streams.
_WARM_UP_WORDS: Final = 20


class Rng:
    """A random number generator (sfc32), which gives the same numbers on every machine.

    Each choice of `seed`, `group` and `member` starts an independent stream. The game loop uses a
    group for each round, and a member for each of its stocks.
    """

    def __init__(self, seed: i64, group: i64 = 0, member: i64 = 0) -> None:
        # The generator's state is these four words of 32 bits.
        self._a: i64 = seed & _WORD
        self._b: i64 = seed >> 32
        self._c: i64 = group & _WORD
        self._counter: i64 = member & _WORD
        for _word in range(_WARM_UP_WORDS):
            self.word()

    def word(self) -> i64:
        """Return the next random whole number of 32 bits."""
        result = (self._a + self._b + self._counter) & _WORD
        self._counter = (self._counter + 1) & _WORD
        self._a = self._b ^ self._b >> 9
        self._b = self._c * 9 & _WORD
        self._c = ((self._c << 21 | self._c >> 11) + result) & _WORD
        return result

    def below(self, bound: i64) -> i64:
        """Return a random whole number from 0 up to, but not including, `bound`."""
        return self.word() * bound >> 32

    def shuffle(self, cards: CardOrder) -> None:
        """Shuffle the cards in place (the Fisher-Yates shuffle)."""
        last: i64 = len(cards) - 1
        while last > 0:
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
            last -= 1

    def shuffled(self, cards: Cards) -> CardOrder:
        """Return a set of cards in a random order."""
        order = order_of(cards)
        self.shuffle(order)
        return order

    def pick(self, cards: Cards) -> Cards:
        """Return one of the cards at random, or 0 if there are none."""
        for _skipped in range(self.below(count_cards(cards))):
            cards ^= lowest_card(cards)
        return lowest_card(cards)


def derived_seed(seed: int, index: int) -> int:
    """Return the seed of the game with this `index`, in a run of games that has one `seed`."""
    rng = Rng(seed, index, _WORD)
    high_31_bits = rng.word() >> 1
    return high_31_bits << 32 | rng.word()
