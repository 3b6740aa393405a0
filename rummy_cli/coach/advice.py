"""What the coach says about a decision: a hint, every play weighed, and the tutor's objection.

A function that takes `told` leaves out what that player has already heard: keep one for a game.
"""

from typing import NamedTuple

from rummy_cli.bots.expert.beliefs import CERTAIN, WANTS
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.differences import least_correction
from rummy_cli.coach.for_points import is_for_points
from rummy_cli.coach.grades import Grade
from rummy_cli.coach.mistakes import grade_of, grade_text, misses_the_way_out
from rummy_cli.coach.phrases import (
    better_play_text,
    chance_text,
    cost_text,
    gap_text,
)
from rummy_cli.coach.reasons import EQUAL_PLAYS, going_out_reason, reason
from rummy_cli.coach.told import Told
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid, discard_in, goes_out, same_play
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.moves import DRAW, MELD, TAKE, Move, as_chosen, play_text
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards, marked_play, unmarked
from rummy_cli.support.wording import listed

_MOST_EQUALS_NAMED = 4


class _AdviceFields(NamedTuple):
    """The five fields that an `Advice` unpacks to. Its other attributes are outside the tuple."""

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
        """Return this one play's figures and reason, as `rummy hint --json` gives them."""
        return self._asdict() | {"points": self.points, "rollouts": self.rollouts}


class Objection(NamedTuple):
    """What the tutor says before a mistake is made."""

    misses_the_way_out: bool  # Whether the mistake is to stay in when the hand could go out.
    lines: list[str]


def advise(view: View) -> list[Advice]:
    """Weigh every play of the seat to move, best first. The first is the one that Expert makes."""
    weighing = Weighing(view)
    return [advice_on(weighing, play, weighing.error) for play in weighing.plays]


def advice_on(weighing: Weighing, play: WeighedPlay, error: float) -> Advice:
    """Give one of the weighed plays its reason, in the form that programs are given."""
    names = [f"player {seat + 1}" for seat in range(weighing.view.table.start.players)]
    if play.moves == weighing.best.moves:
        why = " ".join(_reasons_for_best(weighing, names, Told()))
    else:
        why = reason(weighing, weighing.gap(play), names)
        why = f"Against {marked_play(weighing.best.moves)}: {why}"
    total = sum(play.endings.values())
    endings = {name: chance / total for name, chance in play.endings.items()}
    advice = Advice(play_text(play.moves), play.chance, error, unmarked(why), endings)
    advice.moves = tuple(map(as_chosen, play.moves))
    advice.points = round(play.points, 2)
    return advice


def hint(view: View, names: list[str], told: Told | None = None) -> list[str]:
    """Say whether to hold or lay, if that is a question; then the best play, the next, and why."""
    weighing, told = Weighing(view), told or Told()
    best, runner_up = weighing.best, _runner_up(weighing)
    lines = _hold_or_lay(weighing, names, told)
    lines.append(f"Best: {_best_play_text(weighing)} {_worth_text(best)}")
    if runner_up is not None and not goes_out(best):
        shortfall = _shortfall_text(weighing.gap(runner_up))
        lines.append(f"Next: {marked_play(runner_up.moves)} ({shortfall})")
    return [*lines, *_why_best(weighing, names, told)]


def verdict_on(
    view: View, names: list[str], moves: list[Move], told: Told | None = None
) -> list[str]:
    """Compare a play that somebody names with the best play."""
    weighing, take, told = Weighing(view), "", told or Told()
    if len(moves) > 1 and moves[0].kind == weighing.best.moves[0].kind == TAKE:
        take = f"{marked_play(weighing.best.moves)}; "  # It is right, so judge what follows it.
        weighing, moves = Weighing(view.after(weighing.best.moves)), moves[1:]
    gap = weighing.gap_to(moves)
    yours, worth = take + marked_play(gap.other.moves), _worth_text(gap.best)
    if same_play(gap.other.moves, gap.best.moves) and gap.share == 0:
        return [f"Best: {yours} {worth}", *_reasons_for_best(weighing, names, told)]
    grade = grade_of(weighing, gap)
    return [
        f"Yours: {yours} ({grade_text(grade, gap) if grade else _shortfall_text(gap)})",
        f"Best: {take}{better_play_text(gap.best.moves, gap.other.moves)} {worth}",
        reason(weighing, gap, names, told, is_mistake=grade is not None),
    ]


