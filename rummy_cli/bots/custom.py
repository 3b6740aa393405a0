"""Calling somebody's own bot, and turning whatever it does wrong into a BotError."""

import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from rummy_cli.bots.public_view import snapshot
from rummy_cli.engine.errors import BotError, IllegalMoveError
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.view import View

_Answer = TypeVar("_Answer")

_OWN_FOLDER = Path(__file__).parent


class CustomBot:
    """Outside code in this process. It gets a copy of each view, and its answer is checked."""

    def __init__(self, name: str, bot: Any) -> None:
        self._name, self._bot = name, bot

    def choose(self, view: View) -> Move:
        move = guarded(self._name, "failed", lambda: self._bot.choose(snapshot(view)))
        if not isinstance(move, Move):
            shown = guarded(self._name, "returned no move", lambda: repr(move))[:60]
            raise BotError(self._name, f"returned {shown}, not a move from view.legal_moves()")
        return checked(self._name, view, move)


def make_custom_bot(name: str, factory: Callable[[Random], object], rng: Random) -> CustomBot:
    return CustomBot(name, guarded(name, "could not be made", lambda: factory(rng)))


def checked(name: str, view: View, move: Move) -> Move:
    try:
        if move.kind == DRAW and move.bits:
            raise IllegalMoveError("draw takes no card")
        judge(view, move)
    except IllegalMoveError as error:
        raise BotError(name, f"returned an illegal move, {move}: {error}") from None
    return move


def guarded(name: str, failure: str, action: Callable[[], _Answer]) -> _Answer:
    try:
        return action()
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # `sys.exit` in a bot is a failure like any other.
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [
            each for each in report.stack if Path(each.filename).parent != _OWN_FOLDER
        ]
        details = "".join(report.format()) if report.stack or isinstance(error, SyntaxError) else ""
        cause = f"{type(error).__name__}: {report}".removesuffix(": ").partition("\n")[0]
        raise BotError(name, f"{failure}: {cause[:200]}", details) from None
