"""A whole game judged: every decision, the winning chances, and the luck of each card."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rummy_cli.bots.expert.matchup import Matchup
from rummy_cli.coach.coach import Against, Coach
from rummy_cli.coach.decisions import Decision, decisions, studied_seats
from rummy_cli.coach.grades import LEAST_COST, Grade
from rummy_cli.coach.habits import Habit, MistakeKind, total_habits
from rummy_cli.coach.luck import Luck, chances_in, chances_seen_by, deal_luck, draw_luck
from rummy_cli.coach.mistakes import grade_of, grade_text, mistake_kind, possible_mistakes
from rummy_cli.coach.phrases import better_play_text
from rummy_cli.coach.reasons.differences import least_correction
from rummy_cli.coach.reasons.explaining import reason
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.game import GameState
from rummy_cli.engine.moves import DRAW, Move
from rummy_cli.engine.round import Round
from rummy_cli.notation.marks import marked_play
from rummy_cli.notation.seats import read_seat
from rummy_cli.support.errors import SetupError
from rummy_cli.support.wording import as_subject
from rummy_cli.transcript.reader import Transcript


class Mistake(NamedTuple):
    """What the coach says of a play that was a mistake."""

    grade: Grade
    kind: MistakeKind
    severity: float  # Its cost in points, but at least its grade's threshold.
    verdict: str  # The grade with the figure that sets it: "a big mistake, costing 8.2 points".
    better: str  # The play to make instead, as text.
    reason: str  # It is empty where no fact about the cards accounts for the mistake.


class Finding(NamedTuple):
    """One decision, judged."""

    decision: Decision
    against: Against  # The levels that its seat's opponents were taken for.
    best: list[Move]  # The play that the coach recommends, or the one made if it was as good.
    cost: float  # What the play cost in points, allowing for the score.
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
    cost: float  # The points that the seat's decisions cost, in all.
    lost: float  # The winning chance that the seat's decisions gave up, in all.
    luck: float  # What all deals and draws, the other seats' too, did to the seat's chance.
    habits: list[Habit]

    @property
    def error_rate(self) -> float:
        """The winning chance that an average decision gave up."""
        return self.lost / max(1, self.decisions)


class Brief(NamedTuple):
    """What the coach is asked for in a review."""

    least: Grade = Grade.SMALL  # The mildest grade that counts as a mistake.
    against: Against = ()
    seat: str | None = None  # The number or the name of the only seat to report on.
    in_full: bool = True  # If not, there is no chart, and a mistake has no better play or reason.

    def seats_in(self, game: GameState) -> list[int]:
        """List the seats that the review of this game is about."""
        if self.seat is None:
            return studied_seats(game)
        seat = read_seat(self.seat, game.names())
        if seat not in game.known_seats():
            raise SetupError(f"the hand of seat {seat + 1} is not known in this game")
        return [seat]

    def check(self, game: GameState) -> None:
        """Raise SetupError if the seat or the levels do not fit this game."""
        self.seats_in(game)
        Coach(game, self.against)


_USUAL_BRIEF = Brief()


class Review(NamedTuple):
    """A game judged. Each list is in the order of play.

    The chances and the luck suppose that the first of `seats` follows the coach from each point.
    """

    findings: list[Finding]
    moments: list[Moment]
    luck: list[Luck]
    brief: Brief
    seats: list[int]  # Those that it is about.
    file: str = ""  # What a report calls the game's file, to name positions in it.

    def findings_asked_for(self) -> list[Finding]:
        """List the findings of the seat that the brief names, or else of every seat."""
        return self.findings if self.brief.seat is None else self.findings_of(self.seats[0])

    def findings_of(self, seat: int) -> list[Finding]:
        return [each for each in self.findings if each.decision.seat == seat]

    def seat(self, seat: int) -> SeatReview:
        """Add up one seat's findings and luck."""
        own = self.findings_of(seat)
        mistakes = sum(each.mistake is not None for each in own)
        luck = math.fsum(each.changes[seat] for each in self.luck)
        cost, lost = math.fsum(each.cost for each in own), math.fsum(each.loss for each in own)
        return SeatReview(len(own), mistakes, cost, lost, luck, habits_in(own))


