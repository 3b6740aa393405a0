"""Loading somebody's own bot, and turning whatever it does wrong into a BotError."""

import importlib
import sys
import traceback
from collections.abc import Callable
from functools import cache, reduce
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from rummy_cli.engine.errors import BotError, IllegalMoveError, SetupError
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import View
from rummy_cli.engine.wording import quoted

_T = TypeVar("_T")


class CustomBot:
    """Outside code in a seat. It gets a copy of each view, and its answer is checked."""

    def __init__(self, name: str, bot: Any) -> None:
        self._name, self._bot = name, bot

    def choose(self, view: View) -> Move:
        move = _run(self._name, "failed", lambda: self._bot.choose(view.copy()))
        if not isinstance(move, Move):
            shown = _run(self._name, "returned no move", lambda: repr(move))[:60]
            raise BotError(self._name, f"returned {shown}, not a move from view.legal_moves()")
        try:
            if move.kind == DRAW and move.bits:
                raise IllegalMoveError("draw takes no card")
            judge(view, move)
        except IllegalMoveError as error:
            raise BotError(self._name, f"returned an illegal move, {move}: {error}") from None
        return move


def make_custom_bot(kind: Kind, rng: Random) -> CustomBot:
    factory = kind.factory or load_class(kind.text, kind.source)
    return CustomBot(kind.text, _run(kind.text, "could not be made", lambda: factory(rng)))


def read_source(kind: str) -> bytes | None:
    """The text of `file.py` in `file.py:Class`; None for `module:Class`."""
    place, _, name = kind.rpartition(":")
    if not place or not all(part.isidentifier() for part in name.split(".")):
        raise SetupError(f"write a bot as file.py:Class or module:Class, not {quoted(kind)}")
    if not place.endswith(".py"):
        return None
    try:
        return Path(place).read_bytes()
    except OSError as error:
        raise BotError(kind, f"could not be loaded: {place}: {error.strerror}") from None


@cache
def load_class(kind: str, source: bytes | None) -> type:
    place, _, name = kind.rpartition(":")
    module = _run(kind, "could not be loaded", lambda: _load_module(place, source))
    try:
        found: object = reduce(getattr, name.split("."), module)
    except AttributeError:
        raise BotError(kind, f"could not be loaded: {place} has no class {name}") from None
    if not isinstance(found, type) or not hasattr(found, "choose"):
        raise BotError(kind, f"could not be loaded: {name} is not a class with a choose method")
    return found


@cache
def _load_module(place: str, source: bytes | None) -> ModuleType:
    # Appended, so that a bot finds its neighbours but none of them hides a standard module.
    sys.path.append(str(Path.cwd() if source is None else Path(place).resolve().parent))
    if source is None:
        return importlib.import_module(place)
    module = ModuleType(f"rummy_bot_{len(sys.modules)}")
    module.__file__ = place
    sys.modules[module.__name__] = module  # Dataclasses and pickle look their module up.
    exec(compile(source, place, "exec"), module.__dict__)
    return module


def _run(kind: str, failure: str, action: Callable[[], _T]) -> _T:
    try:
        return action()
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # `sys.exit` in a bot is a failure like any other.
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
        cause = list(report.format_exception_only())[-1].strip()
        details = "".join(report.format()) if report.stack or isinstance(error, SyntaxError) else ""
        raise BotError(kind, f"{failure}: {cause}", details) from None
