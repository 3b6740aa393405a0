"""What the coach says about a decision: a hint, every play weighed, and the tutor's objection."""

from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN, WANTS
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.grades import Grade
from rummy_cli.coach.mistakes import grade_of, misses_the_way_out
from rummy_cli.coach.reasons import EQUAL_PLAYS, going_out_reason, reason
from rummy_cli.coach.weighing import (
    Gap,
    Weighing,
    better_play_text,
    cards_laid,
    chance_text,
    discard_in,
    gain_text,
    gap_text,
    goes_out,
    marked_play,
    play_text,
    same_play,
)
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.moves import DRAW, MELD, TAKE, Move, as_chosen
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards, unmarked
from rummy_cli.support.wording import listed

_MOST_EQUALS_NAMED = 4


class _AdviceFields(NamedTuple):
    play: str
    chance: float  # The chance of winning the game.
    error: float  # Two plays that are closer than this may be in the wrong order.
    reason: str  # Why this play is best, or else why the best play is better.
    round: dict[str, float]  # How the round ends: rummy, out, other_rummy, other_out, nobody_out.


class Advice(_AdviceFields):
    """One play, weighed from what its seat can see. It unpacks to the five fields above."""

    moves: tuple[Move, ...]  # The moves of `play`, for a bot to return one by one.
    points: float  # What the mover expects to gain on the others' mean in this round.
    rollouts = 0  # How many times the play was played out.

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"points": self.points, "rollouts": self.rollouts}


class Objection(NamedTuple):
    misses_the_way_out: bool
    lines: list[str]


def advise(view: View) -> list[Advice]:
    """Every play of the seat to move, best first. The first is the one that Expert makes."""
    weighing = Weighing(view)
    return [advice_on(weighing, play, weighing.error) for play in weighing.plays]


def advice_on(weighing: Weighing, play: WeighedPlay, error: float) -> Advice:
    names = [f"player {seat + 1}" for seat in range(weighing.view.table.start.players)]
    if play.moves == weighing.best.moves:
        why = " ".join([*_hold_or_lay(weighing, names), *_why_best(weighing, names)])
    else:
        why = reason(weighing, weighing.gap(play), names)
        why = f"Against {marked_play(weighing.best.moves)}: {why}"
    total = sum(play.endings.values())
    endings = {name: chance / total for name, chance in play.endings.items()}
    advice = Advice(play_text(play.moves), play.chance, error, unmarked(why), endings)
    advice.moves = tuple(map(as_chosen, play.moves))
    advice.points = round(play.points, 2)
    return advice


def hint(view: View, names: list[str]) -> list[str]:
    """Whether to hold or lay, if that is a question; then the best play, the next, and why."""
    weighing = Weighing(view)
    best, runner_up = weighing.best, _runner_up(weighing)
    lines = [*_hold_or_lay(weighing, names), f"Best: {_with_equals(weighing)} {_to_win(best)}"]
    if runner_up is not None and not goes_out(best):
        lines.append(f"Next: {marked_play(runner_up.moves)} ({_less(weighing.gap(runner_up))})")
    return [*lines, *_why_best(weighing, names)]


def verdict_on(view: View, names: list[str], moves: list[Move]) -> list[str]:
    """Compare a play that somebody names with the best play."""
    weighing, take = Weighing(view), ""
    if len(moves) > 1 and moves[0].kind == weighing.best.moves[0].kind == TAKE:
        take = f"{marked_play(weighing.best.moves)}; "  # It is right, so judge what follows it.
        weighing, moves = Weighing(view.after(weighing.best.moves)), moves[1:]
    gap = weighing.gap_to(moves)
    yours, chance = take + marked_play(gap.other.moves), _to_win(gap.best)
    if same_play(gap.other.moves, gap.best.moves) and gap.share == 0:
        why = [*_hold_or_lay(weighing, names), *_why_best(weighing, names)]
        return [f"Best: {yours} {chance}", *why]
    grade = grade_of(weighing, gap)
    return [
        f"Yours: {yours} ({_less(gap)}{f': a {grade}' if grade else ''})",
        f"Best: {take}{better_play_text(gap.best.moves, gap.other.moves)} {chance}",
        reason(weighing, gap, names),
    ]


