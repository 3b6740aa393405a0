"""The built-in levels. Each is declared here once, and menus, help and matches follow."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rummy_cli.bots.levels import AnyMove, Easy, Hard, Normal
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.view import Bot


class Level(NamedTuple):
    name: str
    summary: str  # For the menu of opponents. A level with no summary is not offered there.
    make: Callable[[Random, int | None], Bot]  # From a generator, and the N of `name@N` if given.
    uses_chance: bool = False
    is_slow: bool = False  # A slow level plays fewer games by default, and on every core.
    numbers: range = range(0)  # What N may be in `name@N`.
    number_means: str = ""


def _expert(_: Random, budget: int | None) -> Bot:
    from rummy_cli.bots.expert.bot import Expert  # It loads numpy.

    return Expert() if budget is None else Expert(budget)


# Weakest first.
_DECLARED = (
    Level("random", "", lambda rng, _: AnyMove(rng), uses_chance=True),
    Level("easy", "forgets its melds", lambda rng, _: Easy(rng), uses_chance=True),
    Level("normal", "lays all that it can", lambda *_: Normal()),
    Level("hard", "holds back for a rummy", lambda *_: Hard()),
    Level(
        "expert",
        "has learned the game",
        _expert,
        is_slow=True,
        numbers=range(1, 1_000_001),
        number_means="a budget",
    ),
)
LEVELS = {level.name: level for level in _DECLARED}
OFFERED_LEVELS = [level.name for level in _DECLARED if level.summary]


def level_of(kind: Kind) -> Level | None:
    """None for a person, a custom bot, or a word that names no level."""
    name, at, number = kind.text.partition("@")
    level = LEVELS.get(name)
    if level is None or not at:
        return level
    return level if re.fullmatch("[0-9]{1,7}", number) and int(number) in level.numbers else None


def is_built_in(kind: Kind) -> bool:
    """Whether the package can seat it without being given any code."""
    return kind == HUMAN or level_of(kind) is not None


def is_slow(kind: Kind) -> bool:
    """A custom bot may be slow."""
    level = level_of(kind)
    return level is None or level.is_slow


def uses_chance(kind: Kind) -> bool:
    """A custom bot may use chance."""
    level = level_of(kind)
    return level is None or level.uses_chance
