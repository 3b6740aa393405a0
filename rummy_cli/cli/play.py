"""`rummy play`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.seating import Wishes, new_game, resumed_game
from rummy_cli.cli.sitting import run_script, sit_at_terminal
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.host import Host
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.keeper import Keeper
from rummy_cli.storage.library import is_begun, unfinished
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.console import Console, is_full_terminal
from rummy_cli.ui.narration import standings
from rummy_cli.ui.text import shortened

_LATEST = "\0latest"  # No file can have this name.


@click.command(context_settings=options.SEAT_WORDS)
@options.seats_argument
@options.rules_option
@options.target_option
@options.seed_option
@click.option("--from", "recording", metavar="FILE", type=options.FILE, help="Play recorded deals.")
@click.option("--save", metavar="FILE", type=options.FILE, help="Save here, move by move.")
@click.option(
    "--resume",
    metavar="[FILE]",
    is_flag=False,
    flag_value=_LATEST,
    shell_complete=options.FILE.shell_complete,
    help="Continue that game, or the latest unfinished one.",
)
@click.option("--name", "names", metavar="NAME", multiple=True, help="Yours; repeat for others.")
@click.option("--keys", is_flag=True, help="A full-screen table for keys and the mouse.")
@click.option("--tutor", is_flag=True, help="Be stopped before a clear mistake.")
@options.ascii_option
def play(
    words: tuple[str, ...],
    rules: Rules | None,
    target: int | None,
    seed: int | None,
    recording: Path | None,
    save: Path | None,
    resume: str | None,
    names: tuple[str, ...],
    keys: bool,
    tutor: bool,
    ascii_only: bool,
) -> None:
    """Play a game. You are seat 1, and each SEAT is an opponent.

    A SEAT is easy, normal, hard, expert, expert@ROLLOUTS, human, or your own bot as
    file.py:Class. At a terminal, the opponents and rules default to your last choice.
    """
    wishes = Wishes(options.read_seats(words), names, rules, target, seed, recording)
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    if keys and not is_full_terminal():
        raise click.UsageError("--keys needs a terminal that can redraw; play without it")
    if resume is not None and (rules or target or recording or names):
        raise click.UsageError("a resumed game keeps its rules, target, deals and names")
    console, notices = Console(ascii_only), []
    with closing(Keeper(at_terminal)) as keeper:
        if resume is not None:
            host = _resume(resume, save, wishes, keeper)
        else:
            host = new_game(wishes, keeper.record)
            notices = _mention_unfinished(keeper.record)
        keeper.identify(host.game)
        keeper.begin(host.game, save)
        if at_terminal:
            sit_at_terminal(host, keeper, console, notices, keys, tutor)
        else:
            run_script(host, keeper, console, tutor)


def _resume(file: str, save: Path | None, wishes: Wishes, keeper: Keeper) -> Host:
    if file == _LATEST:
        if keeper.record is None:
            raise click.UsageError("a script must name the game: --resume FILE")
        saved = next(unfinished(keeper.record), None)
        if saved is None:
            raise RummyError("there is no unfinished game; type rummy to start one")
        file = str(saved.path)
    in_place = save is None or save.resolve() == Path(file).resolve()
    game = keeper.resume(Path(file)) if in_place else read_file(file).game
    if game.winner is not None:
        raise RummyError(f"{file} is finished: see it with rummy replay, or use play --from")
    return resumed_game(game, wishes.opponents, wishes.seed, keeper.record is not None)


def _mention_unfinished(record: Record | None) -> list[str]:
    saved = next(unfinished(record), None) if record is not None else None
    if saved is None or not is_begun(saved.game):
        return []
    return [f"Unfinished game ({shortened(standings(saved.game), 30)}): rummy play --resume"]
