"""What the coach says about a decision: a hint, every play weighed, and the tutor's objection."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.bots.roster import EXPERT
from rummy_cli.coach.coach import Coach, coach_of_position, read_against
from rummy_cli.coach.decisions import cards_laid, discard_in, same_play
from rummy_cli.coach.grades import Grade
from rummy_cli.coach.mistakes import grade_of, grade_text, misses_the_way_out
from rummy_cli.coach.phrases import better_play_text, cost_text, levels_text
from rummy_cli.coach.reasons.differences import least_correction
from rummy_cli.coach.reasons.explaining import NO_ONE_CAUSE, reason
from rummy_cli.coach.weighing import Gap, Weighing, goes_out
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.moves import MELD, TAKE, Move, as_chosen, play_text
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards, marked_play, unmarked
from rummy_cli.support.wording import as_object, listed

_MOST_EQUALS_NAMED = 4
# How the coach describes somebody whom it takes for each level.
_MANNERS = {
    "easy": "plays loosely",
    "normal": "lays at once",
    "hard": "holds melds back",
    "expert": "is an equal",
}


@dataclass(frozen=True)
class Advice:
    """One play, weighed from what its seat can see."""

    play: str
    moves: tuple[Move, ...]  # The moves of `play`, for a bot to return one by one.
    chance: float  # The chance of winning the game, by following the coach from here on.
    error: float  # Two plays whose chances are closer than this may be in the wrong order.
    cost: float  # What it gives up against the best play, in points, allowing for the score.
    points: float  # What the mover expects to gain on the others' mean in this round.
    reason: str  # Why this play is best, or else why the best play is better.
    round: dict[str, float]  # How the round ends: rummy, out, other_rummy, other_out, nobody_out.
    rollouts: int = 0  # How many times the play was played out.

    def as_json(self) -> dict[str, object]:
        """Return this one play's figures and reason, as `rummy hint --json` gives them."""
        return {key: value for key, value in vars(self).items() if key != "moves"}


class Objection(NamedTuple):
    """What the tutor says before a mistake is made."""

    misses_the_way_out: bool  # Whether the mistake is to stay in when the hand could go out.
    lines: list[str]


def advise(view: View, against: str | Iterable[str] | None = None) -> list[Advice]:
    """Weigh every play of the seat to move, best first.

    `against` is the opponents' level, or a list with one for each. By default they are Expert's
    equals, and the first play is then the one that Expert makes.
    """
    coach = coach_of_position(view, read_against(against))
    return advice_on_all(coach.weigh(view), coach.names)


def advice_on_all(weighing: Weighing, names: list[str]) -> list[Advice]:
    """Give each of the weighed plays its reason, in the form that programs are given."""
    advice = []
    for play in weighing.plays:
        gap, total = weighing.gap(play), sum(play.endings.values())
        if play.moves == weighing.best.moves:
            lines = [_hold_or_lay(weighing, names), _why_best(weighing, names)]
            why = " ".join(filter(None, lines)) or "No play does better."
        else:
            why = "The plays are equal." if gap.is_equal else reason(weighing, gap, names)
            why = f"Against {marked_play(weighing.best.moves)}: {why or NO_ONE_CAUSE}"
        advice.append(
            Advice(
                play_text(play.moves),
                tuple(map(as_chosen, play.moves)),
                play.chance,
                weighing.error,
                round(gap.cost, 2),
                round(play.points, 2),
                unmarked(why),
                {name: chance / total for name, chance in play.endings.items()},
            )
        )
    return advice


def hint(view: View, coach: Coach) -> list[str]:
    """Say whether to hold or lay, if that is a question; then the best play, the next, and why.

    Advice to hold is explained once a round.
    """
    weighing, told = coach.weigh(view), coach.told[view.seat_index]
    is_holding = not cards_laid(weighing.best.moves) and bool(weighing.other_timing())
    explains = not is_holding or told.is_new(("holding", view.round_number))
    lines = [_hold_or_lay(weighing, coach.names, explains), f"Best: {_best_play_text(weighing)}"]
    runner_up = _runner_up(weighing)
    if runner_up is not None and not goes_out(weighing.best):
        # The lays are the best play's, so the discard is all that differs.
        shortfall = _shortfall_text(weighing.gap(runner_up))
        lines.append(f"Next: {marked_play(runner_up.moves[-1:])} ({shortfall})")
    lines.append(_why_best(weighing, coach.names))
    return [*news_of_opponents(view, coach), *filter(None, lines)]


def verdict_on(view: View, coach: Coach, moves: list[Move]) -> list[str]:
    """Compare a play that somebody names with the best play."""
    weighing, take, names = coach.weigh(view), "", coach.names
    if len(moves) > 1 and moves[0].kind == weighing.best.moves[0].kind == TAKE:
        take = f"{marked_play(weighing.best.moves)}; "  # It is right, so judge what follows it.
        weighing, moves = coach.weigh(view.after(weighing.best.moves)), moves[1:]
    gap = weighing.gap_to(moves)
    yours = take + marked_play(gap.other.moves)
    if same_play(gap.other.moves, gap.best.moves) and gap.cost == 0:
        lines = [f"Best: {yours}", _hold_or_lay(weighing, names), _why_best(weighing, names)]
    else:
        grade = grade_of(weighing, gap)
        lines = [
            f"Yours: {yours} ({grade_text(grade, gap) if grade else _shortfall_text(gap)})",
            f"Best: {take}{better_play_text(gap.best.moves, gap.other.moves)}",
            reason(weighing, gap, names, coach.told[view.seat_index] if grade else None),
        ]
    return [*news_of_opponents(view, coach), *filter(None, lines)]


