"""A child process that answers a line at a time, and cannot hang its parent or outlive it."""

import contextlib
import math
import os
import select
import subprocess
import sys
import threading
import time
from functools import cache
from typing import Final

from rummy_cli.seating.outside import reaper

_LONGEST_ANSWER: Final = 65_536  # In bytes.
# A read first allocates all that it asks for, and nearly every answer is a few words.
_BYTES_A_READ: Final = 256
_MILLISECONDS_A_WAIT: Final = 100  # Ctrl-C is handled between two waits for output.
_WATCH_SECONDS: Final = 0.02  # How often the watchdog looks at the clock.
_SECONDS_TO_LEAVE: Final = 2.0  # How long a child has to exit by itself, once its input ends.
_SECONDS_TO_DUMP_STACK: Final = 0.2  # How long a late child has between SIGTERM and SIGKILL.
_SECONDS_OF_A_SUSPENSION: Final = 0.25  # A longer gap between clock readings is taken for Ctrl-Z.


class NoAnswerError(Exception):
    """The child ended or flooded its output in place of answering. The message says which."""


class LateAnswerError(Exception):
    """The child's time ran out. `output` is what it wrote, up to being ended."""

    def __init__(self, output: bytes) -> None:
        self.output = output


class _RunningClock:
    """A clock that stops during Ctrl-Z, which it infers from a long gap between readings."""

    def __init__(self) -> None:
        # When the clock was last read, and the seconds run up to then. The two are replaced
        # together, so threads need no lock to share the clock.
        self._reading = time.monotonic(), 0.0

    def now(self) -> float:
        """Return the seconds for which the program has run since the clock was made."""
        last_read, seconds = self._reading
        now = time.monotonic()
        if now - last_read <= _SECONDS_OF_A_SUSPENSION:
            seconds += now - last_read
        self._reading = now, seconds
        return seconds


class Child:
    """A running program that is asked questions on its input, and answers each with one line.

    Reads and writes simply wait. A watchdog thread frees them by ending the child when time is up.
    """

    def __init__(self, command: list[str], env: dict[str, str] | None = None) -> None:
        """Start the program, and the thread that watches its time."""
        self._process = _start_process(command, env, subprocess.PIPE)
        _tell_reaper(self._process.pid)
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        if sys.platform != "win32":
            self._output_poll = select.poll()
            self._output_poll.register(self._output, select.POLLIN)
        self._clock = _RunningClock()
        self._deadline = math.inf  # When the watchdog is to end the child, by `_clock`.
        self._is_in_step = True  # The child has given one line for each question.
        self._is_late = False  # The watchdog has seen the deadline pass.
        self._is_dismissed = False  # The watchdog is to end the child at once.
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self._watchdog.start()

    def ask(self, lines: str, seconds: float) -> bytes:
        """Send lines, and return the line that answers them, with any output that came with it.

        Raises LateAnswerError after `seconds`, or NoAnswerError.
        """
        self._is_in_step = False
        self._deadline = self._clock.now() + seconds
        self._write(lines)
        answer = more = self._wait_and_read(_BYTES_A_READ)
        while more and b"\n" not in more and len(answer) < _LONGEST_ANSWER:
            more = self._wait_and_read(_LONGEST_ANSWER)
            answer += more
        if not more:
            self._watchdog.join(_SECONDS_TO_LEAVE)
            raise LateAnswerError(answer) if self._is_late else NoAnswerError(self._how_it_ended())
        if self._is_late or self._clock.now() > self._deadline:
            self._watchdog.join()
            rest = self._output.read(_LONGEST_ANSWER) if self._has_output_soon() else b""
            raise LateAnswerError(answer + rest)
        self._deadline = math.inf
        if b"\n" not in more:
            raise NoAnswerError("flooded its output with a line that does not end")
        self._is_in_step = not answer.partition(b"\n")[2].strip()
        return answer

    def close(self, last_lines: str = "") -> None:
        """End the child. If it owes no answer, it gets `last_lines` and time to leave by itself."""
        if self._is_in_step:
            self._deadline = self._clock.now() + _SECONDS_TO_LEAVE
            self._write(last_lines)
        else:
            self._is_dismissed = True
        self._input.close()
        self._watchdog.join()
        self._output.close()

    def _wait_and_read(self, size: int) -> bytes:
        """Wait for output and return up to `size` bytes of it, or b"" once the child has ended."""
        # A Ctrl-C that comes just before a wait does not break it, and is handled only after it.
        while not self._has_output_soon():
            pass
        return self._output.read(size)

    def _has_output_soon(self) -> bool:
        """Wait a moment, and return whether there is output to read.

        Windows cannot poll a pipe. There the answer is always True, and the read does the waiting.
        """
        return sys.platform == "win32" or bool(self._output_poll.poll(_MILLISECONDS_A_WAIT))

    def _write(self, lines: str) -> None:
        """Send text to the child's input, and ignore a child that is no longer there."""
        data = lines.encode()
        try:
            while data:
                data = data[self._input.write(data) :]
        except OSError:  # If the child has died, the next read says so.
            pass

    def _watch(self) -> None:
        """Run the watchdog: wait until the child ends, is late or is dismissed.

        Then kill it and every process that it started.
        """
        process = self._process
        while process.poll() is None and not self._is_dismissed and not self._is_late:
            time.sleep(_WATCH_SECONDS)
            self._is_late = self._clock.now() > self._deadline and process.poll() is None
        if self._is_late and sys.platform != "win32":
            process.terminate()  # A Python bot then answers with its stack.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_DUMP_STACK)
        reaper.kill_family(process.pid)
        process.wait()
        _tell_reaper(-process.pid)

    def _how_it_ended(self) -> str:
        """Say why the child's output ended, in words that follow the bot's name."""
        status = self._process.returncode
        if status is None:
            return "closed its output"
        return f"died of signal {-status}" if status < 0 else f"ended with exit status {status}"


def _start_process(
    command: list[str], env: dict[str, str] | None, output: int
) -> subprocess.Popen[bytes]:
    """Start a command in a process group of its own, with a pipe to its input."""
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
    """Return the process that kills the bots if this one dies (`reaper.py`), starting it once."""
    return _start_process([sys.executable, "-I", "-S", reaper.__file__], None, subprocess.DEVNULL)


def _tell_reaper(signed_pid: int) -> None:
    """Tell the reaper that a child has started (its PID) or has ended (minus its PID)."""
    pipe = _reaper().stdin
    assert pipe is not None
    with contextlib.suppress(OSError):
        os.write(pipe.fileno(), b"%d\n" % signed_pid)
