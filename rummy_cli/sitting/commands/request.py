"""What a command is, what it is given, and what it may ask to follow it."""

from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import View
from rummy_cli.notation.parser import TypedCommand
from rummy_cli.sitting.audience import Role
from rummy_cli.sitting.events import DisplayChosen
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.new_games import NextGame
from rummy_cli.sitting.policy import Policy
from rummy_cli.sitting.waits import Steps


class Moment(Flag):
    """Where a sitting stands, for the person who types. A command names those that it suits."""

    BEFORE_GAME = auto()  # A hosted table is waiting for its guests.
    OWN_TURN = auto()
    OTHERS_TURN = auto()
    AFTER_GAME = auto()
    QUESTION = auto()  # A question is open, so most lines are its answer.

    IN_GAME = OWN_TURN | OTHERS_TURN
    ONCE_DEALT = IN_GAME | AFTER_GAME
    UNLESS_ASKED = BEFORE_GAME | ONCE_DEALT
    ALWAYS = UNLESS_ASKED | QUESTION


class Then(Enum):
    """What a command may ask to happen next, where that needs no details. See `Sequel`."""

    LEAVE = auto()
    PRACTISE = auto()
    LEARN = auto()
    DAILY = auto()
    SHOW_INVITATION = auto()


class Resume(NamedTuple):
    """The result of `resume`: the save of the game to go on with."""

    path: Path


class Tutoring(NamedTuple):
    """The result of changing the tutor's setting: its strictness, or None for no tutor."""

    strictness: str | None


class Talk(NamedTuple):
    """The result of `say`: words to pass to everybody at the hosted table."""

    words: str


class StandIn(NamedTuple):
    """The result of `standin`: a request that a bot of this level play a guest's seat."""

    seat: str  # Its number or its player's name, as it was typed and not yet checked.
    level: Kind


# What a command asks to follow it. None, which most commands return, lets the game go on.
Sequel: TypeAlias = Then | NextGame | Resume | Tutoring | DisplayChosen | Talk | StandIn


class DeclinedError(Exception):
    """The person was asked whether they meant a command, and said no."""


class Request(NamedTuple):
    """One command as it was typed, with who typed it and when."""

    typed: TypedCommand
    seat: int
    role: Role
    moment: Moment
    latest_policy: Policy | None  # None until the sitting's first game has begun.

    @property
    def policy(self) -> Policy:
        assert self.latest_policy is not None
        return self.latest_policy

    @property
    def game(self) -> LiveGame:
        return self.policy.game

    @property
    def view(self) -> View:
        return self.game.view(self.seat)

    @property
    def argument(self) -> str:
        """What follows the command's first word, in lower case."""
        return self.typed.rest


# A command that says or asks something is a generator. Any other is a plain function.
Handler: TypeAlias = Callable[[Request], Steps[Sequel | None] | Sequel | None]


class Command(NamedTuple):
    """The declaration of a command, from which dispatch, help and completion all work."""

    usage: str  # Its name, and an example of its arguments if it takes any.
    run: Handler
    summary: str  # Its line in `help`. Commands that share a summary share a line.
    aliases: Sequence[str] = ()
    who: Role = Role.ANYBODY  # The roles that may use it.
    when: Moment = Moment.OWN_TURN  # The moments at which they may.

    @property
    def name(self) -> str:
        return self.usage.partition(" ")[0]

    @property
    def takes_arguments(self) -> bool:
        return self.usage != self.name
