"""Options and arguments that several commands share."""

import json
import math
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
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
from rummy_cli.support.files import STANDARD_STREAM
from rummy_cli.support.wording import listed, quoted, suggestion
from rummy_cli.ui.drawing.console import warn
from rummy_cli.ui.drawing.styled_text import safe

MAX_JOBS = 256
LEVEL_NAMES = ", ".join(OFFERED_LEVELS)

# The click settings of a command that takes seats. As flags, seats would lose the order and
# repeats of `--hard vs --easy vs --hard`, so they stay words.
SEAT_WORDS = {"ignore_unknown_options": True}
# The type of a file's name. Click checks nothing, since the reader's errors say more.
FILE = click.Path(readable=False, path_type=Path)


_Command = TypeVar("_Command", bound=Callable[..., object])


def combined(*declarations: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Make one decorator of several options. `--help` lists them in the order given."""

    def decorate(command: _Command) -> _Command:
        for declare in reversed(declarations):
            command = declare(command)
        return command

    return decorate


class FiniteRange(click.FloatRange):
    """A range of numbers that refuses `nan`, which click's own lets through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def _read_rules(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> Rules | None:
    """Parse the last `--rules` that was given, and warn if it overrides another."""
    if not texts:
        return None
    with usage_errors():
        rules = parse_rules(texts[-1])
    if len(set(texts)) > 1:
        warn(f"only the last --rules counts. For all of them, write --rules {','.join(texts)}")
    return rules


def _read_against(_: click.Context, __: click.Parameter, text: str | None) -> tuple[Kind, ...]:
    """Read the levels that `--against` names."""
    from rummy_cli.coach.coach import read_against

    with usage_errors():
        return read_against(text)


def _choose_player(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    """Switch to the folder of the player whom `--player` names, and announce a new name."""
    if name is None or ctx.resilient_parsing:
        return
    from rummy_cli.storage import data_folder

    with usage_errors():
        data_folder.choose_player(name)
    if data_folder.is_new_player():
        news = f"{data_folder.player_name()} is a new player here."
        if others := data_folder.other_players():
            news += f" So far there {'is' if len(others) == 1 else 'are'} {listed(others)}."
        click.echo(safe(news), err=True)


# It gives the command no argument, and takes effect before any other option is read.
player_option = click.option(
    "--player",
    metavar="NAME",
    envvar="RUMMY_PLAYER",
    is_eager=True,
    expose_value=False,
    callback=_choose_player,
    help="Whose saves, settings and record to use. Default: RUMMY_PLAYER.",
)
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
against_option = click.option(
    "--against",
    metavar="LEVEL[,LEVEL...]",
    callback=_read_against,
    help="Whom the coach takes the opponents for: one level, or one each in playing order.",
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
    """Report a SetupError from the block as bad usage, which has exit status 2."""
    try:
        yield
    except SetupError as error:
        raise click.UsageError(str(error)) from None


def read_seats(words: tuple[str, ...]) -> list[Kind]:
    """Parse the SEAT words, with or without `vs` between them, and refuse a mistyped option."""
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
    """Return the rules that were `given`, or else `otherwise`, with `--target` applied."""
    rules = given or otherwise
    return rules if target is None else replace(rules, target=target)


def transcript_path(word: str) -> str:
    """Return the file that a word names: a path, `last`, or a game's number in `rummy games`.

    A file that has such a name goes first.
    """
    if not re.fullmatch("last|[0-9]{1,6}", word) or os.path.lexists(word):
        return word
    from rummy_cli.storage.record import Record
    from rummy_cli.storage.saved_games import latest, numbered

    record = Record(warn)
    return str(latest(record) if word == "last" else numbered(record, int(word)))


def is_report_printed(csv: Path | None, as_json: bool) -> bool:
    """Whether standard output is free for a report, as it is unless `--csv -` takes it."""
    is_taken = str(csv) == STANDARD_STREAM
    if is_taken and as_json:
        raise click.UsageError("--csv - and --json both want the output: name a file for the CSV")
    return not is_taken


def print_json(report: dict[str, object]) -> None:
    print(json.dumps(report, allow_nan=False), flush=True)
