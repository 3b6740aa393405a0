"""Seeded randomness that is fast when compiled and the same in every build."""

from typing import Final, TypeVar

from mypy_extensions import i64

from rummy_cli.engine.cards import Cards, each

MAX_SEED: Final = (1 << 63) - 1
_WORD: Final = 0xFFFF_FFFF
_Item = TypeVar("_Item")


class Stream:
    """The sfc32 generator. Each (seed, group, member) starts a stream of its own."""

    def __init__(self, seed: i64, group: i64 = 0, member: i64 = 0) -> None:
        self._a: i64 = seed & _WORD
        self._b: i64 = seed >> 32
        self._c: i64 = group & _WORD
        self._counter: i64 = member & _WORD
        for _ in range(20):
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
        return self.word() * bound >> 32

    def fraction(self) -> float:
        return float(self.word()) / 4294967296.0

    def shuffle(self, cards: list[_Item]) -> None:
        last: i64 = len(cards) - 1
        while last > 0:
            other = self.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
            last -= 1

    def shuffled(self, cards: Cards) -> list[Cards]:
        singles = each(cards)
        self.shuffle(singles)
        return singles


def derived_seed(seed: int, index: int) -> int:
    """The seed of one game of a run."""
    stream = Stream(seed, index, _WORD)
    return stream.word() >> 1 << 32 | stream.word()
