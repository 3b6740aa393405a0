"""`rummy play`."""

from functools import partial
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import asked_for, display_options
from rummy_cli.cli.sit_down import open_autosave, resume_from, sit_down, start_saving
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.table.new_games import PlayOptions, new_game, opening_remarks, resumed_game
from rummy_cli.table.policy import STRICTNESS, Policy, Tutor
from rummy_cli.table.sitting import Sitting
from rummy_cli.ui.drawing.console import is_full_terminal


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
@click.option(
    "--strictness", type=click.Choice(list(STRICTNESS)), help="The tutor's. It implies --tutor."
)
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
    strictness: str | None,
) -> None:
    """Play a game. You are seat 1, and each SEAT is an opponent.

    A SEAT is easy, normal, hard, expert, expert@BUDGET, human, or your own bot as
    file.py:Class. At a terminal, the opponents and rules default to your last choice.
    """
    asked = PlayOptions(options.read_seats(words), names, rules, target, seed, recording, dealer)
    if keys and not is_full_terminal():
        raise click.UsageError("--keys needs a terminal that can redraw; play without it")
    if keys and asked_for("plain"):
        raise click.UsageError("--keys draws a full screen, and --plain draws nothing: choose one")
    if resume is not None and (rules or target or recording or names or dealer):
        raise click.UsageError("a resumed game keeps its rules, target, deals and names")
    if recording and dealer:
        raise click.UsageError("recorded deals keep their dealers: give --from or --dealer")
    with open_autosave() as autosave:
        tutored = partial(Tutor, strictness=strictness or "usual")
        sitting = Sitting(autosave, asked.opponents, tutored if tutor or strictness else Policy)
        with options.usage_errors():
            if resume is None:
                loop = new_game(asked, autosave.profile)
                sitting.remarks = opening_remarks(asked, loop.game.rules, autosave)
            else:
                game = resume_from(resume, save, autosave, real_cards=False)
                loop = resumed_game(game, asked.opponents, asked.seed)
        start_saving(autosave, save, is_new=resume is None)
        sit_down(partial(sitting.play, loop), autosave.profile, keys)
