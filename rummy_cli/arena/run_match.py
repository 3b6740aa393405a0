"""Running a match to its end, to a decision, or until Ctrl-C."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from rummy_cli.arena.match import GameResult, Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.scheduling import Workers, play_rotations

Listener = Callable[[list[GameResult], MatchResult], None]
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def run_match(
    match: Match, result: MatchResult, where: Workers, listeners: Sequence[Listener] = ()
) -> None:
    """Add to `result` the rotations that it lacks, and tell the listeners of each.

    Whatever is raised, `result` holds every rotation that was finished before it.
    """
    if result.is_complete:
        return
    started, first = time.perf_counter(), result.games // len(match.seats)
    try:
        with _interrupt_gate() as gate, closing(play_rotations(match, first, where)) as rotations:
            for rotation in rotations:
                gate.closed = True  # A rotation is counted and written whole, or not at all.
                result.add(rotation)
                for listener in listeners:
                    listener(rotation, result)
                gate.open()
                if result.verdict:
                    break
    finally:
        result.seconds += time.perf_counter() - started


class _InterruptGate:
    """Holds Ctrl-C back while closed."""

    closed = False
    _waiting = False

    def interrupt(self, *_: object) -> None:
        self._waiting = True
        if not self.closed:
            self.open()

    def open(self) -> None:
        # After an interrupt the gate stays closed, so that a second one cannot spoil the clean-up.
        self.closed = self._waiting
        if self._waiting:
            raise KeyboardInterrupt


@contextmanager
def _interrupt_gate() -> Iterator[_InterruptGate]:
    gate = _InterruptGate()
    is_main = threading.current_thread() is threading.main_thread()
    # The command line makes SIGTERM and SIGHUP interrupt too.
    numbers = [
        n for n in STOP_SIGNALS if is_main and signal.getsignal(n) is signal.default_int_handler
    ]
    for number in numbers:
        signal.signal(number, gate.interrupt)
    try:
        yield gate
    finally:
        for number in numbers:
            signal.signal(number, signal.default_int_handler)
