"""`rummy host`, which opens a table and its server, and seats the host."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import open_table_console, remember_display
from rummy_cli.cli.play import (
    game_options,
    open_autosave,
    open_game,
    read_game_options,
    tutor_strictness,
)
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN
from rummy_cli.sitting.farewell import farewell
from rummy_cli.sitting.hosted_table import HOST_SEAT, HostedTable
from rummy_cli.sitting.new_games import GameOptions, own_name, secret_seed
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.record import Record
from rummy_cli.support.errors import BotError, RummyError
from rummy_cli.support.installation import missing_extra_message
from rummy_cli.ui.drawing.console import is_full_terminal
from rummy_cli.ui.front_ends import attend
from rummy_cli.ui.prompt.printer import Printer


@click.command(context_settings=options.SEAT_WORDS)
@click.option("--listen", "address", metavar="ADDRESS", help="Default: every address.")
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=2222, help="Default: 2222."
)
@click.option("--hints", is_flag=True, help="Let everybody ask the coach.")
@game_options
def host(
    address: str | None,
    port: int,
    hints: bool,
    words: tuple[str, ...],
    save: Path | None,
    resume: str | None,
    tutor: bool,
    strictness: str | None,
    **of_game: Any,
) -> None:
    """Play with friends on other machines, who join with ssh: rummy host guest guest hard

    You are seat 1. A SEAT is guest, or a bot as for play. With no SEAT there is one guest.
    """
    try:
        from rummy_cli.ui.host.server import Server
    except ModuleNotFoundError:
        raise RummyError(missing_extra_message("rummy host", "host")) from None
    strictness = tutor_strictness(tutor, strictness)
    if not is_full_terminal():
        raise click.UsageError("the host plays too, so rummy host needs a terminal")
    if strictness and not hints:
        raise click.UsageError("the tutor is off at a hosted table, unless you add --hints")
    asked = read_game_options(_guests_as_humans(words), resume, **of_game)
    if resume is None:
        asked = _with_hosts_defaults(asked)
    with open_autosave() as autosave:
        loop = open_game(asked, save, resume, autosave, "host")
        people = loop.game.human_seats()
        if len(people) < 2 or people[0] != HOST_SEAT:
            raise click.UsageError(
                "a table needs you in seat 1, and a guest: rummy host guest hard"
            )
        if resume is not None:
            loop = _with_secret_seed(loop, asked.seed)
        sitting = Sitting(autosave, asked.opponents, strictness)
        table = HostedTable(partial(sitting.run, loop), loop.game, hints)
        table.keeps_names = resume is not None
        server = Server(table)
        with server.listening(address, port):
            table.invitation = server.invitation(loop.game.names() if table.keeps_names else [])
            _seat_host(table, autosave.record)


def _seat_host(table: HostedTable, record: Record) -> None:
    """Run the host's own front end until the table closes, and raise any error that closed it.

    After Ctrl-C or a bot's failure, first say how to continue the game.
    """
    console, display = open_table_console(record)
    console.expects_news = True
    try:
        attend(table.join(HOST_SEAT), console, display, partial(remember_display, record))
        if table.failure is not None:
            raise table.failure
    except (KeyboardInterrupt, BotError):
        table.close()
        if table.policy is not None:
            Printer(console).show(farewell(table.policy.game))
        raise


def _guests_as_humans(words: tuple[str, ...]) -> tuple[str, ...]:
    """Replace each SEAT word `guest` with `human`, as the game calls it. Refuse `human` itself."""
    if HUMAN.text in map(str.lower, words):
        raise click.UsageError("at a hosted table, another person is a guest")
    return tuple(HUMAN.text if word.lower().lstrip("-") == "guest" else word for word in words)


def _with_hosts_defaults(asked: GameOptions) -> GameOptions:
    """Fill in one guest, a name for the host and a secret seed, where none was asked for."""
    return asked._replace(
        opponents=asked.opponents or [HUMAN],
        names=asked.names or own_name() or ("Host",),
        seed=secret_seed() if asked.seed is None else asked.seed,
    )


def _with_secret_seed(resumed: GameLoop, asked_seed: int | None) -> GameLoop:
    """Return a resumed game whose later deals guests cannot work out.

    One that was not begun at a hosted table has a short seed, so it gets `asked_seed` or a secret
    one.
    """
    game = resumed.game
    if game.tags.get("hosted") == "yes":
        return resumed
    game.tags["hosted"] = "reseeded"  # The file keeps its short seed, so this is done each time.
    seed = secret_seed() if asked_seed is None else asked_seed
    return GameLoop(game, seed, resumed.bots, resumed.deals)
