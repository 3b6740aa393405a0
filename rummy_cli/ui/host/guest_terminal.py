"""A guest's terminal, at the far end of an SSH session, as a keyboard and a screen."""

import asyncio
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output.vt100 import Vt100_Output

from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Display
from rummy_cli.storage.settings import USUAL_PACE
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.front_ends import attend

# docs/hosting.md states these limits.
BYTES_A_SECOND = 4096
MOST_UNREAD_BYTES = 1_000_000
LARGEST_WINDOW = Size(rows=100, columns=300)

_NOT_KEYS = (asyncssh.TerminalSizeChanged, asyncssh.BreakReceived, asyncssh.SignalReceived)


class GuestTerminal:
    """Runs the front ends of one guest's SSH session, on a thread of their own."""

    def __init__(
        self,
        process: asyncssh.SSHServerProcess[bytes],
        connection: Connection,
        leave_table: Callable[[], None],
    ) -> None:
        """Join an SSH session to a seat's connection.

        `leave_table` tells the table that the guest is gone. It may be called twice.
        """
        self._process, self._connection, self._leave_table = process, connection, leave_table
        self._screen = _Screen(process)

    async def run(self, display: Display, remember: Callable[[Display], None]) -> None:
        """Serve the guest until their session ends. Each change of display goes to `remember`."""
        with create_pipe_input() as keyboard:
            arguments = (keyboard, display, remember)
            threading.Thread(target=self._run_front_ends, args=arguments, daemon=True).start()
            await self._pass_keys_on(keyboard)
            await asyncio.to_thread(self._leave_table)
            keyboard.close()  # The end of its input stops a front end that is waiting for a key.
            await self._screen.has_hung_up.wait()

    def _run_front_ends(
        self, keyboard: PipeInput, display: Display, remember: Callable[[Display], None]
    ) -> None:
        """Show the table until the guest leaves. This is the whole of the guest's thread."""
        screen = self._screen
        output = Vt100_Output(cast(TextIO, screen), screen.window, enable_cpr=False)
        try:
            with create_app_session(keyboard, output), suppress(EOFError, KeyboardInterrupt):
                attend(self._connection, _GuestConsole(screen), display, remember)
        finally:
            clear_typeahead(keyboard)  # Unread keys would stay in memory until the host quits.
            self._leave_table()
            screen.hang_up()

    async def _pass_keys_on(self, keyboard: PipeInput) -> None:
        """Copy the guest's keys to the keyboard until the session ends. A flood is read slowly."""
        if sys.platform != "win32":  # There the pipe is a list, which never fills.
            os.set_blocking(keyboard.pipe.write_fd, False)  # type: ignore[attr-defined]
        while not self._process.is_closing():
            try:
                data = await self._process.stdin.read(BYTES_A_SECOND // 4)
            except _NOT_KEYS:
                self._connection.on_news()  # A full screen is then drawn again, at the new size.
                continue
            except (asyncssh.Error, OSError):
                return
            if not data:
                return
            with suppress(BlockingIOError):
                keyboard.send_bytes(data)
            await asyncio.sleep(len(data) / BYTES_A_SECOND)


class _Screen:
    """A stream that writes to a guest's SSH session, from any thread, without waiting."""

    encoding = "utf-8"

    def __init__(self, process: asyncssh.SSHServerProcess[bytes]) -> None:
        self.process, self._loop = process, asyncio.get_running_loop()
        self.has_hung_up = asyncio.Event()

    def window(self) -> Size:
        """Return the size of the guest's window, within the limit."""
        columns, rows, *_ = self.process.term_size
        return Size(
            min(rows or 24, LARGEST_WINDOW.rows), min(columns or 80, LARGEST_WINDOW.columns)
        )

    def write(self, text: str) -> None:
        data = text.replace("\n", "\r\n").encode(errors="replace")
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._send, data)

    def flush(self) -> None:
        pass

    def hang_up(self) -> None:
        """End the guest's session."""
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self.process.exit, 0)
            self._loop.call_soon_threadsafe(self.has_hung_up.set)

    def _send(self, data: bytes) -> None:
        """On the server's thread, write to the channel, or drop a guest with too much unread."""
        channel = self.process.channel
        if channel.get_write_buffer_size() > MOST_UNREAD_BYTES:
            channel.get_connection().abort()
        elif not channel.is_closing():
            channel.write(data)


class _GuestConsole(Console):
    """A console on a guest's screen. Their SSH client may pass on their locale and NO_COLOR."""

    def __init__(self, screen: _Screen) -> None:
        super().__init__(pace=USUAL_PACE)
        self._screen, env = screen, screen.process.env
        locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG") or "utf8"
        self.symbols = "utf8" in locale.lower().replace("-", "")
        self.can_fill_screen = screen.process.term_type != "dumb"
        self.has_colour = self.can_fill_screen and not env.get("NO_COLOR")
        self.expects_news = True

    @property
    def size(self) -> os.terminal_size:
        rows, columns = self._screen.window()
        return os.terminal_size((columns, rows))

    def write(self, text: str) -> None:
        self._screen.write(text)
