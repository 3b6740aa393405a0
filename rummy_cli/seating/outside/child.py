"""A child process that answers a line at a time, and cannot hang its parent or outlive it."""

import contextlib
import math
import os
import subprocess
import sys
import threading
import time
from functools import cache
from typing import Final

from rummy_cli.seating.outside import reaper
from rummy_cli.seating.outside.polling import Poller

_LONGEST_ANSWER: Final = 65_536
# A read first allocates all that it asks for, and nearly every answer is a few words.
_BYTES_A_READ: Final = 256
_WATCH_SECONDS: Final = 0.02
_SECONDS_TO_LEAVE: Final = 2.0
_SECONDS_FOR_LAST_WORDS: Final = 0.2
_SECONDS_OF_A_SUSPENSION: Final = 0.25


class NoAnswerError(Exception):
    """The message says what the child did in place of answering."""


class LateAnswerError(Exception):
    """The child's time ran out. `output` is what it wrote, up to being ended."""

    def __init__(self, output: bytes) -> None:
        self.output = output


class _RunningClock:
    """A clock that stops during Ctrl-Z. It takes a long gap between readings for a suspension."""

    def __init__(self) -> None:
        # The two are replaced together, so threads need no lock to share the clock.
        self._reading = time.monotonic(), 0.0

    def now(self) -> float:
        last_read, seconds = self._reading
        now = time.monotonic()
        if now - last_read <= _SECONDS_OF_A_SUSPENSION:
            seconds += now - last_read
        self._reading = now, seconds
        return seconds


class Child:
    """Reads and writes simply wait. A thread frees them by ending the child when time is up."""

    def __init__(
        self, command: list[str], has_spare_core: bool, env: dict[str, str] | None = None
    ) -> None:
        self._process = _start(command, env, subprocess.PIPE)
        _tell_reaper(self._process.pid)
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._poller = Poller(self._output.fileno(), has_spare_core)
        self._clock = _RunningClock()
        self._deadline = math.inf
        self._is_in_step = True  # The child has given one line for each question.
        self._is_late = self._is_dismissed = False
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def ask(self, lines: str, seconds: float) -> bytes:
        """Returns a line, with whatever came with it. Raises LateAnswerError or NoAnswerError."""
        self._is_in_step = False
        self._deadline = self._clock.now() + seconds
        self._write(lines)
        read = self._output.read if self._poller.spin_briefly() else self._wait_and_read
        answer = more = read(_BYTES_A_READ)
        while more and b"\n" not in more and len(answer) < _LONGEST_ANSWER:
            answer += (more := self._wait_and_read(_LONGEST_ANSWER))
        if not more:
            self._watchdog.join(_SECONDS_TO_LEAVE)
            raise LateAnswerError(answer) if self._is_late else NoAnswerError(self._how_it_ended())
        if self._is_late or self._clock.now() > self._deadline:
            self._watchdog.join()
            rest = self._output.read(_LONGEST_ANSWER) if self._poller.wait_briefly() else b""
            raise LateAnswerError(answer + rest)
        self._deadline = math.inf
        if b"\n" not in more:
            raise NoAnswerError("flooded its output with a line that does not end")
        self._is_in_step = not answer.partition(b"\n")[2].strip()
        return answer

    def close(self, last_lines: str = "") -> None:
        """A child that is in step gets time to leave by itself."""
        if self._is_in_step:
            self._deadline = self._clock.now() + _SECONDS_TO_LEAVE
            self._write(last_lines)
        else:
            self._is_dismissed = True
        self._input.close()
        self._watchdog.join()
        self._output.close()

    def _wait_and_read(self, size: int) -> bytes:
        # A Ctrl-C that comes just before a wait does not break it, and is handled only after it.
        while not self._poller.wait_briefly():
            pass
        return self._output.read(size)

    def _write(self, lines: str) -> None:
        data = lines.encode()
        try:
            while data:
                data = data[self._input.write(data) :]
        except OSError:  # If the child has died, the next read says so.
            pass

    def _watch(self) -> None:
        process = self._process
        while process.poll() is None and not self._is_dismissed and not self._is_late:
            time.sleep(_WATCH_SECONDS)
            self._is_late = self._clock.now() > self._deadline and process.poll() is None
        if self._is_late and sys.platform != "win32":
            process.terminate()  # A Python bot then answers with its stack.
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
