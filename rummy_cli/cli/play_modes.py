"""Running one game from a script or with real cards, and what any game does on leaving."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from rummy_cli.bots.roster import (
    is_built_in,
)
from rummy_cli.cli.play_setup import following_game
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind
from rummy_cli.storage.autosave import Autosave
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.play.next_game import NextGame
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.prompt_loop import PromptLoop, Source
from rummy_cli.ui.prompt.script_input import ScriptInput
from rummy_cli.ui.prompt.terminal_input import TerminalInput

_WELCOME_TO_REAL_CARDS = [
    "Type each move as it happens. Yours: d 9h or t, any melds, then x ks.",
    "The others': d or t, then what they lay and discard. undo takes an entry back.",
]

_Session = TypeVar("_Session", bound=Session)


def play_from_script(
    loop: GameLoop, autosave: Autosave, console: Console, tutor: bool, named: list[Kind]
) -> None:
    """A game that `new` starts is not saved, unless the script says where."""
    script = ScriptInput()
    while True:
        session = start_session(loop, autosave, False, tutor)
        _run_script(session, console, script, PromptLoop)
        if not isinstance(session.leaving_for, NextGame):
            return
        autosave.close()
        loop = following_game(session.leaving_for, loop.game, named, autosave.profile)


def follow_real_cards(
    game: GameState, autosave: Autosave, console: Console, at_terminal: bool
) -> None:
    from rummy_cli.ui.play.real_cards import RealCardsSession
    from rummy_cli.ui.prompt.real_cards_loop import RealCardsLoop

    session = RealCardsSession(game, autosave, at_terminal)
    if not at_terminal:
        _run_script(session, console, ScriptInput(), RealCardsLoop)
        return
    console.say(*_WELCOME_TO_REAL_CARDS, style="note")
    with saved_on_leaving(session):
        RealCardsLoop(session, console, TerminalInput(session, console)).run()
    if game.rounds:
        console.say(farewell(session))


def _run_script(
    session: _Session,
    console: Console,
    script: ScriptInput,
    make_loop: Callable[[_Session, Console, Source], PromptLoop],
) -> None:
    with saved_on_leaving(session):
        unrun = make_loop(session, console, script).run()
    script.put_back(unrun if session.leaving_for else [])
    if session.game.winner is not None and (unrun or script.has_more_commands()):
        warn("the game is over, so the rest of the input was ignored")
    if session.autosave.has_lost_moves:
        raise RummyError("the game was not saved")


def start_session(loop: GameLoop, autosave: Autosave, at_terminal: bool, tutor: bool) -> Session:
    session = Session(loop, autosave, at_terminal, tutor)
    if tutor:
        session.note_assistance()
    session.save()
    return session


@contextmanager
def saved_on_leaving(session: Session) -> Iterator[None]:
    """Not after Ctrl-C or an error, which may have broken a move off halfway."""
    try:
        yield
        session.save()  # The file may have been touched since the last move.
    finally:
        for warning in session.take_warnings():
            warn(warning)


def farewell(session: Session) -> str:
    if not session.autosave.paths:
        return "This game was not saved."
    # A file outside the data folder is found through the record, which may be what failed.
    file = _shell_word(session.autosave.paths[-1]) if session.autosave.profile.failed else ""
    if session.game.winner is not None:
        return f"To see what was better, and how much was luck: rummy analyze {file or 'last'}"
    if session.game.has_unknown_hands():
        return f"Saved. To continue: rummy coach --resume {file}"
    bots = dict.fromkeys(
        _shell_word(kind.text) for _, kind in session.game.players if not is_built_in(kind)
    )
    return f"Saved. To continue: {' '.join(['rummy play', *bots])} --resume {file}"


def _shell_word(word: Path | str) -> str:
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(str(word))
