"""`rummy play`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import asked_for, display_options, open_console, script_console
from rummy_cli.cli.play_modes import play_from_script
from rummy_cli.cli.play_setup import PlayOptions, new_game, resumed_game
from rummy_cli.cli.saving import reopen, start_saving
from rummy_cli.cli.sitting import Sitting
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.profile import NullProfile, PlayProfile
from rummy_cli.storage.saved_games import recent_game_in_progress
from rummy_cli.ui.drawing.console import is_full_terminal, is_terminal
from rummy_cli.ui.drawing.narration import standings
from rummy_cli.ui.drawing.styled_text import shortened


@click.command(context_settings=options.SEAT_WORDS)
@options.seats_argument
@options.rules_option
@options.target_option
@options.seed_option
@click.option("--from", "recording", metavar="FILE", type=options.FILE, help="Play recorded deals.")
@click.option("--save", metavar="FILE", type=options.FILE, help="Save here, move by move.")
@options.resume_option
@click.option("--name", "names", metavar="NAME", multiple=True, help="Yours; repeat for others.")
@click.option(
    "--dealer", metavar="N", type=click.IntRange(1, MAX_PLAYERS), help="The seat that deals first."
)
@click.option("--keys", is_flag=True, help="A full-screen table for keys and the mouse.")
@click.option("--tutor", is_flag=True, help="Be stopped before a clear mistake.")
@display_options
def play(
    words: tuple[str, ...],
    rules: Rules | None,
    target: int | None,
    seed: int | None,
    recording: Path | None,
    save: Path | None,
    resume: str | None,
    names: tuple[str, ...],
    dealer: int | None,
    keys: bool,
    tutor: bool,
) -> None:
    """Play a game. You are seat 1, and each SEAT is an opponent.

    A SEAT is easy, normal, hard, expert, expert@BUDGET, human, or your own bot as
    file.py:Class. At a terminal, the opponents and rules default to your last choice.
    """
    asked = PlayOptions(options.read_seats(words), names, rules, target, seed, recording, dealer)
    at_terminal = is_terminal(sys.stdin)
    if keys and not is_full_terminal():
        raise click.UsageError("--keys needs a terminal that can redraw; play without it")
    if keys and asked_for("plain"):
        raise click.UsageError("--keys draws a full screen, and --plain draws nothing: choose one")
    if resume is not None and (rules or target or recording or names or dealer):
        raise click.UsageError("a resumed game keeps its rules, target, deals and names")
    if recording and dealer:
        raise click.UsageError("recorded deals keep their dealers: give --from or --dealer")
    with closing(Autosave(PlayProfile() if at_terminal else NullProfile())) as autosave:
        if resume is None:
            loop = new_game(asked, autosave.profile)
        else:
            game = reopen(resume, save, autosave)
            loop = resumed_game(game, asked.opponents, asked.seed)
        start_saving(autosave, save, at_terminal and resume is None)
        if at_terminal:
            remarks = _opening_remarks(asked, loop.game.rules, autosave) if resume is None else ()
            console = open_console(autosave.profile)
            console.plain &= not keys
            Sitting(autosave, console, keys, tutor, asked.opponents).play(loop, remarks)
        else:
            play_from_script(loop, autosave, script_console(), tutor, asked.opponents)


def _opening_remarks(asked: PlayOptions, rules: Rules, autosave: Autosave) -> Iterator[str]:
    if rules != Rules() and not (asked.rules or asked.target or asked.recording):
        yield "These are the rules that you last chose. For the usual ones, type new standard."
    if game := recent_game_in_progress(autosave.profile, besides=autosave.paths):
        yield f"Unfinished game ({shortened(standings(game), 30)}): rummy play --resume"
