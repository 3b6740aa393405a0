"""Text to numbered lines, with any line ending. Scripts use it too."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rummy_cli.engine.errors import RummyError

MAX_BYTES = 16 * 1024 * 1024
MAX_LINE = 10_000

# The look-behind tries a run of carriage returns once, which keeps splitting linear.
LINE_END = re.compile("((?<!\r)\r*+\n|[\r\v\f\x85\u2028\u2029])")
END_OF_FILE = "\x1a"  # DOS tools end a file with Ctrl-Z.

_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")


class TranscriptError(RummyError):
    """A file that cannot be read as a game. The message is `FILE:LINE: cause`."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file, self.line, self.cause = file, line, cause

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class NumberedLine(NamedTuple):
    number: int
    text: str
    ended: bool  # False for a last line with no line ending.


def numbered_lines(pieces: Iterable[str], name: str) -> Iterator[NumberedLine]:
    """Yield each non-empty line as soon as its end has come."""
    number, pending, after_return = 1, "", False
    for text in pieces:
        if after_return:  # A CRLF split between two pieces.
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        *whole, pending = LINE_END.split(pending + text)[::2]
        for line in whole:
            if line:
                yield _checked(NumberedLine(number, line, True), name)
            number += 1
    if pending := pending.rstrip(END_OF_FILE):
        yield _checked(NumberedLine(number, pending, False), name)


def _checked(line: NumberedLine, name: str) -> NumberedLine:
    if "\0" in line.text or len(_NOT_TEXT.findall(line.text)) > 8:
        raise TranscriptError(name, line.number, "this is binary data, not text")
    if len(line.text) > MAX_LINE:
        raise TranscriptError(name, line.number, f"the line is over {MAX_LINE:,} characters long")
    return line._replace(text=line.text.lstrip("\ufeff")) if "\ufeff" in line.text else line


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise TranscriptError(name, None, f"too large: the limit is {MAX_BYTES >> 20} MiB")
