"""A child process that answers a line at a time, and cannot hang its parent or outlive it."""

import contextlib
import math
import os
import subprocess
import sys
import threading
import time
from functools import cache

from rummy_cli.bots.outside import reaper
from rummy_cli.bots.outside.polling import Poller

_LONGEST_ANSWER = 65_536
_WATCH_SECONDS = 0.02
_SECONDS_TO_LEAVE = 2.0
_SECONDS_FOR_LAST_WORDS = 0.2


class NoAnswerError(Exception):
    """Its text says what the child did in place of answering."""


class Child:
    """Reads and writes simply block. A thread frees them by ending the child when time is up."""

    def __init__(self, command: list[str], env: dict[str, str] | None = None) -> None:
        self._process = _start(command, env, subprocess.PIPE)
        _tell_reaper(self._process.pid)
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._poller = Poller(self._output.fileno())
        self._deadline = math.inf
        self._is_asked = self._is_late = False
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def ask(self, lines: str, seconds: float) -> bytes:
        """Returns one line. Raises TimeoutError or NoAnswerError."""
        self._is_asked, self._deadline = True, time.monotonic() + seconds
        self._write(lines)
        self._poller.wait_a_moment()
        answer = more = self._output.read(_LONGEST_ANSWER)
        while more and b"\n" not in more and len(answer) < _LONGEST_ANSWER:
            answer += (more := self._output.read(_LONGEST_ANSWER))
        if not more:
            self._watchdog.join(_SECONDS_TO_LEAVE)
            raise TimeoutError if self._is_late else NoAnswerError(self._how_it_ended())
        if self._is_late or time.monotonic() > self._deadline:
            raise TimeoutError
        self._deadline = math.inf
        line, ending, rest = answer.partition(b"\n")
        if not ending or rest.strip():
            start = answer[:40].decode(errors="replace")
            raise NoAnswerError(f"flooded its output: one line was due, and it began {start!r}")
        self._is_asked = False
        return line

    def close(self, last_lines: str = "") -> None:
        """A child that owes no answer gets time to leave by itself."""
        self._deadline = 0 if self._is_asked else time.monotonic() + _SECONDS_TO_LEAVE
        self._write("" if self._is_asked else last_lines)
        self._input.close()
        self._watchdog.join()
        self._output.close()

    def _write(self, lines: str) -> None:
        data = lines.encode()
        try:
            while data:
                data = data[self._input.write(data) :]
        except OSError:  # If it has died, the next read says so.
            pass

    def _watch(self) -> None:
        process = self._process
        while process.poll() is None and time.monotonic() < self._deadline:
            time.sleep(_WATCH_SECONDS)
        if process.poll() is None:
            self._is_late = self._deadline > 0
            if self._is_late and sys.platform != "win32":
                process.terminate()  # A Python bot then prints where it was.
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(_SECONDS_FOR_LAST_WORDS)
        reaper.kill_family(process.pid)
        process.wait()
        _tell_reaper(-process.pid)

    def _how_it_ended(self) -> str:
        status = self._process.returncode
        if status is None:
            return "closed its output"
        return f"died of signal {-status}" if status < 0 else f"ended with exit status {status}"


def _start(command: list[str], env: dict[str, str] | None, output: int) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        command,
        bufsize=0,
        env=env,
        stdin=subprocess.PIPE,
        stdout=output,
        # Ctrl-C is the parent's to handle. POSIX reads the first of these, and Windows the second.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


@cache
def _reaper() -> subprocess.Popen[bytes]:
    return _start([sys.executable, "-I", "-S", reaper.__file__], None, subprocess.DEVNULL)


def _tell_reaper(number: int) -> None:
    pipe = _reaper().stdin
    assert pipe is not None
    with contextlib.suppress(OSError):
        os.write(pipe.fileno(), b"%d\n" % number)
