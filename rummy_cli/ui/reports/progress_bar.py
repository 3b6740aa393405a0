"""A progress bar on standard error, for a terminal and a run long enough to need one."""

import sys
import threading
import time
from typing import Any, Self

from rummy_cli.ui.drawing.console import can_redraw
from rummy_cli.ui.drawing.styled_text import shortened

_QUIET_SECONDS = 0.5  # No bar is drawn for work that ends sooner.
_SECONDS_BETWEEN_DRAWS = 0.1
_FORM = "{desc}{bar} {n}/{total} {remaining} left"


class ProgressBar:
    """A bar that is wiped when its `with` block ends.

    A `plain` one is for a screen reader, and is one sentence that is never drawn again.
    """

    def __init__(self, plain: bool = False) -> None:
        self._plain = plain
        self._next_draw = time.monotonic() + _QUIET_SECONDS if can_redraw(sys.stderr) else None
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    @property
    def is_drawn(self) -> bool:
        """Whether the bar has appeared on the screen."""
        return self._bar is not None

    def is_due(self) -> bool:
        """Return whether it is time to draw the bar again. It never is, except at a terminal."""
        return self._next_draw is not None and time.monotonic() >= self._next_draw

    def update(self, done: int, total: int, text: str = "") -> None:
        """Draw the bar after `text`, with `done` of `total` filled, if a drawing is due."""
        if self.is_due() and self._plain:
            self._next_draw = None
            print("Working. This takes a moment.", file=sys.stderr, flush=True)
        elif self.is_due():
            self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS
            label = f"{shortened(text, 36)} ".lstrip()
            if self._bar is None:
                self._bar = _new_bar(done, total, label)
            else:
                self._bar.desc, self._bar.total, self._bar.n = label, total, done
                self._bar.refresh()


def _new_bar(done: int, total: int, label: str) -> Any:
    """Draw a bar for the first time."""
    from tqdm import tqdm  # Only slow work waits for it to load.

    tqdm.monitor_interval = 0  # One thread draws, so it needs no watcher and no shared lock.
    tqdm.set_lock(threading.RLock())
    style = {"bar_format": _FORM, "ascii": ".#", "leave": False, "dynamic_ncols": True}
    return tqdm(desc=label, initial=done, total=total, **style)
