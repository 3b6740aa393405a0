"""`rummy play`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.play_modes import play_at_terminal, play_from_script
from rummy_cli.cli.play_setup import PlayOptions, new_game, resumed_game
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.profile import Profile
from rummy_cli.storage.saved_games import is_begun, unfinished
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.console import Console, is_full_terminal
from rummy_cli.ui.drawing.narration import standings
from rummy_cli.ui.drawing.styled_text import shortened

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
    asked = PlayOptions(options.read_seats(words), names, rules, target, seed, recording)
    at_terminal = sys.stdin is not None and sys.stdin.isatty()
    if keys and not is_full_terminal():
        raise click.UsageError("--keys needs a terminal that can redraw; play without it")
    if resume is not None and (rules or target or recording or names):
        raise click.UsageError("a resumed game keeps its rules, target, deals and names")
    console, notices = Console(ascii_only), []
    with closing(Autosave(at_terminal)) as autosave:
        if resume is not None:
            loop = _resume(resume, save, asked, autosave)
        else:
            loop = new_game(asked, autosave.profile)
            notices = _mention_unfinished(autosave.profile)
        autosave.identify(loop.game)
        autosave.begin(loop.game, save)
        if at_terminal:
            play_at_terminal(loop, autosave, console, notices, keys, tutor)
        else:
            play_from_script(loop, autosave, console, tutor)


def _resume(file: str, save: Path | None, asked: PlayOptions, autosave: Autosave) -> GameLoop:
    if file == _LATEST:
        if autosave.profile is None:
            raise click.UsageError("a script must name the game: --resume FILE")
        saved = next(unfinished(autosave.profile), None)
        if saved is None:
            raise RummyError("there is no unfinished game; type rummy to start one")
        file = str(saved.path)
    in_place = save is None or save.resolve() == Path(file).resolve()
    game = autosave.resume(Path(file)) if in_place else read_file(file).game
    if game.winner is not None:
        raise RummyError(f"{file} is finished: see it with rummy replay, or use play --from")
    return resumed_game(game, asked.opponents, asked.seed, autosave.profile is not None)


def _mention_unfinished(profile: Profile | None) -> list[str]:
    saved = next(unfinished(profile), None) if profile is not None else None
    if saved is None or not is_begun(saved.game):
        return []
    return [f"Unfinished game ({shortened(standings(saved.game), 30)}): rummy play --resume"]
