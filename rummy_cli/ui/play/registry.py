"""How a command is declared. Dispatch, help and completion all read this one list."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rummy_cli.engine.moves import VERBS
from rummy_cli.notation.parser import SHORT_VERBS, split_verb
from rummy_cli.ui.play.session import Session


@dataclass(frozen=True)
class Request:
    session: Session
    text: str  # The whole command, as typed.
    confirmed: bool = False

    @property
    def argument(self) -> str:
        return split_verb(self.text)[1]


@dataclass(frozen=True)
class Reply:
    lines: list[str] = field(default_factory=list)
    redraw: bool = False
    in_full: bool = False  # With `--plain`, a redraw otherwise tells only what has changed.
    narrow: list[str] = field(default_factory=list)  # In place of `lines` that would wrap.
    question: str = ""  # If set, nothing was done: ask, and on a yes repeat it as confirmed.


Handler = Callable[[Request], Reply]


class Command(NamedTuple):
    name: str
    arguments: str  # An example of them; empty where it takes none.
    summary: str
    aliases: list[str]
    run: Handler


COMMANDS: list[Command] = []


def command(usage: str, summary: str, aliases: str = "") -> Callable[[Handler], Handler]:
    """Declare a command, such as `sort [suit]`. A move gets its short forms from the notation."""
    name, _, arguments = usage.partition(" ")
    shorts = [word for word, kind in SHORT_VERBS.items() if VERBS[kind] == name]

    def declare(run: Handler) -> Handler:
        COMMANDS.append(Command(name, arguments, summary, shorts + aliases.split(), run))
        return run

    return declare


def command_in(text: str) -> Command | None:
    """The command that the text begins with."""
    return command_named(split_verb(text)[0])


def command_named(word: str) -> Command | None:
    word = "meld" if word == "lay" else word  # Which may prove to be a lay-off.
    return next((each for each in COMMANDS if word == each.name or word in each.aliases), None)
