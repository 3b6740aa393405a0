"""The command on a real pseudo-terminal, read through a screen emulator."""

import os
import termios
import time

import pexpect
import pyte

from helpers import COMMAND

KEYS = {
    "left": "\x1b[D", "right": "\x1b[C", "up": "\x1b[A", "down": "\x1b[B", "enter": "\r",
    "pagedown": "\x1b[6~", "home": "\x1b[H", "end": "\x1b[F", "space": " ", "tab": "\t",
    "ctrl-c": "\x03", "ctrl-d": "\x04", "ctrl-r": "\x12", "ctrl-z": "\x1a", "escape": "\x1b",
}  # fmt: skip
END_OF_DRAWING = b"\x1b[0m"
# The other screen, the mouse, bracketed paste, and a hidden cursor.
MODES = [(b"\x1b[?%dh" % mode, b"\x1b[?%dl" % mode) for mode in (1049, 1000, 2004)]
MODES.append((b"\x1b[?25l", b"\x1b[?25h"))


class Terminal:
    def __init__(self, *args, columns=80, rows=24, env=None, command=COMMAND, **options):
        self.screen = pyte.Screen(columns, rows)
        self.raw = b""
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
        assert b"Traceback" not in self.raw, self.raw.decode(errors="replace")

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def read(self, seconds):
        """Take in whatever arrives next. False once the program has left."""
        try:
            data = self.child.read_nonblocking(65536, seconds)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            alive = self.read(0.05)
            assert (alive and time.monotonic() < deadline) or condition(), self.text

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

    def is_drawn(self):
        """prompt-toolkit ends each drawing of a full screen by resetting the colours."""
        return b"\x1b[?1049h" not in self.raw or self.raw.endswith(END_OF_DRAWING)

    def is_restored(self):
        """Lines are edited and echoed, and each mode that was switched on is off again."""
        cooked = termios.ICANON | termios.ECHO | termios.ISIG
        is_cooked = termios.tcgetattr(self.child.child_fd)[3] & cooked == cooked
        return is_cooked and all(self.raw.rfind(on) <= self.raw.rfind(off) for on, off in MODES)

    def find(self, text):
        """Where the text last stands, counted from 1 as mouse reports are."""
        self.until(lambda: text in self.text and self.is_drawn())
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
        self.until(lambda: not self.read(0.05))
        self.was_restored = self.is_restored()
        self.child.close()
        return self.child.exitstatus
