"""The SSH server, which gives whoever has a seat's code that seat and nothing else.

It runs on a thread of its own. Each guest's front end has one too, so nobody can hold up another.
"""

import asyncio
import hmac
import os
import secrets
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TextIO, cast

import asyncssh
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import PipeInput, create_pipe_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output.vt100 import Vt100_Output

from rummy_cli.sitting.commands.splitting import split_commands
from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Display
from rummy_cli.sitting.hosted_table import LONGEST_LINE, HostedTable
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import quoted
from rummy_cli.ui.drawing.console import USUAL_PACE, Console
from rummy_cli.ui.front_ends import attend
from rummy_cli.ui.host.addresses import endpoints

# docs/hosting.md states these limits.
MOST_STRANGERS = 32  # Connections that have no seat yet.
SECONDS_TO_LOG_IN = 600  # Time enough to ask the host about the fingerprint.
SECONDS_FOR_A_WRONG_CODE = 1.0
KEEPALIVE_SECONDS = 15  # A connection is dropped after three of these in silence.
BYTES_A_SECOND = 4096
COMMANDS_A_SECOND, COMMANDS_AT_ONCE = 10, 30
MOST_UNREAD_BYTES = 1_000_000
LARGEST_WINDOW = Size(rows=100, columns=300)

_TRIES = 3
_SECONDS_TO_LEAVE = 2


def new_code() -> str:
    """Return a secret code of 51 bits, such as bako-4821-rimu-0937."""

    def word() -> str:
        return "".join(map(secrets.choice, ["bdfghjkmnprstvz", "aeiou"] * 2))

    return "-".join(f"{word()}-{secrets.randbelow(10_000):04}" for _ in range(2))


