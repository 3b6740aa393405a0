"""`rummy host` over SSH, on the loopback address."""

import asyncio
import os
import random
import re
import signal
import socket
import sys
from pathlib import Path

import asyncssh
import pytest

from helpers import COMMAND, POOR_HAND, WINNING_HAND, deal_file, deal_text, rummy
from helpers.guests import LOOPBACK, Guest, connect, hosted_table, serving, until
from helpers.seated import text_of
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.ui.host import server as server_module

Terminal = pytest.importorskip("helpers.terminal").Terminal
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

HERE = ("--listen", LOOPBACK, "--port", 0)


@pytest.fixture
def server():
    """The host, North, is seated and starts. Seat 2 can go rummy."""
    room = hosted_table(read_text(deal_text(POOR_HAND, WINNING_HAND)).game)
    with serving(room, [1]) as server:
        server.host = room.join(0, "")
        yield server


async def seated(server, **options):
    guest = await Guest.join(server.port, server.codes[1], **options)
    await guest.sees("Ann's hand", "Waiting for North")
    return guest


def host_types(server, line):
    return text_of([*server.host.events(), *server.host.send(0, line)])


def invitation(host):
    host.sees("Host key (ED25519): SHA256:")
    port = re.search(rf"ssh -p (\d+) THEIR-NAME@{LOOPBACK}", host.text)[1]
    return int(port), re.search(r"Seat 2: code (\S+)", host.text)[1]


def test_a_game_with_a_kill_in_the_middle(home):
    async def before(host):
        guest = await Guest.join(*invitation(host))
        host.sees("Ann has arrived.", "Host's hand")
        host.type("d; x Kd")
        await guest.sees("Host discards K♦.", "t: take Kd")
        guest.type("d; m 7c 7h 7s")
        host.sees("Ann melds 7♣ 7♥ 7♠.")
        host.child.kill(signal.SIGKILL)

    async def after(host):
        guest = await Guest.join(*invitation(host), name="somebody")
        await guest.sees("You are Ann", "1: 7♣ 7♥ 7♠", "+new+")
        guest.type("m; 10h")
        await guest.sees("Ann wins the game", "What next")
        guest.type("review")
        await guest.sees("Ann won and made", "What next")
        host.sees("Ann goes rummy!", "What next")
        host.type("quit")
        host.sees("quit once more")
        host.type("quit")
        await guest.sees("The table is closed.")
        assert (await guest.process.wait()).exit_status == 0

    with Terminal("host", "guest", *HERE, "--from", deal_file(POOR_HAND, WINNING_HAND)) as first:
        code, key = invitation(first)[1], (home / "host_key").read_bytes()
        asyncio.run(before(first))
    assert "rummy host --resume" in rummy_at_a_terminal("--resume")
    with Terminal("host", *HERE, "--resume") as second:
        assert invitation(second)[1] != code and "(Ann)" in second.text
        asyncio.run(after(second))
        assert second.finish() == 0
    (saved,) = home.glob("games/*")
    assert "player 2: Ann (human)" in saved.read_text() and read_file(saved).game.winner == 1
    assert (home / "host_key").read_bytes() == key
    assert (home / "host_key").stat().st_mode & 0o777 == 0o600
    files = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    assert not any(code.encode() in data for data in files)


def rummy_at_a_terminal(*args, command=COMMAND):
    with Terminal(*args, columns=200, command=command) as terminal:
        assert terminal.finish() in (1, 2)
        return terminal.text


def test_news_does_not_cost_a_half_typed_line_and_the_turn_rings_the_bell(server):
    async def play():
        guest = await seated(server)
        guest.press("say hel")
        await guest.sees("> say hel")
        host_types(server, "d; x Kd")
        await guest.sees("North discards K♦.", "t: take Kd")
        assert guest.text.count("say hel") == 1 and guest.raw.count(b"\a") == 1
        guest.type("lo")
        await guest.sees("Ann says: hello")
        guest.press("dr\t")
        await guest.sees("> draw")
        assert not re.search("[AJ359][♣♦]", guest.raw.decode().replace("K♣", ""))

    asyncio.run(play())


def test_key_mode_follows_the_guests_own_window_and_the_others_moves(server):
    async def play():
        guest = await seated(server, env={"LANG": "C", "NO_COLOR": "1"})
        assert guest.raw.isascii() and b"[31m" not in guest.raw
        guest.type("keys")
        await guest.sees("[Sort]", "Waiting for North")
        guest.screen.resize(36, 120)
        guest.process.change_terminal_size(120, 36)
        await guest.sees("Stock 31")
        host_types(server, "d; x Kd")
        await guest.sees("North draws, discards Kd.", "D draw")
        host_types(server, "say your go")
        await guest.sees("North says: your go")
        guest.press("s?")
        await guest.sees(":say TEXT", "Press any key.")
        assert "hint" not in guest.text
        guest.press(" ")
        await guest.sees("North says: your go", "[Sort]")
        guest.press("d:prompt\r")
        await guest.sees("Ann's hand", "+new+", "You can go out!")
        guest.type("keys")
        await guest.sees("Stock 29")
        guest.press("ax")
        await guest.sees("Ann goes rummy!", "[Again]  [Review]  [Leave]")
        guest.press("q")
        await guest.sees("The same code brings you back.")
        assert "Ann has left" in host_types(server, "say bye")
        guest = await Guest.join(server.port, server.codes[1])
        await guest.sees("Press ? for the keys")

    asyncio.run(play())


