"""Ends the bots of a process that was killed before it could end them itself.

It runs as a script beside that process, which writes `PID` when a bot starts, `-PID` when it ends.
"""

import contextlib
import os
import signal
import sys
import time

_SECONDS_TO_LEAVE = 0.3  # A bot that is not stuck sees its input end, and closes its files.


def kill_family(pid: int) -> None:
    """The process and all that it started. It leads a process group of its own."""
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    running: set[int] = set()
    for number in map(int, sys.stdin):
        running = running | {number} if number > 0 else running - {-number}
    time.sleep(_SECONDS_TO_LEAVE if running else 0)
    for pid in running:
        kill_family(pid)


if __name__ == "__main__":
    main()
