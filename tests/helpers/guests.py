"""Hosted tables, their servers on the loopback address, and guests with asyncssh's client."""

import asyncio
import re
import time
from contextlib import contextmanager
from functools import partial

import asyncssh
import pyte

from helpers import POOR_HAND, WINNING_HAND, deal_text
from helpers.seated import text_of
from helpers.terminal import is_drawn
from rummy_cli.seating.game_setup import seat_bots
from rummy_cli.sitting.hosted_table import HostedTable
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.record import NullRecord
from rummy_cli.transcript.reader import read_text
from rummy_cli.ui.host.server import Server

LOOPBACK = "127.0.0.1"
HERE = ("--listen", LOOPBACK, "--port", 0)


def hosted_table(state, seed=1, hints=False, autosave=None, strictness=None, named=()):
    """A table as `rummy host` makes it, for a game that is dealt if need be."""
    loop = seat_bots(state, [kind for _, kind in state.players], seed)
    if not state.rounds:
        loop.deal()
    sitting = Sitting(autosave or Autosave(NullRecord()), list(named), strictness)
    return HostedTable(partial(sitting.run, loop), state, hints)


def heard(connection):
    """The text of all that has come since it was last asked for."""
    return text_of(connection.events())


def typed(connection, *lines):
    """The text of what was waiting, and of all that followed these lines."""
    told = list(connection.events())
    for line in lines:
        connection.send(line)
        told += connection.events()
    return text_of(told)


@contextmanager
def serving():
    """A server with its `port`, and the `host`, North, who starts. Seat 2 can go rummy."""
    server = Server(hosted_table(read_text(deal_text(POOR_HAND, WINNING_HAND)).game))
    with server.listening(LOOPBACK, 0):
        ((_, server.port),) = server.sockets
        server.host = server.table.join(0)
        yield server


async def seated(server, **options):
    """A guest who has joined the table of `serving`, and is waiting for the host to move."""
    guest = await Guest.join(server.port, server.codes[1], **options)
    await guest.sees("Ann's hand", "Waiting for North")
    return guest


def invitation(host):
    """The port and seat 2's code, from the terminal of `rummy host`."""
    host.sees("Host key (ED25519): SHA256:")
    port = re.search(rf"ssh -p (\d+) THEIR-NAME@{LOOPBACK}", host.text)[1]
    return int(port), re.search(r"Seat 2: code (\S+)", host.text)[1]


def connect(port, code, name="Ann", **options):
    options |= {"known_hosts": None, "client_keys": None, "config": None, "agent_path": None}
    return asyncssh.connect(LOOPBACK, port, username=name, password=code, **options)


class Guest:
    """A terminal at the far end of a connection."""

    @classmethod
    async def join(cls, port, code, name="Ann", size=(80, 24), env=()):
        self = cls()
        self.screen, self.raw = pyte.Screen(*size), b""
        self.connection = await connect(port, code, name)
        self.process = await self.connection.create_process(
            term_type="xterm", term_size=size, encoding=None, env=env, stderr=asyncssh.STDOUT
        )
        self.reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        stream = pyte.ByteStream(self.screen)
        while data := await self.process.stdout.read(65536):
            self.raw += data
            stream.feed(data)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def press(self, keys):
        self.process.stdin.write(keys if isinstance(keys, bytes) else keys.encode())

    def type(self, line):
        self.press(f"{line}\r")

    async def sees(self, *texts):
        """Wait for a whole drawing that has all these texts."""
        await until(
            lambda: is_drawn(self.screen) and all(text in self.text for text in texts),
            lambda: self.text,
        )


async def until(condition, explanation=str):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, explanation()
        await asyncio.sleep(0.02)
