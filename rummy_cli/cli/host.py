"""`rummy host`."""

from typing import Any

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import open_console
from rummy_cli.cli.play import GameOptions, game_options, open_autosave
from rummy_cli.engine.players import HUMAN
from rummy_cli.sitting.hosted_games import HostedGames, secret_seed
from rummy_cli.sitting.room import HOST, Room
from rummy_cli.storage.record import NullRecord
from rummy_cli.support.errors import RummyError
from rummy_cli.ui.drawing.console import is_full_terminal


@click.command(context_settings=options.SEAT_WORDS)
@click.option("--listen", "address", metavar="ADDRESS", help="Default: every address.")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=2222, help="Default: 2222."
)
@click.option("--hints", is_flag=True, help="Let everybody ask the coach.")
@game_options
def host(address: str | None, port: int, hints: bool, **shared: Any) -> None:
    """Play with friends on other machines, who join with ssh: rummy host guest guest hard

    You are seat 1. A SEAT is guest, or a bot as for play. With no SEAT there is one guest.
    """
    try:
        from rummy_cli.ui.host.front_end import attend
        from rummy_cli.ui.host.server import Server
    except ModuleNotFoundError:
        raise RummyError("rummy host needs an extra: in the clone, pip install '.[host]'") from None
    asked = _for_hosting(GameOptions(**shared), hints)
    with open_autosave() as autosave:
        loop = asked.open_game(autosave, NullRecord(), "host")
        games = HostedGames(loop, autosave, asked.seats, asked.policy, asked.resume is not None)
        if not games.guests or loop.game.human_seats()[0] != HOST:
            raise click.UsageError(
                "a table needs you in seat 1, and a guest: rummy host guest hard"
            )
        room, console = Room(games, hints), open_console(autosave.record)
        server = Server(room, games.guests)
        with server.listening(address, port):
            room.invitation = server.invitation(address, loop.game.names() if asked.resume else [])
            room.modes[HOST] = "keys" if asked.keys else "plain" if console.plain else "prompt"
            attend(room, room.join(HOST, ""), console)
        if room.failure is not None:
            raise room.failure
        console.say(*games.way_back())


def _for_hosting(asked: GameOptions, hints: bool) -> GameOptions:
    """In the game and in its transcript, a guest is a human."""
    if not is_full_terminal():
        raise click.UsageError("the host plays too, so rummy host needs a terminal")
    if asked.tutor and not hints:
        raise click.UsageError("the tutor is off at a hosted table, unless you add --hints")
    if HUMAN.text in map(str.lower, asked.words):
        raise click.UsageError("at a hosted table, another person is a guest")
    words = [HUMAN.text if word.lower().lstrip("-") == "guest" else word for word in asked.words]
    if asked.resume is None:
        asked.names = asked.names or ("Host",)
        asked.seed = secret_seed() if asked.seed is None else asked.seed
        words = words or [HUMAN.text]
    asked.words = tuple(words)
    return asked