def objection(
    view: View,
    names: list[str],
    moves: list[Move],
    least: str = Grade.SMALL,
    told: Told | None = None,
) -> Objection | None:
    """Return what the tutor says of these moves, if they are a mistake of `least` or worse."""
    weighing = Weighing(view)
    gap = weighing.gap_to(moves)
    grade = grade_of(weighing, gap, Grade(least))
    if grade is None:
        return None
    correction, stays_in = least_correction(weighing, gap), misses_the_way_out(weighing, gap)
    better = better_play_text(correction.best.moves, moves)
    cost = "" if stays_in else f" (yours costs {cost_text(gap)})"
    why = reason(weighing, correction, names, told, is_mistake=True)
    return Objection(stays_in, [f"Tutor: that is a {grade}. It is better to {better}{cost}.", why])


def chance_wanted(weighing: Weighing, play: WeighedPlay) -> float | None:
    """Return the chance that the next player wants the play's discard, if it can be taken."""
    table = play.after.table
    if play.moves[0].kind == DRAW or table.ending is not None:
        return None
    return weighing.search.beliefs.opponents[0].chance(WANTS, table.top) / CERTAIN


def _reasons_for_best(weighing: Weighing, names: list[str], told: Told) -> list[str]:
    """Give all the reasons of a hint: for holding or laying, and for the rest of the best play."""
    return [*_hold_or_lay(weighing, names, told), *_why_best(weighing, names, told)]


def _hold_or_lay(weighing: Weighing, names: list[str], told: Told) -> list[str]:
    """Answer "hold or lay?" in one line, or in none if there is nothing to lay or a way out."""
    best, others = weighing.best, weighing.other_timing()
    if not others or goes_out(best):
        return []
    if weighing.gap(others[0]).is_equal:
        return ["Holding and laying are equal."]
    # With the same discard, the reason is about the laying alone.
    alike = [play for play in others if discard_in(play.moves) == discard_in(best.moves)]
    other = [*filter(goes_out, others), *alike, *others][0]
    held = "melds" if other.moves[0].kind == MELD else "lay-off"
    answer = "Lay now." if cards_laid(best.moves) else f"Hold your {held}."
    return [f"{answer} {reason(weighing, weighing.gap(other), names, told)}"]


def _best_and_equals(weighing: Weighing) -> list[WeighedPlay]:
    """List the best play, and those of equal worth that differ from it only in the discard."""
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


def _best_play_text(weighing: Weighing) -> str:
    """Write the best play with any discards that are as good, as in "discard Kh or Ks"."""
    best, *equals = _best_and_equals(weighing)
    discards = [marked_cards(discard_in(each.moves)) for each in equals]
    return listed([marked_play(best.moves), *discards], "or")


def _runner_up(weighing: Weighing) -> WeighedPlay | None:
    """Find the next best discard after the same lays. Before the draw, it is the other choice."""
    named, laid = _best_and_equals(weighing), cards_laid(weighing.best.moves)
    return next(
        (each for each in weighing.plays if each not in named and cards_laid(each.moves) == laid),
        None,
    )


def _why_best(weighing: Weighing, names: list[str], told: Told) -> list[str]:
    """Say why the best play beats the runner-up, in one line at most."""
    best, runner_up = weighing.best, _runner_up(weighing)
    if weighing.view.has_drawn and goes_out(best):
        return [going_out_reason(best)]
    if runner_up is not None:
        return [reason(weighing, weighing.gap(runner_up), names, told)]
    if len(_best_and_equals(weighing)) > 1:
        return [EQUAL_PLAYS]
    return [] if len(weighing.plays) > 1 else ["There is no other play."]


def _worth_text(play: WeighedPlay) -> str:
    """Write what a play is worth, in brackets: its chance of the game, or in a daily its points."""
    if is_for_points(play.after):
        return f"({play.points:+z.1f} points on average)"
    return f"({chance_text(play.chance)} to win the game)"


def _shortfall_text(gap: Gap) -> str:
    """Write how far the gap's other play falls short of the best, as in "1.2% less"."""
    return "as good" if gap.is_equal else f"{gap_text(gap) or 'a little'} less"
