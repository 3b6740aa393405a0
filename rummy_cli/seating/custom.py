"""A user's Python bot: loading the class that `file.py:Class@depth=2` names, and calling it.

Whatever the bot does wrong becomes a BotError.
"""

import ast
import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial, reduce
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, TypeVar

from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import View
from rummy_cli.public.view import snapshot  # The one upward import: see `seating/__init__.py`.
from rummy_cli.support.errors import BotError, IllegalMoveError, SetupError
from rummy_cli.support.wording import quoted

# A comma ends a value only outside quotes and before the next `key=`, so a value may be a list.
_OPTION = re.compile(r"""(\w+)=("[^"]*"|'[^']*'|.*?)(?:,\s*(?=\w+=)|,?$)""", re.DOTALL)

# Frames from these folders are left out of a bot's traceback.
_LOADING_FOLDERS = (Path(__file__).parent, Path(importlib.__file__).parent)
_bot_folders: set[Path] = set()  # The folders that have been put on `sys.path` for a bot.

_Returned = TypeVar("_Returned")


def read_source(kind: Kind) -> bytes | None:
    """Return the bytes of the file in `file.py:Class`, or None for `module:Class`.

    A badly written seat or option is refused. None of the bot's code runs.
    """
    if kind.python_bot is None:
        raise SetupError(f"write a bot as file.py:Class or module:Class, not {quoted(kind.text)}")
    place, _, options = kind.python_bot
    read_options(options)
    try:
        return Path(place).read_bytes() if place.endswith(".py") else None
    except OSError as error:
        raise BotError(kind.text, f"could not be loaded: {place}: {error.strerror}") from None


def read_options(text: str | None) -> dict[str, object]:
    """Read `depth=2,style=safe` as keyword arguments, each a Python literal or else a string."""
    if text is None:
        return {}
    if not _OPTION.match(text):
        raise SetupError(f"write a bot's options as @depth=2,style=safe, not {quoted(text)}")
    options: dict[str, object] = {}
    for key, value in _OPTION.findall(text):
        if key in options:
            raise SetupError(f"the option {key} is given twice")
        try:
            options[key] = ast.literal_eval(value)
        except (ValueError, SyntaxError, TypeError):
            options[key] = value
    return options


def load_factory(kind: Kind) -> Callable[[Random], object]:
    """Run a Python bot's module, and return its class with the seat's options filled in."""
    assert kind.python_bot is not None
    place, name, options = kind.python_bot
    module = _guarded(kind.text, "could not be loaded", lambda: _load_module(place, kind.source))
    try:
        found: object = reduce(getattr, name.split("."), module)
    except AttributeError:
        raise BotError(kind.text, f"could not be loaded: {place} has no class {name}") from None
    if not isinstance(found, type) or not hasattr(found, "choose"):
        raise BotError(
            kind.text, f"could not be loaded: {name} is not a class with a choose method"
        )
    keywords = read_options(options)
    # A wrong option is told now, and not at the bot's first move.
    with suppress(ValueError):  # A compiled class may have no signature.
        try:
            inspect.signature(found).bind(None, **keywords)
        except TypeError as error:
            call = f"{name}({', '.join(['rng', *(f'{key}=...' for key in keywords)])})"
            raise BotError(kind.text, f"could not be made as {call}: {error}") from None
    return partial(found, **keywords)


@cache
def _load_module(place: str, source: bytes | None) -> ModuleType:
    """Run a bot's `source` as a new module, or without one import the module named `place`."""
    _put_on_import_path(Path.cwd() if source is None else Path(place).resolve().parent)
    if source is None:
        return importlib.import_module(place)
    module = ModuleType(f"rummy_bot_{len(sys.modules)}_{_load_module.cache_info().currsize}")
    module.__file__ = place
    sys.modules[module.__name__] = module  # Dataclasses and pickle look their module up.
    exec(compile(source, place, "exec"), module.__dict__)
    return module


def _put_on_import_path(folder: Path) -> None:
    """Add a bot's folder to `sys.path`: after standard modules, before other bots' folders.

    Another bot's module is dropped from `sys.modules` if this folder has one of the same name.
    """
    others = _bot_folders - {folder}
    for name, module in list(sys.modules.items()) if others else ():
        file = Path(getattr(module, "__file__", None) or "")
        if file.parent in others and (folder / f"{name}.py").exists():
            del sys.modules[name]  # The bot that imported it keeps its own.
    # The path's first entry is the running script's folder, which stays first even if it has bots.
    places = [at for at, entry in enumerate(sys.path) if at > 0 and Path(entry) in others]
    sys.path.insert(min(places, default=len(sys.path)), str(folder))
    _bot_folders.add(folder)


class CustomBot:
    """Wraps a user's bot in this process. It gets a copy of each view, and its move is checked."""

    def __init__(self, name: str, bot: Any) -> None:
        self._name, self._bot = name, bot

    def choose(self, view: View) -> Move:
        """Ask the user's bot for a move. Raise BotError if it fails or gives no legal move."""
        move = _guarded(self._name, "failed", lambda: self._bot.choose(snapshot(view)))
        if not isinstance(move, Move):
            shown = _guarded(self._name, "returned no move", lambda: repr(move))[:60]
            raise BotError(self._name, f"returned {shown}, not a move from view.legal_moves()")
        return checked_move(self._name, view, move)


def make_custom_bot(name: str, factory: Callable[[Random], object], rng: Random) -> CustomBot:
    """Call a user's factory and wrap the bot that it makes. `name` is for error messages."""
    return CustomBot(name, _guarded(name, "could not be made", lambda: factory(rng)))


def checked_move(name: str, view: View, move: Move) -> Move:
    """Return the move if it is legal in this view, or else raise the named bot's BotError."""
    try:
        if move.kind == DRAW and move.bits:
            raise IllegalMoveError("draw takes no card")
        judge(view, move)
    except IllegalMoveError as error:
        raise BotError(name, f"returned an illegal move, {move}: {error}") from None
    return move


def _guarded(name: str, failure: str, action: Callable[[], _Returned]) -> _Returned:
    """Call `action`, which runs the named bot's code, and return its result.

    Whatever it raises, but for Ctrl-C, becomes a BotError whose cause begins with `failure`.
    """
    try:
        return action()
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # `sys.exit` in a bot is a failure like any other.
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [each for each in report.stack if _is_bots_own(each.filename)]
        details = "".join(report.format()) if report.stack or isinstance(error, SyntaxError) else ""
        cause = f"{type(error).__name__}: {report}".removesuffix(": ").partition("\n")[0]
        raise BotError(name, f"{failure}: {cause[:200]}", details) from None


def _is_bots_own(file: str) -> bool:
    """Return whether a file is the bot's code, and not what loads or calls it."""
    return Path(file).parent not in _LOADING_FOLDERS and not file.startswith("<frozen importlib")
