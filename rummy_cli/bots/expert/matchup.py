"""Whom a seat faces and what it plays for, which everything that judges a play is handed."""

from dataclasses import dataclass
from functools import lru_cache

from rummy_cli.bots.expert.beliefs import Beliefs
from rummy_cli.bots.expert.evaluator import Evaluator, shipped_evaluator
from rummy_cli.bots.expert.features.context import Context
from rummy_cli.bots.expert.stakes import Aim
from rummy_cli.bots.expert.styles import EQUAL, Style, style_of
from rummy_cli.bots.roster import EXPERT
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.table import RoundStart
from rummy_cli.engine.view import View


@dataclass(frozen=True)
class Matchup:
    """The level that each seat is taken for, and the aim, with the networks that suit them.

    The seat that is judged counts as `expert`, since it is supposed to follow the advice.
    """

    levels: tuple[Kind, ...]  # By seat.
    for_points: bool = False  # Whether each deal is played for its points, and not for the game.
    stand_in: Evaluator | None = None  # Other networks than the shipped ones, to try them out.

    def styles(self, rules: Rules) -> tuple[Style, ...]:
        """Return each seat's style of play under these rules."""
        return _styles(self.levels, rules)

    def aim(self, rules: Rules) -> Aim:
        """Return what the plays are weighed for. A game among equals is weighed as Expert does."""
        if self.for_points:
            return Aim.POINTS
        return Aim.GAME if set(self.styles(rules)) == {EQUAL} else Aim.GAME_AND_POINTS

    def evaluator(self, rules: Rules) -> Evaluator:
        """Return Expert's networks for a game among equals, and the coach's for any other."""
        return self.stand_in or shipped_evaluator(len(self.levels), self.aim(rules) != Aim.GAME)

    def context(self, start: RoundStart) -> Context:
        """Return what stays the same through the round: its rules, its stakes and the styles."""
        rules = start.rules
        return self.evaluator(rules).context(start, self.styles(rules), self.aim(rules))

    def beliefs(self, view: View) -> Beliefs:
        """Return what the view's seat should believe about the cards that it cannot see."""
        return self.evaluator(view.rules).beliefs([view], [self.styles(view.rules)])[0]


@lru_cache(64)  # Every decision asks several times.
def _styles(levels: tuple[Kind, ...], rules: Rules) -> tuple[Style, ...]:
    return tuple(style_of(level, rules) for level in levels)


def among_equals(players: int) -> Matchup:
    """Return the matchup that Expert plays by: a game to be won, against others like itself."""
    return Matchup((EXPERT,) * players)
