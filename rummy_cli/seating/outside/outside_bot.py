"""Seating a bot that runs in a process of its own, where it cannot hang or crash the game."""

import json
import math
import os
import re
import sys
import traceback
import weakref
from functools import lru_cache
from random import Random

from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import Move
from rummy_cli.engine.players import Kind
from rummy_cli.engine.table import RoundStart
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import parse_move
from rummy_cli.seating.custom import checked_move
from rummy_cli.seating.outside.child import Child, LateAnswerError, NoAnswerError
from rummy_cli.seating.outside.command_line import command_words
from rummy_cli.seating.outside.messages import (
    ViewChanges,
    WholeViews,
    line_of,
    round_lines,
    start_message,
)
from rummy_cli.seating.seats import TIMED_OUT
from rummy_cli.support.errors import BotError, UnreadableMoveError
from rummy_cli.support.machine import BLAS_THREADS
from rummy_cli.support.wording import quoted

# Starting up is not a move. A Python bot says when it has loaded; a command cannot.
_SECONDS_TO_LOAD = 30.0
_SECONDS_TO_START = 3.0
_WHERE_TO_PRINT = "Other output belongs on standard error"
# One frame of a stack, as faulthandler writes it.
_FRAME = re.compile(r'File "(.+)", line (\d+) in (.+)')
_FILE_OF_OURS_OR_PYTHONS = re.compile(r"/rummy_cli/|^<frozen ")


class BotProcess:
    """A bot's process, which plays game after game. After a failure it is started anew."""

    def __init__(self, kind: Kind, move_timeout: float = math.inf) -> None:
        self._kind, self._move_timeout = kind, move_timeout
        self._child: Child | None = None
        self._unsent = ""  # Lines that need no answer, kept to go with the next question.
        self._extra_seconds = 0.0  # Added to the next answer's time limit, for starting up.
        # The cause and the traceback, once the bot has failed to start.
        self._start_failure: tuple[str, str] | None = None

    def start(self) -> None:
        """Start the process unless it is running. Raises BotError if the bot cannot be started."""
        if self._start_failure:  # A second start would only fail again, and slowly.
            raise BotError(self._kind.text, *self._start_failure)
        if self._child is not None:
            return
        try:
            if self._kind.command is None:
                self._start_python_runner()
            else:
                self._start_command(command_words(self._kind.command))
        except BotError as error:
            self.close()
            self._start_failure = (error.cause, error.traceback)
            raise

    def tell(self, lines: str) -> None:
        """Queue lines that need no answer. They are sent with the next question."""
        self._unsent += lines

    def ask(self, line: str) -> bytes:
        """Send any queued lines and a question, and return the answer.

        If none comes in time, end the process and raise BotError.
        """
        if self._child is None:
            raise BotError(self._kind.text, "has failed, and cannot go on with this game")
        try:
            return self._child.ask(self._unsent + line, self._move_timeout + self._extra_seconds)
        except LateAnswerError as error:
            cause = f"{TIMED_OUT}: no move within {self._move_timeout:g} s (--move-timeout)"
            if self._kind.command is None:
                failure = BotError(self._kind.text, cause, _stack_in(error.output))
            else:
                remedy = "An answer must end its line, and be flushed"
                failure = BotError(self._kind.text, f"{cause}. {remedy}")
        except NoAnswerError as error:
            failure = BotError(self._kind.text, str(error))
        finally:
            self._unsent, self._extra_seconds = "", 0.0
        self.close()
        raise failure

    def close(self) -> None:
        """Send any queued lines, and end the process."""
        child, self._child = self._child, None
        if child is not None:
            child.close(self._unsent)
        self._unsent = ""

    def _start_command(self, words: list[str]) -> None:
        """Start the program of a `cmd:` bot."""
        try:
            self._child = Child(words)
        except OSError as error:
            cause = f"could not be started: {words[0]}: {error.strerror}"
            raise BotError(self._kind.text, cause) from None
        self._extra_seconds = _SECONDS_TO_START

    def _start_python_runner(self) -> None:
        """Start `python_runner.py`, and wait until it has loaded the bot's class."""
        kind = self._kind
        # -P and PYTHONPATH make the runner import this very build, wherever it is started.
        command = [sys.executable, "-P", "-m", "rummy_cli.seating.outside.python_runner"]
        path = os.pathsep.join(filter(None, sys.path))
        # With one hash seed, a bot that goes through a set of strings repeats its games.
        env = {"PYTHONHASHSEED": "0", BLAS_THREADS: "1", **os.environ, "PYTHONPATH": path}
        self._child = Child(command, env)
        self._extra_seconds = _SECONDS_TO_LOAD
        source = None if kind.source is None else kind.source.decode("latin-1")
        answer = self.ask(line_of({"type": "load", "seat": kind.text, "source": source}))
        _raise_reported_failure(kind, answer)


