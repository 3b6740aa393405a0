"""The built-in levels. Each is declared here once, and menus, help and matches follow."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rummy_cli.bots.levels import AnyMove, Easy, Hard, Normal
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.view import Bot

USUAL_RATING = 1400  # Normal's, which anchors the scale. It is also a newcomer's and `rival`'s.
RIVAL_RATINGS = range(800, 2001)
RIVAL = Kind("rival")


class Level(NamedTuple):
    name: str
    summary: str  # For the menu of opponents. A level with no summary is not offered there.
    make: Callable[[Random, int | None], Bot]  # From a generator, and the N of `name@N` if given.
    rating: int | None = None  # In Elo, as tests/benchmarks/rival.py measures it.
    uses_chance: bool = False
    is_slow: bool = False  # A slow level plays fewer games by default, and on every core.
    numbers: range = range(0)  # What N may be in `name@N`.
    number_means: str = ""


def _expert(_: Random, budget: int | None) -> Bot:
    from rummy_cli.bots.expert.bot import Expert  # It loads numpy.

    return Expert() if budget is None else Expert(budget)


def _rival(rng: Random, rating: int | None) -> Bot:
    from rummy_cli.bots.rival import Rival, habits_at

    return Rival(rng, habits_at(rating or USUAL_RATING))


# Weakest first, and then the rival.
_DECLARED = (
    Level("random", "", lambda rng, _: AnyMove(rng), uses_chance=True),
    Level("easy", "forgets its melds", lambda rng, _: Easy(rng), rating=300, uses_chance=True),
    Level("normal", "lays all that it can", lambda *_: Normal(), rating=USUAL_RATING),
    Level("hard", "holds back for a rummy", lambda *_: Hard(), rating=1800),
    Level(
        "expert",
        "has learned the game",
        _expert,
        rating=2000,
        is_slow=True,
        numbers=range(1, 1_000_001),
        number_means="a budget",
    ),
    Level(
        RIVAL.text,
        "plays at your rating, or at any as in rival@1200",
        _rival,
        uses_chance=True,
        numbers=RIVAL_RATINGS,
        number_means="a rating",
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


def is_rival(kind: Kind) -> bool:
    return level_of(kind) is LEVELS[RIVAL.text]


def rival_at(rating: float) -> Kind:
    """The rival that is nearest to a rating."""
    return Kind(f"{RIVAL}@{min(max(round(rating), RIVAL_RATINGS[0]), RIVAL_RATINGS[-1])}")


def rating_of(kind: Kind) -> int | None:
    """None for a person, a custom bot or `random`."""
    if is_rival(kind):
        return int(kind.text.partition("@")[2] or USUAL_RATING)
    level = level_of(kind)
    return level.rating if level else None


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
