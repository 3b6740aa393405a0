"""The events of a sitting, which a front end shows.

An event holds all that is needed to show it, and nothing that its seat may not see.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING

from rummy_cli.engine.bitset import Cards
from rummy_cli.engine.round import Round
from rummy_cli.engine.table import MadeMove, Table
from rummy_cli.engine.view import View
from rummy_cli.support.wording import listed

if TYPE_CHECKING:
    from rummy_cli.coach.review import Review
    from rummy_cli.storage.saved_games import Listing
    from rummy_cli.study.daily import DailyScore
    from rummy_cli.study.overview import Overview
    from rummy_cli.transcript.reader import Transcript


@dataclass(eq=False)
class Scene:
    """All that is needed to draw the table as one seat sees it."""

    view: View
    names: list[str]  # The name of each seat's player.
    hand: list[Cards]  # The seat's cards, one to an item, in the order in which to show them.
    totals: tuple[int, ...] | None = None  # Each seat's score. None: as the round began.
    open_hands: list[Cards] | None = None  # Every seat's cards, where all may be shown.
    cursor: Cards = 0  # The card under key mode's cursor.
    picked: Cards = 0  # The cards that are picked in key mode.
    story: list[MadeMove] = field(default_factory=list)  # The round's moves, as the seat saw them.

    @property
    def recent(self) -> list[MadeMove]:
        """The moves since the mover's previous turn."""
        return self.story[start_of_recent_turns(self.view.table) :]


class Display(StrEnum):
    """A way to show a sitting. Its name is also the command that changes to it."""

    PROMPT = auto()
    KEYS = auto()
    PLAIN = auto()


@dataclass(eq=False)
class Event:
    """Something to show. It is for one `seat`, or for everybody if that is None."""

    seat: int | None = field(default=None, kw_only=True)


@dataclass(eq=False)
class Said(Event):
    """Sentences for the person to read, such as the reply to a command."""

    lines: list[str]
    style: str = ""  # Words of `console.STYLES`, such as "note" or "bold".
    narrow: list[str] = field(default_factory=list)  # A shorter form, if `lines` would wrap.


class Aside(Said):
    """Sentences that only a person needs, such as how to come back. A script is spared them."""


class Talked(Said):
    """A person's own words to everybody at a hosted table."""


@dataclass(eq=False)
class Refused(Event):
    """A command or an answer was not accepted, and changed nothing."""

    message: str
    choices: list[str] = field(default_factory=list)  # The lay-offs that may have been meant.


@dataclass(eq=False)
class Warned(Event):
    """A warning that a save or the record failed. It may name files, so guests never get it."""

    message: str


class Dealt(Event):
    """A round begins, or a person sits down to one, so what was shown before is out of date."""


@dataclass(eq=False)
class Moved(Event):
    """A bot has made one move, or a person has made the moves of one command."""

    scene: Scene  # The table once the moves are made.
    moves: list[MadeMove]
    by_bot: bool


@dataclass(eq=False)
class Shown(Event):
    """The table is to be drawn."""

    scene: Scene
    in_full: bool = False  # Whether a screen reader is told all of it, and not only the changes.
    guidance: list[str] = field(default_factory=list)  # What the lesson or a puzzle says under it.
    is_secret: bool = False  # Whether other players share the screen, and must not find it there.


@dataclass(eq=False)
class RoundEnded(Event):
    """A round is scored. `played` has every hand open, for the score sheet."""

    scene: Scene
    played: Round


@dataclass(eq=False)
class GameEnded(Event):
    """A game is over, with the `result` as a sentence."""

    result: str


@dataclass(eq=False)
class Reviewed(Event):
    """The coach's review of a finished game is to be shown."""

    transcript: "Transcript"
    review: "Review"


@dataclass(eq=False)
class DailyScored(Event):
    """The coach's score for a finished game of the daily deals is to be shown."""

    score: "DailyScore"
    analyze_arguments: str  # What to type after `rummy analyze`. Empty if the game was not saved.


@dataclass(eq=False)
class StatsShown(Event):
    """The player's record is to be shown."""

    overview: "Overview"


@dataclass(eq=False)
class GamesListed(Event):
    """The player's latest saved games are to be listed."""

    listing: "Listing"


@dataclass(eq=False)
class Suggested(Event):
    """Something is waiting for the person. The front end adds how to type the `commands`."""

    news: str
    commands: list[str]

    def line(self, before_a_command: str = "") -> str:
        """Return the news and what to type, where a command needs this key before it."""
        return (
            f"{self.news} Type {listed([before_a_command + each for each in self.commands], 'or')}."
        )


@dataclass(eq=False)
class LookChanged(Event):
    """The settings that the console follows have been changed."""

    pace: float
    four_colour: bool


class YourTurn(Event):
    """The turn has come round to a person who was waiting for others."""


@dataclass(eq=False)
class Welcomed(Event):
    """This is the person's first game, so the front end explains itself."""

    player: str | None  # The name that `--player` gave, to show in case it was mistyped.


class KeysOffered(Event):
    """The front end may now tell the person, once, that there is a full-screen key mode."""


@dataclass(eq=False)
class DisplayChosen(Event):
    """The person wants another display, whose front end shows the events that follow."""

    display: Display


def start_of_recent_turns(table: Table) -> int:
    """Return the index of the first move since the mover's previous turn."""
    moves = table.events()
    index = len(moves)
    while index and moves[index - 1].seat == table.turn:
        index -= 1
    while index and moves[index - 1].seat != table.turn:
        index -= 1
    return index
