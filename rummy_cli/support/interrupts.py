"""Holding Ctrl-C back during work that must not be broken off."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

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
        self._held: Callable[[], object] | None = None  # The call of a signal's own handler.

    def close(self) -> None:
        """Hold back any Ctrl-C from now on."""
        self._is_closed = True

    def open(self) -> None:
        """Let Ctrl-C through again, beginning with one that was held back."""
        held, self._held = self._held, None
        if held is not None:
            # If it raises, the gate stays closed, so that a second one cannot spoil the clean-up.
            self._is_closed = True
            held()
        self._is_closed = False

    def handle_signal(self, handler: Callable[..., object], *arguments: object) -> None:
        """Pass a signal to its own handler: at once, or when the gate opens."""
        self._held = partial(handler, *arguments)
        if not self._is_closed:
            self.open()


@contextmanager
def interrupt_gate() -> Iterator[InterruptGate]:
    """Send Ctrl-C and the other signals to stop through a gate, which starts open."""
    gate = InterruptGate()
    is_main = threading.current_thread() is threading.main_thread()  # Only it has signals.
    handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS if is_main}
    gated = {number: handler for number, handler in handlers.items() if callable(handler)}
    for number, handler in gated.items():
        signal.signal(number, partial(gate.handle_signal, handler))
    try:
        yield gate
    finally:
        for number, handler in gated.items():
            signal.signal(number, handler)
