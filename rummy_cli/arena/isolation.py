"""Running a batch with custom bots in a process of its own, which they may hang or kill.

It works the same under a local thread and a Dask worker. The child (`isolated_child.py`) leaves its
result in a scratch folder, or else enough to say who was moving when it died.
"""

import os
import pickle
import struct
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from rummy_cli.arena.match import Batch, BatchResult
from rummy_cli.engine.errors import BotError, RummyError

BATCH, RESULT, MOVER, STACK = "batch", "result", "mover", "stack"
MOVER_FORMAT = struct.Struct("qq")  # The game's number and the player's index.


def play_isolated(batch: Batch, stop: threading.Event | None = None) -> BatchResult:
    with tempfile.TemporaryDirectory(prefix="rummy-") as scratch:
        folder = Path(scratch)
        (folder / BATCH).write_bytes(pickle.dumps(batch))
        (folder / MOVER).write_bytes(bytes(MOVER_FORMAT.size))
        status = _run_child(folder, stop or threading.Event())
        if not (folder / RESULT).exists():
            raise _post_mortem(batch, folder, status)
        result = pickle.loads((folder / RESULT).read_bytes())
    if isinstance(result, BotError):
        raise result
    assert isinstance(result, BatchResult)
    return result


def _run_child(folder: Path, stop: threading.Event) -> int:
    # -P and PYTHONPATH make the child import this very build, wherever it is started.
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "rummy_cli.arena.isolated_child", str(folder)],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        stdin=subprocess.PIPE,  # The child leaves when this closes.
        stdout=2,  # A bot's prints must not spoil the report.
        # Ctrl-C is the parent's to handle. POSIX reads the first of these, and Windows the second.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    with child:
        try:
            while child.poll() is None and not stop.wait(0.01):
                pass
        finally:
            child.kill()
    return child.returncode


def _post_mortem(batch: Batch, folder: Path, status: int) -> RummyError:
    number, player = MOVER_FORMAT.unpack((folder / MOVER).read_bytes())
    if not number:
        return RummyError(f"a worker stopped before its first game (exit status {status})")
    stack = (folder / STACK).read_text(errors="replace")
    if stack.startswith("Timeout"):
        cause = f"timed out: no move within {batch.match.move_timeout:g} s (--move-timeout)"
    else:
        cause = f"killed its worker (exit status {status})"
    error = BotError(batch.match.seats[player].text, cause, _bot_frames(stack))
    error.game = number
    return error


def _bot_frames(stack: str) -> str:
    """The main thread's frames above this package's, out of a faulthandler dump."""
    frames = []
    for line in stack.rpartition("(most recent call first):\n")[2].splitlines():
        if "rummy_cli" in line and "custom.py" in line:
            break
        if line.startswith("  File"):
            frames.append(f"{line}\n")
    return "Traceback (most recent call last):\n" + "".join(reversed(frames)) if frames else ""
