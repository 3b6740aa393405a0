"""Turning an error into a message on standard error, and an exit status."""

import sys

import click

from rummy_cli.support.errors import BotError, RummyError, TranscriptError
from rummy_cli.ui.drawing.styled_text import safe


def report(error: Exception) -> int:
    """Print an error and return its exit status. A bug is raised again, with its traceback."""
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else "rummy"
        _print_to_stderr(f"error: {error.format_message()}", f"See {command} --help.")
        return 2
    if isinstance(error, BotError):
        _print_to_stderr(
            *error.traceback.splitlines(), f"error: {error}", *getattr(error, "__notes__", [])
        )
    elif isinstance(error, RummyError):
        _print_to_stderr(str(error) if isinstance(error, TranscriptError) else f"error: {error}")
    elif isinstance(error, OSError):
        _print_to_stderr(f"error: {error.filename or 'cannot write'}: {error.strerror or error}")
    else:
        raise error
    return 1


def _print_to_stderr(*lines: str) -> None:
    for line in lines:
        print(safe(line), file=sys.stderr)
