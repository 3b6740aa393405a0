"""Bytes to numbered lines, however an editor or a shell saved them. Scripts use it too."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from rummy_cli.engine.errors import RummyError

MAX_BYTES = 16 * 1024 * 1024
MAX_LINE = 10_000

_CHUNK = 1 << 16
_LINE_END = re.compile("\r*\n|[\r\v\f\x85\u2028\u2029]")
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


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


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("rummy-windows-1252", _as_windows_1252)


def encoding_of(head: bytes) -> str:
    """The encoding of text that starts with these bytes; Windows-1252 passes as UTF-8."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:64:2], head[1:64:2]
    if odd.count(0) * 2 > len(odd) and 0 not in even:
        return "utf-16-le"
    if even.count(0) * 2 > len(even) and 0 not in odd:
        return "utf-16-be"
    return "utf-8"


def read_lines(stream: io.BufferedIOBase, name: str) -> Iterator[NumberedLine]:
    """Yield each non-empty line once it is whole, so that a program can play through a pipe."""
    number, pending, after_return = 1, "", False
    for text in _decoded(stream, name):
        if after_return:  # A CRLF split between two reads.
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        *whole, pending = _LINE_END.split(pending + text)
        for line in whole:
            if line:
                yield _checked(NumberedLine(number, line, True), name)
            number += 1
        _checked(NumberedLine(number, pending, False), name)
    if pending := pending.rstrip("\x1a"):  # DOS tools end a file with Ctrl-Z.
        yield _checked(NumberedLine(number, pending, False), name)


def _checked(line: NumberedLine, name: str) -> NumberedLine:
    if "\0" in line.text or len(_NOT_TEXT.findall(line.text)) > 8:
        raise TranscriptError(name, line.number, "this is binary data, not text")
    if len(line.text) > MAX_LINE:
        raise TranscriptError(name, line.number, f"the line is over {MAX_LINE:,} characters long")
    return line._replace(text=line.text.lstrip("\ufeff")) if "\ufeff" in line.text else line


def _decoded(stream: io.BufferedIOBase, name: str) -> Iterator[str]:
    chunk = stream.read1(_CHUNK)
    if len(chunk) == 1:
        chunk += stream.read1(_CHUNK)
    if chunk.startswith(_DOCUMENTS):
        raise TranscriptError(name, 1, "this is a binary or word-processor file: save it as text")
    encoding = encoding_of(chunk)
    errors = "rummy-windows-1252" if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    size = 0
    while chunk:
        size += len(chunk)
        check_size(size, name)
        yield decoder.decode(chunk)
        chunk = stream.read1(_CHUNK)
    yield decoder.decode(b"", final=True)


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise TranscriptError(name, None, f"too large: the limit is {MAX_BYTES >> 20} MiB")
