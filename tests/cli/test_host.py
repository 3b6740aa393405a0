"""`rummy host` on a terminal, with guests over SSH on the loopback address."""

import asyncio
import os
import signal
import socket
import sys
from pathlib import Path

import pytest

from helpers import COMMAND, POOR_HAND, WINNING_HAND, deal_file, rummy, waiting_bot
from helpers.guests import HERE, LOOPBACK, Guest, invitation
from rummy_cli.transcript.reader import read_file

Terminal = pytest.importorskip("helpers.terminal").Terminal
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

TO_CONTINUE = "Saved. To continue: rummy host"
# It runs before the command, which then finds these adapters and binds no socket.
PRETENDED_NETWORK = """
import asyncssh, ifaddr
from unittest.mock import AsyncMock, Mock
addresses = {"eth0": "169.254.7.9", "tun0": "100.101.5.6", "wlan0": "192.168.1.7"}
addresses["wg0"] = ("fd7a::6", 0, 0)
ifaddr.get_adapters = lambda: [
    ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()
]
def listen(address, port, **options):
    return Mock(sockets=[Mock(getsockname=lambda: (address or "0.0.0.0", port or 40001))])
import rummy_cli.ui.host.invitation as invitation
invitation._address_of_default_route = lambda: "192.168.1.7"
asyncssh.listen = AsyncMock(side_effect=listen)
"""


def with_a_guest(play, *args, name="Ann"):
    """Host a table, and once the guest is seated run `play(host, guest)`. Return its result."""

    async def join_and_play(host):
        guest = await Guest.join(*invitation(host), name=name)
        await guest.sees("Round ")
        return await play(host, guest)

    with Terminal("host", *HERE, *args) as host:
        return asyncio.run(join_and_play(host))


def set_deal(**options):
    return "--from", deal_file(POOR_HAND, WINNING_HAND, **options)


async def see_the_table_close(host, guest, status=0):
    await guest.sees("The table is closed.")
    assert (await guest.process.wait()).exit_status == 0 and TO_CONTINUE not in guest.text
    assert host.finish() == status and host.was_restored and TO_CONTINUE in host.text


def rummy_at_a_terminal(*args, command=COMMAND):
    with Terminal(*args, columns=200, command=command) as terminal:
        assert terminal.finish() in (1, 2)
        return terminal.text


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
        await guest.sees("Ann won and made", "for more")
        guest.type("")
        await guest.sees("What next")
        host.sees("Ann goes rummy!", "What next")
        host.type("quit")
        host.sees("Close it? [y/N]")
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


def test_save_and_quit_closes_the_table():
    async def play(host, guest):
        host.type("save and quit")
        host.sees("Every move is saved", "Close it? [y/N]")
        host.type("y")
        await see_the_table_close(host, guest)

    with_a_guest(play)


def test_by_keys_the_host_is_asked_before_a_stray_key_closes_the_table():
    async def play(host, guest):
        host.sees("Empty your hand", "New to Rummy?")
        assert "code" not in host.text
        for key in ("ctrl-c", "ctrl-d", "q"):
            host.until(lambda: "D draw" in host.text and "Close it?" not in host.text)
            host.press(key)
            host.sees("Close it? (Y or N)")
            host.press("enter")
        host.sees("The table stays open.", "D draw")
        host.press("d")
        await guest.sees("Host draws.")
        host.press("ctrl-c")
        host.sees("Close it? (Y or N)")
        host.press("y")
        await see_the_table_close(host, guest)

    with_a_guest(play, "--keys")


@pytest.mark.parametrize("way_out", ["quit", "ctrl-c"])
@pytest.mark.parametrize("by_keys", [False, True])
def test_a_slow_bot_is_seen_to_think_and_holds_up_neither_talk_nor_leaving(by_keys, way_out):
    async def play(host, guest):
        colon = ":" * by_keys
        await guest.sees("Ann's hand", "Bot is thinking")
        guest.type("say zzz")
        host.sees("Bot is thinking", "Ann says: zzz")
        host.type(f"{colon}say sorry")
        await guest.sees("Host says: sorry")
        host.sees("Host says: sorry", "Bot is thinking")
        host.until(Path("thinking").exists)
        if way_out == "quit":
            host.type(f"{colon}quit")
            host.sees("Close it?")
            host.press("y", *["enter"] * (not by_keys))
        else:
            host.press("ctrl-c")
        host.sees(f"{TO_CONTINUE} waiting.py:Bot --resume")
        await see_the_table_close(host, guest, 0 if way_out == "quit" else 130)

    with_a_guest(play, "guest", waiting_bot(), "--dealer", 2, *["--keys"] * by_keys)


