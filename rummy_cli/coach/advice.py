"""What the coach says about a decision: a hint, every play weighed, and the tutor's objection."""

from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN, WANTS
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.reasons import going_out_reason, reason
from rummy_cli.coach.weighing import (
    EQUAL,
    MARGIN,
    Gap,
    Weighing,
    better_play_text,
    play_text,
    same_play,
)
from rummy_cli.engine.bitset import card_name, count_cards
from rummy_cli.engine.moves import DRAW, TAKE, Move
from rummy_cli.engine.view import View
from rummy_cli.wording import listed

_WORTH_INTERRUPTING = 0.04
_MOST_EQUALS_NAMED = 4
_SMALLEST_GAP_SHOWN = 0.0005


class Advice(NamedTuple):
    """One play, weighed from what its seat can see."""

    play: str
    chance: float  # The chance of winning the game.
    error: float  # Two plays that are closer than this may be in the wrong order.
    reason: str  # Why this play is best, or else why the best play is better.
    round: dict[str, float]  # How the round ends: rummy, out, other_rummy, other_out, nobody_out.


def advise(view: View) -> list[Advice]:
    """Every play of the seat to move, best first. The first is the one that Expert makes."""
    weighing = Weighing(view)
    names = [f"player {seat + 1}" for seat in range(view.table.start.players)]
    return [
        Advice(
            play_text(play.moves),
            play.chance,
            MARGIN,
            _why_best(weighing, names)
            if play is weighing.best
            else f"Against {play_text(weighing.best.moves)}: "
            + reason(weighing.search, Gap(weighing.best, play), names),
            _summing_to_one(play.endings),
        )
        for play in weighing.plays
    ]


def hint(view: View, names: list[str]) -> list[str]:
    weighing = Weighing(view)
    best, runner_up = weighing.best, _runner_up(weighing)
    lines = [f"Best: {_with_equals(weighing)} ({best.chance:.0%} to win the game)"]
    if runner_up is not None and best.after.hand_bits:
        lines.append(f"Next: {play_text(runner_up.moves)} ({_less(Gap(best, runner_up))})")
    return [*lines, _why_best(weighing, names)]


def verdict_on(view: View, names: list[str], moves: list[Move]) -> list[str]:
    """Compare a play that somebody names with the best play."""
    weighing, take = Weighing(view), ""
    if len(moves) > 1 and moves[0].kind == weighing.best.moves[0].kind == TAKE:
        take = f"{weighing.best.moves[0]}; "  # The take is right, so judge what follows it.
        weighing, moves = Weighing(view.after(weighing.best.moves)), moves[1:]
    gap = weighing.gap_to(moves)
    yours, chance = take + play_text(gap.other.moves), f"({gap.best.chance:.0%} to win the game)"
    if same_play(gap.other.moves, gap.best.moves) and gap.size == 0:
        return [f"Best: {yours} {chance}", _why_best(weighing, names)]
    return [
        f"Yours: {yours} ({_less(gap)})",
        f"Best: {take}{better_play_text(gap.best.moves, gap.other.moves)} {chance}",
        reason(weighing.search, gap, names),
    ]


def objection(view: View, names: list[str], moves: list[Move]) -> list[str]:
    """What the tutor says about these moves. It is silent unless they are a costly mistake."""
    weighing = Weighing(view)
    gap = weighing.gap_to(moves)
    if gap.size < _WORTH_INTERRUPTING:
        return []
    better = better_play_text(gap.best.moves, moves)
    return [
        f"Tutor: it is better to {better} ({gap.size:.0%} more chance to win).",
        reason(weighing.search, gap, names),
    ]


def chance_wanted(weighing: Weighing, play: WeighedPlay) -> float | None:
    """The chance that the next player wants the play's discard, or None if it cannot be taken."""
    table = play.after.table
    if play.moves[0].kind == DRAW or table.ending is not None:
        return None
    return weighing.search.beliefs.opponents[0].chance(WANTS, table.top) / CERTAIN


def _equals(weighing: Weighing) -> list[WeighedPlay]:
    """The best play, and those of equal worth that differ from it only in the discard."""
    best = weighing.best
    if not weighing.view.has_drawn or not best.after.hand_bits:
        return [best]
    equals = [
        play
        for play in weighing.plays
        if best.chance - play.chance < EQUAL
        and play.moves[:-1] == best.moves[:-1]
        and count_cards(play.after.deadwood()) <= count_cards(best.after.deadwood())
    ]
    return equals[:_MOST_EQUALS_NAMED]


def _with_equals(weighing: Weighing) -> str:
    best, *others = _equals(weighing)
    return listed(
        [play_text(best.moves), *(card_name(each.moves[-1].bits) for each in others)], "or"
    )


def _runner_up(weighing: Weighing) -> WeighedPlay | None:
    named = [play.moves for play in _equals(weighing)]
    return next((play for play in weighing.plays if play.moves not in named), None)


def _why_best(weighing: Weighing, names: list[str]) -> str:
    best, runner_up = weighing.best, _runner_up(weighing)
    if weighing.view.has_drawn and not best.after.hand_bits:
        return going_out_reason(best)
    if runner_up is None:
        return "There is nothing to choose between the plays."
    return reason(weighing.search, Gap(best, runner_up), names)


def _less(gap: Gap) -> str:
    if gap.size < _SMALLEST_GAP_SHOWN:
        return "as good"
    return f"{gap.size:.1%} less" if gap.size < 0.1 else f"{gap.size:.0%} less"


def _summing_to_one(chances: dict[str, float]) -> dict[str, float]:
    total = sum(chances.values())
    return {name: chance / total for name, chance in chances.items()}
