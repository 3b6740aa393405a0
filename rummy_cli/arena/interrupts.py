"""Holding Ctrl-C back for a moment, so that a rotation is counted and written whole."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def treat_stop_signals_as_ctrl_c() -> None:
    """Make SIGTERM and SIGHUP raise KeyboardInterrupt, unless they are ignored or handled."""
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)


class InterruptGate:
    """Lets Ctrl-C through while it is open, and holds it back while it is closed."""

    def __init__(self) -> None:
        self._is_closed = False
        self._is_interrupted = False  # Whether an interrupt has come, held back or not.

    def close(self) -> None:
        """Hold back any Ctrl-C from now on."""
        self._is_closed = True

    def open(self) -> None:
        """Let Ctrl-C through again, and raise KeyboardInterrupt if one was held back."""
        # After an interrupt the gate stays closed, so that a second one cannot spoil the clean-up.
        self._is_closed = self._is_interrupted
        if self._is_interrupted:
            raise KeyboardInterrupt

    def handle_signal(self, *_: object) -> None:
        """Note an interrupt, and raise it at once if the gate is open."""
        self._is_interrupted = True
        if not self._is_closed:
            self.open()


@contextmanager
def interrupt_gate() -> Iterator[InterruptGate]:
    """Send every signal that would raise KeyboardInterrupt through a gate, which starts open."""
    gate = InterruptGate()
    numbers = [n for n in _STOP_SIGNALS if signal.getsignal(n) is signal.default_int_handler]
    if threading.current_thread() is not threading.main_thread():
        numbers = []  # Only the main thread may handle signals.
    for number in numbers:
        signal.signal(number, gate.handle_signal)
    try:
        yield gate
    finally:
        for number in numbers:
            signal.signal(number, signal.default_int_handler)
