"""The files that a run writes: a transcript a game, and a CSV. Neither destroys an earlier one."""

import csv
import io
import os
import zlib
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rummy_cli.arena.match import GameResult, Match, seat_of
from rummy_cli.engine.errors import RummyError
from rummy_cli.wording import printable

_CSV_START = b"game,rotation,"


def check_place(path: Path) -> None:
    if path.is_dir() or not path.parent.is_dir():
        raise RummyError(f"cannot write {path}: name a file in a folder that exists")


def free_name_beside(path: Path, word: str) -> Path:
    names = (path.with_stem(f"{path.stem}-{word}{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def save_transcript(
    path: Path, transcript: str, is_replayed: bool, warn: Callable[[str], None]
) -> None:
    """It replaces only the same text, or the start of it that a kill left.

    A game that `is_replayed` after a checkpoint may differ, if a bot is not repeatable.
    """
    text = transcript.encode()
    if path.exists() and not text.startswith(path.read_bytes()):
        if not is_replayed:
            raise RummyError(f"{path} already holds another game: save to a new folder")
        kept = path.rename(free_name_beside(path.with_suffix(".txt"), "old"))
        warn(f"the earlier {path} is kept as {kept}")
    path.write_bytes(text)


def save_failure(path: Path, transcript: str) -> Path:
    text = transcript.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.read_bytes() != text:
        path = free_name_beside(path, "")
    path.write_bytes(text)
    return path


class CsvMark(NamedTuple):
    """How much of a CSV has been written, and that much's checksum."""

    size: int = 0
    checksum: int = 0


class CsvTable:
    """A row a game. The file is left alone until there is one, and only has whole rows."""

    def __init__(
        self, path: Path, mark: CsvMark, is_tournament: bool, warn: Callable[[str], None]
    ) -> None:
        self._path, self.mark, self._is_tournament, self._warn = path, mark, is_tournament, warn
        self._file: BinaryIO | None = None
        check_place(path)
        if mark.size:
            self._cut_back()
        elif path.is_file():
            with path.open("rb") as old:
                if old.read(len(_CSV_START)) not in (b"", _CSV_START):
                    raise RummyError(
                        f"{path} already exists and is not a match's CSV: choose another"
                    )

    def add(self, match: Match, match_number: int, rotation: list[GameResult]) -> None:
        rows = [_row(match, game) for game in rotation]
        rows = [row | {"match": match_number} if self._is_tournament else row for row in rows]
        text = io.StringIO()
        writer = csv.writer(text)
        if not self.mark.size:
            writer.writerow(rows[0])
        writer.writerows(row.values() for row in rows)
        self._append(text.getvalue().encode())

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def _append(self, data: bytes) -> None:
        if self._file is None:
            if not self.mark.size and self._holds_rows():
                kept = self._path.rename(free_name_beside(self._path, "old"))
                self._warn(f"the earlier {self._path} is kept as {kept}")
            self._file = self._path.open("ab", buffering=0)
        if self._file.write(data) < len(data):
            self._file.truncate(self.mark.size)
            raise RummyError(f"cannot write {self._path}: the disk is full")
        self.mark = CsvMark(self.mark.size + len(data), zlib.crc32(data, self.mark.checksum))

    def _holds_rows(self) -> bool:
        is_stream = self._path.is_relative_to("/dev")  # /dev/stdout may lead to a file.
        return not is_stream and self._path.is_file() and self._path.stat().st_size > 0

    def _cut_back(self) -> None:
        """The rows after a checkpoint are about to be played again. Anything else is somebody's."""
        with self._path.open("r+b") as file:
            is_as_written = zlib.crc32(file.read(self.mark.size)) == self.mark.checksum
            if not is_as_written or not all(row[:1].isdigit() for row in file):
                raise RummyError(
                    f"{self._path} has changed since the checkpoint, so the run cannot go on"
                )
            file.truncate(self.mark.size)


def _row(match: Match, game: GameResult) -> dict[str, object]:
    """Players are numbered in command-line order."""
    seats, recordings = match.seats, match.recordings
    index = (game.number - 1) // len(seats)
    row: dict[str, object] = {
        "game": game.number,
        "rotation": index + 1,
        "seed": game.seed,
        "recording": _inert(recordings[index % len(recordings)].file) if recordings else "",
        "winner": game.winner + 1,
        "rounds": game.rounds,
        "turns": game.turns,
    }
    for player, kind in enumerate(seats):
        row[f"player{player + 1}"] = _inert(kind.text)
        row[f"seat{player + 1}"] = seat_of(player, game.number, len(seats)) + 1
        row[f"score{player + 1}"] = game.totals[player]
    if match.recover:
        row["forfeit"] = game.forfeit.player + 1 if game.forfeit else ""
        row["reason"] = _inert(game.forfeit.cause) if game.forfeit else ""
    return row


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