def test_only_the_host_is_told_why_a_bot_failed_and_how_to_continue():
    async def play(host, guest):
        Path("go").write_text("")
        host.sees("ZeroDivisionError")
        await see_the_table_close(host, guest, 1)
        assert b"ZeroDivisionError" not in guest.raw
        host.raw = b""  # The bot's own traceback is meant to show.

    bot, source = waiting_bot(), Path("waiting.py")
    source.write_text(source.read_text().replace("return ", "return 1 / 0 or "))
    with_a_guest(play, "guest", bot, "--dealer", 2)


def test_a_bot_stands_in_for_an_idle_guest_until_they_type_again():
    async def play(host, guest):
        host.type("d; x Kd")
        await guest.sees("t: take Kd")
        guest.type("d")
        host.sees("Ann draws.", "Waiting for Ann")
        host.type("standin 2")
        host.sees("melds 7♣ 7♥ 7♠, discards", "d: draw")
        await guest.sees("plays for Ann until they type again.", "Waiting for Host")
        guest.type("say sorry")
        host.sees("Ann is back.", "Ann says: sorry")
        host.type("d; x 2h")
        await guest.sees("t: take 2h")
        host.sees("Waiting for Ann")

    with_a_guest(play, "--from", deal_file(POOR_HAND, "2s 3s 4s 5d 7c 7h 7s 8d Jh Qs"))


def test_resume_takes_the_latest_table_though_nobody_has_moved():
    async def draw_and_die(host, guest):
        host.type("d")
        await guest.sees("Host draws.")
        await die(host, guest)

    async def die(host, guest):
        host.child.kill(signal.SIGKILL)

    with_a_guest(draw_and_die, name="Ann")
    with_a_guest(die, name="Bo")
    with Terminal("host", *HERE, "--resume") as host:
        host.sees("(Bo)", "Waiting for Bo to join")


def test_a_game_from_one_keyboard_is_dealt_on_from_a_secret_seed_each_time():
    async def play(host, guest):
        await guest.sees("Round 2")
        host.type("quit")
        host.sees("Close it?")
        host.type("y")
        await see_the_table_close(host, guest)

    async def read_the_sheet_and_play(host, guest):
        guest.type(""), host.type("")
        await play(host, guest)

    def second_deal_when_hosted(text):
        Path("g.rummy").write_text(text)
        with_a_guest(read_the_sheet_and_play, "--resume", "g.rummy")
        return read_file(Path("g.rummy")).game.rounds[1].deal().hands

    rummy("human", *set_deal(rules="target=500"), "--save", "g.rummy", input="d; x 8h; d; m; 10h")
    saved = Path("g.rummy").read_text()
    from_short_seed = read_file(Path("g.rummy")).game.rounds[1].deal().hands
    first = second_deal_when_hosted(saved.partition("round 2")[0])
    again = second_deal_when_hosted(Path("g.rummy").read_text().partition("round 2")[0])
    assert from_short_seed != first != again != from_short_seed


@pytest.mark.parametrize(
    ("args", "name"),
    [([], "Host"), (["--player", "Maya"], "Maya"), (["--player", "Maya", "--name", "M"], "M")],
)
def test_the_host_has_the_players_name_unless_given_another(args, name, home):
    async def play(host, guest):
        await guest.sees(f"Waiting for {name} ")

    with_a_guest(play, *args)
    (saved,) = home.rglob("*.rummy")
    game = read_file(saved).game
    assert game.names() == [name, "Ann"] and game.seed > 10**9
    assert (saved.parent.parent == home) == (not args) and (home / "host_key").exists()


@pytest.mark.parametrize(
    ("args", "addresses"),
    [
        (["--port", 0], ["40001 THEIR-NAME@192.168.1.7", "40001 THEIR-NAME@100.101.5.6 (tun0)"]),
        (["--listen", "::"], ["2222 THEIR-NAME@fd7a::6"]),
    ],
)
def test_the_invitation_has_the_addresses_that_work(args, addresses):
    command = [sys.executable, "-c", PRETENDED_NETWORK + COMMAND[2]]
    with Terminal("host", *args, command=command) as host:
        host.sees("Host key")
    assert [line.partition("ssh -p ")[2] for line in host.text.splitlines() if "ssh" in line] == (
        addresses
    )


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
    assert "needs the extra [host]" in rummy_at_a_terminal("host", command=without)


def test_the_option_hints_lets_a_guest_ask_the_coach():
    async def play(host, guest):
        host.type("d; x Kd")
        await guest.sees("t: take Kd")
        guest.type("hint")
        await guest.sees("Best: ")
        return guest.text

    assert "cannot be used" not in with_a_guest(play, "--hints", *set_deal())
