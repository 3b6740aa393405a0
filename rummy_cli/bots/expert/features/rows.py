"""A network's input, as one byte a feature and one row after another."""

from typing import Final

from mypy_extensions import i64

UNIT: Final = 64  # The byte that a network reads as 1.0.
_LARGEST: Final = 255  # The most that a byte can hold.


class FeatureRows:
    """A buffer of `size` bytes that features are written into, one after another.

    Features are whole numbers, so that the compiled and the pure build write the same bytes. Each
    `about` is a feature's name, a colon and its meaning. They are collected in `described` if that
    is given, which is how a row's width and layout are found.
    """

    def __init__(self, size: i64, described: list[str] | None = None) -> None:
        self.data: Final = bytearray(size)
        self.at: i64 = 0  # Where the next feature goes.
        self._described: Final = described

    def amount(self, value: i64, typical: i64, about: str) -> None:
        """Write a number from 0 up. A `typical` one reads as 1, and four times that is the most."""
        if value > 0:
            scaled = value * UNIT // typical
            self.data[self.at] = min(scaled, _LARGEST)
        self._advance(1, about)

    def balance(self, value: i64, halfway: i64, about: str) -> None:
        """Write a number of either sign and any size, squeezed to read as between 0 and 2.

        Zero reads as 1, and `halfway` as 1.5.
        """
        size = value if value >= 0 else -value
        self.data[self.at] = UNIT + value * UNIT // (size + halfway)
        self._advance(1, about)

    def flag(self, value: bool, about: str) -> None:
        """Write a feature that reads as 1 if the value is true, and otherwise as 0."""
        if value:
            self.data[self.at] = UNIT
        self._advance(1, about)

    def one_of(self, index: i64, choices: i64, about: str) -> None:
        """Write a flag for each of the choices, and set the one at `index`, or else the last."""
        self.data[self.at + min(index, choices - 1)] = UNIT
        self._advance(choices, about)

    def _advance(self, features: i64, about: str) -> None:
        """Move past the features just written, and note their meaning if that is wanted."""
        self.at += features
        if self._described is not None:
            _describe(self._described, features, about)


def _describe(described: list[str], features: i64, about: str) -> None:
    """Note the same meaning for several features.

    It is kept out of `_advance`, which is then small enough for the C compiler to inline.
    """
    described.extend([about] * features)