def host_key(path: Path) -> asyncssh.SSHKey:
    """Read the server's private key, making one first if there is none."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.{secrets.token_hex(4)}")
        draft.touch(0o600)
        draft.write_bytes(asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        draft.replace(path)
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise RummyError(f"the host key {path} is damaged: delete it for a new one") from None


class Server:
    """Listens for guests, and gives each who has a seat's code a front end at the table."""

    def __init__(self, table: HostedTable) -> None:
        self.table, guests = table, table.guests
        self.sockets: list[tuple[str, int]] = []  # The addresses and ports that it listens on.
        self.codes = {seat: new_code() for seat in guests}
        self._displays = dict.fromkeys(guests, Display.PROMPT)  # Each guest's latest choice.
        # The connections that have no seat yet, oldest first, each with its address.
        self.strangers: dict[asyncssh.SSHServerConnection, str] = {}
        self.seated: dict[int, asyncssh.SSHServerConnection] = {}
        self._throttles = {seat: _Throttle() for seat in guests}
        self._key = host_key(data_folder() / "host_key")

    @contextmanager
    def listening(self, address: str | None, port: int) -> Iterator[None]:
        """Serve until the block ends and closes the table. No `address` means every one."""
        started, stop = Future[None](), Future[None]()
        thread = threading.Thread(
            target=asyncio.run, args=[self._serve(address, port, started, stop)], daemon=True
        )
        thread.start()
        started.result()
        try:
            yield
        finally:
            self.table.close()
            stop.set_result(None)
            thread.join(2 * _SECONDS_TO_LEAVE)

    def invitation(self, names: list[str]) -> list[str]:
        """Return the lines that tell guests how to join, with the seats' `names` if given."""
        likeliest, *others = endpoints(self.sockets)
        lines = [f"Guests join with: ssh -p {likeliest.port} THEIR-NAME@{likeliest.address}"]
        for address, port, adapter in others:
            over = f" ({adapter})" if adapter else ""
            lines.append(f"  or: ssh -p {port} THEIR-NAME@{address}{over}")
        for seat, code in self.codes.items():
            lines.append(f"Seat {seat + 1}: code {code}" + (f" ({names[seat]})" if names else ""))
        return [*lines, f"Host key (ED25519): {self._key.get_fingerprint()}"]

    async def _listen(self, address: str | None, port: int) -> asyncssh.SSHAcceptor:
        """Start listening, with everything but a password and a terminal switched off."""
        try:
            return await asyncssh.listen(
                address or "",
                port,
                config=None,
                server_factory=lambda: _Door(self),
                process_factory=self._seat_guest,
                server_host_keys=[self._key],
                reuse_address=os.name == "posix",  # On Windows it would share a busy port.
                public_key_auth=False,
                kbdint_auth=False,
                agent_forwarding=False,
                gss_host=None,
                compression_algs=["none"],
                line_editor=False,
                encoding=None,
                window=BYTES_A_SECOND,  # No more than this is taken in ahead of being read.
                login_timeout=SECONDS_TO_LOG_IN,
                max_auth_tries=_TRIES,
                max_sessions=1,
                max_startups=None,  # `_Door` has a limit that keeps no real guest out.
                accept_env=["LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"],
                keepalive_interval=KEEPALIVE_SECONDS,
                keepalive_count_max=2,
            )
        except (OSError, ValueError) as error:
            number = getattr(error, "errno", None) or 0
            cause = (
                os.strerror(number).lower() if number > 0 else "this machine has no such address"
            )
            place = f"port {port}" + (f" of {quoted(address)}" if address else "")
            raise RummyError(
                f"cannot listen on {place}: {cause}. See --port and --listen"
            ) from None

    async def _serve(
        self, address: str | None, port: int, started: Future[None], stop: Future[None]
    ) -> None:
        """Listen until `stop` is set. Guests then have a moment to read that the table closed."""
        try:
            listener = await self._listen(address, port)
        except Exception as error:
            started.set_exception(error)
            return
        self.sockets = [each.getsockname()[:2] for each in listener.sockets]
        started.set_result(None)
        await asyncio.wrap_future(stop)
        listener.close()
        closings = [asyncio.ensure_future(each.wait_closed()) for each in self.seated.values()]
        if closings:
            await asyncio.wait(closings, timeout=_SECONDS_TO_LEAVE)
        for connection in [*self.strangers, *self.seated.values()]:
            connection.abort()
            await connection.wait_closed()

    async def _seat_guest(self, process: asyncssh.SSHServerProcess[bytes]) -> None:
        """Seat a guest who has logged in, and carry their keys until the connection ends."""
        seat, name = process.get_extra_info("seat"), process.get_extra_info("username")
        try:
            if process.command is not None or process.subsystem or not process.term_type:
                raise RummyError("this is only a card table: join from a terminal, with no command")
            link = await asyncio.to_thread(self.table.join, seat, name)
        except RummyError as error:
            process.stderr.write(f"error: {error}\r\n".encode())
            process.exit(1)
            return
        loop, has_left = asyncio.get_running_loop(), asyncio.Event()
        self._keep_seat_for(seat, process.get_extra_info("connection"))
        link.throttle = self._throttles[seat].wait_for
        with create_pipe_input() as keyboard:
            screen = _GuestScreen(process, loop, has_left)
            threading.Thread(
                target=self._attend, args=(seat, link, keyboard, screen), daemon=True
            ).start()
            await _pass_keys_on(process, keyboard, link)
            await asyncio.to_thread(self.table.drop, link)
            keyboard.close()  # The end of its input stops a front end that is waiting for a key.
            await has_left.wait()

    def _keep_seat_for(self, seat: int, connection: asyncssh.SSHServerConnection) -> None:
        """Give a seat to a connection. Its earlier one has a moment to read why it ends."""
        earlier, self.seated[seat] = self.seated.get(seat), connection
        self.strangers.pop(connection, None)
        if earlier is not None and earlier is not connection:
            asyncio.get_running_loop().call_later(_SECONDS_TO_LEAVE, earlier.abort)

    def _attend(
        self, seat: int, link: Connection, keyboard: PipeInput, screen: "_GuestScreen"
    ) -> None:
        """Run a guest's front end. It is the whole of that guest's thread."""
        output = Vt100_Output(cast(TextIO, screen), screen.window, enable_cpr=False)
        try:
            with create_app_session(keyboard, output), suppress(EOFError, KeyboardInterrupt):
                remember = partial(self._displays.__setitem__, seat)
                attend(link, _GuestConsole(screen), self._displays[seat], remember)
        finally:
            clear_typeahead(keyboard)
            self.table.drop(link)
            screen.hang_up()


