"""The coach of one game, who knows whom each seat faces. This module loads no numpy."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rummy_cli.bots.roster import (
    EXPERT,
    NORMAL,
    OFFERED_LEVELS,
    is_rival,
    level_of,
    rating_of,
    rival_at,
)
from rummy_cli.coach.reading import Reader
from rummy_cli.coach.told import Told
from rummy_cli.engine.game import GameState
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.view import View
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import counted, quoted, suggestion
from rummy_cli.transcript.tags import is_daily

if TYPE_CHECKING:
    from rummy_cli.bots.expert.matchup import Matchup
    from rummy_cli.coach.weighing import Weighing

# The levels that the opponents are to be taken for: one for them all, or one each in playing order.
Against = tuple[Kind, ...]


def fits_table(against: Against, game: GameState) -> bool:
    """Whether there is no level, one for all the game's opponents, or one for each of them."""
    return len(against) in (0, 1, len(game.players) - 1)


class Coach:
    """Judges the decisions of one game, each against the opponents who are at that table.

    A level is taken for what it is, and anybody else for the level that they have played most like.
    `against` overrides both. A daily's deals are played for their points, against Normal.
    """

    def __init__(self, game: GameState, against: Against = ()) -> None:
        if not fits_table(against, game):
            opponents = counted(len(game.players) - 1, "opponent")
            raise SetupError(f"{len(against)} levels to play against, but {opponents} at the table")
        self._game, self._reader = game, Reader(game)
        self.for_points = is_daily(game)
        self._against = against or ((NORMAL,) if self.for_points else ())
        self.told: dict[int, Told] = defaultdict(Told)  # What each seat has heard from this coach.

    @property
    def names(self) -> list[str]:
        """The players' names, by seat."""
        return self._game.names()

    def levels(self, seat: int, round_number: int) -> tuple[Kind, ...]:
        """Return the level that a seat takes every seat for in that round. Its own is `expert`."""
        players = len(self._game.players)
        levels = [EXPERT] * players
        for step in range(players - 1):
            other = (seat + 1 + step) % players
            if self._against:
                levels[other] = self._against[step % len(self._against)]
            elif self.reads(other):
                levels[other] = self._reader.level_before(other, round_number)
            else:
                levels[other] = _plain_level(self._game.players[other].kind)
        return tuple(levels)

    def reads(self, seat: int) -> bool:
        """Whether the coach has to tell from this seat's play what sort of opponent it is."""
        return not self._against and level_of(self._game.players[seat].kind) is None

    def opponents(self, view: View) -> Against:
        """Return the levels that the view's seat faces, in playing order."""
        levels, seat = self.levels(view.seat_index, view.round_number), view.seat_index
        return levels[seat + 1 :] + levels[:seat]

    def matchup(self, view: View) -> "Matchup":
        """Return whom the view's seat faces and what it plays for, with the networks for that."""
        from rummy_cli.bots.expert.matchup import Matchup

        return Matchup(self.levels(view.seat_index, view.round_number), self.for_points)

    def weigh(self, view: View) -> "Weighing":
        """Weigh the plays of the seat to move, which takes a few milliseconds."""
        from rummy_cli.coach.weighing import Weighing

        return Weighing(view, self.matchup(view))


def coach_of_position(view: View, against: Against = (), names: Sequence[str] = ()) -> Coach:
    """Return the coach of a position that has no game behind it, and so no opponent to read."""
    if not isinstance(view, View):
        raise TypeError(f"expected a view, such as game.view(), not a {type(view).__name__}")
    names = names or [f"player {seat + 1}" for seat in range(view.table.start.players)]
    return Coach(GameState([Player(name, HUMAN) for name in names], view.rules), against)


def read_against(words: str | Iterable[str] | None) -> Against:
    """Read the levels of `--against` or `against=`: words with commas between, or a list."""
    if words is None:
        return ()
    if not isinstance(words, Iterable):
        raise SetupError(f"against takes a level such as 'normal', or a list, not {words!r}")
    levels = []
    for word in words.split(",") if isinstance(words, str) else map(str, words):
        kind = Kind(word.strip().lower())
        if (level := level_of(kind)) is None or level.name not in OFFERED_LEVELS:
            known = "name easy, normal, hard, expert, or rival@N from 800 to 2000"
            others = [name for name in OFFERED_LEVELS if not kind.text.startswith(f"{name}@")]
            hint = suggestion(kind.text, others, known)
            raise SetupError(f"{quoted(word)} is no level to play against: {hint}")
        levels.append(_plain_level(kind))
    return tuple(levels)


def _plain_level(kind: Kind) -> Kind:
    """Return a level without Expert's budget, and with the rival's rating."""
    if is_rival(kind):
        return rival_at(rating_of(kind) or 0)
    return Kind(kind.text.partition("@")[0])
