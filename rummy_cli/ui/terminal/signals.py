"""Running a prompt-toolkit application so that no signal leaves the terminal in raw mode."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any, TypeVar

from prompt_toolkit import Application
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.input.typeahead import store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

# These signals cannot be caught, do not end a process, or report a fatal crash.
_LEFT_ALONE = "KILL STOP CHLD CONT URG WINCH INFO TTIN TTOU SEGV BUS FPE ILL"
_CAUGHT = signal.valid_signals() - {getattr(signal, f"SIG{s}", 0) for s in _LEFT_ALONE.split()}
_SUSPEND = getattr(signal, "SIGTSTP", None)

_Answer = TypeVar("_Answer")


class _StopError(Exception):
    """A signal has asked the application to end."""


class SignalGuard:
    """Makes a signal end an application, and take effect once the terminal is restored.

    Raising inside the handler would be simpler, but it can break asyncio off in mid-step.
    """

    def __init__(self, app: Application[Any]) -> None:
        self._app = app
        self._caught: list[int] = []
        self._is_working = False  # Whether an `interruptible` block is running.

    def run(self, start: Callable[..., _Answer]) -> _Answer:
        """Call `start`, which is `Application.run` or `PromptSession.prompt`, catching signals.

        Return its answer. Once the terminal is restored, SIGINT raises KeyboardInterrupt, and any
        other signal that would end the process raises SystemExit.
        """
        self._caught = []
        usual = (signal.SIG_DFL, signal.default_int_handler)
        ours = [each for each in _CAUGHT if _is_local() and signal.getsignal(each) in usual]
        before = {number: signal.signal(number, self._on_signal) for number in ours}
        try:
            answer = start(
                pre_run=self._stop_soon, handle_sigint=False, set_exception_handler=False
            )
        except _StopError:
            raise KeyboardInterrupt from None
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
            if fatal := [number for number in self._caught if number != signal.SIGINT]:
                raise SystemExit(128 + fatal[0])
        if self._caught:  # Ctrl-C came after Enter, so the next prompt gets it.
            store_typeahead(self._app.input, [KeyPress(Keys.ControlC)])
        return answer

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Surround slow work in a key handler, so that a signal interrupts it at once."""
        app = self._app
        try:
            with _ctrl_c_as_signal(app) if _is_local() else nullcontext():
                self._is_working = True
                app.key_processor.feed_multiple(app.input.read_keys())
                yield
        finally:
            self._is_working = False

    def _on_signal(self, number: int, _: object) -> None:
        """Suspend on Ctrl-Z. Otherwise interrupt any slow work, and end the application.

        Ctrl-C during slow work stops only that work.
        """
        if number == _SUSPEND:
            self.soon(suspend)
            return
        if number != signal.SIGINT or not self._is_working:  # Ctrl-C stops only the work.
            self._caught.append(number)
            self._stop_soon()
        if self._is_working:
            self._is_working = False
            raise KeyboardInterrupt

    def _stop_soon(self) -> None:
        """Ask the application to end, if a signal has been caught."""
        if self._caught:
            self.soon(lambda: self._app.exit(exception=_StopError()))

    def soon(self, action: Callable[[], None]) -> None:
        """From any thread, have the action done while the application runs, if it still does."""
        app = self._app

        def unless_done() -> None:
            if app.future is not None and not app.is_done:
                action()

        if (loop := app.loop) is not None:
            with suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(unless_done, context=app.context)


def suspend() -> None:
    """Suspend the program, as Ctrl-Z does. That is not possible on Windows, or for a guest."""
    if _SUSPEND is not None and _is_local():
        run_in_terminal(_stop_until_continued)


def _is_local() -> bool:
    """Whether this is the process's own terminal. A guest's screen runs on another thread."""
    return threading.current_thread() is threading.main_thread()


def _stop_until_continued() -> None:
    """Stop the process group, as Ctrl-Z does, and return once the shell continues it."""
    assert _SUSPEND is not None
    handler = signal.signal(_SUSPEND, signal.SIG_DFL)
    os.kill(0, _SUSPEND)  # The whole job, as the terminal would do.
    signal.signal(_SUSPEND, handler)


@contextmanager
def _ctrl_c_as_signal(app: Application[Any]) -> Iterator[None]:
    """Make the terminal send SIGINT for Ctrl-C, though it is in raw mode."""
    if sys.platform == "win32":
        with app.input.cooked_mode():
            yield
        return
    import termios

    # Cooked mode would also echo every key and mouse report over the table.
    terminal = app.input.fileno()
    raw, wanted = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
    local_modes, special_keys = 3, 6  # Places in the list of attributes.
    wanted[local_modes] |= termios.ISIG | termios.NOFLSH
    wanted[special_keys][termios.VSUSP] = os.fpathconf(terminal, "PC_VDISABLE")
    termios.tcsetattr(terminal, termios.TCSANOW, wanted)
    try:
        yield
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, raw)
