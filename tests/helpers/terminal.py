"""The command on a real pseudo-terminal, read through a screen emulator.

Output reaches the screen a piece at a time, and a wait ends at the first whole drawing that meets
it. So a test that looks for something without waiting for it fails on every machine, and not only
on a busy one.
"""

import os
import re
import termios
import time
from collections import deque

import pexpect
import pyte

from helpers import COMMAND

KEYS = {
    "left": "\x1b[D", "right": "\x1b[C", "up": "\x1b[A", "down": "\x1b[B", "enter": "\r",
    "pagedown": "\x1b[6~", "home": "\x1b[H", "end": "\x1b[F", "space": " ", "tab": "\t",
    "ctrl-c": "\x03", "ctrl-d": "\x04", "ctrl-r": "\x12", "ctrl-z": "\x1a", "escape": "\x1b",
}  # fmt: skip
# A line or a drawing can end after a new line, a reset of the colours, or the cursor's return.
PIECE = re.compile(rb".*?(?:\n|\x1b\[0m|\x1b\[\?25h)|.+", re.DOTALL)
# The other screen, the mouse, bracketed paste, and a hidden cursor.
MODES = [(b"\x1b[?%dh" % mode, b"\x1b[?%dl" % mode) for mode in (1049, 1000, 2004)]
MODES.append((b"\x1b[?25l", b"\x1b[?25h"))


def is_drawn(screen):
    """Whether no drawing is under way.

    prompt-toolkit draws with the cursor hidden and with wrapping off. A full screen may keep both
    so, and then the cursor ends in the corner.
    """
    cursor = screen.cursor
    return not cursor.hidden or pyte.modes.DECAWM in screen.mode or cursor.x == cursor.y == 0


class Terminal:
    def __init__(self, *args, columns=80, rows=24, env=None, command=COMMAND, **options):
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""  # All that has reached the screen.
        self._pieces = deque()  # What has been read, and has yet to reach it.
        self._stream = pyte.ByteStream(self.screen)
        env = {**os.environ, "TERM": "xterm", "LC_ALL": "C.UTF-8", **(env or {})}
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], *map(str, args)],
            dimensions=(rows, columns),
            env=env,
            **options,
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)
        output = self.raw + b"".join(self._pieces)
        assert b"Traceback" not in output, output.decode(errors="replace")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self, seconds):
        """Show all that has arrived, or else what comes next. False once the program has left."""
        is_alive = self._show_piece(seconds)
        while self._pieces:
            self._show_piece(0)
        return is_alive

    def _show_piece(self, seconds):
        """Show the next piece of output, if one comes in time. False once the program has left."""
        if not self._pieces:
            try:
                self._pieces += PIECE.findall(self.child.read_nonblocking(65536, seconds))
            except pexpect.TIMEOUT:
                return True
            except pexpect.EOF:
                return False
        self.raw += self._pieces[0]
        self._stream.feed(self._pieces.popleft())
        return True

    def until(self, condition):
        """Wait for the first whole drawing at which the condition holds."""
        deadline = time.monotonic() + 30
        while not (is_drawn(self.screen) and condition()):
            if not self._show_piece(0.05) or time.monotonic() > deadline:
                assert condition(), self.text
                return

    def sees(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def at_prompt(self, toolbar=""):
        """Wait for an empty prompt with its toolbar drawn."""

        def ready():
            lines = self.text.rstrip().splitlines()
            return len(lines) > 1 and lines[-2] == ">" and toolbar in lines[-1]

        self.until(ready)

    def type(self, line):
        self.child.send(f"{line}\r")

    def leave_the_table(self):
        """At the end of a game."""
        self.sees("(Enter leaves):")
        self.type("")

    def press(self, *keys):
        for key in keys:
            self.child.send(KEYS.get(key, key))

    def paste(self, text):
        self.child.send(f"\x1b[200~{text}\x1b[201~")

    def is_restored(self):
        """Lines are edited and echoed, and each mode that was switched on is off again."""
        cooked = termios.ICANON | termios.ECHO | termios.ISIG
        is_cooked = termios.tcgetattr(self.child.child_fd)[3] & cooked == cooked
        return is_cooked and all(self.raw.rfind(on) <= self.raw.rfind(off) for on, off in MODES)

    def find(self, text):
        """Where the text last stands, counted from 1 as mouse reports are."""
        self.sees(text)
        row = max(row for row, line in enumerate(self.screen.display) if text in line)
        return self.screen.display[row].index(text) + 1, row + 1

    def drag(self, start, end):
        (x, y), (to_x, to_y) = self.find(start), self.find(end)
        self.child.send(f"\x1b[<0;{x};{y}M\x1b[<32;{to_x};{to_y}M\x1b[<0;{to_x};{to_y}m")

    def click(self, text):
        self.drag(text, text)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.child.setwinsize(rows, columns)

    def finish(self):
        """Wait for the program to leave, and return its exit status."""
        deadline = time.monotonic() + 30
        while self.read(0.05):
            assert time.monotonic() < deadline, self.text
        self.was_restored = self.is_restored()
        self.child.close()
        return self.child.exitstatus
