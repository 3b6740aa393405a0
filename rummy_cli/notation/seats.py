"""Naming a seat: by its number from 1, or by its player's name."""

from collections.abc import Sequence

from rummy_cli.notation.plain_text import plain
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import listed, quoted


def seat_named(text: str, names: Sequence[str]) -> int | None:
    """Return the seat, from 0, that the text names. None unless it names exactly one."""
    word = plain(text).casefold()
    numbers = [str(seat + 1) for seat in range(len(names))]
    if word in numbers:
        return numbers.index(word)
    called = [plain(name).casefold() for name in names]
    if called.count(word) == 1:
        return called.index(word)
    number = word.removeprefix("player ").removeprefix("seat ")
    return numbers.index(number) if number in numbers else None


def read_seat(text: str, names: Sequence[str]) -> int:
    """Return the seat, from 0, that the text names. Raise SetupError unless it names one."""
    seat = seat_named(text, names)
    if seat is None:
        seats = listed([f"{number} ({name})" for number, name in enumerate(names, 1)])
        raise SetupError(f"{quoted(text)} names no one seat: the seats are {seats}")
    return seat
