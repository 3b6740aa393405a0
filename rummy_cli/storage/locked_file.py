"""A file with one writer, changed only in the two ways that a kill cannot spoil."""

import contextlib
import errno
import io
import os
import stat
import sys
from pathlib import Path

from rummy_cli.engine.errors import RummyError
from rummy_cli.transcript.text_lines import MAX_BYTES


class LockedFile:
    """It is added to at its end, or replaced whole. The lock bars other games, but no editor."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: io.FileIO | None = None
        self._stamp: tuple[int, ...] = ()

    def is_untouched(self) -> bool:
        """Whether it is open, and nobody else has changed, moved or deleted it since."""
        try:
            return self._file is not None and _stamp(self._path) == self._stamp
        except OSError:
            return False

    def read(self) -> bytes:
        """Open whatever the path names now, or a new empty file, and return its bytes."""
        file = self._file if self._file is not None and self.is_untouched() else self._open()
        file.seek(0)
        return file.read(MAX_BYTES + 1)

    def append(self, data: bytes) -> None:
        """After an OSError the file holds what it held."""
        assert self._file is not None
        size = self._file.seek(0, os.SEEK_END)
        try:
            _write_all(self._file, data)
        except OSError:
            self._file.truncate(size)
            raise
        self._stamp = _stamp(self._path)

    def replace(self, data: bytes) -> None:
        target = self._path.resolve()  # A symbolic link stays one.
        draft = target.with_name(f".rummy-{os.urandom(6).hex()}.tmp")
        try:
            with io.FileIO(draft, "x") as file:
                _write_all(file, data)
                os.fsync(file.fileno())
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
            if not self.is_untouched():
                raise OSError(errno.EBUSY, "another program is writing to it")
            self.close()  # Windows cannot replace a file that is open.
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        self._open()

    def flush_to_disk(self) -> None:
        assert self._file is not None
        os.fsync(self._file.fileno())

    def close(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None

    def _open(self) -> io.FileIO:
        self.close()
        if self._path.exists() and not self._path.is_file():
            raise OSError(errno.EINVAL, "it is not an ordinary file")
        self._path.parent.mkdir(parents=True, exist_ok=True)
        file = io.FileIO(self._path, "a+")
        if not _lock(file):
            file.close()
            raise RummyError(f"{self._path} is in use: this game is open in another terminal")
        self._file, self._stamp = file, _stamp(self._path)
        return file


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _write_all(file: io.FileIO, data: bytes) -> None:
    while data:
        data = data[file.write(data) :]


def _lock(file: io.FileIO) -> bool:
    """Take a lock that dies with the process. On a file system with no locks, go on without."""
    with contextlib.suppress(OSError):
        try:
            if sys.platform == "win32":
                import msvcrt

                file.seek(2 * MAX_BYTES)  # Windows would bar readers from a locked byte.
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            return False
    return True
