"""Running a game that has been set up: at the prompt, in key mode, or from a script."""

import io
import shlex
import sys

from rummy_cli.cli.play_setup import UNCOMPILED_EXPERT
from rummy_cli.engine.build_info import COMPILED
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Level
from rummy_cli.storage.autosave import Autosave
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.narration import game_result
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.prompt_loop import PromptLoop
from rummy_cli.ui.prompt.script_input import ScriptInput
from rummy_cli.ui.prompt.terminal_input import TerminalInput

_WELCOME = [
    "Empty your hand by laying sets (7c 7h 7s) and runs (5h 6h 7h) on the table.",
    "Each turn: d draws or t takes the discard, m lays melds, then discard a card.",
    "Type a card such as 10d to discard it. Type help or rules at any time.",
]
_WELCOME_TO_KEYS = [
    _WELCOME[0],
    "Each turn: D draws or F takes the discard, A lays melds, then X discards.",
    "The arrows choose a card, and the mouse works too. Press ? for help.",
]


def play_at_terminal(
    loop: GameLoop,
    autosave: Autosave,
    console: Console,
    notices: list[str],
    keys: bool,
    tutor: bool,
) -> None:
    session = _session(loop, autosave, True, tutor)
    if autosave.profile is not None and "welcomed" not in autosave.profile.settings():
        autosave.profile.remember("welcomed", "yes")
        notices = [*(_WELCOME_TO_KEYS if keys else _WELCOME), *notices]
    if not COMPILED and any(kind.level is Level.EXPERT for _, kind in loop.game.players):
        smaller = f"a smaller budget ({UNCOMPILED_EXPERT})"
        notices = [*notices, f"This build is not compiled, so Expert's default is {smaller}."]
    try:
        if keys:
            from rummy_cli.ui.screen.key_mode import KeyMode

            KeyMode(session, console, notices).run()
            if loop.game.winner is not None:
                console.say(game_result(loop.game), style="bold")
        else:
            console.say(*notices, style="note")
            PromptLoop(session, console, TerminalInput(session, console)).run()
    finally:
        for warning in autosave.warnings():
            warn(warning)
    console.say(_farewell(session))


def play_from_script(loop: GameLoop, autosave: Autosave, console: Console, tutor: bool) -> None:
    session = _session(loop, autosave, False, tutor)
    stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
    assert isinstance(stdin, io.BufferedIOBase)
    script = ScriptInput(stdin)
    unrun = PromptLoop(session, console, script).run()
    for warning in autosave.warnings():
        warn(warning)
    if loop.game.winner is not None and (unrun or script.has_more_commands()):
        warn("the game is over, so the rest of the input was ignored")
    if autosave.has_lost_moves:
        raise RummyError("the game was not saved")


def _session(loop: GameLoop, autosave: Autosave, at_terminal: bool, tutor: bool) -> Session:
    session = Session(loop, autosave, at_terminal, tutor)
    if tutor:
        session.note_assistance()
    return session


def _farewell(session: Session) -> str:
    if not session.autosave.paths:
        return "This game was not saved."
    # A file outside the data folder is found through the record, which may be what failed.
    profile = session.autosave.profile
    file = shlex.quote(str(session.autosave.paths[-1])) if profile is None or profile.failed else ""
    if session.game.winner is not None:
        return f"To see what was better, and how much was luck: rummy analyze {file or 'last'}"
    bots = dict.fromkeys(kind.text for _, kind in session.game.players if not kind.is_built_in)
    return f"Saved. To continue: {' '.join(['rummy play', *bots])} --resume {file}"
