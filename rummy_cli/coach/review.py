"""A whole game judged: every decision, the winning chances, and the luck of each card."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rummy_cli.coach.decisions import Decision, decisions
from rummy_cli.coach.differences import least_correction
from rummy_cli.coach.for_points import is_daily
from rummy_cli.coach.grades import LEAST_SHARE, Grade
from rummy_cli.coach.habits import Habit, MistakeKind, total_habits
from rummy_cli.coach.luck import Luck, chances_in, chances_seen_by, deal_luck, draw_luck
from rummy_cli.coach.mistakes import grade_of, grade_text, mistake_kind, possible_mistakes
from rummy_cli.coach.phrases import better_play_text
from rummy_cli.coach.reasons import reason
from rummy_cli.coach.told import Told
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.round import Round
from rummy_cli.notation.marks import marked_play
from rummy_cli.support.wording import as_subject
from rummy_cli.transcript.reader import Transcript


class Mistake(NamedTuple):
    """What the coach says of a play that was a mistake."""

    grade: Grade
    kind: MistakeKind
    severity: float  # The share of the round's worth given up, but at least its grade's threshold.
    verdict: str  # The grade with the figure that sets it: "a big mistake, costing 6.7% of...".
    better: str  # The play to make instead, as text.
    reason: str


class Finding(NamedTuple):
    """One decision, judged."""

    decision: Decision
    best: list[Move]  # The play that the coach recommends, or the one made if it was as good.
    loss: float  # The chance of winning the game that was given up.
    error: float  # The coach's own error: a smaller loss than this may be none.
    mistake: Mistake | None
    points: float  # The expected points of the round that were given away. It can be negative.
    risks: set[MistakeKind]  # The kinds of mistake for which the decision was a chance.

    def habits(self) -> list[Habit]:
        """Return what this one decision adds to its player's habits."""
        made = self.mistake.kind if self.mistake else None
        return [Habit(kind, 1, int(kind is made)) for kind in self.risks]


class DailyResult(NamedTuple):
    """What one seat's decisions cost it in the deals of a daily."""

    given_away: float  # In points, a deal.
    costliest: Finding | None  # The decision that gave most away, or None if none gave any.


class Moment(NamedTuple):
    """A point on the chart of winning chances: the start of a turn, or the end of the game."""

    round_number: int
    move_index: int  # How many moves of the round had been made.
    chances: list[float]  # Each seat's chance of winning the game.


class SeatReview(NamedTuple):
    """The totals of one seat in a review."""

    decisions: int
    mistakes: int
    lost: float  # The winning chance that the seat's decisions gave up, in all.
    luck: float  # What all deals and draws, the other seats' too, did to the seat's chance.
    habits: list[Habit]

    @property
    def error_rate(self) -> float:
        """The winning chance that an average decision gave up."""
        return self.lost / max(1, self.decisions)


class Review(NamedTuple):
    """A game judged. Each list is in the order of play."""

    findings: list[Finding]
    moments: list[Moment]
    luck: list[Luck]
    least: Grade = Grade.SMALL  # The mildest grade that counts as a mistake here.

    def findings_of(self, seat: int) -> list[Finding]:
        return [each for each in self.findings if each.decision.seat == seat]

    def seat(self, seat: int) -> SeatReview:
        """Add up one seat's findings and luck."""
        own = self.findings_of(seat)
        mistakes = sum(each.mistake is not None for each in own)
        luck = math.fsum(each.changes[seat] for each in self.luck)
        lost = math.fsum(each.loss for each in own)
        return SeatReview(len(own), mistakes, lost, luck, habits_in(own))


def review(
    transcript: Transcript,
    progress: Callable[[int, int], None] = lambda done, total: None,
    least: Grade = Grade.SMALL,
) -> Review:
    """Judge every decision of a game. Only a play of the grade `least` or worse is a mistake."""
    game, todo = transcript.game, list(decisions(transcript))
    by_place = {(each.round_index, each.move_index): each for each in todo}
    found = Review([], [], [], least)
    mistakes: dict[int, Weighing] = {}  # By their places in `found.findings`.
    for round_index, played in enumerate(game.rounds):
        moves = played.moves()
        for index, position in enumerate(played.positions()):
            weighing = None
            if decision := by_place.get((round_index, index)):
                weighing = Weighing(decision.view)
                found.findings.append(_finding(decision, weighing, game.names(), least))
                if found.findings[-1].mistake:
                    mistakes[len(found.findings) - 1] = weighing
                progress(len(found.findings), len(todo))
                if is_daily(game):  # The chart and the luck are of the game as it really stood.
                    weighing = Weighing(position.mover_view().copy())
            if not position.table.has_drawn and position.table.ending is None:
                _add_moment(found, position, weighing)
            if weighing is not None and moves[index].kind == DRAW:
                found.luck.append(draw_luck(position, weighing, moves[index].bits))
    last = game.rounds[-1]
    if last.outcome is not None:
        found.moments.append(Moment(len(game.rounds), len(last.table.moves), chances_in(last)))
    _reword_without_repeats(found, mistakes, game.names())
    return found


