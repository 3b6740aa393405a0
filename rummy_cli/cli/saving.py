"""What `--save` and `--resume` do, for `play` and `coach` alike."""

import sys
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.storage.autosave import Autosave, check_folder
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.saved_games import latest_unfinished
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.console import is_terminal


def reopen(word: str, save: Path | None, autosave: Autosave, real_cards: bool = False) -> GameState:
    if word != options.LATEST:
        path = Path(options.transcript_path(word))
    elif not is_terminal(sys.stdin):
        raise click.UsageError("a script must name the game: --resume FILE")
    elif saved := latest_unfinished(autosave.profile, real_cards):
        path = saved.path
    elif latest_unfinished(autosave.profile, not real_cards):
        other = "rummy --resume" if real_cards else "rummy coach --resume"
        raise RummyError(f"your only unfinished game is one that {other} continues")
    else:
        start = "rummy coach" if real_cards else "rummy"
        raise RummyError(f"there is no unfinished game; type {start} to start one")
    in_place = save is None or save.resolve() == path.resolve()
    game = autosave.resume(path) if in_place else read_file(path).game
    if game.winner is not None:
        raise RummyError(f"{path} is finished: see it with rummy replay, or use play --from")
    if game.has_unknown_hands() and not real_cards:
        raise RummyError(f"{path} has hands that nobody saw: continue it with rummy coach --resume")
    if real_cards and not game.has_unknown_hands():
        raise RummyError(f"{path} is not notes of real cards: continue it with rummy play --resume")
    return game


def start_saving(autosave: Autosave, save: Path | None, is_new_at_terminal: bool) -> None:
    if save is not None:
        check_folder(save)
        autosave.add(save)
    elif is_new_at_terminal:
        autosave.add(new_save_path())
