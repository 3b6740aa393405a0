"""Who sits in a seat: a name and a kind. A kind's text is parsed here and nowhere else."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

MAX_BUDGET = 1_000_000
_COMMAND = "cmd:"
_PYTHON_BOT = re.compile(r"(?P<place>.+?):(?P<name>\w+(?:\.\w+)*)(?:@(?P<options>.*))?", re.DOTALL)


class Level(StrEnum):
    HUMAN = "human"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
    RANDOM = "random"  # Any legal move: a baseline for matches.
    CUSTOM = "custom"  # Somebody's own bot.
    UNKNOWN = "unknown"  # Any other word that a transcript has in a player's brackets.


BOT_LEVELS = (Level.EASY, Level.NORMAL, Level.HARD, Level.EXPERT)


class PythonBot(NamedTuple):
    """The parts of `place:name@options`."""

    place: str  # A file or a module.
    name: str
    options: str | None


@dataclass(frozen=True)
class Kind:
    """What plays a seat. Read from a file it is only a description, and never runs code."""

    text: str  # As it is typed and written: `hard`, `expert@2000`, `mybot.py:MyBot`, `cmd:./bot`.
    level: Level
    budget: int | None = None  # The N of `expert@N`.
    # A custom bot that the user named: the text of its file, which can travel to a worker, or the
    # callable that was given to the API.
    source: bytes | None = field(default=None, compare=False)
    factory: Callable[[Random], object] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.text

    @property
    def is_built_in(self) -> bool:
        """Whether the package can seat it without being given any code."""
        return self.level not in (Level.CUSTOM, Level.UNKNOWN)

    @property
    def has_own_process(self) -> bool:
        return self.level is Level.CUSTOM and self.factory is None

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


def read_kind(text: str) -> Kind:
    """Never fails: text that names nothing is an UNKNOWN kind."""
    if ":" in text:
        return Kind(text, Level.CUSTOM)
    if text in (Level.HUMAN, Level.RANDOM, *BOT_LEVELS):
        return Kind(text, Level(text))
    found = re.fullmatch("expert@([0-9]{1,7})", text)
    if found and 1 <= int(found[1]) <= MAX_BUDGET:
        return Kind(f"expert@{int(found[1])}", Level.EXPERT, int(found[1]))
    return Kind(text, Level.UNKNOWN)


HUMAN = read_kind("human")
