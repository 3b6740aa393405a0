import asyncio
from types import SimpleNamespace

import pytest

from helpers.guests import seated, until
from rummy_cli.ui.host import throttle


@pytest.fixture
def sleeps(monkeypatch):
    """The seconds for which a throttle has slept, by a clock that stands still."""
    sleeps = []
    clock = SimpleNamespace(monotonic=lambda: 100.0, sleep=sleeps.append)
    monkeypatch.setattr(throttle, "time", clock)
    return sleeps


def test_a_flood_of_commands_is_slowed_to_ten_a_second(sleeps):
    limit = throttle.Throttle()
    for line in ("s;" * 29, "", "s", "s; s"):
        limit.wait_for(line)
    assert sleeps == pytest.approx([0, 0, 0.1, 0.3])


def test_a_guests_lines_are_slowed_and_joining_again_does_not_help(server, sleeps):
    async def play():
        (await seated(server)).type("s;" * 40)
        await until(lambda: sleeps)
        (await seated(server)).type("s")
        await until(lambda: len(sleeps) > 1)

    asyncio.run(play())
    assert sleeps[:2] == pytest.approx([1.0, 1.1])
