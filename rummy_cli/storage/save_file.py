"""A transcript on disk that follows a game in progress.

A move costs one small write at the end of the file, so saving does not slow as the game grows,
and a killed process leaves a file that stops after a whole move.
"""

import contextlib
import io
import os
import sys
from pathlib import Path

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.text_lines import MAX_BYTES, encoding_of
from rummy_cli.transcript.writer import game_text, moves_text, notes_text, round_text


class SaveFile:
    """Holds the file's lock until closed. The tail is the part that may still change."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = io.FileIO(path, "r+")
        self._encoding, self._newline = "utf-8", "\n"
        self._tail_offset = 0
        self._tail = b""
        self._tail_round = 0
        self._fixed_moves: int | None = None  # Of that round, where somebody else wrote them.
        self._fixed_notes: dict[str, str] = {}
        self._separator = ""
        if not _lock(self._file):
            self._file.close()
            raise RummyError(f"{path} is in use: this game is open in another terminal")

    @classmethod
    def create(cls, path: Path, game: GameState) -> "SaveFile":
        data = game_text(game).encode()
        if path.is_dir():
            raise RummyError(f"{path} is a folder: name a file to save to")
        is_new = not path.exists() and _create_whole(path, data)
        if not is_new and path.stat().st_size:
            raise RummyError(f"{path} already exists: choose another name, or --resume it")
        saved = cls(path)
        try:
            if not is_new:
                saved._replace_tail(data)
        except OSError:
            saved.close()
            raise
        saved._follow(game, data)
        return saved

    @classmethod
    def reopen(cls, path: Path) -> tuple["SaveFile", GameState]:
        """The game is read under the lock, so no other terminal's move can be missed."""
        saved = cls(path)
        try:
            game = read_file(path).game
            saved._follow(game, saved._file.readall())
        except (RummyError, OSError):
            saved.close()
            raise
        return saved, game

    def can_take_back(self, game: GameState, move_count: int) -> bool:
        return len(game.rounds) - 1 > self._tail_round or move_count >= (self._fixed_moves or 0)

    def sync(self, game: GameState) -> None:
        """Bring the file up to date. After an OSError it still holds what it held."""
        while True:
            played = game.rounds[self._tail_round]
            if self._fixed_moves is None:
                text = round_text(played)
            else:
                text = self._separator + moves_text(played, self._fixed_moves)
            notes = {key: note for key, note in game.notes.items() if key not in self._fixed_notes}
            self._replace_tail(self._encoded(text + notes_text(notes)))
            if played is game.rounds[-1]:
                return
            self._tail_offset += len(self._tail)
            self._tail, self._tail_round, self._fixed_moves = b"", self._tail_round + 1, None
            self._fixed_notes |= notes

    def close(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            os.fsync(self._file.fileno())
        self._file.close()

    def _follow(self, game: GameState, data: bytes) -> None:
        """Find the tail. A file in somebody's own style keeps its text and is only added to."""
        self._encoding = encoding_of(data)
        self._newline = "\r\n" if "\r\n".encode(self._encoding) in data else "\n"
        self._tail_round = len(game.rounds) - 1
        self._fixed_notes = dict(game.notes)
        self._tail = self._encoded(round_text(game.rounds[-1]))
        if not data.endswith(self._tail):
            self._tail = data[len(data.rstrip(b"\x1a")) :] if self._encoding == "utf-8" else b""
            self._fixed_moves = len(game.rounds[-1].table.moves)
            self._separator = "" if data.endswith("\n".encode(self._encoding)) else "\n"
        self._tail_offset = len(data) - len(self._tail)

    def _encoded(self, text: str) -> bytes:
        return text.replace("\n", self._newline).encode(self._encoding)

    def _replace_tail(self, new: bytes) -> None:
        old = self._tail
        if new == old:
            return
        same = len(os.path.commonprefix([old, new]))  # noqa: RUF071 - bytes, not paths
        try:
            if len(new) < len(old):
                self._file.truncate(self._tail_offset + same)
            self._write(self._tail_offset + same, new[same:])
        except OSError:
            with contextlib.suppress(OSError):
                self._file.truncate(self._tail_offset + len(old))
                self._write(self._tail_offset + same, old[same:])
            raise
        self._tail = new

    def _write(self, offset: int, data: bytes) -> None:
        self._file.seek(offset)
        while data:
            data = data[self._file.write(data) :]


def _create_whole(path: Path, data: bytes) -> bool:
    """Make the file appear with all of its data. False if another process got there first."""
    draft = path.with_name(f".rummy-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        try:
            os.link(draft, path)
        except FileExistsError:
            return False
        except OSError:  # Some file systems have no hard links.
            draft.rename(path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    return True


def _lock(file: io.FileIO) -> bool:
    """Take a lock that dies with the process. Where there are no locks, go on without."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2 * MAX_BYTES)  # Windows would bar readers from a locked byte.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except (OSError, ImportError):
        pass
    return True
