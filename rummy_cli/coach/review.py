"""A whole game judged: every decision, the winning chances, and the luck of each card."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rummy_cli.coach.decisions import Decision, decisions
from rummy_cli.coach.for_points import is_daily
from rummy_cli.coach.grades import LEAST_SHARE, Grade
from rummy_cli.coach.habits import Habit, MistakeKind, total_habits
from rummy_cli.coach.luck import Luck, chances_in, chances_seen_by, deal_luck, draw_luck
from rummy_cli.coach.mistakes import grade_of, mistake_kind, possible_mistakes
from rummy_cli.coach.reasons import reason
from rummy_cli.coach.weighing import Weighing, better_play_text, gain_text, marked_play
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.round import Round
from rummy_cli.support.wording import as_subject
from rummy_cli.transcript.reader import Transcript


class Mistake(NamedTuple):
    grade: Grade
    kind: MistakeKind
    severity: float  # The share of the stake that was given up, or the least for its grade.
    better: str  # The best play, and what it gains.
    reason: str


class Finding(NamedTuple):
    decision: Decision
    best: list[Move]
    loss: float  # The chance of winning the game that was given up.
    error: float  # A smaller loss than this may be none.
    mistake: Mistake | None
    points: float  # The expected points of the round that were given away.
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
    """A point of the chart: the start of a turn, or the end of the record."""

    round_number: int
    move_index: int
    chances: list[float]


class SeatReview(NamedTuple):
    decisions: int
    mistakes: int
    lost: float  # The sum of the seat's losses.
    luck: float  # What all deals and draws, the other seats' too, did to the seat's chance.
    habits: list[Habit]

    @property
    def error_rate(self) -> float:
        return self.lost / max(1, self.decisions)


class Review(NamedTuple):
    findings: list[Finding]
    moments: list[Moment]
    luck: list[Luck]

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
    transcript: Transcript, progress: Callable[[int, int], None] = lambda done, total: None
) -> Review:
    game, todo = transcript.game, list(decisions(transcript))
    by_place = {(each.round_index, each.move_index): each for each in todo}
    found = Review([], [], [])
    for round_index, played in enumerate(game.rounds):
        moves = played.moves()
        for index, position in enumerate(played.positions()):
            decision = by_place.get((round_index, index))
            weighing = None if decision is None else Weighing(decision.view)
            if decision is not None and weighing is not None:
                found.findings.append(_finding(decision, weighing, game.names()))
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
    return found


def examine(decision: Decision, names: list[str]) -> Finding:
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
    """Add up one seat's findings in a daily of so many deals."""
    costly = [each for each in findings if each.points > 0]
    costliest = max(costly, key=lambda each: each.points, default=None)
    return DailyResult(math.fsum(each.points for each in costly) / deals, costliest)


def explain(finding: Finding, names: list[str]) -> list[str]:
    """What was played, and if it was a mistake, what was better and why."""
    decision, mistake = finding.decision, finding.mistake
    played = f"{as_subject(names[decision.seat])} played: {marked_play(decision.played)}"
    if mistake is None:
        return [f"{played} (no mistake)"]
    return [f"{played} (a {mistake.grade})", f"Better: {mistake.better}", mistake.reason]


def _finding(decision: Decision, weighing: Weighing, names: list[str]) -> Finding:
    gap, mistake = weighing.gap_to(decision.played), None
    if grade := grade_of(weighing, gap):
        better = better_play_text(gap.best.moves, decision.played) + gain_text(gap)
        kind, why = mistake_kind(weighing, gap), reason(weighing, gap, names)
        mistake = Mistake(grade, kind, max(gap.share, LEAST_SHARE[grade]), better, why)
    best = gap.best.moves if mistake or gap.share > 0 else decision.played
    risks = possible_mistakes(weighing) | ({mistake.kind} if mistake else set())
    return Finding(decision, best, gap.loss, weighing.error, mistake, max(0.0, gap.points), risks)


def _add_moment(found: Review, position: Round, weighing: Weighing | None) -> None:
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
