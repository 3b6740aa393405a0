"""The options that change how cards are shown, and the console that they give."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import click

from rummy_cli.cli.options import FiniteRange
from rummy_cli.ui.drawing.console import USUAL_PACE, Console, ScriptConsole, is_terminal, warn

if TYPE_CHECKING:
    from rummy_cli.storage.record import Record

_Command = TypeVar("_Command", bound=Callable[..., object])

_SLOWEST_PACE = 5
_REMEMBERED = ("plain", "four_colour")
_OPTIONS = (
    (["--ascii", "ascii_only"], "Letters for suits."),
    (["--plain/--no-plain"], "Sentences with no frames, for screen readers. Remembered."),
    (
        ["--four-colour/--no-four-colour", "--four-color/--no-four-color"],
        "A colour for each suit. Remembered.",
    ),
)


def _keep(ctx: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None:
        ctx.meta[f"display.{option.name}"] = value


pace_option = click.option(
    "--pace",
    metavar="SECONDS",
    type=FiniteRange(0, _SLOWEST_PACE),
    expose_value=False,
    callback=_keep,
    help=f"How long each move of a bot is shown. At first {USUAL_PACE}. Remembered.",
)


def display_options(command: _Command) -> _Command:
    """The command gets no arguments for these: `open_console` reads them."""

    for names, text in reversed(_OPTIONS):
        command = click.option(
            *names, is_flag=True, default=None, expose_value=False, callback=_keep, help=text
        )(command)
    return command


def asked_for(option: str) -> bool | None:
    """None if the command line says nothing of it."""
    value: bool | None = click.get_current_context().meta.get(f"display.{option}")
    return value


def open_console(record: "Record | None" = None) -> Console:
    """Without a `record`, the user's own is used if they are at a terminal."""
    if record is None and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        from rummy_cli.storage.record import Record

        record = Record(warn)
    settings = {} if record is None else record.settings()
    chosen = {}
    for name in _REMEMBERED:
        before, asked = settings.get(name) == "yes", asked_for(name)
        chosen[name] = before if asked is None else asked
        if record is not None and chosen[name] != before:
            record.remember(name, "yes" if asked else "no")
    pace = click.get_current_context().meta.get("display.pace")
    if pace is not None and record is not None:
        record.remember("pace", f"{pace:.2f}")
    if pace is None:
        remembered = settings.get("pace", "")
        pace = float(remembered) if re.fullmatch(r"[0-5]\.[0-9]+", remembered) else USUAL_PACE
    return Console(bool(asked_for("ascii_only")), pace=pace, **chosen)


def script_console() -> Console:
    """A script neither reads nor changes what is remembered."""
    return ScriptConsole(*(bool(asked_for(name)) for name in ("ascii_only", *_REMEMBERED)))