class OutsideBot:
    """Plays one game by asking a bot's process for each move.

    Given no `process`, it starts its own, with no time limit.
    """

    def __init__(self, kind: Kind, rng: Random, process: BotProcess | None = None) -> None:
        """Start the bot's process, unless it is running, and wait until a Python bot has loaded."""
        self._kind, self._rng = kind, rng
        self._is_python = kind.command is None
        self._views = ViewChanges() if self._is_python else WholeViews()
        self._has_sent_start = False
        self._process = process or BotProcess(kind)
        if process is None:
            weakref.finalize(self, self._process.close)
        self._process.start()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the bot so that a copy starts its own process, and joins the game afresh."""
        return OutsideBot, (self._kind, self._rng)

    def choose(self, view: View) -> Move:
        """Ask the process for a move. Raise BotError if it fails or names no legal move."""
        if not self._has_sent_start:
            self._send_start(view.seat_index, view.table.start)
        answer = self._process.ask(self._views.choose_line(view))
        if self._is_python:
            _raise_reported_failure(self._kind, answer)
        try:
            return _move_in(answer, self._kind.text, view)
        except BotError:
            self._process.close()  # Its later lines might be taken for answers in the next game.
            raise

    def round_ended(self, game: GameState, seat: int) -> None:
        """Tell a `cmd:` bot how the round ended, and the game too if it is over."""
        if self._is_python:  # A Python bot is only ever asked to choose.
            return
        if not self._has_sent_start:
            self._send_start(seat, game.rounds[-1].table.start)
        self._process.tell(round_lines(game))

    def _send_start(self, seat: int, start: RoundStart) -> None:
        """Queue the `start` message, which gives the bot its seat, the rules and its seed."""
        self._has_sent_start = True
        message = start_message(seat, start.players, start.rules)
        self._process.tell(line_of(message | self._views.start_keys(self._rng)))


def _raise_reported_failure(kind: Kind, answer: bytes) -> None:
    """Raise BotError if a Python bot's process answered with a failure, which is a JSON list."""
    if answer.startswith(b"["):
        raise BotError(kind.text, *json.loads(answer))


def _stack_in(output: bytes) -> str:
    """Return where a Python bot was when its time ran out, from the stack that it dumped."""
    found = reversed(_FRAME.findall(output.decode(errors="replace")))
    frames = [(file, int(line), name, None) for file, line, name in found]
    lines = traceback.format_list(
        [each for each in frames if not _FILE_OF_OURS_OR_PYTHONS.search(each[0])]
    )
    return "".join(["Stack (most recent call last):\n", *lines]) if lines else ""


def _move_in(answer: bytes, name: str, view: View) -> Move:
    """Return the legal move that an answer names. Raise BotError for anything else.

    The first line is judged first, so that the cause is the same however soon more arrives.
    """
    line, _, rest = answer.partition(b"\n")
    try:
        move = checked_move(name, view, _parse_line(line))
    except UnreadableMoveError as error:
        shown = quoted(line.decode(errors="replace").strip())
        cause = f"answered {shown}, which is no move ({error}). {_WHERE_TO_PRINT}"
        raise BotError(name, cause) from None
    if rest.strip():
        raise BotError(name, f"flooded its output: one line was due. {_WHERE_TO_PRINT}")
    return move


@lru_cache(maxsize=4096)
def _parse_line(line: bytes) -> Move:
    """Parse an answer as a move. Bots repeat their answers, so the results are cached."""
    return parse_move(line.decode(errors="replace"))
