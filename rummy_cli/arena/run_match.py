"""Running a match to its end, to a decision, or until Ctrl-C."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from rummy_cli.arena.match import GameResult, Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.scheduling import play_rotations
from rummy_cli.arena.statistics import sequential_test

Listener = Callable[[list[GameResult], MatchResult], None]


def run_match(
    match: Match,
    jobs: int | None = None,
    scheduler: str | None = None,
    margin: float | None = None,
    listeners: Sequence[Listener] = (),
) -> MatchResult:
    """With a `margin`, stop once the sequential test has decided. Listeners hear each rotation."""
    result = MatchResult(match)
    result.margin = margin
    started = time.perf_counter()
    try:
        with (
            _interrupt_gate() as gate,
            closing(play_rotations(match, jobs, scheduler)) as rotations,
        ):
            for rotation in rotations:
                gate.closed = True  # A rotation is counted and written whole, or not at all.
                result.add(rotation)
                for listener in listeners:
                    listener(rotation, result)
                if margin is not None:
                    result.verdict = sequential_test(result.players[0].histogram, margin)
                gate.open()
                if result.verdict:
                    break
    except KeyboardInterrupt:
        result.interrupted = True
    result.seconds = time.perf_counter() - started
    return result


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
    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not usual or threading.current_thread() is not threading.main_thread():
        yield gate
        return
    signal.signal(signal.SIGINT, gate.interrupt)
    try:
        yield gate
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
