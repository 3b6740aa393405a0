"""Setting the stakes of a round by what it is played for: the game, its points, or both."""

from collections.abc import Callable
from dataclasses import replace

from rummy_cli.bots.expert.counting import GameCount
from rummy_cli.bots.expert.features.context import Context
from rummy_cli.bots.expert.stakes import Aim, Stakes, Standing, gains, most_points
from rummy_cli.bots.expert.styles import Style
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.scoring import game_winner
from rummy_cli.engine.table import RoundStart

# A weak opponent may have lost the game whatever one round brings, which would leave nothing to
# play for. So this share of each seat's chance follows the round's points, and not the count.
_SHARE_FOR_POINTS = 0.02
# The points that carry that whole share, as a multiple of the most that a round can score. It keeps
# every seat's part of the share between 0 and 1.
_POINTS_SPAN = 2.5
_LONG_GAME = 1000  # A target that no one round brings near.


def round_context(
    start: RoundStart,
    styles: tuple[Style, ...],
    aim: Aim,
    count: Callable[[Rules, tuple[Style, ...]], GameCount],
) -> Context:
    """Count the stakes of a round among seats of these styles. `count` is `Evaluator.count`."""
    players = len(styles)
    if aim is Aim.POINTS:  # It has the stakes of a long game that is level, and stays so.
        rules = replace(start.rules, deals=None, target=_LONG_GAME)
        start = RoundStart(rules, (0,) * players, 1, start.dealer, start.upcard)
    rules, span = start.rules, _POINTS_SPAN * most_points(start)

    def chances(standing: Standing) -> list[float]:
        first, totals = standing.first_seat, standing.totals
        if aim is Aim.POINTS:
            first, standing = 0, Standing(rules, start.totals, 1, 0)
        counted = count(rules, styles[first:] + styles[:first]).chances(standing)
        if aim is Aim.GAME or game_winner(rules, totals, standing.number - 1) is not None:
            return counted
        scores = [after - before for after, before in zip(totals, start.totals, strict=True)]
        return [
            chance + _SHARE_FOR_POINTS * (1 / players + gain / span - chance)
            for chance, gain in zip(counted, gains(rules, scores), strict=True)
        ]

    return Context(rules, Stakes(start, chances), styles)
