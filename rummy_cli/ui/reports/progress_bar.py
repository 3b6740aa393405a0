"""A progress bar on standard error, for a terminal and a run long enough to need one."""

import sys
import time
from datetime import timedelta
from typing import Self

from rummy_cli.ui.drawing.console import can_redraw, terminal_size
from rummy_cli.ui.drawing.styled_text import cells, shortened

_QUIET_SECONDS = 0.5  # No bar is drawn for work that ends sooner.
_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar:
    """A bar on standard error, which is wiped when its `with` block ends.

    It is one line of plain text that is written over, so a signal leaves nothing to restore.
    """

    def __init__(self, done_before: int = 0, plain: bool = False) -> None:
        """Start the clock. `done_before` is the work that an earlier, resumed run had done.

        A `plain` bar is for a screen reader, and is one sentence that is never drawn again.
        """
        self._plain = plain
        self._done_before = done_before  # An earlier run's work says nothing of the pace.
        self._started = time.monotonic()
        self._next_draw = self._started + _QUIET_SECONDS if can_redraw(sys.stderr) else None
        self._width = 0  # The width of the line on screen.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)

    @property
    def is_drawn(self) -> bool:
        """Whether the bar has appeared on the screen."""
        return self._width > 0

    def is_due(self) -> bool:
        """Return whether it is time to draw the bar again. It never is, except at a terminal."""
        return self._next_draw is not None and time.monotonic() >= self._next_draw

    def update(self, done: int, total: int, text: str = "") -> None:
        """Draw the bar after `text`, with `done` of `total` filled, if a drawing is due."""
        if self.is_due() and self._plain:
            self._next_draw = None
            print("Working. This takes a moment.", file=sys.stderr, flush=True)
        elif self.is_due() and done > self._done_before:
            now = time.monotonic()
            self._next_draw = now + _SECONDS_BETWEEN_DRAWS
            self._width = max(2, terminal_size(sys.stderr).columns - 1)
            seconds = (now - self._started) * done / (done - self._done_before)
            line = progress_line(done, total, text, seconds, self._width)
            print(f"\r{line}\r", end="", file=sys.stderr, flush=True)


def progress_line(done: int, total: int, text: str, seconds: float, width: int) -> str:
    """Return the bar as text, with the count and the time left. `done` took `seconds`."""
    left = timedelta(seconds=round(seconds * (total - done) / done))
    before, after = f"{shortened(text, 36)} ".lstrip(), f" {done}/{total} {left} left"
    length = max(0, width - cells(before + after))
    filled = length * done // total
    return shortened(before + "#" * filled + "." * (length - filled) + after, width)