def examine(decision: Decision, names: list[str]) -> Finding:
    """Judge one decision by itself."""
    return _finding(decision, Weighing(decision.view), names)


def habits_in(findings: Iterable[Finding]) -> list[Habit]:
    """Count the chances and the mistakes of every kind in one player's findings."""
    return total_habits(habit for finding in findings for habit in finding.habits())


def judge_daily(
    transcript: Transcript,
    seat: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> DailyResult:
    """Judge one seat's decisions in a daily. It is several times quicker than a whole `review`."""
    game, findings = transcript.game, []
    own = [each for each in decisions(transcript) if each.seat == seat]
    for decision in own:
        findings.append(examine(decision, game.names()))
        progress(len(findings), len(own))
    return daily_result(findings, len(game.rounds))


def daily_result(findings: list[Finding], deals: int) -> DailyResult:
    """Add up one seat's findings in a daily of so many deals.

    The coach's small errors either way are left to cancel out, but the total is never below 0.
    """
    costly = [each for each in findings if each.points > 0]
    costliest = max(costly, key=lambda each: each.points, default=None)
    return DailyResult(max(0.0, math.fsum(each.points for each in findings)) / deals, costliest)


def explain(finding: Finding, names: list[str]) -> list[str]:
    """Say what was played, and if it was a mistake, what was better and why."""
    decision, mistake = finding.decision, finding.mistake
    played = f"{as_subject(names[decision.seat])} played: {marked_play(decision.played)}"
    if mistake is None:
        return [f"{played} (no mistake)"]
    return [f"{played} ({mistake.verdict})", f"Better: {mistake.better}", mistake.reason]


def _finding(
    decision: Decision,
    weighing: Weighing,
    names: list[str],
    least: Grade = Grade.SMALL,
    told: Told | None = None,
) -> Finding:
    """Judge a decision whose plays have been weighed. `told` is what its player has heard."""
    gap, mistake = weighing.gap_to(decision.played), None
    best = gap.best.moves if gap.share > 0 else decision.played
    risks = possible_mistakes(weighing, least)
    if grade := grade_of(weighing, gap, least):
        correction = least_correction(weighing, gap)
        best = correction.best.moves
        mistake = Mistake(
            grade,
            mistake_kind(weighing, gap),
            max(gap.share, LEAST_SHARE[grade]),
            grade_text(grade, gap),
            better_play_text(best, decision.played),
            reason(weighing, correction, names, told, is_mistake=True),
        )
        risks.add(mistake.kind)
    return Finding(decision, best, gap.loss, weighing.error, mistake, gap.points, risks)


def worst_first(finding: Finding) -> float:
    """Return a key that sorts the worst mistake first, and plays that are none last."""
    return -finding.mistake.severity if finding.mistake else 0.0


def _reword_without_repeats(found: Review, mistakes: dict[int, Weighing], names: list[str]) -> None:
    """Word each seat's mistakes again as one series, in which a principle is told only once.

    The series begins with the worst mistake, because that is the one that a report shows first.
    """
    told: dict[int, Told] = defaultdict(Told)
    for at in sorted(mistakes, key=lambda at: worst_first(found.findings[at])):
        decision = found.findings[at].decision
        found.findings[at] = _finding(
            decision, mistakes[at], names, found.least, told[decision.seat]
        )


def _add_moment(found: Review, position: Round, weighing: Weighing | None) -> None:
    """Add the start of a turn to the chart, and the deal's luck if it is a round's first point."""
    table = position.table
    if not position.unknown_seats():
        chances = chances_in(position)
    elif weighing is not None:
        chances = chances_seen_by(table.turn, weighing.best.chance, table.start.players)
    else:
        return
    if not found.moments or found.moments[-1].round_number != table.start.number:
        found.luck.append(deal_luck(table.start, chances))
    found.moments.append(Moment(table.start.number, len(table.moves), chances))