def objection(
    view: View, names: list[str], moves: list[Move], least: str = Grade.SMALL
) -> Objection | None:
    """What a tutor could say about these moves, if they are a mistake of that grade or worse."""
    weighing = Weighing(view)
    gap = weighing.gap_to(moves)
    grade = grade_of(weighing, gap)
    if grade is None or not grade.is_at_least(Grade(least)):
        return None
    better = better_play_text(gap.best.moves, moves)
    lines = [
        f"Tutor: that is a {grade}. It is better to {better}{gain_text(gap)}.",
        reason(weighing, gap, names),
    ]
    return Objection(misses_the_way_out(weighing, gap), lines)


def chance_wanted(weighing: Weighing, play: WeighedPlay) -> float | None:
    """The chance that the next player wants the play's discard, or None if it cannot be taken."""
    table = play.after.table
    if play.moves[0].kind == DRAW or table.ending is not None:
        return None
    return weighing.search.beliefs.opponents[0].chance(WANTS, table.top) / CERTAIN


def _hold_or_lay(weighing: Weighing, names: list[str]) -> list[str]:
    """One line, or none if the hand has nothing to lay or should go out."""
    best, others = weighing.best, weighing.other_timing()
    if not others or goes_out(best):
        return []
    if weighing.gap(others[0]).is_equal:
        return ["Holding and laying are equal."]
    # With the same discard, the reason is about the laying alone.
    alike = [play for play in others if discard_in(play.moves) == discard_in(best.moves)]
    other = next(iter([*filter(goes_out, others), *alike, *others]))
    held = "melds" if other.moves[0].kind == MELD else "lay-off"
    course = "Lay now." if cards_laid(best.moves) else f"Hold your {held}."
    return [f"{course} {reason(weighing, weighing.gap(other), names)}"]


def _equals(weighing: Weighing) -> list[WeighedPlay]:
    """The best play, and those of equal worth that differ from it only in the discard."""
    best = weighing.best
    if not weighing.view.has_drawn or goes_out(best):
        return [best]
    equals = [
        play
        for play in weighing.plays
        if weighing.gap(play).is_equal
        and play.moves[:-1] == best.moves[:-1]
        and count_cards(play.after.deadwood()) <= count_cards(best.after.deadwood())
    ]
    return equals[:_MOST_EQUALS_NAMED]


def _with_equals(weighing: Weighing) -> str:
    best, *others = _equals(weighing)
    return listed(
        [marked_play(best.moves), *(marked_cards(each.moves[-1].bits) for each in others)], "or"
    )


def _runner_up(weighing: Weighing) -> WeighedPlay | None:
    """The next best discard after the same lays. Before the draw, it is the other choice."""
    named, laid = _equals(weighing), cards_laid(weighing.best.moves)
    return next(
        (each for each in weighing.plays if each not in named and cards_laid(each.moves) == laid),
        None,
    )


def _why_best(weighing: Weighing, names: list[str]) -> list[str]:
    best, runner_up = weighing.best, _runner_up(weighing)
    if weighing.view.has_drawn and goes_out(best):
        return [going_out_reason(best)]
    if runner_up is not None:
        return [reason(weighing, weighing.gap(runner_up), names)]
    if len(_equals(weighing)) > 1:
        return [EQUAL_PLAYS]
    return [] if len(weighing.plays) > 1 else ["There is no other play."]


def _to_win(play: WeighedPlay) -> str:
    return f"({chance_text(play.chance)} to win the game)"


def _less(gap: Gap) -> str:
    return "as good" if gap.is_equal else f"{gap_text(gap) or 'a little'} less"
