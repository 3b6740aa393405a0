"""A network's input, as one byte a feature and one row after another."""

from typing import Final

from mypy_extensions import i64

UNIT: Final = 64  # The byte that a network reads as 1.0.
_LARGEST: Final = 255


class FeatureRows:
    """Features are whole numbers, so that both builds write the same bytes.

    Each `about` is a feature's name, a colon and what it is. They are collected in `described` if
    that is given, which is how a row's width and layout are found.
    """

    def __init__(self, size: i64, described: list[str] | None = None) -> None:
        self.data: Final = bytearray(size)
        self.at: i64 = 0
        self._described: Final = described

    def amount(self, value: i64, typical: i64, about: str) -> None:
        """A number from 0 up. A typical one reads as 1, and over four times that is cut off."""
        if value > 0:
            scaled = value * UNIT // typical
            self.data[self.at] = scaled if scaled < _LARGEST else _LARGEST
        self.at += 1  # `_advance`, written out: most features come this way.
        if self._described is not None:
            _describe(self._described, 1, about)

    def balance(self, value: i64, halfway: i64, about: str) -> None:
        """A number of either sign and any size, squeezed so that 0 reads as 1, within 0 to 2."""
        size = value if value >= 0 else -value
        self.data[self.at] = UNIT + value * UNIT // (size + halfway)
        self._advance(1, about)

    def flag(self, value: bool, about: str) -> None:
        if value:
            self.data[self.at] = UNIT
        self._advance(1, about)

    def one_of(self, index: i64, choices: i64, about: str) -> None:
        """A flag for each choice. An index past the last choice counts as the last."""
        self.data[self.at + min(index, choices - 1)] = UNIT
        self._advance(choices, about)

    def _advance(self, features: i64, about: str) -> None:
        self.at += features
        if self._described is not None:
            _describe(self._described, features, about)


def _describe(described: list[str], features: i64, about: str) -> None:
    """Kept out of `_advance`, which is then small enough for the C compiler to inline."""
    described.extend([about] * features)
