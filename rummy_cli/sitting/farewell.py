"""What is said on leaving a game: the shell command that continues it, or studies it."""

import shlex
import sys
from datetime import date

from rummy_cli.bots.roster import is_built_in
from rummy_cli.engine.game import GameState
from rummy_cli.sitting.events import Aside, Event
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import player_name
from rummy_cli.storage.record import NullRecord
from rummy_cli.storage.saved_games import subcommand_for
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.tags import daily_date, is_finished


def check_saved(game: LiveGame) -> None:
    """Raise an error if a script's game could not be saved, since nobody reads its warnings."""
    if game.audience.is_script and game.autosave.has_lost_moves:
        raise RummyError("the game was not saved")


def farewell(game: LiveGame) -> Event:
    """Return the message on leaving a game: the command that resumes it, or that analyses it."""
    parts = _way_back(game.state, game.autosave)  # Too long for a line, the command gets its own.
    return Aside([" ".join(parts)], narrow=parts, seat=game.first_seat)


def shell_command(*words: str) -> str:
    """Return the `rummy` command with these words, for the player who is chosen now."""
    return f"rummy {for_player(*words)}"


def analyze_arguments(autosave: Autosave) -> str:
    """Return what to type after `rummy analyze` for a finished game, or "" if it is unsaved."""
    if not autosave.paths:
        return ""
    # A file outside the data folder is found through the record, which may be what failed.
    has_record = not autosave.record.failed and not isinstance(autosave.record, NullRecord)
    return for_player("last" if has_record else str(autosave.paths[-1]))


def for_player(*words: str) -> str:
    """Join words for this system's shell, and add `--player` if one is chosen."""
    if name := player_name():
        words = (*words, "--player", name)
    if sys.platform == "win32":
        return " ".join(word if shlex.quote(word) == word else f'"{word}"' for word in words)
    return shlex.join(words)


def _way_back(state: GameState, autosave: Autosave) -> list[str]:
    """Return a sentence on what can be done with the save, and the command that does it."""
    if not autosave.paths:
        return ["This game was not saved."]
    if is_finished(state):
        command = f"rummy analyze {analyze_arguments(autosave)}"
        return ["To see what was better, and how much was luck:", command]
    file = [str(autosave.paths[-1])] if autosave.record.failed else []
    bots = dict.fromkeys(kind.text for _, kind in state.players if not is_built_in(kind))
    words = [subcommand_for(state), *bots, "--resume", *file]
    if daily_date(state) == date.today() and not file:
        words = ["daily"]
    return ["Saved. To continue:", shell_command(*words)]