def objection(
    view: View, coach: Coach, moves: list[Move], least: Grade = Grade.SMALL
) -> Objection | None:
    """Return what the tutor says of these moves, if they are a mistake of `least` or worse."""
    weighing = coach.weigh(view)
    gap = weighing.gap_to(moves)
    grade = grade_of(weighing, gap, least)
    if grade is None:
        return None
    correction, stays_in = least_correction(weighing, gap), misses_the_way_out(weighing, gap)
    better = better_play_text(correction.best.moves, moves)
    cost = "" if stays_in else f", costing {cost_text(gap.cost)}"
    lines = [
        *news_of_opponents(view, coach),
        f"Tutor: that is a {grade}{cost}. It is better to {better}.",
        reason(weighing, correction, coach.names, coach.told[view.seat_index]),
    ]
    return Objection(stays_in, list(filter(None, lines)))


def news_of_opponents(view: View, coach: Coach) -> list[str]:
    """Say whom the coach takes each person for, where that has changed since it last said so."""
    told, news = coach.told[view.seat_index].levels, []
    for seat, level in enumerate(coach.levels(view.seat_index, view.round_number)):
        if coach.reads(seat) and told.get(seat, EXPERT) != level:
            told[seat] = level
            name, manner = as_object(coach.names[seat]), _MANNERS[level.text]
            news.append(f"The coach now takes {name} for {levels_text([level])}, who {manner}.")
    return news


def _hold_or_lay(weighing: Weighing, names: list[str], explains: bool = True) -> str:
    """Answer "hold or lay?". It is "" if there is nothing to lay, or there is a way out."""
    best, others = weighing.best, weighing.other_timing()
    if not others or goes_out(best):
        return ""
    if weighing.gap(others[0]).is_equal:
        return "Holding and laying are equal."
    # With the same discard, the reason is about the laying alone.
    alike = [play for play in others if discard_in(play.moves) == discard_in(best.moves)]
    other = [*filter(goes_out, others), *alike, *others][0]
    held = "melds" if other.moves[0].kind == MELD else "lay-off"
    answer = "Lay now." if cards_laid(best.moves) else f"Hold your {held}."
    why = reason(weighing, weighing.gap(other), names, most=1) if explains else ""
    return f"{answer} {why}".strip()


def _sensible_discards(weighing: Weighing) -> list[WeighedPlay]:
    """List the best play, and those that differ only in a discard that breaks up no more melds."""
    best = weighing.best
    most = max(count_cards(best.after.deadwood()), count_cards(weighing.view.deadwood()) - 1)
    return [
        play
        for play in weighing.plays
        if play.moves[:-1] == best.moves[:-1] and count_cards(play.after.deadwood()) <= most
    ]


def _best_and_equals(weighing: Weighing) -> list[WeighedPlay]:
    """List the best play, and those of equal worth that differ from it only in the discard."""
    if not weighing.view.has_drawn or goes_out(weighing.best):
        return [weighing.best]
    equals = [play for play in _sensible_discards(weighing) if weighing.gap(play).is_equal]
    return equals[:_MOST_EQUALS_NAMED]


def _best_play_text(weighing: Weighing) -> str:
    """Write the best play with any discards that are as good, as in "discard Kh or Ks"."""
    best, *equals = _best_and_equals(weighing)
    discards = [marked_cards(discard_in(each.moves)) for each in equals]
    return listed([marked_play(best.moves), *discards], "or")


def _runner_up(weighing: Weighing) -> WeighedPlay | None:
    """Find the next best discard that a person would consider, or the other way to draw."""
    plays = _sensible_discards(weighing) if weighing.view.has_drawn else weighing.plays
    named = _best_and_equals(weighing)
    return next((each for each in plays if each not in named), None)


def _why_best(weighing: Weighing, names: list[str]) -> str:
    """Say why the best play beats the runner-up, in one fact at most. It may be ""."""
    best, runner_up = weighing.best, _runner_up(weighing)
    if weighing.view.has_drawn and goes_out(best):
        is_rummy = best.endings["rummy"]
        return "This goes rummy, which doubles the score." if is_rummy else "This goes out."
    if runner_up is not None:
        # Where there is a question of laying, its answer has told of the score and the short hands.
        gap, is_alone = weighing.gap(runner_up), not weighing.other_timing()
        return reason(weighing, gap, names, most=1, with_circumstances=is_alone)
    return "" if len(weighing.plays) > 1 else "There is no other play."


def _shortfall_text(gap: Gap) -> str:
    """Write how far the gap's other play falls short of the best, as in "costs 1.2 points"."""
    return "as good" if gap.is_equal else f"costs {cost_text(gap.cost)}"
