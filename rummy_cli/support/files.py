"""Writing files so that a full disk, a kill or a second writer cannot spoil them."""

import contextlib
import errno
import io
import os
import stat
import sys
from collections.abc import Callable
from itertools import count
from pathlib import Path

from rummy_cli.support.errors import RummyError

STANDARD_STREAM = "-"  # As a file's name, it is standard input or output.

# The byte that is locked on Windows. Readers are barred from it too, so it lies beyond the text.
_LOCKED_BYTE = 2**30


def free_path(start: str, end: str = "", first: int = 1) -> Path:
    """Return the first unused path of the form `start` + number + `end`, counting from `first`."""
    names = (f"{start}{number}{end}" for number in count(first))
    return Path(next(name for name in names if not os.path.lexists(name)))


def write_new(path: Path, data: bytes, sync: bool = False) -> None:
    """Make a file that does not exist yet, whole or not at all. `sync` waits for the disk."""
    file = io.FileIO(path, "x")
    try:
        with file:
            _write_all(file, data)
            if sync:
                os.fsync(file.fileno())
    except OSError as error:
        path.unlink()
        error.filename = str(path)
        raise


def lock(file: io.FileIO) -> None:
    """Lock an open file against other runs of rummy, until it is closed.

    If another run has it, close it and raise RummyError. The lock bars no editor, and on a file
    system that has no locks it bars nothing.
    """
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(_LOCKED_BYTE)
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The other run may have just replaced the file, which frees the old one's lock.
        is_ours = os.path.samestat(os.fstat(file.fileno()), Path(str(file.name)).stat())
    except OSError as error:
        is_ours = not isinstance(error, BlockingIOError | PermissionError)
    if not is_ours:
        file.close()
        raise RummyError(f"{file.name} is in use: rummy has it open in another terminal")


class LockedFile:
    """A file that this process alone writes, by adding to its end or replacing it whole.

    The lock bars only other runs of rummy, so it also notices changes made by anybody else.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file: io.FileIO | None = None  # The file while it is open and locked.
        self._stamp: tuple[int, ...] = ()  # The file's `_stamp` as this process last left it.

    def is_untouched(self) -> bool:
        """Return whether the file is open, and nobody else has changed, moved or deleted it."""
        try:
            return self._file is not None and _stamp(self._path) == self._stamp
        except OSError:
            return False

    def open(self) -> io.FileIO:
        """Open and lock the file, making it if need be, and return it ready to read from its start.

        If somebody else has changed or moved it, whatever is at the path now is opened instead.
        """
        if self._file is None or not self.is_untouched():
            self.close()
            if self._path.exists() and not self._path.is_file():
                raise OSError(errno.EINVAL, "it is not an ordinary file", str(self._path))
            self._path.parent.mkdir(parents=True, exist_ok=True)
            file = io.FileIO(self._path, "a+")
            lock(file)
            self._file, self._stamp = file, _stamp(self._path)
        self._file.seek(0)
        return self._file

    def append(self, data: bytes) -> None:
        """Add to the end of the open file. After an OSError it holds what it held before."""
        assert self._file is not None
        size = self._file.seek(0, os.SEEK_END)
        try:
            _write_all(self._file, data)
        except OSError as error:
            self._file.truncate(size)
            error.filename = str(self._path)
            raise
        with contextlib.suppress(FileNotFoundError):  # A moved file is no longer untouched.
            self._stamp = _stamp(self._path)

    def replace(self, data: bytes) -> None:
        """Replace the open file's contents in one step, so a kill leaves the old or the new.

        It raises OSError, and replaces nothing, if somebody else has changed the file.
        """
        target = self._path.resolve()  # A symbolic link stays one.
        draft = target.with_name(f".rummy-{os.urandom(6).hex()}.tmp")
        try:
            write_new(draft, data, sync=True)
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
            if not self.is_untouched():
                raise OSError(errno.EBUSY, "another program is writing to it")
            if sys.platform == "win32":
                self.close()  # Windows cannot replace a file that is open.
            draft.replace(target)
        except OSError as error:
            error.filename = str(self._path)
            raise
        finally:
            draft.unlink(missing_ok=True)
        self.open()

    def flush_to_disk(self) -> None:
        """Wait until what was written is on the disk, and would outlast a power cut."""
        assert self._file is not None
        os.fsync(self._file.fileno())

    def close(self) -> None:
        """Close the file, if it is open, and so give up its lock."""
        if self._file is not None:
            self._file.close()
            self._file = None


def _stamp(path: Path) -> tuple[int, ...]:
    """Return a file's identity, size and times, which differ after anybody has changed it."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _write_all(file: io.FileIO, data: bytes) -> None:
    """Write all the data, however many calls the operating system needs to take it."""
    while data:
        data = data[file.write(data) :]


def check_can_be_written(path: Path) -> None:
    """Raise RummyError if the path is a folder, or lies in a folder that does not exist."""
    if path.is_dir() or not path.parent.is_dir():
        raise RummyError(f"cannot write {path}: name a file in a folder that exists")


def set_aside(path: Path, suffix: str, warn: Callable[[str], None] | None = None) -> None:
    """Rename a file to NAME-old1, or the next free number, with `suffix`. Tell `warn`, if any."""
    kept = path.rename(free_path(f"{path.with_suffix('')}-old", suffix))
    if warn:
        warn(f"the earlier {path} is kept as {kept}")
