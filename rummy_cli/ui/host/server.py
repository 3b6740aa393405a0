"""The SSH server, which gives whoever has a seat's code that seat and nothing else."""

import asyncio
import hmac
import os
import socket
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import partial

import asyncssh

from rummy_cli.sitting.events import Display
from rummy_cli.sitting.hosted_table import HostedTable
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import quoted
from rummy_cli.ui.host.credentials import host_key, new_code
from rummy_cli.ui.host.guest_terminal import BYTES_A_SECOND, GuestTerminal
from rummy_cli.ui.host.invitation import invitation_lines
from rummy_cli.ui.host.throttle import Throttle

# docs/hosting.md states these limits.
MOST_STRANGERS = 32  # Connections that have no seat yet.
SECONDS_TO_LOG_IN = 600  # Time enough to ask the host about the fingerprint.
TRIES_TO_LOG_IN = 3
SECONDS_FOR_A_WRONG_CODE = 1.0
KEEPALIVE_SECONDS = 15  # A connection is dropped after three of these in silence.

_SECONDS_TO_LEAVE = 2  # How long a guest has to read why their connection ends.


class Server:
    """Listens for guests, and gives each who has a seat's code a front end at the table."""

    def __init__(self, table: HostedTable) -> None:
        self.table, guests = table, table.guests
        self.sockets: list[tuple[str, int]] = []  # The addresses and ports that it listens on.
        self.codes = {seat: new_code() for seat in guests}
        self._displays = dict.fromkeys(guests, Display.PROMPT)  # Each guest's latest choice.
        # The connections that have no seat yet, oldest first, each with its address.
        self.strangers: dict[asyncssh.SSHServerConnection, str] = {}
        self.seated: dict[int, asyncssh.SSHServerConnection] = {}  # Each seat's latest connection.
        self._throttles = {seat: Throttle() for seat in guests}
        self._key = host_key(data_folder() / "host_key")

    @contextmanager
    def listening(self, address: str | None, port: int) -> Iterator[None]:
        """Run the server on a thread during the `with` block, and close the table at its end.

        With no `address`, listen on all of this machine's.
        """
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
        return invitation_lines(self.sockets, self.codes, names, self._key.get_fingerprint())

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
                max_auth_tries=TRIES_TO_LOG_IN,
                max_sessions=1,
                max_startups=None,  # `_Door` has a limit that keeps no real guest out.
                accept_env=["LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"],
                keepalive_interval=KEEPALIVE_SECONDS,
                keepalive_count_max=2,
            )
        except (OSError, ValueError) as error:
            cause = "this machine has no such address"
            if isinstance(error, socket.gaierror):  # Its numbers are not those of `os.strerror`.
                cause = str(error.strerror).lower()
            elif isinstance(error, OSError) and error.errno:
                cause = os.strerror(error.errno).lower()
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
        self._give_seat_to(seat, process.get_extra_info("connection"))
        link.throttle = self._throttles[seat].wait_for
        terminal = GuestTerminal(process, link, partial(self.table.drop, link))
        await terminal.run(self._displays[seat], partial(self._displays.__setitem__, seat))

    def _give_seat_to(self, seat: int, connection: asyncssh.SSHServerConnection) -> None:
        """Record a connection as the seat's, and abort the seat's earlier one after a moment.

        The moment lets that guest read why it ends.
        """
        earlier, self.seated[seat] = self.seated.get(seat), connection
        self.strangers.pop(connection, None)
        if earlier is not None and earlier is not connection:
            asyncio.get_running_loop().call_later(_SECONDS_TO_LEAVE, earlier.abort)


class _Door(asyncssh.SSHServer):
    """Handles the login of one SSH connection, whose password must be a seat's code.

    It grants no forwarding and no SFTP, so asyncssh refuses them.
    """

    def __init__(self, server: Server) -> None:
        self._server = server

    def connection_made(self, connection: asyncssh.SSHServerConnection) -> None:
        """Note a connection that has yet to log in, and abort an old one if there are too many.

        The address with the most connections loses its oldest, so no flood from elsewhere can keep
        a real guest out.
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
        """Accept a seat's code, and note that seat. Refuse any other password after a delay."""
        server, typed = self._server, password.strip().lower().encode()
        seats = [
            seat for seat, code in server.codes.items() if hmac.compare_digest(code.encode(), typed)
        ]
        if not seats:
            await asyncio.sleep(SECONDS_FOR_A_WRONG_CODE)
            return False
        self._connection.set_extra_info(seat=seats[0])
        return True
