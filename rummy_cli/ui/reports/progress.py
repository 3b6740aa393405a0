"""A progress bar on standard error, for a terminal and a run long enough to need one."""

import sys
import time
from typing import TYPE_CHECKING, Self

from rummy_cli.ui.drawing.console import can_redraw
from rummy_cli.ui.drawing.styled_text import shortened

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_DRAWS = 0.1


class ProgressBar:
    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _QUIET_SECONDS if can_redraw(sys.stderr) else None
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()

    def is_due(self) -> bool:
        return self._next_draw is not None and time.monotonic() >= self._next_draw

    def update(self, done: int, total: int, text: str = "") -> None:
        if self.is_due():
            self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS
            bar = self._bar = self._bar or _started_bar()
            text = shortened(text, 36)
            bar.update(bar.task_ids[0], completed=done, total=total, description=text, refresh=True)


def _started_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=None),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("")
    bar.start()
    return bar
