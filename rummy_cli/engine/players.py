"""Who sits in a seat: a name and a kind."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

_COMMAND = "cmd:"
_PYTHON_BOT = re.compile(r"(?P<place>.+?):(?P<name>\w+(?:\.\w+)*)(?:@(?P<options>.*))?", re.DOTALL)


class PythonBot(NamedTuple):
    """The parts of `place:name@options`."""

    place: str  # A file or a module.
    name: str
    options: str | None


@dataclass(frozen=True)
class Kind:
    """What plays a seat. A kind that is read from a file is only text, and runs no code."""

    text: str  # As it is typed and written: `hard`, `expert@2000`, `mybot.py:MyBot`, `cmd:./bot`.
    # A custom bot that the user named: the text of its file, which can travel to a worker, or the
    # callable that was given to the API.
    source: bytes | None = field(default=None, compare=False)
    factory: Callable[[Random], object] | None = field(default=None, compare=False)
    name: str = field(default="", compare=False)  # The NAME of `NAME=SEAT`.

    def __str__(self) -> str:
        return self.text

    @property
    def label(self) -> str:
        """What a match's results call it."""
        return self.name or self.text

    @property
    def is_custom(self) -> bool:
        """Whether the kind is a user's own bot."""
        return ":" in self.text

    @property
    def has_own_process(self) -> bool:
        return self.is_custom and self.factory is None

    @property
    def command(self) -> str | None:
        return self.text.removeprefix(_COMMAND) if self.text.startswith(_COMMAND) else None

    @property
    def python_bot(self) -> PythonBot | None:
        found = None if self.command is not None else _PYTHON_BOT.fullmatch(self.text)
        return PythonBot(*found.groups()) if found else None

    @property
    def short_name(self) -> str:
        """A custom bot's class, or the file that its command runs."""
        if bot := self.python_bot:
            return bot.name
        words = (self.command or self.text.rpartition(":")[2]).replace("\\", "/").split()
        files = [word.strip("\"'").rpartition("/")[2] for word in words]
        return next((name for name in files[1:] + files if "." in name), [*files, ""][0]) or "Bot"


class Player(NamedTuple):
    name: str
    kind: Kind


HUMAN = Kind("human")
