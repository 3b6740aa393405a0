"""What the commands with a table share: the save options, and the choice of a front end."""

import sys
from contextlib import closing
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import open_console, script_console
from rummy_cli.engine.game import GameState
from rummy_cli.storage.autosave import Autosave, check_folder
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.profile import NullProfile, PlayProfile, Profile
from rummy_cli.table.controller import Controller, Course
from rummy_cli.table.live_game import Audience
from rummy_cli.table.new_games import latest_to_resume, reopen
from rummy_cli.ui.drawing.console import is_terminal
from rummy_cli.ui.prompt.prompt import Prompt
from rummy_cli.ui.prompt.script import run_script


def open_autosave() -> closing[Autosave]:
    """A script touches neither the win record nor the remembered settings."""
    return closing(Autosave(PlayProfile() if is_terminal(sys.stdin) else NullProfile()))


def resume_from(word: str, save: Path | None, autosave: Autosave, real_cards: bool) -> GameState:
    if word != options.LATEST:
        path = Path(options.transcript_path(word))
    elif is_terminal(sys.stdin):
        path = latest_to_resume(autosave.profile, real_cards)
    else:
        raise click.UsageError("a script must name the game: --resume FILE")
    return reopen(path, save, autosave, real_cards)


def start_saving(autosave: Autosave, save: Path | None, is_new: bool) -> None:
    if save is not None:
        check_folder(save)
        autosave.add(save)
    elif is_new and is_terminal(sys.stdin):
        autosave.add(new_save_path())


def sit_down(
    course: Course, profile: Profile, keys: bool = False, is_forgiving: bool = False
) -> None:
    if not is_terminal(sys.stdin):
        run_script(Controller(course, Audience.SCRIPT), script_console(), is_forgiving)
        return
    table, console = Controller(course, Audience.ONE_SCREEN), open_console(profile)
    if keys:
        from rummy_cli.ui.screen.key_mode import KeyMode

        console.plain = False
        KeyMode(table, console).run()
    else:
        Prompt(table, console).run()
