"""Running a game that has been set up: at the prompt, in key mode, or from a script."""

import io
import shlex
import sys

from rummy_cli.bots.seats import level_of
from rummy_cli.cli.seating import UNCOMPILED_EXPERT
from rummy_cli.engine.build import COMPILED
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.host import Host
from rummy_cli.storage.keeper import Keeper
from rummy_cli.ui.console import Console, warn
from rummy_cli.ui.conversation import Conversation
from rummy_cli.ui.keyboard import Keyboard
from rummy_cli.ui.narration import game_result
from rummy_cli.ui.script import Script
from rummy_cli.ui.session import Session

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


def sit_at_terminal(
    host: Host, keeper: Keeper, console: Console, notices: list[str], keys: bool, tutor: bool
) -> None:
    session = _session(host, keeper, True, tutor)
    if keeper.record is not None and "welcomed" not in keeper.record.settings():
        keeper.record.remember("welcomed", "yes")
        notices = [*(_WELCOME_TO_KEYS if keys else _WELCOME), *notices]
    if not COMPILED and any(level_of(kind) == "expert" for _, kind in host.game.players):
        smaller = f"a smaller budget ({UNCOMPILED_EXPERT.kind})"
        notices = [*notices, f"This build is not compiled, so Expert's default is {smaller}."]
    try:
        if keys:
            from rummy_cli.ui.keys import KeyMode

            KeyMode(session, console, notices).run()
            if host.game.winner is not None:
                console.say(game_result(host.game), style="bold")
        else:
            console.say(*notices, style="note")
            Conversation(session, console, Keyboard(session, console)).run()
    finally:
        for warning in keeper.warnings():
            warn(warning)
    console.say(_farewell(session))


def run_script(host: Host, keeper: Keeper, console: Console, tutor: bool) -> None:
    session = _session(host, keeper, False, tutor)
    stdin = sys.stdin.buffer if sys.stdin else io.BytesIO()
    assert isinstance(stdin, io.BufferedIOBase)
    script = Script(stdin)
    unrun = Conversation(session, console, script).run()
    for warning in keeper.warnings():
        warn(warning)
    if host.game.winner is not None and (unrun or script.has_more_commands()):
        warn("the game is over, so the rest of the input was ignored")
    if keeper.has_lost_moves:
        raise RummyError("the game was not saved")


def _session(host: Host, keeper: Keeper, at_terminal: bool, tutor: bool) -> Session:
    session = Session(host, keeper, at_terminal, tutor)
    if tutor:
        session.note_assistance()
    return session


def _farewell(session: Session) -> str:
    if not session.keeper.paths:
        return "This game was not saved."
    # A file outside the data folder is found through the record, which may be what failed.
    record = session.keeper.record
    file = shlex.quote(str(session.keeper.paths[-1])) if record is None or record.failed else ""
    if session.game.winner is not None:
        return f"To see what was better, and how much was luck: rummy analyze {file or 'last'}"
    bots = dict.fromkeys(kind for _, kind in session.game.players if level_of(kind) == "custom")
    return f"Saved. To continue: {' '.join(['rummy play', *bots])} --resume {file}"