class _Door(asyncssh.SSHServer):
    """Lets one connection log in. It grants no forwarding and no SFTP, so asyncssh refuses them."""

    def __init__(self, server: Server) -> None:
        self._server = server

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        """Admit a stranger. Past the limit, the address with the most connections loses its oldest.

        So no number of connections from elsewhere can keep a real guest out.
        """
        self._connection, strangers = connection, self._server.strangers
        strangers[connection] = connection.get_extra_info("peername", [""])[0]
        if len(strangers) > MOST_STRANGERS:
            ((busiest, _),) = Counter(strangers.values()).most_common(1)
            oldest = next(each for each in strangers if strangers[each] == busiest)
            del strangers[oldest]
            oldest.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._server.strangers.pop(self._connection, None)

    def password_auth_supported(self) -> bool:
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        server, typed = self._server, password.strip().lower().encode()
        seats = [
            seat for seat, code in server.codes.items() if hmac.compare_digest(code.encode(), typed)
        ]
        if not seats:
            await asyncio.sleep(SECONDS_FOR_A_WRONG_CODE)
            return False
        self._connection.set_extra_info(seat=seats[0])
        return True


class _Throttle:
    """Limits the rate of one guest's commands, by making only that guest's thread sleep."""

    def __init__(self) -> None:
        self._free_at = 0.0

    def wait_for(self, line: str) -> None:
        """Sleep until the commands of this line are within the allowed rate."""
        now, commands = time.monotonic(), max(1, len(split_commands(line[:LONGEST_LINE])))
        self._free_at = max(self._free_at, now - COMMANDS_AT_ONCE / COMMANDS_A_SECOND)
        self._free_at += commands / COMMANDS_A_SECOND
        time.sleep(max(0, self._free_at - now))


class _GuestScreen:
    """A guest's terminal as a stream. Writing never waits: a guest who stops reading is dropped."""

    encoding = "utf-8"

    def __init__(
        self,
        process: asyncssh.SSHServerProcess[bytes],
        loop: asyncio.AbstractEventLoop,
        has_left: asyncio.Event,
    ) -> None:
        self.process, self._loop, self._has_left = process, loop, has_left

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
            self._loop.call_soon_threadsafe(self._has_left.set)

    def _send(self, data: bytes) -> None:
        """On the server's thread, write to the channel, or drop a guest with too much unread."""
        channel = self.process.channel
        if channel.get_write_buffer_size() > MOST_UNREAD_BYTES:
            channel.get_connection().abort()
        elif not channel.is_closing():
            channel.write(data)


class _GuestConsole(Console):
    """A console on a guest's terminal, whose SSH client may pass on its locale and NO_COLOR."""

    def __init__(self, screen: _GuestScreen) -> None:
        super().__init__(pace=USUAL_PACE)
        self._screen, env = screen, screen.process.env
        locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG") or "utf8"
        self.symbols = "utf8" in locale.lower().replace("-", "")
        self.can_fill_screen, self.expects_news = screen.process.term_type != "dumb", True
        self.has_colour = self.can_fill_screen and not env.get("NO_COLOR")

    @property
    def size(self) -> os.terminal_size:
        rows, columns = self._screen.window()
        return os.terminal_size((columns, rows))

    def write(self, text: str) -> None:
        self._screen.write(text)


async def _pass_keys_on(
    process: asyncssh.SSHServerProcess[bytes], keyboard: PipeInput, link: Connection
) -> None:
    """Copy a guest's keys to their front end until the connection ends. A flood is read slowly."""
    if sys.platform != "win32":  # There the pipe is a list, which never fills.
        os.set_blocking(keyboard.pipe.write_fd, False)  # type: ignore[attr-defined]
    while not process.is_closing():
        try:
            data = await process.stdin.read(BYTES_A_SECOND // 4)
        except (asyncssh.TerminalSizeChanged, asyncssh.BreakReceived, asyncssh.SignalReceived):
            link.on_news()  # A full screen is then drawn again, at the new size.
            continue
        except (asyncssh.Error, OSError):
            return
        if not data:
            return
        with suppress(BlockingIOError):
            keyboard.send_bytes(data)
        await asyncio.sleep(len(data) / BYTES_A_SECOND)
