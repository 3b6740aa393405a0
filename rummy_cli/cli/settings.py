"""The commands that only tell or set things: `settings`, `rules` and `tips`."""

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import open_console
from rummy_cli.engine.rules import Rules
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.notation.marks import marked_brackets
from rummy_cli.sitting.announcements import explain_rules, house_rule_choices
from rummy_cli.sitting.commands.help_topics import TOPICS
from rummy_cli.sitting.farewell import shell_command
from rummy_cli.storage.record import Record
from rummy_cli.storage.settings import read_change, remember, settings_lines
from rummy_cli.ui.drawing.console import warn


@click.command(context_settings=options.SEAT_WORDS)
@click.argument("words", metavar="[NAME VALUE]", nargs=-1)
@options.player_option
def settings(words: tuple[str, ...]) -> int:
    """Show what is remembered, or change it, as in: rummy settings pace 0"""
    record = Record(warn)
    if words:
        with options.usage_errors():
            name, value = read_change(" ".join(words))
        remember(record, name, value)
        lines = [f"{name}: {value}"]
    else:
        example = shell_command("settings", "pace", "0")
        lines = [*settings_lines(record), f"To change one: {example}"]
    if record.failed:
        return 1
    open_console(record).say(*lines)
    return 0


@click.command()
@click.argument("words", metavar="[RULES]...", nargs=-1)
def rules(words: tuple[str, ...]) -> None:
    """Explain the standard rules, or the house rules named, as in: rummy rules club"""
    with options.usage_errors():
        named = parse_rules(" ".join(words)) if words else Rules()
    open_console().say(*explain_rules(named), "", house_rule_choices())


@click.command()
def tips() -> None:
    """Give the rules of thumb for playing well."""
    open_console().say(*map(marked_brackets, TOPICS["tips"]))
