"""The commands `play`, `coach` and `learn`, and the helpers that start any command's sitting."""

import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import (
    open_table_console,
    remember_display,
    script_console,
    table_options,
)
from rummy_cli.coach.coach import Against, Coach
from rummy_cli.coach.grades import STRICTNESS
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN
from rummy_cli.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy_cli.seating.game_setup import name_players
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.controller import Controller, Program
from rummy_cli.sitting.new_games import (
    GameOptions,
    latest_to_resume,
    new_game,
    opening_remarks,
    own_name,
    reopen,
    resumed_game,
)
from rummy_cli.sitting.sitting import Sitting
from rummy_cli.storage.autosave import Autosave, check_folder
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.record import NullRecord, PlayRecord, Record
from rummy_cli.storage.settings import remember
from rummy_cli.ui.drawing.console import is_terminal
from rummy_cli.ui.front_ends import attend
from rummy_cli.ui.prompt.script import run_script

_LATEST = "\0latest"  # A bare --resume gives this value, which no file can have as its name.

save_option = click.option(
    "--save", metavar="FILE", type=options.FILE, help="Save here, move by move."
)
_seating_options = options.combined(
    save_option,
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


# The options that `play` and `host` share.
game_options = options.combined(
    options.seats_argument,
    options.rules_option,
    options.target_option,
    options.seed_option,
    click.option(
        "--from",
        "recording",
        metavar="FILE",
        type=options.FILE,
        callback=lambda _, __, word: word and Path(options.transcript_path(str(word))),
        help="Play recorded deals.",
    ),
    _seating_options,
    click.option("--dealer", metavar="SEAT", help="Who deals first: a seat's number, or a name."),
    click.option("--tutor", is_flag=True, help="Be stopped before a clear mistake."),
    click.option(
        "--strictness", type=click.Choice(list(STRICTNESS)), help="The tutor's. It implies --tutor."
    ),
    table_options,
)


def read_game_options(words: tuple[str, ...], resume: str | None, **of_game: Any) -> GameOptions:
    """Read the SEAT words and the options of a new game, and refuse those that clash."""
    asked = GameOptions(options.read_seats(words), **of_game)
    sets_up = asked.rules or asked.target or asked.recording or asked.names or asked.dealer
    if resume is not None and sets_up:
        raise click.UsageError("a resumed game keeps its rules, target, deals and names")
    if asked.recording and asked.dealer:
        raise click.UsageError("recorded deals keep their dealers: give --from or --dealer")
    return asked


def tutor_strictness(tutor: bool, strictness: str | None) -> str | None:
    """Return the tutor's strictness from its two options, or None for no tutor."""
    return strictness or ("usual" if tutor else None)


def open_game(
    asked: GameOptions, save: Path | None, resume: str | None, autosave: Autosave, command: str
) -> GameLoop:
    """Deal a new game, or open the one that `resume` names, and start saving it.

    `command` is the subcommand's name, `play` or `host`.
    """
    # A hosted game neither uses nor changes the last choices of opponents and rules.
    last_choices = NullRecord() if command == "host" else autosave.record
    with options.usage_errors():
        if resume is None:
            loop = new_game(asked, last_choices)
        else:
            game = _resume_from(resume, save, autosave, command)
            loop = resumed_game(game, asked.opponents, asked.seed)
    start_saving(autosave, save, is_new=resume is None)
    return loop


_HELP = f"""Play a game. You are seat 1, and each SEAT is an opponent.

A SEAT is {options.LEVEL_NAMES} (who plays at your rating), rival@RATING (800 to 2000),
expert@BUDGET, human, or your own bot as file.py:Class. At a terminal, the opponents and rules
default to your last choice.
"""


@click.command(context_settings=options.SEAT_WORDS, help=_HELP)
@game_options
@click.option("--casual/--no-casual", default=None, help="Play with no rating. Remembered.")
@click.option("--json", "as_json", is_flag=True, help="Let a program play, by the bots' protocol.")
def play(
    words: tuple[str, ...],
    save: Path | None,
    resume: str | None,
    tutor: bool,
    strictness: str | None,
    casual: bool | None,
    as_json: bool,
    **of_game: Any,
) -> None:
    asked = read_game_options(words, resume, **of_game)
    if as_json:
        _play_with_program(asked, save, resume, tutor_strictness(tutor, strictness))
        return
    with open_autosave() as autosave:
        if casual is not None:
            remember(autosave.record, "casual", "on" if casual else "off")
        sitting = Sitting(autosave, asked.opponents, tutor_strictness(tutor, strictness))
        loop = open_game(asked, save, resume, autosave, "play")
        if resume is None:
            sitting.remarks = opening_remarks(asked, loop.game.rules)
            sitting.suggests = is_terminal(sys.stdin)
        else:
            sitting.is_reseeded = asked.seed is not None
        sit_down(partial(sitting.run, loop), autosave.record)


@click.command()
@click.option(
    "--players", metavar="N", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), help="Default: 2."
)
@options.rules_option
@options.target_option
@options.against_option
@_seating_options
@table_options
def coach(
    players: int | None,
    rules: Rules | None,
    target: int | None,
    against: Against,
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
                seated = name_players([HUMAN] * (players or 2), names or own_name() or ["You"])
                game = GameState(seated, rules, date=date)
        else:
            game = _resume_from(resume, save, autosave, "coach")
        with options.usage_errors():
            Coach(game, against)  # It refuses the wrong number of levels.
        start_saving(autosave, save, is_new=resume is None)
        sit_down(partial(follow_real_cards, game, autosave, against), autosave.record)


@click.command()
@table_options
def learn() -> None:
    """Learn to play in five minutes, at the real table."""
    from rummy_cli.sitting import lesson

    with open_autosave() as autosave:
        sit_down(partial(lesson.learn, autosave), autosave.record, is_forgiving=True)


def _play_with_program(
    asked: GameOptions, save: Path | None, resume: str | None, strictness: str | None
) -> None:
    """Run `play --json`, which like any script keeps nothing but the file that it is told to."""
    from rummy_cli.ui.prompt.program_player import play_with_program

    if strictness:
        raise click.UsageError("the tutor is for a person: give --tutor or --json")
    with closing(Autosave(NullRecord())) as autosave:
        loop = open_game(asked, save, resume, autosave, "play")
        with options.usage_errors():
            play_with_program(loop, autosave)


def play_on(loop: GameLoop) -> None:
    """Start a sitting with a game taken over in the replay viewer, saved as a new game."""
    with open_autosave() as autosave:
        start_saving(autosave, None, is_new=True)
        remarks = ["Playing on as a new game; the file stays as it was."]
        sit_down(partial(Sitting(autosave, remarks=remarks).run, loop), autosave.record)


def open_autosave() -> closing[Autosave]:
    """Return an `Autosave` for a `with` block, with the person's record, or a script's null one."""
    return closing(Autosave(PlayRecord() if is_terminal(sys.stdin) else NullRecord()))


def _resume_from(word: str, save: Path | None, autosave: Autosave, command: str) -> GameState:
    """Open the game that `--resume` names, or for a bare `--resume` the latest unfinished one."""
    if word != _LATEST:
        path = Path(options.transcript_path(word))
    elif is_terminal(sys.stdin):
        path = latest_to_resume(autosave.record, command)
    else:
        raise click.UsageError("a script must name the game: --resume FILE")
    return reopen(path, save, autosave, real_cards=command == "coach")


def start_saving(autosave: Autosave, save: Path | None, is_new: bool) -> None:
    """Save to the `--save` file, or save a person's new game in the data folder."""
    if save is not None:
        check_folder(save)
        autosave.add(save)
    elif is_new and not isinstance(autosave.record, NullRecord):
        autosave.add(new_save_path())


def sit_down(program: Program, record: Record, is_forgiving: bool = False) -> None:
    """Run a sitting for the person at the terminal, or for the script on standard input.

    A refused command ends a script, unless the sitting `is_forgiving`.
    """
    if is_terminal(sys.stdin):
        console, display = open_table_console(record)
        connection = Controller(program, Audience.ONE_SCREEN).connect()
        attend(connection, console, display, partial(remember_display, record))
    else:
        run_script(Controller(program, Audience.SCRIPT), script_console(), is_forgiving)
