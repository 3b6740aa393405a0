"""Who sits in a seat: a name and a kind. A kind's text is parsed here and nowhere else."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import NamedTuple

MAX_BUDGET = 1_000_000


class Level(StrEnum):
    HUMAN = "human"
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"
    CUSTOM = "custom"  # Somebody's own bot.
    UNKNOWN = "unknown"  # Any other word that a transcript has in a player's brackets.


BOT_LEVELS = (Level.EASY, Level.NORMAL, Level.HARD, Level.EXPERT)


@dataclass(frozen=True)
class Kind:
    """What plays a seat. Read from a file it is only a description, and never runs code."""

    text: str  # As it is typed and written: `hard`, `expert@2000`, `mybot.py:MyBot`.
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


class Player(NamedTuple):
    name: str
    kind: Kind


def read_kind(text: str) -> Kind:
    """Never fails: text that names nothing is an UNKNOWN kind."""
    if ":" in text:
        return Kind(text, Level.CUSTOM)
    if text in (Level.HUMAN, *BOT_LEVELS):
        return Kind(text, Level(text))
    found = re.fullmatch("expert@([0-9]{1,7})", text)
    if found and 1 <= int(found[1]) <= MAX_BUDGET:
        return Kind(f"expert@{int(found[1])}", Level.EXPERT, int(found[1]))
    return Kind(text, Level.UNKNOWN)


HUMAN = read_kind("human")
