"""How the coach writes plays, lists of cards and figures inside its sentences."""

import math

from rummy_cli.coach.for_points import is_for_points
from rummy_cli.coach.weighing import Gap, cards_laid
from rummy_cli.engine.bitset import Cards, count_cards, sorted_by_rank
from rummy_cli.engine.moves import DISCARD, VERBS, Move
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked, marked_cards, marked_play
from rummy_cli.notation.parser import SHORT_VERBS
from rummy_cli.support.wording import counted, listed

_MOST_CARDS_NAMED = 6
_MOST_DEADWOOD_NAMED = 4


def brief_play_text(moves: list[Move]) -> str:
    """Write a play for a table's row. A long play takes the short commands, so that it fits."""
    if len(moves) <= 2:
        return marked_play(moves)
    short = {VERBS[kind]: word for word, kind in SHORT_VERBS.items()}
    return marked("; ".join(short[move.verb] + str(move).removeprefix(move.verb) for move in moves))


def better_play_text(better: list[Move], other: list[Move]) -> str:
    """Write the better of two plays, adding "laying nothing" where only the other one lays."""
    holds = better[0].kind == DISCARD and cards_laid(other)
    return f"{marked_play(better)}, laying nothing" if holds else marked_play(better)


def named_cards(cards: Cards, last: str = "or", most: int = _MOST_CARDS_NAMED) -> str:
    """List cards, with `last` before the final one. Of more than `most`, some are only counted."""
    names = [marked_cards(card) for card in sorted_by_rank(cards)] or ["nothing"]
    if len(names) > most:
        shown = most - 2
        names[shown:] = [f"{len(names) - shown} other cards"]
    return listed(names, last)


def unmelded_text(view: View) -> str:
    """Describe a hand's deadwood, as in "9c and Kd unmelded" or "7 cards unmelded"."""
    count = count_cards(view.deadwood())
    if count > _MOST_DEADWOOD_NAMED:
        return f"{count} cards unmelded"
    return f"{named_cards(view.deadwood(), 'and')} unmelded"


def chance_text(chance: float) -> str:
    """Write a chance in whole percents, never rounded to certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def gap_text(gap: Gap) -> str:
    """Write how much worse one play is than another, such as "1.2%" or "3 points".

    The percentage is of the chance of winning the game. A trifle gives "".
    """
    if _is_told_in_points(gap):
        return _points_text(gap.points)
    if gap.loss < 0.00005:
        return ""
    decimals = 2 if gap.loss < 0.001 else 1 if gap.loss < 0.1 else 0
    return f"{gap.loss:.{decimals}%}"


def cost_text(gap: Gap) -> str:
    """Write the share of the round's worth that a mistake costs, as in "6.7% of the round".

    It is rounded down, so that it never shows the threshold of a worse grade. Where the game is
    played for points, they follow.
    """
    share = min(1.0, math.floor(round(gap.share * 1000, 6)) / 1000)
    points = _points_text(gap.points) if _is_told_in_points(gap) else ""
    return f"{share:.1%} of the round" + (f", or {points}" if points else "")


def _is_told_in_points(gap: Gap) -> bool:
    """Whether a play's loss is told in points: in a daily, or in a lopsided game."""
    return is_for_points(gap.best.after) or gap.share > gap.loss / gap.swing.chance


def _points_text(points: float) -> str:
    """Write a number of points, such as "3 points" or "0.4 points". A trifle gives ""."""
    if points < 0.05:
        return ""
    return counted(round(points), "point") if points >= 1 else f"{points:.1f} points"
