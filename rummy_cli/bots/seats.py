"""The words that name a seat (`hard`, `expert@2000`, `mybot.py:MyBot`), and the bots they make."""

import re
from dataclasses import dataclass
from random import Random

from rummy_cli.bots.levels import Easy, Hard, Normal
from rummy_cli.engine.errors import SetupError, listed, quoted, suggestion
from rummy_cli.engine.game import HUMAN, Player
from rummy_cli.engine.view import Bot

LEVELS = ("easy", "normal", "hard", "expert")
DEFAULT_ROLLOUTS = 6000
MAX_ROLLOUTS = 1_000_000


@dataclass(frozen=True)
class Seat:
    kind: str
    source: bytes | None = None  # A bot file's text, so that it can travel to a worker.
    factory: type | None = None  # A class given through the API.

    @property
    def is_human(self) -> bool:
        return self.kind == HUMAN

    @property
    def is_custom(self) -> bool:
        return ":" in self.kind

    @property
    def is_expert(self) -> bool:
        return level_of(self.kind) == "expert"


def parse_seat(word: str) -> Seat:
    """Read a seat. A bot's file is read here, but none of its code runs."""
    if ":" in word:
        from rummy_cli.bots.custom import read_source

        return Seat(word, read_source(word))
    kind = word.lower().removeprefix("--")
    if kind in (*LEVELS, HUMAN):
        return Seat(kind)
    if kind.startswith("expert@"):
        rollouts = kind.removeprefix("expert@")
        if not re.fullmatch("[0-9]{1,7}", rollouts) or not 1 <= int(rollouts) <= MAX_ROLLOUTS:
            raise SetupError(f"expert@ takes 1 to {MAX_ROLLOUTS} rollouts, not {quoted(rollouts)}")
        return Seat(f"expert@{int(rollouts)}")
    if kind.endswith(".rummy"):
        raise SetupError(f"to open a saved game: rummy replay {word}, or rummy --resume {word}")
    if kind.endswith(".py"):
        raise SetupError(f"name the bot's class too, as in {word}:MyBot")
    known = f"the levels are {listed(LEVELS)}; your own bot is file.py:Class"
    raise SetupError(f"no level {quoted(word)}: {suggestion(kind, (*LEVELS, HUMAN), known)}")


def level_of(kind: str) -> str:
    """The level, `human` or `custom`."""
    level = kind.partition("@")[0]
    return level if ":" not in kind and level in (*LEVELS, HUMAN) else "custom"


def make_bot(seat: Seat, seed: int, stream: int) -> Bot:
    """`stream` tells apart the bots that share a seed."""
    if seat.kind in ("normal", "hard"):
        return Normal() if seat.kind == "normal" else Hard()
    rng = Random(f"{seed}/{stream}")
    if seat.kind == "easy":
        return Easy(rng)
    if seat.is_expert:
        from rummy_cli.bots.expert.bot import Expert

        return Expert(rng, int(seat.kind.partition("@")[2] or DEFAULT_ROLLOUTS))
    from rummy_cli.bots.custom import CustomBot, load_class

    return CustomBot(seat.kind, seat.factory or load_class(seat.kind, seat.source), rng)


def make_bots(seats: list[Seat], seed: int) -> list[Bot | None]:
    """A bot for each seat that is not a person's."""
    return [None if seat.is_human else make_bot(seat, seed, at) for at, seat in enumerate(seats)]


def default_players(seats: list[Seat]) -> list[Player]:
    """Name the seats for their kinds, telling apart those that would be alike."""
    names = [_default_name(seat) for seat in seats]
    players = []
    for number, (seat, name) in enumerate(zip(seats, names, strict=True), 1):
        if names.count(name) > 1:
            letter = chr(ord("A") + names[: number - 1].count(name))
            name = f"Player {number}" if seat.is_human else f"{name} {letter}"
        players.append(Player(name, seat.kind))
    return players


def _default_name(seat: Seat) -> str:
    if seat.is_custom:
        return seat.kind.rpartition(":")[2][:60]
    return "You" if seat.is_human else level_of(seat.kind).title()
