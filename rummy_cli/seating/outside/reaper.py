"""A small script that kills the bots of a run that was killed before it could end them itself.

It runs beside that run, which writes to it `PID` when a bot starts and `-PID` when one ends.
"""

import contextlib
import os
import signal
import sys
import time

_SECONDS_TO_LEAVE = 0.3  # A bot that is not stuck sees its input end, and closes its files.


def kill_family(pid: int) -> None:
    """Kill a process and all that it started. It must lead a process group of its own."""
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def main() -> None:
    """Keep track of the running bots until the input ends, and then kill those that are left."""
    running: set[int] = set()
    for number in map(int, sys.stdin):
        if number > 0:
            running.add(number)
        else:
            running.discard(-number)
    if running:
        time.sleep(_SECONDS_TO_LEAVE)
    for pid in running:
        kill_family(pid)


if __name__ == "__main__":
    main()
