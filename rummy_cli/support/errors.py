"""The errors that a user can cause. Each message names its cause and is fit to show."""

from collections.abc import Sequence


class RummyError(Exception):
    """The base of every error that this package raises on purpose."""


class UnreadableMoveError(RummyError, ValueError):
    """The text is not a card or a move."""


class IllegalMoveError(RummyError, ValueError):
    """The move is well formed, but the rules refuse it here."""


class AmbiguousMoveError(IllegalMoveError):
    """A lay-off fits several melds and names none. `choices` are the moves that it could mean."""

    def __init__(self, message: str, choices: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)  # Each possible move in the notation, as `layoff 4h on 1`.


class SetupError(RummyError, ValueError):
    """The rules, the seats or the deal do not make a game."""


class BotError(RummyError):
    """A user's own bot failed or broke a rule. No move is ever substituted for it."""

    def __init__(self, bot: str, cause: str, traceback: str = "") -> None:
        super().__init__(bot, cause, traceback)
        self.bot = bot  # The name of the bot that failed.
        self.cause = cause  # What it did, worded to follow its name in a sentence.
        self.traceback = traceback  # The bot's own traceback, if it raised an exception.
        self.game: int | None = None  # Which game of a match it failed in, from 1.
        self.transcript = ""  # The text of the game up to the failure.

    def __str__(self) -> str:
        return f"bot {self.bot} {self.cause}"


class TranscriptError(RummyError):
    """A file that cannot be read as a game. The message is `FILE:LINE: cause`."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = file  # The file's name, as the user gave it.
        self.line = line  # The line at fault, from 1, or None if it is the file as a whole.
        self.cause = cause  # What is wrong.

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"
