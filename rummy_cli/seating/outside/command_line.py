"""The COMMAND of a `cmd:` bot: its words, and the files that they name."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import quoted


def command_words(command: str) -> list[str]:
    """Split a command into words as a shell would, with the program's full path if it is found."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash is part of a path.
    try:
        words = list(lexer)
    except ValueError as error:
        raise SetupError(
            f"cannot read the command {quoted(command)}: {str(error).lower()}"
        ) from None
    if not words:
        raise SetupError('name a command after cmd:, as in "cmd:node bot.js"')
    # Windows itself would add only .exe, and not the rest of PATHEXT.
    return [shutil.which(words[0]) or words[0], *words[1:]]


def command_files(command: str) -> list[str]:
    """Return the files that a command names: its program, its words and any `--option=FILE`."""
    words = command_words(command)
    names = [*words, *(word.partition("=")[2] for word in words)]
    return [name for name in names if os.access(name, os.R_OK) and Path(name).is_file()]
