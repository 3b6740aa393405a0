"""How much each table's share of the stake counts in the coach's training.

Against an opponent who lays at once, a usual round moves a small part of the stake. Counted like
the rest, those tables would be drowned by the others, and their plays hardly told apart.
"""

from functools import lru_cache

from rummy_cli.bots.expert.features.context import Context
from rummy_cli.bots.expert.styles import traits_of

# The points that a usual round is won or lost by: against a holder, and against one who lays.
_USUAL_POINTS, _USUAL_POINTS_IF_THEY_LAY = 80, 25
_USUAL_SWING = 0.6  # The share of the stake between such a win and such a loss, among equals.
# A power of 1 would give every table gradients of one size, and 2 errors of one relative size.
_POWER = 1.5
# The most weight: at a table of two, and at a larger one. Holders are the hard case there, and a
# higher limit would drown them in turn.
_MOST_OF_TWO, _MOST_OF_SEVERAL = 30, 2


@lru_cache(1024)  # It is asked at every turn of a round.
def emphasis(context: Context, seat: int) -> float:
    """Return the weight, from 1 up, of errors in this seat's share of this round's stake."""
    stakes, traits = context.stakes, traits_of(context.faced[seat])
    points = round(_USUAL_POINTS + traits.lays_early * (_USUAL_POINTS_IF_THEY_LAY - _USUAL_POINTS))
    won = points * len(context.styles) // 2  # The winner collects from every hand.
    swing = (stakes.chance_after(seat, won) - stakes.chance_after(seat, -points)) / stakes.stake
    most = _MOST_OF_TWO if len(context.styles) == 2 else _MOST_OF_SEVERAL
    return min(most, max(1, _USUAL_SWING / max(swing, 0.001)) ** _POWER)
