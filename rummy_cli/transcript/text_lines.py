"""Turns bytes into numbered lines of text, however an editor or a shell saved them.

Transcripts are read through it, and so are scripts of commands on standard input.
"""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rummy_cli.support.errors import RummyError

MAX_BYTES = 16 * 1024 * 1024  # The largest transcript or script that is read.
MAX_LINE = 10_000  # The most characters in one line.

# Any line ending, in a group so that `split` keeps it.
# The look-behind tries a run of carriage returns once, which keeps splitting linear.
LINE_END = re.compile("((?<!\r)\r*+\n|[\r\v\f\x85\u2028\u2029])")
END_OF_FILE = "\x1a"  # DOS tools end a file with Ctrl-Z.

# The encodings that a file may be found to have. Latin-1 is for the five bytes that Windows-1252
# lacks, which other code pages put in comments.
_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be
    cp1252 latin-1"""
_NOT_TEXT = re.compile("[\x00-\x06\x0e-\x19\x1c-\x1f]")  # Control characters that text seldom has.
_MOST_NOT_TEXT = 8  # A line with more of them is taken for binary data.


class TranscriptError(RummyError):
    """A file that cannot be read as a game. The message is `FILE:LINE: cause`."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(file, line, cause)
        self.file = file  # The file's name, as the user gave it.
        self.line = line  # The line at fault, from 1, or None if it is the file as a whole.
        self.cause = cause  # What is wrong.

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


class NumberedLine(NamedTuple):
    """One line of a transcript or a script, with its place in the file."""

    number: int  # Its line number, from 1.
    text: str  # The line without its ending.
    ended: bool  # Whether it had a line ending, which only a file's last line can lack.


def encoding_of(data: bytes, name: str, first_line: int = 1) -> str:
    """Detect the encoding of a file's bytes, and refuse a mixture that would be misread.

    `name` is the file's, and `first_line` is where `data` begins in it. Both are for the message.
    """
    if _is_ascii(data):  # chardet takes a tenth of a second to load, and most files are ASCII.
        return "utf-8"
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS.split(), max_bytes=len(data), prefer_superset=True
    )
    encoding = found["encoding"] or "utf-8"  # Binary data has none, and is refused line by line.
    if not encoding.lower().startswith("utf"):
        _check_not_mixed(data, name, first_line)
    return encoding


def _check_not_mixed(data: bytes, name: str, first_line: int) -> None:
    """Refuse a file that is not all UTF-8 but has some outside its comments.

    Adding a line with another editor makes such a file, and `4♣` would be read as `4â™£`.
    """
    lines = dict(enumerate(data.splitlines(), first_line))
    entries = {number: line.partition(b"#")[0] for number, line in lines.items()}
    in_utf8 = [number for number, text in entries.items() if _is_utf8(text) and not text.isascii()]
    in_other = [number for number, line in lines.items() if not _is_utf8(line)]
    if in_utf8 and in_other:
        cause = (
            f"the file mixes encodings: line {in_utf8[0]} has UTF-8 text, and this line has text "
            "in another. Open the file as UTF-8, retype this line, and save it"
        )
        raise TranscriptError(name, in_other[0], cause)


def _is_utf8(data: bytes) -> bool:
    """Return whether the bytes are valid UTF-8, as plain ASCII is too."""
    return data.decode("utf-8", "ignore").encode() == data


def _is_ascii(data: bytes) -> bool:
    """Return whether the bytes are plain ASCII, and not UTF-16 or UTF-32 that looks like it."""
    return data.isascii() and b"\0" not in data  # UTF-16 pads with zeros.


def text_as_it_comes(stream: io.BufferedIOBase, name: str) -> Iterator[str]:
    """Decode a stream, and yield its text whenever a line ends, without waiting for the rest.

    So a program can play through a pipe. The first text that is not ASCII settles the encoding.
    """
    decoder, line_number = None, 1
    for data in _whole_lines(stream, name):
        if decoder is None and not _is_ascii(data):
            decoder = codecs.getincrementaldecoder(encoding_of(data, name, line_number))("replace")
        line_number += data.count(b"\n")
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
                yield _checked_line(NumberedLine(number, line, True), name)
            number += 1
    if pending := pending.rstrip(END_OF_FILE):
        yield _checked_line(NumberedLine(number, pending, False), name)


def _checked_line(line: NumberedLine, name: str) -> NumberedLine:
    """Return the line without a byte order mark. Refuse one that is binary data or too long."""
    if "\0" in line.text or len(_NOT_TEXT.findall(line.text)) > _MOST_NOT_TEXT:
        cause = "this is binary data, not text, or the file mixes UTF-16 with another encoding"
        raise TranscriptError(name, line.number, cause)
    if len(line.text) > MAX_LINE:
        raise TranscriptError(name, line.number, f"the line is over {MAX_LINE:,} characters long")
    return line._replace(text=line.text.lstrip("\ufeff"))


def check_size(size: int, name: str) -> None:
    """Raise TranscriptError if `size` bytes are too many for the file called `name`."""
    if size > MAX_BYTES:
        raise TranscriptError(name, None, f"too large: the limit is {MAX_BYTES >> 20} MiB")
