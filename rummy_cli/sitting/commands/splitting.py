"""Splitting a typed line into its commands."""

import re

from rummy_cli.notation.parser import split_verb
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.commands import command_in


def split_commands(text: str) -> list[str]:
    """Return the commands of a line, or of several that were pasted, without their comments.

    All that follows `say` is talk, so it is left whole.
    """
    if _name_of(text) == "say":
        return [text]
    return [each for line in text.splitlines() for each in _split_line(line)]


def _split_line(line: str) -> list[str]:
    """Cut one line at its semicolons, without its comment. A hint keeps the play it asks about."""
    # A file's name may hold a `#`.
    comment = r"(?:^|\s)#" if split_verb(line)[0] == "save" else "[#＃]"
    line = re.split(comment, line, maxsplit=1)[0]
    commands: list[str] = []
    for text in filter(plain, re.split("[;；\u037e]", line)):
        if commands and _is_open_hint(commands[-1]) and _lays_or_discards(text):
            commands[-1] += f"; {text.strip()}"
        else:
            commands.append(text.strip())
    return commands


def _is_open_hint(command: str) -> bool:
    """Whether this is a hint about a play that has no discard yet.

    In `hint meld 7s 7h 7c; 9c`, the discard is part of the question and must not be played.
    """
    word, play = split_verb(command)
    return word == "hint" and _name_of(play.rpartition(";")[2]) in ("take", "meld", "layoff")


def _lays_or_discards(text: str) -> bool:
    return _name_of(text) in ("meld", "layoff", "discard")


def _name_of(text: str) -> str | None:
    """Return the name of the command that the text is, if it is one."""
    command = command_in(text, or_lone_card=True)
    return command and command.name
