"""Running a game that has been set up: at the prompt, in key mode, or from a script."""

import io
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.win_record import count_waiting, give_identity
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.narration import game_result
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.prompt_loop import PromptLoop, Source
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
_WELCOME_TO_REAL_CARDS = [
    "Type each move as it happens. Yours: d 9h or t, any melds, then x ks.",
    "The others': d or t, then what they lay and discard. undo takes an entry back.",
]

_Session = TypeVar("_Session", bound=Session)


def play_at_terminal(
    loop: GameLoop,
    autosave: Autosave,
    console: Console,
    remarks: Iterator[str],
    keys: bool,
    tutor: bool,
) -> None:
    """`remarks` are about the player's other games. They are worked out as late as can be."""
    give_identity(loop.game)
    count_waiting(autosave.profile)
    session = _session(loop, autosave, True, tutor)
    notices: list[str] = []
    if "welcomed" not in autosave.profile.settings():
        autosave.profile.remember("welcomed", "yes")
        notices = _WELCOME_TO_KEYS if keys else _WELCOME
    with _saved_on_leaving(session):
        if keys:
            from rummy_cli.ui.screen.key_mode import KeyMode

            KeyMode(session, console, [*notices, *remarks]).run()
            if loop.game.winner is not None:
                console.say(game_result(loop.game), style="bold")
        else:
            console.say(*notices, style="note")
            PromptLoop(session, console, TerminalInput(session, console, remarks)).run()
    console.say(_farewell(session))


def play_from_script(loop: GameLoop, autosave: Autosave, console: Console, tutor: bool) -> None:
    _run_script(_session(loop, autosave, False, tutor), console, PromptLoop)


def follow_real_cards(
    game: GameState, autosave: Autosave, console: Console, at_terminal: bool
) -> None:
    from rummy_cli.ui.play.real_cards import RealCardsSession
    from rummy_cli.ui.prompt.real_cards_loop import RealCardsLoop

    session = RealCardsSession(game, autosave, at_terminal)
    if not at_terminal:
        _run_script(session, console, RealCardsLoop)
        return
    console.say(*_WELCOME_TO_REAL_CARDS, style="note")
    with _saved_on_leaving(session):
        RealCardsLoop(session, console, TerminalInput(session, console, iter(()))).run()
    if game.rounds:
        console.say(_farewell(session))


def _run_script(
    session: _Session,
    console: Console,
    make_loop: Callable[[_Session, Console, Source], PromptLoop],
) -> None:
    stdin = sys.stdin.buffer
    assert isinstance(stdin, io.BufferedIOBase)
    script = ScriptInput(stdin)
    with _saved_on_leaving(session):
        unrun = make_loop(session, console, script).run()
    if session.game.winner is not None and (unrun or script.has_more_commands()):
        warn("the game is over, so the rest of the input was ignored")
    if session.autosave.has_lost_moves:
        raise RummyError("the game was not saved")


def _session(loop: GameLoop, autosave: Autosave, at_terminal: bool, tutor: bool) -> Session:
    session = Session(loop, autosave, at_terminal, tutor)
    if tutor:
        session.note_assistance()
    session.save()
    return session


@contextmanager
def _saved_on_leaving(session: Session) -> Iterator[None]:
    """Not after Ctrl-C or an error, which may have broken a move off halfway."""
    try:
        yield
        session.save()  # The file may have been touched since the last move.
    finally:
        for warning in session.take_warnings():
            warn(warning)


def _farewell(session: Session) -> str:
    if not session.autosave.paths:
        return "This game was not saved."
    # A file outside the data folder is found through the record, which may be what failed.
    file = _shell_word(session.autosave.paths[-1]) if session.autosave.profile.failed else ""
    if session.game.winner is not None:
        return f"To see what was better, and how much was luck: rummy analyze {file or 'last'}"
    if session.game.has_unknown_hands():
        return f"Saved. To continue: rummy coach --resume {file}"
    bots = dict.fromkeys(kind.text for _, kind in session.game.players if not kind.is_built_in)
    return f"Saved. To continue: {' '.join(['rummy play', *bots])} --resume {file}"


def _shell_word(path: Path) -> str:
    return f'"{path}"' if sys.platform == "win32" else shlex.quote(str(path))
