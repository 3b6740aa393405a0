"""What the controller tells a front end, and what it waits for.

An event holds all that is needed to show it, and nothing that its seat may not see.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.game import GameState
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import MadeMove, Table
from rummy_cli.engine.view import View
from rummy_cli.notation.plain_text import plain

if TYPE_CHECKING:
    from rummy_cli.coach.review import Review

LEAVING_WORDS = ("q", "quit", "exit")
_YES = ("y", "yes", "yeah", "yep", "ok", "okay", "sure")
_NO = ("n", "no", "nope", "not")


@dataclass(eq=False)
class Scene:
    """The table as one seat sees it."""

    view: View
    names: list[str]
    hand: list[Cards]  # In the order to show.
    totals: tuple[int, ...] | None = None  # In place of those that the round began with.
    open_hands: list[Cards] | None = None  # Every seat's, which only a replay gives.
    cursor: Cards = 0
    picked: Cards = 0
    story: list[MadeMove] = field(default_factory=list)  # The round's moves, as the seat saw them.

    @property
    def recent(self) -> list[MadeMove]:
        """The moves since the mover's previous turn."""
        return self.story[start_of_recent_turns(self.view.table) :]


@dataclass(eq=False)
class Event:
    seat: int | None = field(default=None, kw_only=True)  # Whom it is for; None for everybody.


@dataclass(eq=False)
class Said(Event):
    lines: list[str]
    style: str = ""
    narrow: list[str] = field(default_factory=list)  # In place of `lines` that would wrap.


class Talked(Said):
    """A person's own words to the table."""


@dataclass(eq=False)
class Refused(Event):
    message: str
    choices: list[str] = field(default_factory=list)  # For a lay-off that fits several melds.


@dataclass(eq=False)
class Warned(Event):
    message: str


@dataclass(eq=False)
class Moved(Event):
    """One move of a bot, or the moves of one command."""

    scene: Scene  # Once they are made.
    moves: list[MadeMove]
    is_bots: bool


@dataclass(eq=False)
class Shown(Event):
    scene: Scene
    in_full: bool = False  # A screen reader is otherwise told only what has changed.


@dataclass(eq=False)
class RoundEnded(Event):
    scene: Scene
    played: Round


@dataclass(eq=False)
class GameEnded(Event):
    result: str


@dataclass(eq=False)
class Reviewed(Event):
    game: GameState
    review: "Review"


class Dealt(Event):
    """A round begins, or people sit down to one that has begun."""


class Thinking(Event):
    """A bot is about to move."""


class YourTurn(Event):
    """The turn has come round to a person who was waiting for others."""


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
    OTHERS = auto()  # People elsewhere. Meanwhile the seat may talk, or sort its hand.


@dataclass
class Wait:
    """The controller needs a line from `seat`. The line `quit` backs out of any wait."""

    kind: Awaited
    seat: int
    question: str = ""
    advice: list[str] = field(default_factory=list)  # What to type, the most useful first.
    commands: list[str] | None = None  # Those to complete, where that is not all of them.
    by_default: bool = False  # The answer to a yes or no that Enter alone gives.
    may_skip: bool = False  # The wait only gives time to read, so a front end may answer at once.


class Connection(ABC):
    """A front end shows `events()`, reads `waiting`, and calls `send`, until `is_over`."""

    def __init__(self) -> None:
        self.waiting: Wait | None = None
        self.is_over = False
        # The front end sets these. `on_news` may be called from another thread.
        self.on_progress: Callable[[int, int], None] = lambda done, total: None
        self.on_news: Callable[[], None] = lambda: None

    @abstractmethod
    def events(self) -> Iterator[Event]: ...

    @abstractmethod
    def send(self, seat: int, line: str) -> Iterator[Event]: ...

    def has_news(self) -> bool:
        """Whether events have come unasked, as they do from people elsewhere."""
        return False


_Result = TypeVar("_Result")
# A stretch of a sitting. It yields events, and each wait that it yields is sent the seat's line.
Steps: TypeAlias = Generator[Event | Wait, str, _Result]


def start_of_recent_turns(table: Table) -> int:
    """The first move since the mover's previous turn."""
    events = table.events()
    index = len(events)
    while index and events[index - 1].seat == table.turn:
        index -= 1
    while index and events[index - 1].seat != table.turn:
        index -= 1
    return index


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
