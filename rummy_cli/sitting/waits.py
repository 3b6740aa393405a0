"""What a sitting can stop for: a person's line (`Wait`), or a slow computation (`Work`).

A sitting and its commands are written as generators, called `Steps`. They yield events to be shown,
and yield a wait or some work to stop until the controller resumes them.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from rummy_cli.engine.moves import Move
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.events import Event, Refused

LEAVING_WORDS = ("q", "quit", "exit")
_YES = ("y", "yes", "yeah", "yep", "ok", "okay", "sure")
_NO = ("n", "no", "nope", "not")

_Result = TypeVar("_Result")
OnProgress: TypeAlias = Callable[[int, int], None]  # It is told how much is done, and of how much.


class Awaited(Enum):
    """The kind of input that a `Wait` asks for."""

    # At these waits a line is a command.
    MOVE = auto()
    ENTRY = auto()  # Text that no key can stand for, such as a deal of real cards.
    OTHERS = auto()  # Another person's move.
    BOT = auto()  # A bot's move, while it thinks.
    GUESTS = auto()  # Guests who have yet to join a hosted table.
    NEXT_GAME = auto()  # What to do now that a game is over.
    # At these a line is an answer.
    YES_OR_NO = auto()
    CHOICE = auto()
    HAND_OVER = auto()  # Enter, once the next person has the shared screen.
    NEXT_DEAL = auto()  # Enter, once the score sheet is read.


_QUESTIONS = (Awaited.YES_OR_NO, Awaited.CHOICE, Awaited.HAND_OVER, Awaited.NEXT_DEAL)


class Reply(NamedTuple):
    """One of the choices of a wait, which a front end may offer as a button or in a menu."""

    label: str
    line: str  # The line that choosing it sends.
    key: str  # The letter or digit that chooses it, whether pressed or typed alone.
    summary: str = ""  # What it means. Choices that have one are listed as a menu.


def menu(summaries: dict[str, str]) -> list[Reply]:
    """Return numbered choices, one for each line that is given with its summary."""
    numbered = enumerate(summaries.items(), 1)
    return [Reply(line, line, str(number), summary) for number, (line, summary) in numbered]


@dataclass(frozen=True)
class Wait:
    """A request for a line from `seat`, with what a front end needs to prompt for it.

    The line `quit` backs out of any wait.
    """

    kind: Awaited
    seat: int
    question: str = ""
    choices: list[Reply] = field(default_factory=list)
    default: str = ""  # The line that Enter alone stands for.
    cues: list[str] = field(default_factory=list)  # What to type next, the most useful first.
    wanted_move: Move | None = None  # The move that the lesson asks for.
    commands: list[str] = field(default_factory=list)  # The names of the commands usable here.
    may_skip: bool = False  # The wait only gives time to read, so a front end may answer at once.
    script_answer: object = None  # What is answered for a script. None lets it send a line.

    @property
    def is_question(self) -> bool:
        """Whether a line is taken as an answer, and not as a command."""
        return self.kind in _QUESTIONS

    def line_for(self, typed: str) -> str:
        """Return the default for an empty line, a choice's line for its key, or else `typed`."""
        meanings = {"": self.default} | {choice.key: choice.line for choice in self.choices}
        return meanings.get(plain(typed), typed)


class StoppedWork(KeyboardInterrupt):
    """Raised when Ctrl-C has stopped a `Work`, such as a slow hint. Nothing has changed."""


class Work(Generic[_Result]):
    """A slow computation that changes nothing, so that it can run on any thread, with no lock."""

    _result: _Result

    def __init__(self, compute: Callable[[OnProgress], _Result]) -> None:
        self._compute = compute
        self._error: BaseException | None = None
        self.is_done = False

    def run(self, on_progress: OnProgress = lambda done, total: None) -> None:
        """Do the computation, and keep its value or its error for `result`.

        `on_progress` is called from the start, and may raise to stop it.
        """
        try:
            on_progress(0, 1)
            self._result = self._compute(on_progress)
        except KeyboardInterrupt:
            self._error = StoppedWork()
        except Exception as error:
            self._error = error
        self.is_done = True

    def result(self) -> _Result:
        """Return what was computed, or raise what stopped the computation."""
        if self._error is not None:
            raise self._error
        return self._result


Steps: TypeAlias = Generator[Event | Wait | Work[Any], Any, _Result]


def computed(compute: Callable[[OnProgress], _Result]) -> Steps[_Result]:
    """Have something slow computed as `Work`, and return its result."""
    work = Work(compute)
    while not work.is_done:
        yield work
    return work.result()


def answer_to(question: Wait) -> Steps[str | None]:
    """Ask a question. Return the answer in lower case, or None if the person backs out."""
    answer = plain((yield question))
    return None if answer in LEAVING_WORDS else answer


def yes_or_no(
    seat: int, question: str, default: str = "no", script_answer: str = "yes"
) -> Steps[bool | None]:
    """Ask until the answer is yes or no. Return True or False, or None if the person backs out.

    Enter alone means `default`, and a script always answers `script_answer`.
    """
    choices = [Reply("Yes", "yes", "y"), Reply("No", "no", "n")]
    wait = Wait(Awaited.YES_OR_NO, seat, question, choices, default, script_answer=script_answer)
    while answer := (yield from answer_to(wait)):
        word = answer.split()[0].rstrip(",.!")
        if word in _YES or word in _NO:
            return word in _YES
        yield Refused("Type y or n.")
    return None
