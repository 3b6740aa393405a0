"""Turns bytes into numbered lines of text, however an editor or a shell saved them.

Transcripts are read through it, and so are scripts of commands on standard input.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from rummy_cli.support.errors import TranscriptError
from rummy_cli.support.log import log_warning

MAX_BYTES = 16 * 1024 * 1024  # The largest transcript or script that is read.
MAX_LINE = 10_000  # The most characters in one line.

# Any line ending, in a group so that `split` keeps it.
# The look-behind tries a run of carriage returns once, which keeps splitting linear.
LINE_END = re.compile("([\n\r\v\f\x85\u2028\u2029](?:(?<=\r)(?<!\r\r)\r*+\n)?)")
END_OF_FILE = "\x1a"  # DOS tools end a file with Ctrl-Z.

# The encodings that a file may be found to have. Latin-1 is for the five bytes that Windows-1252
# lacks, which other code pages put in comments.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1252 latin-1"""
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")  # Control characters that text seldom has.
_MOST_NOT_TEXT = 8  # A line with more of them is taken for binary data.


class NumberedLine:
    """One line of a transcript or a script, with its place in the file."""

    def __init__(self, number: int, text: str, ended: bool) -> None:
        self.number: Final = number  # Its line number, from 1.
        self.text: Final = text  # The line without its ending.
        self.ended: Final = ended  # Whether it had a line ending, as only a last line may not.


def encoding_of(data: bytes, name: str) -> str:
    """Detect the encoding of the bytes of the file called `name`, and warn if that is a guess."""
    if _is_ascii(data):  # chardet takes a tenth of a second to load, and most files are ASCII.
        return "utf-8"
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS.split(), max_bytes=len(data), prefer_superset=True
    )
    encoding = found["encoding"] or "utf-8"  # Binary data has none, and is refused line by line.
    if not encoding.lower().startswith("utf"):
        _warn_of_code_page(name)
    return encoding


@cache  # A command may read one file several times.
def _warn_of_code_page(name: str) -> None:
    """Say that a file was read as Windows-1252. No library can tell a code page from one name."""
    remedy = "If a name or a card looks wrong, save it as UTF-8"
    log_warning(f"warning: {name} was read as Windows-1252. {remedy}")


def _is_ascii(data: bytes) -> bool:
    """Return whether the bytes are plain ASCII, and not UTF-16 or UTF-32 that looks like it."""
    return data.isascii() and b"\0" not in data  # UTF-16 pads with zeros.


def text_as_it_comes(stream: io.BufferedIOBase, name: str) -> Iterator[str]:
    """Decode a stream, and yield its text whenever a line ends, without waiting for the rest.

    So a program can play through a pipe. The first text that is not ASCII settles the encoding.
    """
    decoder = None
    for data in _whole_lines(stream, name):
        if decoder is None and not _is_ascii(data):
            decoder = codecs.getincrementaldecoder(encoding_of(data, name))("replace")
        yield data.decode() if decoder is None else decoder.decode(data)
    if decoder is not None:
        yield decoder.decode(b"", final=True)


def _whole_lines(stream: io.BufferedIOBase, name: str) -> Iterator[bytes]:
    """Yield a stream's bytes whenever they end a line, and the rest at its end.

    Raise TranscriptError once it has given more than `MAX_BYTES`.
    """
    size, waiting = 0, bytearray()
    while chunk := stream.read1():
        size += len(chunk)
        check_size(size, name)
        waiting += chunk
        if chunk.rstrip(b"\0").endswith((b"\n", b"\r")):
            yield bytes(waiting)
            waiting.clear()
    yield bytes(waiting)


def numbered_lines(pieces: Iterable[str], name: str) -> Iterator[NumberedLine]:
    """Split text that comes in pieces into lines, and yield each non-empty one once it is whole."""
    number, pending, after_return = 1, "", False
    for text in pieces:
        if after_return:  # A CRLF split between two pieces.
            text = text.removeprefix("\n")
        after_return = text.endswith("\r")
        *whole, pending = LINE_END.split(pending + text)[::2]  # Every other part is an ending.
        for line in whole:
            if line:
                yield _checked_line(number, line, True, name)
            number += 1
    if pending := pending.rstrip(END_OF_FILE):
        yield _checked_line(number, pending, False, name)


def _checked_line(number: int, text: str, ended: bool, name: str) -> NumberedLine:
    """Return a line without its byte order mark. Refuse one that is binary data or too long."""
    if not text.isprintable() and ("\0" in text or len(_NOT_TEXT.findall(text)) > _MOST_NOT_TEXT):
        cause = "this is binary data, not text, or the file mixes UTF-16 with another encoding"
        raise TranscriptError(name, number, cause)
    if len(text) > MAX_LINE:
        raise TranscriptError(name, number, f"the line is over {MAX_LINE:,} characters long")
    return NumberedLine(number, text.lstrip("\ufeff"), ended)


def check_size(size: int, name: str) -> None:
    """Raise TranscriptError if `size` bytes are too many for the file called `name`."""
    if size > MAX_BYTES:
        raise TranscriptError(name, None, f"too large: the limit is {MAX_BYTES >> 20} MiB")
