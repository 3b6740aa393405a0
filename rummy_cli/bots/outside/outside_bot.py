"""A bot in a process of its own: the one way that outside code is kept apart."""

import json
import math
import os
import shlex
import sys
import weakref
from functools import lru_cache
from random import Random

from rummy_cli.bots.custom import checked
from rummy_cli.bots.outside.child import Child, NoAnswerError
from rummy_cli.bots.outside.messages import (
    ViewChanges,
    WholeViews,
    line_of,
    round_lines,
    start_message,
)
from rummy_cli.engine.errors import BotError, SetupError, UnreadableMoveError
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import Move
from rummy_cli.engine.notation import parse_move
from rummy_cli.engine.players import Kind
from rummy_cli.engine.table import RoundStart
from rummy_cli.engine.view import View
from rummy_cli.engine.wording import quoted

# Starting up is not a move. A Python bot says when it has loaded; a command cannot.
_SECONDS_TO_LOAD = 30.0
_SECONDS_TO_START = 3.0


def command_words(command: str) -> list[str]:
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise SetupError(
            f"cannot read the command {quoted(command)}: {str(error).lower()}"
        ) from None
    if not words:
        raise SetupError('name a command after cmd:, as in "cmd:node bot.js"')
    return words


class BotProcess:
    """It plays game after game. After a failure that breaks the exchange, it starts anew."""

    def __init__(self, kind: Kind, move_timeout: float = math.inf) -> None:
        self._kind, self._move_timeout = kind, move_timeout
        self._child: Child | None = None
        self._unsent = ""  # Lines that need no answer go with the next that does.
        self._head_start = 0.0
        self._start_failure: tuple[str, str] | None = None

    def start(self) -> None:
        if self._start_failure:  # It would only fail again, and slowly.
            raise BotError(self._kind.text, *self._start_failure)
        try:
            if self._child is None:
                self._launch()
        except BotError as error:
            self.close()
            self._start_failure = (error.cause, error.traceback)
            raise

    def tell(self, lines: str) -> None:
        self._unsent += lines

    def ask(self, line: str) -> bytes:
        if self._child is None:
            raise BotError(self._kind.text, "has failed, and cannot go on with this game")
        lines, seconds = self._unsent + line, self._move_timeout + self._head_start
        self._unsent, self._head_start = "", 0.0
        try:
            answer = self._child.ask(lines, seconds)
        except (TimeoutError, NoAnswerError) as error:
            self.close()
            late = f"timed out: no move within {self._move_timeout:g} s (--move-timeout)"
            raise BotError(self._kind.text, str(error) or late) from None
        if answer.startswith(b"[") and self._kind.command is None:
            raise BotError(self._kind.text, *json.loads(answer))
        return answer

    def close(self) -> None:
        child, unsent, self._child, self._unsent = self._child, self._unsent, None, ""
        if child is not None:
            child.close(unsent)

    def _launch(self) -> None:
        kind = self._kind
        if kind.command is not None:
            try:
                self._child, self._head_start = (
                    Child(command_words(kind.command)),
                    _SECONDS_TO_START,
                )
            except OSError as error:
                program = command_words(kind.command)[0]
                raise BotError(
                    kind.text, f"could not be started: {program}: {error.strerror}"
                ) from None
            return
        # -P and PYTHONPATH make it import this very build, wherever it is started.
        command = [sys.executable, "-P", "-m", "rummy_cli.bots.outside.python_host"]
        path = os.pathsep.join(filter(None, sys.path))
        self._child = Child(command, {**os.environ, "PYTHONPATH": path})
        self._head_start = _SECONDS_TO_LOAD
        source = None if kind.source is None else kind.source.decode("latin-1")
        self.ask(line_of({"type": "load", "seat": kind.text, "source": source}))


class OutsideBot:
    """One game of a `process`. Without one it has its own, with no time limit."""

    def __init__(self, kind: Kind, rng: Random, process: BotProcess | None = None) -> None:
        self._kind, self._rng = kind, rng
        self._views = ViewChanges() if kind.command is None else WholeViews()
        self._has_begun = False
        self._process = process or BotProcess(kind)
        if process is None:
            weakref.finalize(self, self._process.close)
        self._process.start()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy joins the game afresh, as after `--resume`."""
        return OutsideBot, (self._kind, self._rng)

    def choose(self, view: View) -> Move:
        if not self._has_begun:
            self._begin(view.seat_index, view.table.start)
        answer = self._process.ask(self._views.choose_line(view))
        try:
            return checked(self._kind.text, view, _move_in(answer))
        except UnreadableMoveError as error:
            self._process.close()  # Its later lines might be taken for answers.
            shown = quoted(answer.decode(errors="replace").strip())
            raise BotError(
                self._kind.text, f"answered {shown}, which is no move: {error}"
            ) from None

    def round_ended(self, game: GameState, seat: int) -> None:
        if not self._has_begun:
            self._begin(seat, game.rounds[-1].table.start)
        self._process.tell(round_lines(game))

    def _begin(self, seat: int, start: RoundStart) -> None:
        self._has_begun = True
        message = start_message(seat, start.players, start.rules)
        self._process.tell(line_of(message | self._views.start_keys(self._rng)))


@lru_cache(maxsize=4096)
def _move_in(answer: bytes) -> Move:
    return parse_move(answer.decode(errors="replace"))
