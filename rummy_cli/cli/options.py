"""Options and arguments that several commands share."""

import json
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import click

from rummy_cli.bots.roster import LEVELS, OFFERED_LEVELS
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rng import MAX_SEED
from rummy_cli.engine.rules import MAX_TARGET, Rules
from rummy_cli.notation.house_rules import PRESETS, parse_rules
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import quoted, suggestion
from rummy_cli.ui.drawing.console import warn

MAX_JOBS = 256
LEVEL_NAMES = ", ".join(OFFERED_LEVELS)

# Flags would lose the order and repeats of `--hard vs --easy vs --hard`, so seats stay words.
SEAT_WORDS = {"ignore_unknown_options": True}
# The reader checks paths itself, and says more than click would.
FILE = click.Path(readable=False, path_type=Path)


_Command = TypeVar("_Command", bound=Callable[..., object])


def combined(*declarations: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Several options as one decorator. `--help` lists them in this order."""
    return lambda command: reduce(
        lambda inner, declare: declare(inner), declarations[::-1], command
    )


class FiniteRange(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def _read_rules(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> Rules | None:
    if not texts:
        return None
    with usage_errors():
        rules = parse_rules(texts[-1])
    if len(set(texts)) > 1:
        warn(f"only the last --rules counts. For all of them, write --rules {','.join(texts)}")
    return rules


seats_argument = click.argument(
    "words",
    metavar="[SEAT]...",
    nargs=-1,
    type=click.UNPROCESSED,
    shell_complete=lambda _, __, typed: [
        level for level in OFFERED_LEVELS if level.startswith(typed)
    ],
)
rules_option = click.option(
    "--rules",
    metavar="R",
    multiple=True,
    callback=_read_rules,
    shell_complete=lambda _, __, typed: [preset for preset in PRESETS if preset.startswith(typed)],
    help=f"A preset ({', '.join(PRESETS)}) and key=value words, as in club,ace=high.",
)
target_option = click.option(
    "--target", metavar="N", type=click.IntRange(1, MAX_TARGET), help="Points that win the game."
)
seed_option = click.option(
    "--seed", metavar="N", type=click.IntRange(0, MAX_SEED), help="The same seed, the same deals."
)
jobs_option = click.option(
    "--jobs", metavar="N", type=click.IntRange(1, MAX_JOBS), help="Processes. Default: all cores."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@contextmanager
def usage_errors() -> Iterator[None]:
    """A fault in what the command line asks for is bad usage, with exit status 2."""
    try:
        yield
    except SetupError as error:
        raise click.UsageError(str(error)) from None


def read_seats(words: tuple[str, ...]) -> list[Kind]:
    """The words may include mistyped options. The `vs` between seats is optional."""
    params = click.get_current_context().command.params
    flags = [flag for param in params for flag in param.opts if flag.startswith("-")]
    flags += [f"--{level}" for level in OFFERED_LEVELS]
    words = tuple("vs" if word.lower() in ("vs", "vs.") else word for word in words)
    if words and ("vs", "vs") in pairwise(["vs", *words, "vs"]):
        raise click.UsageError("vs needs a seat on each side, as in hard vs normal")
    seats = []
    for word in (word for word in words if word != "vs"):
        if word.startswith("-") and word.lower().partition("@")[0][2:] not in (*LEVELS, "human"):
            hint = suggestion(word.partition("=")[0], flags, "no such option")
            raise click.UsageError(f"unknown option {quoted(word)}: {hint}")
        with usage_errors():
            seats.append(parse_seat(word))
    return seats


def rules_in_force(given: Rules | None, target: int | None, otherwise: Rules) -> Rules:
    rules = given or otherwise
    return rules if target is None else replace(rules, target=target)


def transcript_path(word: str) -> str:
    """`last` is the latest saved game, unless a file has that name."""
    if word != "last" or os.path.lexists(word):
        return word
    from rummy_cli.storage.record import Record
    from rummy_cli.storage.saved_games import latest

    return str(latest(Record(warn)))


def print_json(report: dict[str, object]) -> None:
    print(json.dumps(report, allow_nan=False), flush=True)
