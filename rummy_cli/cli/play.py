"""`rummy play`, `coach` and `learn`, and how any command seats a person at the table."""

import sys
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import (
    asked_for,
    display_options,
    open_console,
    pace_option,
    script_console,
)
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Kind
from rummy_cli.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy_cli.seating.game_setup import name_players
from rummy_cli.sitting.controller import Controller, Course
from rummy_cli.sitting.live_game import Audience, LiveGame
from rummy_cli.sitting.new_games import (
    PlayOptions,
    latest_to_resume,
    new_game,
    opening_remarks,
    reopen,
    resumed_game,
)
from rummy_cli.sitting.policy import STRICTNESS, Policy, Tutor
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.autosave import Autosave, check_folder
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.record import NullRecord, PlayRecord, Record
from rummy_cli.ui.drawing.console import is_full_terminal, is_terminal
from rummy_cli.ui.prompt.prompt import Prompt
from rummy_cli.ui.prompt.script import run_script

_LATEST = "\0latest"  # A bare --resume gives this value, which no file can have as its name.

_seating_options = options.combined(
    click.option("--save", metavar="FILE", type=options.FILE, help="Save here, move by move."),
    click.option(
        "--resume",
        metavar="[FILE]",
        is_flag=False,
        flag_value=_LATEST,
        shell_complete=options.FILE.shell_complete,
        help="Continue that game, or the latest unfinished one.",
    ),
    click.option(
        "--name", "names", metavar="NAME", multiple=True, help="Yours; repeat for others."
    ),
)


game_options = options.combined(
    options.seats_argument,
    options.rules_option,
    options.target_option,
    options.seed_option,
    click.option(
        "--from", "recording", metavar="FILE", type=options.FILE, help="Play recorded deals."
    ),
    _seating_options,
    click.option(
        "--dealer",
        metavar="N",
        type=click.IntRange(1, MAX_PLAYERS),
        help="The seat that deals first.",
    ),
    click.option("--keys", is_flag=True, help="A full-screen table for keys and the mouse."),
    click.option("--tutor", is_flag=True, help="Be stopped before a clear mistake."),
    click.option(
        "--strictness", type=click.Choice(list(STRICTNESS)), help="The tutor's. It implies --tutor."
    ),
    pace_option,
    display_options,
)


@dataclass
class GameOptions:
    """The values of `game_options`, which `play` and `host` share."""

    words: tuple[str, ...]
    rules: Rules | None
    target: int | None
    seed: int | None
    recording: Path | None
    save: Path | None
    resume: str | None
    names: tuple[str, ...]
    dealer: int | None
    keys: bool
    tutor: bool
    strictness: str | None

    def __post_init__(self) -> None:
        self.tutor |= self.strictness is not None
        if self.keys and not is_full_terminal():
            raise click.UsageError("--keys needs a terminal that can redraw; play without it")
        if self.keys and asked_for("plain"):
            raise click.UsageError(
                "--keys draws a full screen, and --plain draws nothing: choose one"
            )
        sets_up = self.rules or self.target or self.recording or self.names or self.dealer
        if self.resume is not None and sets_up:
            raise click.UsageError("a resumed game keeps its rules, target, deals and names")
        if self.recording and self.dealer:
            raise click.UsageError("recorded deals keep their dealers: give --from or --dealer")

    @cached_property
    def seats(self) -> list[Kind]:
        return options.read_seats(self.words)

    @property
    def policy(self) -> Callable[[LiveGame], Policy]:
        return partial(Tutor, strictness=self.strictness or "usual") if self.tutor else Policy

    @property
    def new_game(self) -> PlayOptions:
        return PlayOptions(
            self.seats, self.names, self.rules, self.target, self.seed, self.recording, self.dealer
        )

    def open_game(self, autosave: Autosave, last_choices: Record, command: str) -> GameLoop:
        with options.usage_errors():
            if self.resume is None:
                loop = new_game(self.new_game, last_choices)
            else:
                game = _resume_from(self.resume, self.save, autosave, command)
                loop = resumed_game(game, self.seats, self.seed)
        _start_saving(autosave, self.save, is_new=self.resume is None)
        return loop


