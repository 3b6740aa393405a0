"""The files that a run writes: a transcript a game, and a CSV. Neither destroys an earlier one."""

import csv
import io
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from rummy_cli.arena.match import GameResult, Match, seat_of
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import free_path, lock, write_new
from rummy_cli.support.wording import printable

_CSV_START = b"game,rotation,"


def check_place(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise RummyError(f"cannot write {path}: name a file in a folder that exists")


def set_aside(path: Path, suffix: str, warn: Callable[[str], None]) -> None:
    kept = path.rename(free_path(f"{path.with_suffix('')}-old", suffix))
    warn(f"the earlier {path} is kept as {kept}")


def save_transcript(
    path: Path, transcript: str, is_replayed: bool, warn: Callable[[str], None]
) -> None:
    """An earlier file is replaced only if it has the same text, or the start that a kill left.

    A game that `is_replayed` after a checkpoint may differ, if a bot is not repeatable.
    """
    text = transcript.encode()
    if path.exists():
        if (earlier := path.read_bytes()) == text:
            return
        if text.startswith(earlier):
            path.unlink()
        elif is_replayed:
            set_aside(path, ".txt", warn)
        else:
            raise RummyError(f"{path} already holds another game: save to a new folder")
    write_new(path, text)


def save_failure(path: Path, transcript: str) -> Path:
    """Returns where it is kept, which is beside `path` if that holds another game."""
    text = transcript.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        if path.read_bytes() == text:
            return path
        path = free_path(f"{path.with_suffix('')}-", path.suffix)
    write_new(path, text)
    return path


class CsvMark(NamedTuple):
    """How much of a CSV has been written, and the checksum of those bytes."""

    size: int = 0
    checksum: int = 0


class CsvTable:
    """A row a game. The file is left alone until the first row, and never has half a row."""

    def __init__(self, path: Path, mark: CsvMark, warn: Callable[[str], None]) -> None:
        self._path, self.mark, self._warn = path, mark, warn
        self._file: io.FileIO | None = None
        check_place(path)
        if mark.size:
            if (draft := self._draft(mark)).exists():  # The run was stopped during `sort`.
                draft.replace(path.resolve())
            self._cut_back()
        elif path.is_file():
            with path.open("rb") as old:
                if old.read(len(_CSV_START)) not in (b"", _CSV_START):
                    raise RummyError(
                        f"{path} already exists and is not a match's CSV: choose another"
                    )

    def add(self, match: Match, match_number: int, rotation: list[GameResult]) -> None:
        rows = [_row(match, match_number, game) for game in rotation]
        heading = [] if self.mark.size else [rows[0].keys()]
        self._append(_csv_bytes([*heading, *(row.values() for row in rows)]))

    def sort(self, match_numbers: dict[int, int], save_mark: Callable[[CsvMark], None]) -> None:
        """Give a tournament's matches their new numbers, and put its rows in their order.

        The new file is drafted, then its mark is saved, and then it takes the old one's place. So
        after a kill, the saved mark is that of the file or of its draft.
        """
        old = self._path.read_bytes()
        if _mark_of(old) != self.mark:
            raise RummyError(f"{self._path} has changed during the run, so it cannot be sorted")
        heading, *rows = csv.reader(io.StringIO(old.decode(), newline=""))
        column = heading.index("match")
        for row in rows:
            row[column] = str(match_numbers.get(int(row[column]), row[column]))
        rows.sort(key=lambda row: int(row[column]))
        if (new := _csv_bytes([heading, *rows])) == old:
            return
        draft = self._draft(mark := _mark_of(new))
        draft.unlink(missing_ok=True)
        write_new(draft, new, sync=True)
        draft.chmod(self._path.stat().st_mode)
        save_mark(mark)
        self.close()  # Windows cannot replace a file that is open.
        draft.replace(self._path.resolve())
        self.mark = mark
        self._cut_back()

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _draft(self, mark: CsvMark) -> Path:
        return self._path.resolve().with_name(f".rummy-{mark.size}-{mark.checksum:08x}.tmp")

    def _append(self, data: bytes) -> None:
        self._file = self._file or self._start()
        if self._file.write(data) < len(data):
            self._file.truncate(self.mark.size)
            raise RummyError(f"cannot write {self._path}: the disk is full")
        self.mark = CsvMark(self.mark.size + len(data), zlib.crc32(data, self.mark.checksum))

    def _start(self) -> io.FileIO:
        path = self._path
        # A stream is neither renamed nor locked, though /dev/stdout may lead to a file.
        if path.is_relative_to("/dev") or path.is_char_device():
            return io.FileIO(path, "a")
        if path.is_file() and path.stat().st_size:
            self._open_locked("a").close()  # Another run may still be writing the earlier file.
            set_aside(path, path.suffix, self._warn)
        return self._open_locked("a")

    def _open_locked(self, mode: str) -> io.FileIO:
        file = io.FileIO(self._path, mode)
        lock(file)
        return file

    def _cut_back(self) -> None:
        """Drop the rows after the checkpoint, to be played again. Any other change is refused."""
        self._file = self._open_locked("r+")
        with self._path.open("rb") as file:
            is_as_written = zlib.crc32(file.read(self.mark.size)) == self.mark.checksum
            is_as_written = is_as_written and all(row[:1].isdigit() for row in file)
        if not is_as_written:
            self.close()
            raise RummyError(
                f"{self._path} has changed since the checkpoint, so the run cannot go on"
            )
        self._file.seek(self._file.truncate(self.mark.size))


def _mark_of(data: bytes) -> CsvMark:
    return CsvMark(len(data), zlib.crc32(data))


def _csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _row(match: Match, match_number: int, game: GameResult) -> dict[str, object]:
    """Players are numbered in command-line order. A new column goes last, so that none moves."""
    seats, recordings = match.seats, match.recordings
    index = (game.number - 1) // len(seats)
    row: dict[str, object] = {
        "game": game.number,
        "rotation": index + 1,
        "seed": game.seed,
        "recording": _as_plain_text(recordings[index % len(recordings)].file) if recordings else "",
        "winner": game.winner + 1,
        "rounds": game.rounds,
        "turns": game.turns,
    }
    for player, kind in enumerate(seats):
        row[f"player{player + 1}"] = _as_plain_text(kind.label)
        row[f"seat{player + 1}"] = seat_of(player, game.number, len(seats)) + 1
        row[f"score{player + 1}"] = game.totals[player]
    if match.recover:
        row["forfeit"] = game.forfeit.player + 1 if game.forfeit else ""
        row["reason"] = _as_plain_text(game.forfeit.cause) if game.forfeit else ""
    if match.label:
        row["match"] = match_number
    # A spreadsheet rounds a 19-digit number, but leaves 1_234 as text. `--seed` reads both.
    row["seed_text"] = f"{game.seed:_}"
    return row


def _as_plain_text(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