def test_a_dropped_guest_is_missed_and_a_second_connection_takes_the_seat(server):
    async def play():
        (await seated(server)).connection.abort()
        await until(lambda: "Ann has lost the connection" in host_types(server, ""))
        first = await seated(server)
        second = await seated(server, name="Eve")
        await first.sees("Another connection has taken this seat.")
        await first.reading
        assert "You are Ann" in second.text

    asyncio.run(play())


def test_a_guest_who_floods_the_table_and_drops_is_missed_and_can_return(server, monkeypatch):
    async def play():
        guest = await seated(server)
        guest.press("s\r" * 60_000)
        await asyncio.sleep(0.5)
        guest.connection.abort()
        await until(lambda: "Ann has lost the connection" in host_types(server, ""))
        await seated(server)

    monkeypatch.setattr(server_module, "BYTES_A_SECOND", 4_000_000)  # So that the pipe fills.
    asyncio.run(play())


def test_a_silent_connection_is_dropped(monkeypatch):
    async def play(server):
        guest = await seated(server)
        guest.connection._transport.pause_reading()  # As if the cable were pulled.
        await until(lambda: "Ann has lost the connection" in host_types(server, ""))

    monkeypatch.setattr(server_module, "KEEPALIVE_SECONDS", 0.5)
    room = hosted_table(read_text(deal_text(POOR_HAND, WINNING_HAND)).game)
    with serving(room, [1]) as server:
        server.host = room.join(0, "")
        asyncio.run(play(server))


def test_a_guest_who_stops_reading_holds_nobody_up_and_is_dropped(server, monkeypatch):
    async def play():
        connection = await connect(server.port, server.codes[1])
        await connection.create_process(term_type="xterm", window=1024)
        await until(lambda: "lost the connection" in host_types(server, "say " + "blah " * 90))

    monkeypatch.setattr(server_module, "MOST_UNREAD_BYTES", 5000)
    asyncio.run(play())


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


@pytest.mark.parametrize("mode", ["prompt", "keys"])
def test_no_key_opens_an_editor_suspends_the_host_or_breaks_the_table(server, mode, monkeypatch):
    async def play():
        guest = await seated(server)
        guest.type(mode)
        await guest.sees("Waiting for North")
        guest.process.change_terminal_size(60_000, 60_000)
        guest.press("\x1a\x18\x05\x1b!touch x\r\x1bv\x1c")
        noise = random.Random(1).randbytes(1500)
        guest.press(noise.translate(None, b"\x03\x04qQ"))
        await asyncio.sleep(0.5)
        guest.connection.abort()
        await seated(server)

    monkeypatch.setenv("EDITOR", "touch x")
    monkeypatch.setenv("VISUAL", "touch x")
    monkeypatch.setattr(os, "kill", pytest.fail)
    asyncio.run(play())
    assert not Path("x").exists() and server.room.failure is None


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


def test_a_flood_of_commands_is_slowed_to_ten_a_second(monkeypatch):
    waits = []
    monkeypatch.setattr(server_module.time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(server_module.time, "sleep", waits.append)
    throttle = server_module._Throttle()
    for line in ("s;" * 29, "", "s", "s; s"):
        throttle.wait_for(line)
    assert waits == pytest.approx([0, 0, 0.1, 0.3])


def test_codes_are_long_and_new():
    codes = {server_module.new_code() for _ in range(1000)}
    assert len(codes) == 1000
    assert all(re.fullmatch(r"[a-z]{4}-\d{4}-[a-z]{4}-\d{4}", code) for code in codes)


def test_bad_starts_name_their_cause(home):
    assert "needs a terminal" in rummy("host").stderr
    for args, cause in [
        (["human"], "another person is a guest"),
        (["hard"], "and a guest"),
        (["--tutor"], "unless you add --hints"),
        (["--resume"], "no unfinished game"),
    ]:
        assert cause in rummy_at_a_terminal("host", *HERE, *args)
    assert "no such address" in rummy_at_a_terminal("host", "--listen", "a" * 70)
    with socket.create_server((LOOPBACK, 0)) as busy:
        said = rummy_at_a_terminal("host", "--listen", LOOPBACK, "--port", busy.getsockname()[1])
    assert "address already in use" in said and not list(home.glob("games/*"))
    (home / "host_key").write_text("spoilt")
    assert "host_key is damaged" in rummy_at_a_terminal("host", *HERE)
    without = [sys.executable, "-c", f"import sys; sys.modules['asyncssh'] = None; {COMMAND[2]}"]
    assert "pip install '.[host]'" in rummy_at_a_terminal("host", command=without)
