"""The built-in levels. Each is declared here once, and menus, help and matches follow."""

import re
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rummy_cli.bots.levels import AnyMove, Easy, Hard, Normal
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.view import Bot

# Normal's rating, which anchors the scale. A newcomer and a plain `rival` have it too.
USUAL_RATING = 1400
RIVAL_RATINGS = range(800, 2001)  # The ratings that the rival can play at.
RIVAL = Kind("rival")
NORMAL, EXPERT = Kind("normal"), Kind("expert")


class Level(NamedTuple):
    """One built-in bot: its name, how to make it, and what menus and matches need to know."""

    name: str
    summary: str  # Its line in the menu of opponents. A level with none is not offered there.
    # Makes the bot from a random generator, and from the N of `name@N` if that was given.
    make: Callable[[Random, int | None], Bot]
    rating: int | None = None  # Its Elo rating, as tests/benchmarks/rival.py measures it.
    uses_chance: bool = False  # Whether its moves depend on the random generator.
    is_slow: bool = False  # A slow level plays fewer games by default, and on every core.
    numbers: range = range(0)  # What N may be in `name@N`.
    number_means: str = ""  # What that N is, for an error message: "a budget".


def _expert(_: Random, budget: int | None) -> Bot:
    """Make an Expert with this budget of positions a decision, or with the default."""
    from rummy_cli.bots.expert.bot import Expert  # It loads numpy.

    return Expert() if budget is None else Expert(budget)


def _rival(rng: Random, rating: int | None) -> Bot:
    """Make a rival that plays at this rating, or at the usual one."""
    from rummy_cli.bots.rival import Rival, habits_at

    return Rival(rng, habits_at(rating or USUAL_RATING))


# Every level, from the weakest, and then the rival.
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
# The names in the menu of opponents.
OFFERED_LEVELS = [level.name for level in _DECLARED if level.summary]


def level_of(kind: Kind) -> Level | None:
    """Return the level that a seat's kind names, such as `hard` or `expert@500`.

    It is None for a person, a custom bot, an unknown word, or a number that the level refuses.
    """
    name, at, number = kind.text.partition("@")
    level = LEVELS.get(name)
    if level is None or not at:
        return level
    return level if re.fullmatch("[0-9]{1,7}", number) and int(number) in level.numbers else None


def new_level(kind: Kind, rng: Random) -> Bot:
    """Make the bot of a kind that names a level, such as `hard` or `rival@1200`."""
    name, _, number = kind.text.partition("@")
    return LEVELS[name].make(rng, int(number) if number else None)


def is_rival(kind: Kind) -> bool:
    return level_of(kind) is LEVELS[RIVAL.text]


def rival_at(rating: float) -> Kind:
    """Return the kind of seat, such as `rival@1200`, that is nearest to a rating."""
    return Kind(f"{RIVAL}@{min(max(round(rating), RIVAL_RATINGS[0]), RIVAL_RATINGS[-1])}")


def rating_of(kind: Kind) -> int | None:
    """Return the Elo rating of a kind of seat, or None for a person, a custom bot or `random`."""
    if is_rival(kind):
        return int(kind.text.partition("@")[2] or USUAL_RATING)
    level = level_of(kind)
    return level.rating if level else None


def is_built_in(kind: Kind) -> bool:
    """Whether the kind is a person or a level, and so can be seated without anybody's code."""
    return kind == HUMAN or level_of(kind) is not None


def is_slow(kind: Kind) -> bool:
    """Whether this kind of seat may think for long. Any that is not a level is taken to."""
    level = level_of(kind)
    return level is None or level.is_slow


def uses_chance(kind: Kind) -> bool:
    """Whether this kind of seat may play at random. Any that is not a level is taken to."""
    level = level_of(kind)
    return level is None or level.uses_chance
