"""A CSV that a run writes as it goes, which never replaces an earlier file.

A checkpoint holds the newest rows before the file does. So the file is never ahead of its
checkpoint, and a run that goes on after a kill only adds to it: nothing is ever cut off its end.
"""

import csv
import io
import sys
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import (
    STANDARD_STREAM,
    check_can_be_written,
    lock,
    set_aside,
    write_new,
)
from rummy_cli.support.wording import printable


class CsvState(NamedTuple):
    """What a checkpoint keeps of a CSV, to recognise the file and to complete it."""

    size: int = 0  # How many bytes the run has written to the file.
    checksum: int = 0  # The CRC-32 of those bytes.
    unwritten: str = ""  # The rows that come next. After a kill, the file may have some of them.

    @property
    def has_rows(self) -> bool:
        """Whether the run has any row yet, written or not."""
        return bool(self.size or self.unwritten)


class CsvFile:
    """The locked CSV of one run. `add` collects rows, and `flush` writes them.

    An earlier run's file is left alone until there is a row to add, and is then renamed.
    """

    def __init__(
        self, path: Path, heading: bytes, warn: Callable[[str], None], saved: CsvState | None = None
    ) -> None:
        """Check that the path can take a new CSV, or open and complete the one in `saved`.

        `heading` is how a file of this kind begins. One that begins otherwise is refused.
        """
        saved = saved or CsvState()
        self._path, self._warn = path, warn
        self._size, self._checksum = saved.size, saved.checksum
        self._unwritten = bytearray(saved.unwritten.encode())
        self._file: io.FileIO | None = None
        if str(path) == STANDARD_STREAM:
            return
        check_can_be_written(path)
        if saved.has_rows:
            self._resume()
        elif path.is_file():
            with path.open("rb") as earlier:
                if earlier.read(len(heading)) not in (b"", heading):
                    raise RummyError(f"{path} already exists and is not such a CSV: choose another")

    @property
    def unwritten_bytes(self) -> int:
        """The size of the rows that have been collected, but not yet flushed."""
        return len(self._unwritten)

    def state(self) -> CsvState:
        """Return what a checkpoint must keep of this file, the unflushed rows included."""
        return CsvState(self._size, self._checksum, self._unwritten.decode())

    def add(self, rows: list[dict[str, object]]) -> None:
        """Collect rows, each by the names of its columns, after the heading if they are first."""
        if self._file is None and rows:
            self._file = self._create()
            self._unwritten += _csv_bytes([map(_cell, rows[0])])
        self._unwritten += _csv_bytes(map(_cell, row.values()) for row in rows)

    def write(self, rows: list[dict[str, object]]) -> None:
        """Add rows, and flush them at once."""
        self.add(rows)
        self.flush()

    def flush(self) -> None:
        """Write the collected rows. A full disk leaves no part of them in the file."""
        if self._file is not None and self._unwritten:
            written = self._file.write(self._unwritten)
            if written < len(self._unwritten):
                self._file.truncate(self._file.tell() - written)
                raise RummyError(f"cannot write {self._path}: the disk is full")
            self._count_as_written(written)

    def reorder(self, match_numbers: dict[int, int], save: Callable[[CsvState], None]) -> None:
        """Rewrite a tournament's rows in the order of their matches, under new match numbers.

        `match_numbers` leads from each old number to the new one, and the rows of a match that it
        lacks are left out. The new file is drafted, `save` puts its state in the checkpoint, and
        then it replaces the old one. So after a kill the checkpoint fits the file or the draft.
        """
        old = self._path.read_bytes()
        if _state_of(old) != self.state():
            raise RummyError(f"{self._path} has changed during the run, so it cannot be sorted")
        new = _with_matches_renumbered(old, match_numbers)
        if new == old:
            return
        state = _state_of(new)
        draft = self._draft_path(state)
        draft.unlink(missing_ok=True)
        write_new(draft, new, sync=True)
        draft.chmod(self._path.stat().st_mode)
        save(state)
        self.close()  # Windows cannot replace a file that is open.
        self._size, self._checksum = state.size, state.checksum
        self._resume()

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _draft_path(self, state: CsvState) -> Path:
        """Return the hidden file in which `reorder` drafts the CSV that has this state."""
        return self._path.resolve().with_name(f".rummy-{state.size}-{state.checksum:08x}.tmp")

    def _create(self) -> io.FileIO:
        """Open a new file at the path, after renaming an earlier run's CSV."""
        path = self._path
        if str(path) == STANDARD_STREAM:
            return io.FileIO(sys.stdout.fileno(), "w", closefd=False)
        # A stream is neither renamed nor locked, though /dev/stdout may lead to a file.
        if path.is_relative_to("/dev") or path.is_char_device():
            return io.FileIO(path, "a")
        if path.is_file() and path.stat().st_size:
            self._open_locked().close()  # Another run may still be writing the earlier file.
            set_aside(path, path.suffix, self._warn)
        return self._open_locked()

    def _open_locked(self) -> io.FileIO:
        """Open the file to add to its end. Raises RummyError if another run has it open."""
        file = io.FileIO(self._path, "a")
        lock(file)
        return file

    def _resume(self) -> None:
        """Open a file that was begun earlier, and add the rows that it lacks.

        Any draft from `reorder` first takes its place. A file that somebody else changed is
        refused.
        """
        draft = self._draft_path(self.state())
        if draft.exists():
            draft.replace(self._path.resolve())
        with self._path.open("rb") as file:
            self._file = self._open_locked()
            is_as_written = _state_of(file.read(self._size))[:2] == (self._size, self._checksum)
            rest = file.read(len(self._unwritten) + 1)
        try:
            if not (is_as_written and self._unwritten.startswith(rest)):
                raise RummyError(
                    f"{self._path} has changed since the checkpoint, so the run cannot go on: "
                    "undo that change, or name a new --checkpoint"
                )
            self._count_as_written(len(rest))
            self.flush()
        except (RummyError, OSError):
            self.close()
            raise

    def _count_as_written(self, length: int) -> None:
        """Note that the first `length` of the unwritten bytes are now in the file."""
        self._size += length
        self._checksum = zlib.crc32(self._unwritten[:length], self._checksum)
        del self._unwritten[:length]


def _state_of(contents: bytes) -> CsvState:
    """Return the state of a CSV that holds exactly these bytes and lacks no row."""
    return CsvState(len(contents), zlib.crc32(contents))


def _with_matches_renumbered(contents: bytes, match_numbers: dict[int, int]) -> bytes:
    """Return a tournament's CSV with only the matches in `match_numbers`, in their new order."""
    heading, *rows = csv.reader(io.StringIO(contents.decode(), newline=""))
    column = heading.index("match")
    kept = [row for row in rows if int(row[column]) in match_numbers]
    for row in kept:
        row[column] = str(match_numbers[int(row[column])])
    kept.sort(key=lambda row: int(row[column]))
    return _csv_bytes([heading, *kept])


def _csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Return rows as lines of CSV in UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    """Return a value as a cell. Text is escaped, so that a spreadsheet will not run it."""
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