_HELP = f"""Play a game. You are seat 1, and each SEAT is an opponent.

A SEAT is {options.LEVEL_NAMES} (who plays at your rating), rival@RATING (800 to 2000),
expert@BUDGET, human, or your own bot as file.py:Class. At a terminal, the opponents and rules
default to your last choice.
"""


@click.command(context_settings=options.SEAT_WORDS, help=_HELP)
@game_options
def play(**shared: Any) -> None:
    asked = GameOptions(**shared)
    with open_autosave() as autosave:
        sitting = Sitting(autosave, asked.seats, asked.policy)
        loop = asked.open_game(autosave, autosave.record, "play")
        if asked.resume is None:
            sitting.remarks = opening_remarks(asked.new_game, loop.game.rules, autosave)
        sit_down(partial(sitting.play, loop), autosave.record, asked.keys)


@click.command()
@click.option(
    "--players", metavar="N", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), help="Default: 2."
)
@options.rules_option
@options.target_option
@_seating_options
@display_options
def coach(
    players: int | None,
    rules: Rules | None,
    target: int | None,
    save: Path | None,
    resume: str | None,
    names: tuple[str, ...],
) -> None:
    """Follow a game played with real cards, knowing only your hand. You are seat 1.

    Type your cards and the upcard, then each move as it happens: d 9h and x ks for your own, and
    for the others d or t, then what they lay and discard. Ask for a hint at any turn of yours.
    """
    from rummy_cli.sitting.real_cards import follow_real_cards

    if resume is not None and (players or rules or target or names):
        raise click.UsageError("a resumed game keeps its players, rules, target and names")
    with open_autosave() as autosave:
        if resume is None:
            rules = options.rules_in_force(rules, target, Rules())
            date = time.strftime("%Y-%m-%d %H:%M") if is_terminal(sys.stdin) else None
            with options.usage_errors():
                seated = name_players([HUMAN] * (players or 2), names or ["You"])
                game = GameState(seated, rules, date=date)
        else:
            game = _resume_from(resume, save, autosave, "coach")
        _start_saving(autosave, save, is_new=resume is None)
        sit_down(partial(follow_real_cards, game, autosave), autosave.record)


@click.command()
@pace_option
@display_options
def learn() -> None:
    """Learn to play in five minutes, at the real table."""
    from rummy_cli.sitting import lesson

    with open_autosave() as autosave:
        sit_down(partial(lesson.learn, autosave), autosave.record, is_forgiving=True)


def play_on(loop: GameLoop) -> None:
    """Play a game that was taken over in the viewer."""
    with open_autosave() as autosave:
        _start_saving(autosave, None, is_new=True)
        remarks = ["Playing on as a new game; the file stays as it was."]
        sit_down(partial(Sitting(autosave, remarks=remarks).play, loop), autosave.record)


def open_autosave() -> closing[Autosave]:
    """A script touches neither the win record nor the remembered settings."""
    return closing(Autosave(PlayRecord() if is_terminal(sys.stdin) else NullRecord()))


def _resume_from(word: str, save: Path | None, autosave: Autosave, command: str) -> GameState:
    if word != _LATEST:
        path = Path(options.transcript_path(word))
    elif is_terminal(sys.stdin):
        path = latest_to_resume(autosave.record, command)
    else:
        raise click.UsageError("a script must name the game: --resume FILE")
    return reopen(path, save, autosave, real_cards=command == "coach")


def _start_saving(autosave: Autosave, save: Path | None, is_new: bool) -> None:
    if save is not None:
        check_folder(save)
        autosave.add(save)
    elif is_new and is_terminal(sys.stdin):
        autosave.add(new_save_path())


def sit_down(
    course: Course, record: Record, keys: bool = False, is_forgiving: bool = False
) -> None:
    if not is_terminal(sys.stdin):
        run_script(Controller(course, Audience.SCRIPT), script_console(), is_forgiving)
        return
    table, console = Controller(course, Audience.ONE_SCREEN), open_console(record)
    if keys:
        from rummy_cli.ui.screen.key_mode import KeyMode

        console.plain = False
        KeyMode(table, console).run()
    else:
        Prompt(table, console).run()
