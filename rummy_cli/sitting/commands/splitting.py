"""Splitting a typed line into its commands."""

import re

from rummy_cli.notation.parser import TypedCommand, read_command
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.commands import command_in


def split_commands(text: str) -> list[TypedCommand]:
    """Return the commands of a line, or of several that were pasted, without their comments.

    All that follows `say` is talk, so it is left whole.
    """
    whole = read_command(text.strip())
    if whole.verb == "say":
        return [whole]
    return [each for line in text.splitlines() for each in _split_line(line, whole)]


def _split_line(line: str, whole: TypedCommand) -> list[TypedCommand]:
    """Cut one line at its semicolons, without its comment. A hint keeps the play it asks about.

    `whole` is all the text that was typed, which is most often this line's one command.
    """

    def parsed(text: str) -> TypedCommand:
        return whole if text.strip() == whole.text else read_command(text.strip())

    comment = (
        r"(?:^|\s)#" if parsed(line).verb == "save" else "[#＃]"
    )  # A file's name may hold a #.
    line = re.split(comment, line, maxsplit=1)[0]
    commands: list[TypedCommand] = []
    for typed in map(parsed, filter(plain, re.split("[;；\u037e]", line))):
        if commands and _is_open_hint(commands[-1]) and _lays_or_discards(typed):
            commands[-1] = read_command(f"{commands[-1].text}; {typed.text}")
        else:
            commands.append(typed)
    return commands


def _is_open_hint(typed: TypedCommand) -> bool:
    """Whether this is a hint about a play that has no discard yet.

    In `hint meld 7s 7h 7c; 9c`, the discard is part of the question and must not be played.
    """
    if typed.verb != "hint":
        return False
    return _name_of(read_command(typed.rest.rpartition(";")[2])) in ("take", "meld", "layoff")


def _lays_or_discards(typed: TypedCommand) -> bool:
    return _name_of(typed) in ("meld", "layoff", "discard")


def _name_of(typed: TypedCommand) -> str | None:
    """Return the name of the command that was typed, if it is one."""
    command = command_in(typed, or_lone_card=True)
    return command and command.name
