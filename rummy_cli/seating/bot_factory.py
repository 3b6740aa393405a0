"""From a SEAT word (`hard`, `expert@2000`, `mybot.py:MyBot`) to a kind, and from that to a bot."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from rummy_cli.bots.roster import (
    LEVELS,
    OFFERED_LEVELS,
    is_built_in,
    level_of,
    new_level,
    uses_chance,
)
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.view import Bot
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import listed, quoted, suggestion
from rummy_cli.transcript.header import check_name

# Seeding a generator takes as long as half a round, so levels that use no chance share this one.
_UNUSED_RNG = Random(0)
_NAMED_SEAT = re.compile(r"(?P<name>[^:@=]*)=(?P<seat>.*)", re.DOTALL)


def parse_seat(word: str) -> Kind:
    """Read `SEAT` or `NAME=SEAT` as a kind. A bot's file is read, but none of its code runs."""
    named, bot = _NAMED_SEAT.fullmatch(word), Kind(word).python_bot
    is_existing_path = bot and os.path.lexists(bot.place)  # Such as lr=0.1/bot.py.
    if not named or is_existing_path:
        return _parse_kind(word)
    try:
        return with_name(_parse_kind(named["seat"].strip()), named["name"])
    except SetupError as error:
        raise SetupError(f"{quoted(word)} is read as NAME=SEAT: {error}") from None


def with_name(kind: Kind, name: str) -> Kind:
    """Return a copy of the kind with the name that a user chose. Refuse a blank or long one."""
    return replace(kind, name=check_name(name).strip())


def _parse_kind(word: str) -> Kind:
    """Read a SEAT word that has no `NAME=`: a level, a Python bot or a command."""
    if ":" not in word:
        return _parse_level(word)
    kind = Kind(word)
    if kind.command is not None:
        from rummy_cli.seating.outside.command_line import command_words

        command_words(kind.command)  # It refuses a command that cannot be split into words.
        return kind
    from rummy_cli.seating.custom import read_source

    return replace(kind, source=read_source(kind))


def seat_kind(seat: object) -> Kind:
    """Return the kind of a seat as the API takes it: a SEAT word, or a maker of bots."""
    if isinstance(seat, str):
        return parse_seat(seat)
    if not callable(seat):
        raise SetupError(f"a seat is a word such as 'hard', or a bot's class, not {seat!r}")
    return callable_kind(seat)


def in_this_process(kind: Kind) -> Kind:
    """Return the kind with its Python bot's class loaded here, so that it needs no child process.

    The bot can then be copied and pickled with its game. Any other kind is returned as it is.
    """
    if not kind.has_own_process or kind.command is not None:
        return kind
    from rummy_cli.seating.custom import load_factory

    return replace(kind, factory=load_factory(kind))


def callable_kind(factory: Callable[[Random], object]) -> Kind:
    """Return the kind of a class, or of anything else that makes a bot from an `rng`."""
    named: object = factory
    while isinstance(named, partial):
        named = named.func
    named = named if hasattr(named, "__name__") else type(named)
    text = f"{getattr(named, '__module__', None)}:{getattr(named, '__name__', None)}"
    return Kind(text, factory=factory)


def _parse_level(word: str) -> Kind:
    """Read a built-in kind, such as `hard` or `human`. Refuse any other word, with a hint."""
    kind = Kind(word.lower().removeprefix("--"))
    if is_built_in(kind):
        return kind
    name, _, number = kind.text.partition("@")
    if (level := LEVELS.get(name)) and level.numbers:
        wanted = f"{level.number_means} of {level.numbers[0]} to {level.numbers[-1]}"
        raise SetupError(f"{name}@ takes {wanted}, not {quoted(number)}")
    if kind.text.endswith(".rummy"):
        raise SetupError(f"to open a saved game: rummy replay {word}, or rummy --resume {word}")
    if kind.text.endswith(".py"):
        if " " in word and not os.path.lexists(word):
            raise SetupError(f'a command follows cmd:, as in "cmd:{word}"')
        raise SetupError(f"name the bot's class too, as in {word}:MyBot")
    known = f"the levels are {listed(OFFERED_LEVELS)}; your own bot is file.py:Class or cmd:COMMAND"
    hint = suggestion(kind.text, [*LEVELS, HUMAN.text], known)
    raise SetupError(f"no level {quoted(word)}: {hint}")


def make_bot(kind: Kind, rng: Random) -> Bot:
    """Make a bot of this kind for one game, which takes all its random choices from `rng`.

    A user's bot gets a new process of its own, unless its class has been loaded in this one.
    """
    if level_of(kind):
        return new_level(kind, rng)
    if not kind.is_custom:
        raise SetupError(f"{quoted(kind.text)} is not a bot")
    if kind.factory is not None:
        from rummy_cli.seating.custom import make_custom_bot

        return make_custom_bot(kind.text, kind.factory, rng)
    from rummy_cli.seating.outside.outside_bot import OutsideBot

    return OutsideBot(kind, rng)


def seeded_bot(kind: Kind, seed: int, stream: int) -> Bot:
    """Make a bot whose random choices follow from `seed`.

    Bots that share a seed are each given another `stream`, such as their seat.
    """
    return make_bot(kind, bot_rng(seed, stream) if uses_chance(kind) else _UNUSED_RNG)


def bot_rng(seed: int, stream: int) -> Random:
    """Return a bot's own generator for this seed. Each `stream` gets a different one."""
    return Random(f"{seed}/{stream}")
