"""Who gets a seat over SSH, on the loopback address, and who is turned away or dropped."""

import asyncio
import random
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import asyncssh
import pytest

from helpers import COMMAND, wait_until
from helpers.guests import LOOPBACK, Guest, connect, heard, seated, serving, until
from helpers.terminal import Terminal
from rummy_cli.ui.host import server as server_module


def read_to_the_end(stranger):
    """Return once the server has ended this socket's connection."""
    stranger.settimeout(30)
    with suppress(ConnectionResetError):
        while stranger.recv(4096):
            pass


def test_a_dropped_guest_is_missed_and_a_second_connection_takes_the_seat(server):
    async def play():
        (await seated(server)).connection.abort()
        await until(lambda: "Ann has lost the connection" in heard(server.host))
        first = await seated(server)
        second = await seated(server, name="Eve")
        await first.sees("Another connection has taken this seat.")
        await first.reading
        assert "You are Ann" in second.text

    asyncio.run(play())


def test_a_silent_connection_is_dropped(monkeypatch):
    async def play(server):
        guest = await seated(server)
        guest.connection._transport.pause_reading()  # As if the cable were pulled.
        await until(lambda: "Ann has lost the connection" in heard(server.host))

    monkeypatch.setattr(server_module, "KEEPALIVE_SECONDS", 0.5)
    with serving() as server:
        asyncio.run(play(server))


def test_a_code_gives_a_seat_and_nothing_else(server):
    async def play():
        guest = await Guest.join(server.port, server.codes[1], name="north")
        await guest.sees("error: somebody here is already called north")
        guest = await seated(server)
        async with connect(server.port, server.codes[1].upper() + " ") as connection:
            for options in ({"command": "touch x", "term_type": "xterm"}, {}):
                done = await connection.run(**options)
                assert done.exit_status == 1 and "only a card table" in done.stderr
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.start_sftp_client()
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.open_connection(LOOPBACK, server.port)
            with pytest.raises(asyncssh.ChannelListenError):
                await connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, server.port)
        guest.type("say still here")
        await guest.sees("Ann says: still here")

    asyncio.run(play())
    assert not Path("x").exists()


def test_wrong_codes_a_browser_and_a_crowd_do_not_keep_a_guest_out(server, monkeypatch):
    async def wrong(code):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, code)

    async def play():
        guest = await seated(server)
        await asyncio.gather(*map(wrong, ["", "é", server.codes[1][:-1], server.codes[1] + "0"]))
        for data in (b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", random.Random(1).randbytes(9000)):
            with socket.create_connection((LOOPBACK, server.port)) as stranger:
                stranger.sendall(data)
        crowd = [socket.create_connection((LOOPBACK, server.port)) for _ in range(40)]
        await until(lambda: len(server.strangers) == server_module.MOST_STRANGERS)
        guest.type("say still here")
        await guest.sees("Ann says: still here")
        await seated(server)
        for each in crowd:
            each.close()

    slept, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda time: slept.append(time) or sleep(min(time, 0.02)))
    asyncio.run(play())
    assert slept.count(1.0) == 4


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_in_a_crowd_the_busiest_address_loses_its_oldest_connections(server):
    def ports_of_strangers():
        return [each.get_extra_info("peername")[1] for each in server.strangers.copy()]

    with ExitStack() as stack:
        sockets = []
        for source in [LOOPBACK, *["127.0.0.2"] * 34]:
            stranger = socket.create_connection((LOOPBACK, server.port), 30, (source, 0))
            sockets.append(stack.enter_context(stranger))
            assert stranger.recv(4).startswith(b"S")  # The server has admitted it.
        for dropped in sockets[1:4]:
            read_to_the_end(dropped)
        kept = [each.getsockname()[1] for each in [sockets[0], *sockets[4:]]]
        wait_until(lambda: ports_of_strangers() == kept)


def test_a_stranger_has_ten_minutes_to_log_in(monkeypatch):
    def listen_impatiently(*args, login_timeout, **options):
        limits.append(login_timeout)
        return listen(*args, login_timeout=0.2, **options)

    limits, listen = [], asyncssh.listen
    monkeypatch.setattr(asyncssh, "listen", listen_impatiently)
    with serving() as server, socket.create_connection((LOOPBACK, server.port)) as stranger:
        read_to_the_end(stranger)
        wait_until(lambda: not server.strangers)
    assert limits == [600]


def test_a_name_that_a_login_cannot_carry_is_refused_and_its_other_spelling_is_not(server):
    async def play():
        with pytest.raises(ValueError, match="RandALCat"):
            await connect(server.port, server.codes[1], "דוד2")
        guest = await Guest.join(server.port, server.codes[1], name="O’Brien")
        await guest.sees("You are O’Brien, in seat 2.")

    asyncio.run(play())


def test_a_login_has_three_tries_and_only_a_password_will_do(server, monkeypatch):
    class Guesser(asyncssh.SSHClient):
        def password_auth_requested(self):
            guesses.append("wrong")
            return "wrong"

    async def play():
        methods = await asyncssh.get_server_auth_methods(LOOPBACK, server.port, "Ann", config=None)
        assert methods == ["password"]
        with pytest.raises(asyncssh.DisconnectError):
            await connect(server.port, None, client_factory=Guesser)

    guesses = []
    monkeypatch.setattr(server_module, "SECONDS_FOR_A_WRONG_CODE", 0)
    asyncio.run(play())
    assert len(guesses) == 3


def test_a_seat_has_one_connection_and_a_connection_one_session(server, monkeypatch):
    async def play():
        first = await seated(server)
        with pytest.raises(asyncssh.ChannelOpenError):
            await first.connection.create_process(term_type="xterm")
        second = await seated(server)
        await until(first.connection.is_closed)
        assert not second.connection.is_closed()

    monkeypatch.setattr(server_module, "_SECONDS_TO_LEAVE", 0.1)
    asyncio.run(play())


def test_a_closed_table_frees_its_port_and_ends_a_strangers_connection():
    with serving() as server:
        stranger = socket.create_connection((LOOPBACK, server.port))
        wait_until(lambda: server.strangers)
    with stranger:
        read_to_the_end(stranger)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((LOOPBACK, server.port))


def test_a_mistyped_address_gets_the_resolver_s_words():
    on_macos = "socket.gaierror(8, 'Nodename nor servname provided, or not known')"
    failing = "import asyncssh, socket, unittest.mock as mock; "
    failing += f"asyncssh.listen = mock.AsyncMock(side_effect={on_macos}); "
    with Terminal(
        "host", "--listen", "localhost", command=[*COMMAND[:2], failing + COMMAND[2]]
    ) as host:
        assert host.finish() == 1 and "nodename nor servname" in host.text
