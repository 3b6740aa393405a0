"""Two ways to end a turn can differ in what is laid and in the discard. This parts the two."""

from typing import NamedTuple

from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.decisions import cards_laid, discard_in
from rummy_cli.coach.grades import LEAST_COST, Grade
from rummy_cli.coach.reasons.finding import telling_facts
from rummy_cli.coach.weighing import Gap, Weighing
from rummy_cli.engine.moves import Move

# A cost in points that is about the networks' error, and far from any mistake.
ABOUT_AS_GOOD = 1.0


class Differences(NamedTuple):
    """Two comparisons of plays: one pair differs only in the lays, and one in the discard."""

    lays: Gap
    discard: Gap


def split_gap(weighing: Weighing, gap: Gap) -> Differences | None:
    """Split the gap between two plays that differ both ways. Return None for any other gap.

    Each part changes one thing in the better play back to the other play's choice. Where that is
    not legal, because a card would be both laid and thrown, it mends that thing in the other play.
    """
    own_lays, own_discard = _half_corrections(weighing, gap)
    if own_lays is not None and own_discard is not None:
        return Differences(gap._replace(other=own_lays), gap._replace(other=own_discard))
    if own_lays is not None:
        return Differences(gap._replace(other=own_lays), gap._replace(best=own_lays))
    if own_discard is not None:
        return Differences(gap._replace(best=own_discard), gap._replace(other=own_discard))
    return None


def least_correction(weighing: Weighing, gap: Gap) -> Gap:
    """Choose the play to recommend in place of `gap.other`, and return the two as a `Gap`.

    That is the best play, unless it is about as good to keep the player's own discard or own lays.
    """
    if discard_in(gap.other.moves) & cards_laid(gap.best.moves):
        return gap  # Laying the card that was thrown is a single correction.
    close = []
    for half in filter(None, _half_corrections(weighing, gap)):
        forgone = gap._replace(other=half)
        if telling_facts(weighing, forgone):
            most = min(ABOUT_AS_GOOD, gap.cost / 2)
        else:  # Advice that cannot be explained is left out, unless that would leave a mistake.
            most = min(LEAST_COST[Grade.SMALL], gap.cost - ABOUT_AS_GOOD)
        if forgone.cost < most:
            close.append(half)
    return gap._replace(best=max(close, key=lambda play: play.merit, default=gap.best))


def _half_corrections(
    weighing: Weighing, gap: Gap
) -> tuple[WeighedPlay | None, WeighedPlay | None]:
    """Weigh the better play with the other play's lays, and then with the other play's discard.

    Each is None if it is not legal. Both are None unless the plays differ in both things.
    """
    best, other = gap.best.moves, gap.other.moves
    if not weighing.view.has_drawn or any(play.after.table.ending for play in gap.plays):
        return None, None
    if cards_laid(best) == cards_laid(other) or discard_in(best) == discard_in(other):
        return None, None

    def mixed(laying: list[Move], discarding: list[Move]) -> WeighedPlay | None:
        """Weigh one play's lays followed by another's discard. Return None if that is illegal."""
        if discard_in(discarding) & cards_laid(laying):
            return None
        return weighing.gap_to([*laying[:-1], discarding[-1]]).other

    return mixed(other, best), mixed(best, other)
