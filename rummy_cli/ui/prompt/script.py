"""The front end for commands from a pipe or a file."""

import io
import os
import sys
from collections.abc import Iterator

from rummy_cli.sitting.commands.splitting import split_commands
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import GameEnded, Refused
from rummy_cli.support.errors import TranscriptError
from rummy_cli.transcript.text_lines import (
    NumberedLine,
    check_size,
    numbered_lines,
    text_as_it_comes,
)
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.prompt.printer import Printer

_NAME = "<stdin>"
_END_OF_INPUT = NumberedLine(0, "quit", True)


def run_script(controller: Controller, console: Console, is_forgiving: bool) -> None:
    """Run the commands on standard input, and print what happens.

    A refused command raises an error that names its line, unless `is_forgiving`.
    """
    assert isinstance(sys.stdin.buffer, io.BufferedIOBase)
    check_size(os.fstat(sys.stdin.fileno()).st_size, _NAME)  # It is known for a file.
    lines = numbered_lines(text_as_it_comes(sys.stdin.buffer, _NAME), _NAME)
    printer, line, has_ended = Printer(console), _END_OF_INPUT, False
    connection = controller.connect()
    while True:
        for event in connection.events():
            if isinstance(event, Refused) and not is_forgiving:
                raise TranscriptError(_NAME, line.number, event.message)
            has_ended |= isinstance(event, GameEnded)
            printer.show(event)
        if connection.is_over:
            break
        line = next(lines, _END_OF_INPUT)
        connection.send(line.text)
    if has_ended and (controller.has_typed_ahead() or _has_commands(lines)):
        warn("the game is over, so the rest of the input was ignored")


def _has_commands(lines: Iterator[NumberedLine]) -> bool:
    """Whether the rest of the input has anything but comments and blank lines."""
    try:
        return any(split_commands(line.text) for line in lines)
    except TranscriptError:
        return True
