"""The errors that a user can cause. Each message names its cause and is fit to show."""

from collections.abc import Iterable


class RummyError(Exception):
    """Base of every error that this package raises on purpose."""


class UnreadableMoveError(RummyError, ValueError):
    """The text is not a card or a move."""


class IllegalMoveError(RummyError, ValueError):
    """The move is well formed, but the rules refuse it here."""


class AmbiguousMoveError(IllegalMoveError):
    """A lay-off fits several melds and names none."""


class SetupError(RummyError, ValueError):
    """The rules, the seats or the deal do not make a game."""


class BotError(RummyError):
    """A custom bot failed. No move is ever substituted for it."""

    def __init__(self, bot: str, cause: str, traceback: str = "") -> None:
        super().__init__(bot, cause, traceback)
        self.bot, self.cause, self.traceback = bot, cause, traceback
        self.game: int | None = None  # Its number in a match, from 1.
        self.transcript = ""  # The game up to the failure, where the worker lived to tell.

    def __str__(self) -> str:
        return f"bot {self.bot} {self.cause}"


def quoted(text: str) -> str:
    """A user's words for an error message: short, and with control characters spelled out."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def suggestion(word: str, choices: Iterable[str], otherwise: str) -> str:
    """Ask whether the nearest choice was meant, or say `otherwise` when none is near."""
    from difflib import get_close_matches  # Only a typo pays for this import.

    near = get_close_matches(word[:40], list(choices), n=1, cutoff=0.65)
    return f"did you mean {near[0]}?" if near else otherwise


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words as a sentence does: "1, 2 and 3"."""
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
