"""The CSV of a run, with a row for each game.

A checkpoint holds the newest rows before the file does. So the file is never ahead of its
checkpoint, and a run that goes on after a kill only adds to it: nothing is ever cut off its end.
"""

import csv
import io
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from rummy_cli.arena.game_files import check_can_be_written, set_aside
from rummy_cli.arena.match import GameResult, Match, seat_of
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import lock, write_new
from rummy_cli.support.wording import printable

_START_OF_HEADING = b"game,rotation,"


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

    def __init__(self, path: Path, saved: CsvState, warn: Callable[[str], None]) -> None:
        """Check that the path can take a new CSV, or open and complete the one in `saved`."""
        self._path, self._warn = path, warn
        self._size, self._checksum = saved.size, saved.checksum
        self._unwritten = bytearray(saved.unwritten.encode())
        self._file: io.FileIO | None = None
        check_can_be_written(path)
        if saved.has_rows:
            self._resume()
        elif path.is_file():
            with path.open("rb") as earlier:
                if earlier.read(len(_START_OF_HEADING)) not in (b"", _START_OF_HEADING):
                    raise RummyError(
                        f"{path} already exists and is not a match's CSV: choose another"
                    )

    @property
    def unwritten_bytes(self) -> int:
        """The size of the rows that have been collected, but not yet flushed."""
        return len(self._unwritten)

    def state(self) -> CsvState:
        """Return what a checkpoint must keep of this file, the unflushed rows included."""
        return CsvState(self._size, self._checksum, self._unwritten.decode())

    def add(self, match: Match, match_number: int, rotation: list[GameResult]) -> None:
        """Collect a row for each game of a rotation, after the heading if they are the first."""
        rows = [_row(match, match_number, game) for game in rotation]
        if self._file is None:
            self._file = self._create()
            self._unwritten += _csv_bytes([rows[0].keys()])
        self._unwritten += _csv_bytes(row.values() for row in rows)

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


def _row(match: Match, match_number: int, game: GameResult) -> dict[str, object]:
    """Return one game's row, by the names of its columns.

    Players are numbered in command-line order. A new column goes last, so that none moves.
    """
    seats = match.seats
    rotation = (game.number - 1) // len(seats)
    recording = match.recording_for(rotation)
    row: dict[str, object] = {
        "game": game.number,
        "rotation": rotation + 1,
        "seed": game.seed,
        "recording": _escaped_cell(recording.file) if recording else "",
        "winner": game.winner + 1,
        "rounds": game.rounds,
        "turns": game.turns,
    }
    for player, kind in enumerate(seats):
        row[f"player{player + 1}"] = _escaped_cell(kind.label)
        row[f"seat{player + 1}"] = seat_of(player, game.number, len(seats)) + 1
        row[f"score{player + 1}"] = game.totals[player]
    if match.recover:
        row["forfeit"] = game.forfeit.player + 1 if game.forfeit else ""
        row["reason"] = _escaped_cell(game.forfeit.cause) if game.forfeit else ""
    if match.is_in_tournament:
        row["match"] = match_number
    # A spreadsheet rounds a 19-digit number, but leaves 1_234 as text. `--seed` reads both.
    row["seed_text"] = f"{game.seed:_}"
    return row


def _escaped_cell(text: str) -> str:
    """Escape a cell's text, so that a spreadsheet will not run it as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
