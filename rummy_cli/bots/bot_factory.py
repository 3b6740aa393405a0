"""From a SEAT word (`hard`, `expert@2000`, `mybot.py:MyBot`) to a kind, and from that to a bot."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from rummy_cli.bots.levels import AnyMove, Easy, Hard, Normal
from rummy_cli.engine.errors import SetupError
from rummy_cli.engine.players import BOT_LEVELS, MAX_BUDGET, Kind, Level, read_kind
from rummy_cli.engine.view import Bot
from rummy_cli.engine.wording import listed, quoted, suggestion

_WITHOUT_CHANCE: dict[Level, Bot] = {Level.NORMAL: Normal(), Level.HARD: Hard()}


def parse_seat(word: str) -> Kind:
    """Read a seat that the user named. A bot's file is read here, but none of its code runs."""
    if ":" not in word:
        return _parse_level(word)
    kind = read_kind(word)
    if kind.command is not None:
        from rummy_cli.bots.outside.outside_bot import command_words

        command_words(kind.command)
        return kind
    from rummy_cli.bots.loading import read_source

    return replace(kind, source=read_source(kind))


def in_this_process(kind: Kind) -> Kind:
    """A Python bot as an ordinary object, which can be copied and pickled with its game."""
    if not kind.has_own_process or kind.command is not None:
        return kind
    from rummy_cli.bots.loading import load_factory

    return replace(kind, factory=load_factory(kind))


def callable_kind(factory: Callable[[Random], object]) -> Kind:
    """A class, or anything else that makes a bot from an `rng`."""
    named: object = factory
    while isinstance(named, partial):
        named = named.func
    named = named if hasattr(named, "__name__") else type(named)
    text = f"{getattr(named, '__module__', None)}:{getattr(named, '__name__', None)}"
    return Kind(text, Level.CUSTOM, factory=factory)


@lru_cache(maxsize=64)
def _parse_level(word: str) -> Kind:
    kind = read_kind(word.lower().removeprefix("--"))
    if kind.level is not Level.UNKNOWN:
        return kind
    level, _, budget = kind.text.partition("@")
    if level == Level.EXPERT:
        raise SetupError(f"expert@ takes a budget of 1 to {MAX_BUDGET}, not {quoted(budget)}")
    if kind.text.endswith(".rummy"):
        raise SetupError(f"to open a saved game: rummy replay {word}, or rummy --resume {word}")
    if kind.text.endswith(".py"):
        raise SetupError(f"name the bot's class too, as in {word}:MyBot")
    known = f"the levels are {listed(BOT_LEVELS)}; your own bot is file.py:Class or cmd:COMMAND"
    hint = suggestion(
        kind.text, [level.value for level in (*BOT_LEVELS, Level.RANDOM, Level.HUMAN)], known
    )
    raise SetupError(f"no level {quoted(word)}: {hint}")


def make_bot(kind: Kind, rng: Random) -> Bot:
    if kind.level in _WITHOUT_CHANCE:
        return _WITHOUT_CHANCE[kind.level]
    if kind.level is Level.EASY:
        return Easy(rng)
    if kind.level is Level.RANDOM:
        return AnyMove(rng)
    if kind.level is Level.EXPERT:
        from rummy_cli.bots.expert.bot import Expert
        from rummy_cli.bots.expert.search import DEFAULT_BUDGET

        return Expert(kind.budget or DEFAULT_BUDGET)
    if kind.level is not Level.CUSTOM:
        raise SetupError(f"{quoted(kind.text)} is not a bot")
    if kind.factory is not None:
        from rummy_cli.bots.custom import make_custom_bot

        return make_custom_bot(kind.text, kind.factory, rng)
    from rummy_cli.bots.outside.outside_bot import OutsideBot

    return OutsideBot(kind, rng)


def seeded_bot(kind: Kind, seed: int, stream: int) -> Bot:
    """`stream` tells apart the bots that share a seed."""
    # Seeding a generator takes as long as half a round, so it is skipped where it has no use.
    return _WITHOUT_CHANCE.get(kind.level) or make_bot(kind, bot_rng(seed, stream))


def bot_rng(seed: int, stream: int) -> Random:
    return Random(f"{seed}/{stream}")
