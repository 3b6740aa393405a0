"""What the controller tells a front end, and what it waits for.

An event holds all that is needed to show it, and nothing that its seat may not see.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import MadeMove
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import plain

if TYPE_CHECKING:
    from rummy_cli.coach.review import Review

LEAVING_WORDS = ("q", "quit", "exit")
_YES = ("y", "yes", "yeah", "yep", "ok", "okay", "sure")
_NO = ("n", "no", "nope", "not")


@dataclass(frozen=True)
class Scene:
    """The table as one seat sees it."""

    view: View
    names: list[str]
    hand: list[Cards]  # In the order to show.
    totals: tuple[int, ...] | None = None  # In place of those that the round began with.
    open_hands: list[Cards] | None = None  # Every seat's, which only a replay gives.
    cursor: Cards = 0
    picked: Cards = 0


@dataclass(frozen=True)
class Event:
    seat: int | None = field(default=None, kw_only=True)  # Whom it is for; None for everybody.


@dataclass(frozen=True)
class Said(Event):
    lines: list[str]
    style: str = ""
    narrow: list[str] = field(default_factory=list)  # In place of `lines` that would wrap.


@dataclass(frozen=True)
class Refused(Event):
    message: str
    choices: list[str] = field(default_factory=list)  # For a lay-off that fits several melds.


@dataclass(frozen=True)
class Warned(Event):
    message: str


@dataclass(frozen=True)
class Moved(Event):
    """A bot's turn, or the moves of one command."""

    names: list[str]
    moves: list[MadeMove]
    recent: list[MadeMove]  # Every move since the mover's previous turn.


@dataclass(frozen=True)
class Shown(Event):
    scene: Scene
    recent: list[MadeMove]
    in_full: bool = False  # A screen reader is otherwise told only what has changed.


@dataclass(frozen=True)
class RoundEnded(Event):
    names: list[str]
    played: Round


@dataclass(frozen=True)
class GameEnded(Event):
    result: str


@dataclass(frozen=True)
class Reviewed(Event):
    game: GameState
    review: "Review"


class Dealt(Event):
    """A round begins, or people sit down to one that has begun."""


class Thinking(Event):
    """A bot is about to take its turn."""


class Welcomed(Event):
    """This is the person's first game, so the front end explains itself."""


class LeftGame(Event):
    """What follows is a menu, a review, puzzles or a farewell."""


class BackToGame(Event):
    """The menu, the review or the puzzles are over."""


class Awaited(Enum):
    MOVE = auto()  # Or any other command.
    ENTRY = auto()  # Typed where a move would be, such as a deal of real cards.
    YES_OR_NO = auto()
    HAND_OVER = auto()
    NEXT_DEAL = auto()
    NEXT_GAME = auto()
    CHOICE = auto()  # From a menu.


@dataclass(frozen=True)
class Wait:
    """The controller needs a line from `seat`. The line `quit` backs out of any wait."""

    kind: Awaited
    seat: int
    question: str = ""
    advice: list[str] = field(default_factory=list)  # What to type, the most useful first.
    by_default: bool = False  # The answer to a yes or no that Enter alone gives.
    may_skip: bool = False  # The wait only gives time to read, so a front end may answer at once.


_Result = TypeVar("_Result")
# A stretch of a sitting. It yields events, and each wait that it yields is sent the seat's line.
Steps: TypeAlias = Generator[Event | Wait, str, _Result]


def answer_to(wait: Wait) -> Steps[str | None]:
    """The answer in lower case, or None if the person backs out."""
    answer = plain((yield wait))
    return None if answer in LEAVING_WORDS else answer


def agrees(seat: int, question: str, by_default: bool = False) -> Steps[bool]:
    wait = Wait(Awaited.YES_OR_NO, seat, question, by_default=by_default)
    while answer := (yield from answer_to(wait)):
        word = answer.split()[0].rstrip(",.!")
        if word in _YES or word in _NO:
            return word in _YES
        yield Refused("Type y or n.", seat=seat)
    return by_default and answer is not None
