"""Bytes to text, however an editor or a shell saved them. Scripts use it too."""

import io
import math
from collections.abc import Iterator
from typing import NamedTuple

from rummy_cli.transcript.text_lines import check_size

# Latin-1 is for the five bytes that Windows-1252 lacks, which other code pages put in comments.
_CODE_PAGES = ["cp1252", "latin_1"]
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


class Decoded(NamedTuple):
    text: str
    encoding: str  # One that can write the text again.


def decode(data: bytes) -> Decoded:
    whole = _best_reading(data)
    if whole.encoding not in _CODE_PAGES:
        return whole
    # A file that two programs have written may have some lines in UTF-8.
    lines = data.splitlines(keepends=True)
    text = "".join(line.decode() if line.isascii() else _best_reading(line).text for line in lines)
    return whole if text == whole.text else Decoded(text, "utf_8")


def text_as_it_comes(stream: io.BufferedIOBase, name: str) -> Iterator[str]:
    """Yield the text so far whenever it ends a line, so that a program can play through a pipe."""
    size, waiting = 0, bytearray()
    while chunk := stream.read1():
        size += len(chunk)
        check_size(size, name)
        waiting += chunk
        if chunk.rstrip(b"\0").endswith((b"\n", b"\r")):  # UTF-16 pads a line's end with zeros.
            yield decode(bytes(waiting)).text
            waiting.clear()
    if waiting:
        yield decode(bytes(waiting)).text


def _best_reading(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    # The library ranks readings as prose, and so prefers `7â™` to `7♠`. Moves are nearly ASCII.
    readings = from_bytes(data, cp_isolation=_UNICODE + _CODE_PAGES, threshold=math.inf)
    best = max(readings, key=lambda reading: _likeness_to_moves(str(reading)))
    has_utf8_mark = best.bom and best.encoding == "utf_8"
    return Decoded(str(best), "utf_8_sig" if has_utf8_mark else best.encoding)


def _likeness_to_moves(text: str) -> tuple[bool, float]:
    # UTF-16 read byte by byte has a zero in every line. A stray one is reported where it stands.
    has_few_zeros = text.count("\0") <= text.count("\n") // 2
    return has_few_zeros, len(text.encode("ascii", "ignore")) / max(1, len(text))
