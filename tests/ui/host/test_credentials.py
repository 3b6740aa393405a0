import os
import re

import pytest

from rummy_cli import RummyError
from rummy_cli.ui.host.credentials import host_key, new_code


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
    assert not Path("x").exists() and server.table.failure is None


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
        await until(lambda: len(server.strangers) == MOST_STRANGERS)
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
    monkeypatch.setattr(time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(time, "sleep", waits.append)
    throttle = _Throttle()
    for line in ("s;" * 29, "", "s", "s; s"):
        throttle.wait_for(line)
    assert waits == pytest.approx([0, 0, 0.1, 0.3])


def test_codes_are_long_and_new():
    codes = {new_code() for _ in range(1000)}
    assert len(codes) == 1000
    assert all(re.fullmatch(r"[a-z]{4}-\d{4}-[a-z]{4}-\d{4}", code) for code in codes)


def test_the_host_key_is_made_once_and_kept_private(home):
    path = home / "host_key"
    fingerprint = host_key(path).get_fingerprint()
    path.chmod(0o644)
    assert host_key(path).get_fingerprint() == fingerprint and list(home.iterdir()) == [path]
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
    path.write_text("spoilt")
    with pytest.raises(RummyError, match="damaged: delete it"):
        host_key(path)
