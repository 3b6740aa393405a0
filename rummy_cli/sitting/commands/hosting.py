"""The commands of a hosted table. Each only reads its words: `HostedTable` does the rest."""

from rummy_cli.bots.roster import OFFERED_LEVELS, level_of
from rummy_cli.engine.players import Kind
from rummy_cli.sitting.commands.request import Request, Sequel, StandIn, Talk, Then
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import listed, printable, quoted


def say(request: Request) -> Talk:
    """Read `say TEXT`, and return the text, made printable, to be passed to the table."""
    words = request.typed.text.strip().partition(" ")[2].strip()
    if not words:
        raise RummyError("say what? For example: say well played")
    return Talk(" ".join(printable(words).split()))


def stand_in(request: Request) -> StandIn:
    """Read `standin SEAT [LEVEL]`. The level is Normal unless another is named."""
    seat, _, level = request.argument.rpartition(" ")
    if not seat or not (seat.isdecimal() or level_of(Kind(level))):  # A name may be several words.
        seat, level = request.argument, ""
    kind = Kind(level or "normal")
    if level_of(kind) is None:
        raise RummyError(f"{quoted(level)} is no level: there are {listed(OFFERED_LEVELS)}")
    return StandIn(seat, kind)


def show_codes(request: Request) -> Sequel:
    """Ask for the host to be shown the invitation again, with each guest's code."""
    return Then.SHOW_INVITATION
