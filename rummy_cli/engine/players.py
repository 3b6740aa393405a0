"""Who sits in a seat: a name and a kind."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

_COMMAND = "cmd:"
_PYTHON_BOT = re.compile(r"(?P<place>.+?):(?P<name>\w+(?:\.\w+)*)(?:@(?P<options>.*))?", re.DOTALL)


class PythonBot(NamedTuple):
    """Where to find a user's Python bot: the parts of a seat written as `place:name@options`."""

    place: str  # The file or the module that defines the bot.
    name: str  # The name of its class there.
    options: str | None  # Its keyword arguments as they were typed, such as `depth=2,style=safe`.


@dataclass(frozen=True)
class Kind:
    """What plays a seat: a person, a built-in bot (a level) or a user's own bot.

    A kind that is read from a transcript is only text, and runs no code.
    """

    # The SEAT word, as it is typed: `hard`, `expert@2000`, `mybot.py:MyBot`, `cmd:./bot`.
    text: str
    # The contents of a Python bot's file, kept so that they can be sent to a worker process.
    source: bytes | None = field(default=None, compare=False)
    # The callable that makes the bot, if one was given to the API in place of text.
    factory: Callable[[Random], object] | None = field(default=None, compare=False)
    # The name that the user gave a bot by typing `NAME=SEAT`, if any.
    name: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.text

    @property
    def label(self) -> str:
        """What a match's results call this player: its given name, or else its text."""
        return self.name or self.text

    @property
    def is_custom(self) -> bool:
        """Whether this is a user's own bot, rather than a person or a level."""
        return ":" in self.text

    @property
    def has_own_process(self) -> bool:
        """Whether this is a user's bot that runs in a child process: any without a `factory`."""
        return self.is_custom and self.factory is None

    @property
    def command(self) -> str | None:
        """The command line of a `cmd:` bot, or None for any other kind."""
        return self.text.removeprefix(_COMMAND) if self.text.startswith(_COMMAND) else None

    @property
    def python_bot(self) -> PythonBot | None:
        """The file or module, class and options of a Python bot, or None for any other kind."""
        found = None if self.command is not None else _PYTHON_BOT.fullmatch(self.text)
        return PythonBot(*found.groups()) if found else None

    @property
    def short_name(self) -> str:
        """A short name for a user's bot: its class, or the file that its command runs."""
        if bot := self.python_bot:
            return bot.name
        words = (self.command or self.text.rpartition(":")[2]).replace("\\", "/").split()
        files = [word.strip("\"'").rpartition("/")[2] for word in words]
        if not files:
            return "Bot"
        program, *arguments = files  # The script in `node bot.js` says more than the program.
        return next((name for name in arguments if "." in name), program) or "Bot"


class Player(NamedTuple):
    """Who sits in a seat: the name that is shown, and what chooses the moves."""

    name: str
    kind: Kind


HUMAN = Kind("human")