def review(
    transcript: Transcript,
    progress: Callable[[int, int], None] = lambda done, total: None,
    brief: Brief = _USUAL_BRIEF,
) -> Review:
    """Judge every decision of a game."""
    game, todo = transcript.game, list(decisions(transcript))
    coach, found = Coach(game, brief.against), Review([], [], [], brief, brief.seats_in(game))
    by_place = {(each.round_index, each.move_index): each for each in todo}
    for round_index, played in enumerate(game.rounds):
        # The chart and the luck are of the game as it really stood, in a daily too.
        moves, matchup = played.moves(), Matchup(coach.levels(found.seats[0], round_index + 1))
        for index, position in enumerate(played.positions()):
            weighing = None
            if decision := by_place.get((round_index, index)):
                weighing = coach.weigh(decision.view)
                found.findings.append(_finding(decision, weighing, coach, brief))
                progress(len(found.findings), len(todo))
            begins_turn = not position.table.has_drawn and position.table.ending is None
            if begins_turn and (brief.in_full or _needs_deal_s_luck(found, position)):
                _add_moment(found, position, matchup, weighing)
            if weighing is not None and moves[index].kind == DRAW:
                found.luck.append(draw_luck(position, matchup, weighing, moves[index].bits))
        if played is game.rounds[-1] and played.outcome is not None:
            found.moments.append(Moment(round_index + 1, len(moves), chances_in(played, matchup)))
    return found


def examine(decision: Decision, coach: Coach) -> Finding:
    """Judge one decision by itself."""
    return _finding(decision, coach.weigh(decision.view), coach)


def habits_in(findings: Iterable[Finding]) -> list[Habit]:
    """Count the chances and the mistakes of every kind in one player's findings."""
    return total_habits(habit for finding in findings for habit in finding.habits())


def judge_daily(
    transcript: Transcript,
    seat: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> DailyResult:
    """Judge one seat's decisions in a daily. It is several times quicker than a whole `review`."""
    game, coach, findings = transcript.game, Coach(transcript.game), []
    own = [each for each in decisions(transcript) if each.seat == seat]
    for decision in own:
        findings.append(examine(decision, coach))
        progress(len(findings), len(own))
    return daily_result(findings, len(game.rounds))


def daily_result(findings: list[Finding], deals: int) -> DailyResult:
    """Add up one seat's findings in a daily of so many deals."""
    costly = [each for each in findings if each.cost > 0]
    costliest = max(costly, key=lambda each: each.cost, default=None)
    return DailyResult(math.fsum(each.cost for each in costly) / deals, costliest)


def explain(finding: Finding, names: list[str]) -> list[str]:
    """Say what was played, and if it was a mistake, what was better and why."""
    decision, mistake = finding.decision, finding.mistake
    played = f"{as_subject(names[decision.seat])} played: {marked_play(decision.played)}"
    if mistake is None:
        return [f"{played} (no mistake)"]
    lines = [f"{played} ({mistake.verdict})", f"Better: {mistake.better}", mistake.reason]
    return list(filter(None, lines))


def _finding(
    decision: Decision, weighing: Weighing, coach: Coach, brief: Brief = _USUAL_BRIEF
) -> Finding:
    """Judge a decision whose plays have been weighed."""
    gap, mistake = weighing.gap_to(decision.played), None
    best = gap.best.moves if gap.cost > 0 else decision.played
    risks = possible_mistakes(weighing, brief.least)
    if grade := grade_of(weighing, gap, brief.least):
        kind, better, why = mistake_kind(weighing, gap), "", ""
        if brief.in_full:
            correction = least_correction(weighing, gap)
            best = correction.best.moves
            better = better_play_text(best, decision.played)
            why = reason(weighing, correction, coach.names, coach.told[decision.seat])
        severity = max(gap.cost, LEAST_COST[grade])
        mistake = Mistake(grade, kind, severity, grade_text(grade, gap), better, why)
        risks.add(kind)
    against, points = coach.opponents(decision.view), gap.cost if coach.for_points else gap.points
    return Finding(
        decision, against, best, gap.cost, gap.loss, weighing.error, mistake, points, risks
    )


def worst_first(finding: Finding) -> float:
    """Return a key that sorts the worst mistake first, and plays that are none last."""
    return -finding.mistake.severity if finding.mistake else 0.0


def _needs_deal_s_luck(found: Review, position: Round) -> bool:
    """Whether the chart has no point yet in this position's round."""
    return not found.moments or found.moments[-1].round_number != position.table.start.number


def _add_moment(
    found: Review, position: Round, matchup: Matchup, weighing: Weighing | None
) -> None:
    """Add the start of a turn to the chart, and the deal's luck if it is a round's first point."""
    table = position.table
    if not position.unknown_seats():
        chances = chances_in(position, matchup)
    elif weighing is not None:
        chances = chances_seen_by(table.turn, weighing.best.chance, table.start.players)
    else:
        return
    if _needs_deal_s_luck(found, position):
        found.luck.append(
            deal_luck(
                table.start,
                matchup if weighing is None or not position.unknown_seats() else weighing.matchup,
                chances,
            )
        )
    found.moments.append(Moment(table.start.number, len(table.moves), chances))
