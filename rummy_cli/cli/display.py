"""The options that change how cards are shown, and the console that they give."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from rummy_cli.cli.options import FiniteRange, combined, player_option
from rummy_cli.sitting.events import Display
from rummy_cli.storage import settings
from rummy_cli.storage.record import Record
from rummy_cli.storage.settings import SLOWEST_PACE, USUAL_PACE
from rummy_cli.ui.drawing.console import (
    Console,
    ScriptConsole,
    is_full_terminal,
    is_terminal,
    warn,
)

_Command = TypeVar("_Command", bound=Callable[..., object])


def _keep(ctx: click.Context, option: click.Parameter, value: object) -> None:
    """Keep an option's value in the click context, where `asked_for` finds it."""
    if value is not None:
        ctx.meta[f"display.{option.name}"] = value


_pace_option = click.option(
    "--pace",
    metavar="SECONDS",
    type=FiniteRange(0, SLOWEST_PACE),
    expose_value=False,
    callback=_keep,
    help=f"How long each move of a bot is shown. At first {USUAL_PACE}. Remembered.",
)


def _flag(*names: str, help: str) -> Callable[[_Command], _Command]:
    """Declare a flag whose value is kept for `asked_for`, and not passed to the command."""
    return click.option(
        *names, is_flag=True, default=None, expose_value=False, callback=_keep, help=help
    )


# The options of every command that shows cards. `open_console` reads them.
display_options = combined(
    _flag("--ascii", "ascii_only", help="Letters for suits."),
    _flag("--plain/--no-plain", help="Sentences with no frames, for screen readers. Remembered."),
    _flag(
        "--four-colour/--no-four-colour",
        "--four-color/--no-four-color",
        help="A colour for each suit. Remembered.",
    ),
)
# The options of every command that seats a person. `open_table_console` reads them.
table_options = combined(
    _flag("--keys", help="A full-screen table for keys and the mouse. Remembered."),
    _flag("--prompt", help="The table in frames, and typed commands. Remembered."),
    _pace_option,
    display_options,
    player_option,
)


def asked_for(option: str) -> bool | None:
    """Return the value of a display flag, or None if the command line says nothing of it."""
    value: bool | None = click.get_current_context().meta.get(f"display.{option}")
    return value


def open_console(record: Record | None = None) -> Console:
    """Make the `Console` from the display options, with the remembered settings as defaults.

    Options that were given are remembered, except --ascii. Without a `record`, the user's own is
    used if they are at a terminal.
    """
    if record is None and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        record = Record(warn)
    pace = click.get_current_context().meta.get("display.pace")
    plain, four_colour = asked_for("plain"), asked_for("four_colour")
    if record is not None:
        was_plain = settings.setting(record, "view") == Display.PLAIN
        if plain not in (None, was_plain):
            record.remember(Display.PLAIN, "yes" if plain else "no")
        if four_colour is not None:
            settings.remember(record, "four-colour", "on" if four_colour else "off")
        if pace is not None:
            settings.remember(record, "pace", str(pace))
        plain = was_plain if plain is None else plain
        pace = float(settings.setting(record, "pace"))
        four_colour = settings.is_on(record, "four-colour")
    return Console(bool(asked_for("ascii_only")), bool(plain), bool(four_colour), pace or 0)


def open_table_console(record: Record) -> tuple[Console, Display]:
    """Return a sitting's console and its first display: as asked for, or as remembered.

    A display that a flag asks for is remembered.
    """
    if asked := _asked_display():
        remember_display(record, asked)
    console = open_console(record)
    if asked:
        return console, asked
    if console.plain:
        return console, Display.PLAIN
    has_keys = settings.setting(record, "view") == Display.KEYS and console.can_fill_screen
    return console, Display.KEYS if has_keys else Display.PROMPT


def remember_display(record: Record, display: Display) -> None:
    """Store the display as the one that later sittings begin in."""
    settings.remember(record, "view", display)


def script_console() -> Console:
    """Open the console for a script, which neither reads nor changes what is remembered."""
    _asked_display()  # It refuses flags that clash or cannot work.
    return ScriptConsole(
        ascii_only=bool(asked_for("ascii_only")),
        plain=bool(asked_for("plain")),
        four_colour=bool(asked_for("four_colour")),
    )


def _asked_display() -> Display | None:
    """Return the display that a flag asks for, if any. Refuse two, and one that cannot work."""
    asked = [display for display in Display if asked_for(display)]
    if Display.KEYS in asked and not is_full_terminal():
        raise click.UsageError("--keys needs a terminal that can redraw; play without it")
    if len(asked) > 1:
        raise click.UsageError(f"--{asked[0]} and --{asked[1]} are two views: choose one")
    return asked[0] if asked else None
