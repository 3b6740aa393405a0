"""A whole game judged: every decision, the winning chances, and what was left to luck."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rummy_cli.bots.expert.playout import Playout
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.bots.expert.state import State
from rummy_cli.coach.decisions import Decision, decisions
from rummy_cli.coach.reasons import reason
from rummy_cli.coach.weighing import DEFAULT_EFFORT, Gap, play_text, weigh
from rummy_cli.engine.game import GameState
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.round import Round
from rummy_cli.transcript.reader import Transcript

_FEWEST_DECISIONS_FOR_WORKERS = 12
_EFFORT_A_CHANCE_PLAYOUT = 6


class Finding(NamedTuple):
    decision: Decision
    gap: Gap


class SeatReview(NamedTuple):
    decisions: int
    mistakes: int
    lost: float  # The sum of its gaps. Left unclipped, their noise cancels.
    luck: float  # The part of its result that nobody's decisions explain.

    @property
    def error_rate(self) -> float:
        return max(0.0, self.lost) / max(1, self.decisions)


class Review(NamedTuple):
    findings: list[Finding]
    seats: list[SeatReview]
    chances: list[list[float]]  # At the start of each turn, and at the end.


def review(
    transcript: Transcript,
    jobs: int = 1,
    effort: int = DEFAULT_EFFORT,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Review:
    """The same for any number of `jobs`."""
    todo = list(decisions(transcript))
    findings = []
    for finding in _examined(todo, jobs, effort):
        findings.append(finding)
        progress(len(findings), len(todo))
    final = _final_chances(transcript.game, effort)
    by_turn = [
        chances(position, effort)
        for played in transcript.game.rounds
        for _, position in zip(played.table.moves, played.positions(), strict=False)
        if not position.table.has_drawn
    ]
    return Review(findings, _seat_reviews(findings, final), [*by_turn, final])


def examine(decision: Decision, effort: int = DEFAULT_EFFORT) -> Finding:
    return Finding(decision, weigh(decision.view, decision.played, effort))


def explain(finding: Finding, game: GameState) -> list[str]:
    decision, gap = finding.decision, finding.gap
    names = game.names()
    return [
        f"{names[decision.seat]} played: {play_text(decision.played)}",
        f"Better: {play_text(gap.best)} ({gap.size:.0%} +/- {gap.error:.0%} more chance to win)",
        reason(decision.view, names, gap.best, gap.other),
    ]


def chances(position: Round, effort: int = DEFAULT_EFFORT) -> list[float]:
    """Each seat's chance of winning the game, with all hands seen and all playing like Hard."""
    table = position.table
    standings = [
        Standing(table.start.totals, table.start.rules.target, seat, 0.0)
        for seat in range(table.start.players)
    ]
    playout, rng = Playout(State(table, standings[0]), None), Rng(position.hands()[0])
    endings = []
    for _ in range(max(1, effort // _EFFORT_A_CHANCE_PLAYOUT)):
        playout.value(position.hands(), rng.word())
        endings.append((playout.winner, playout.points))
    return [math.fsum(each.after(*end) for end in endings) / len(endings) for each in standings]


def _examined(todo: list[Decision], jobs: int, effort: int) -> Iterator[Finding]:
    task = partial(examine, effort=effort)
    if jobs == 1 or len(todo) < _FEWEST_DECISIONS_FOR_WORKERS:
        yield from map(task, todo)
        return
    from rummy_cli.process_pool import process_pool

    with process_pool(jobs) as pool:
        futures = [pool.submit(task, decision) for decision in todo]
        for future in futures:
            yield future.result()


def _final_chances(game: GameState, effort: int) -> list[float]:
    seats = range(len(game.players))
    if game.winner is not None:
        return [float(seat == game.winner) for seat in seats]
    if game.needs_deal():
        return [Standing(game.totals, game.rules.target, seat, 0.0).now() for seat in seats]
    return chances(game.rounds[-1], effort)


def _seat_reviews(findings: list[Finding], final: list[float]) -> list[SeatReview]:
    players = len(final)
    gaps = [
        [each.gap for each in findings if each.decision.seat == seat] for seat in range(players)
    ]
    lost = [math.fsum(gap.size for gap in own) for own in gaps]
    reviews = []
    for seat, own in enumerate(gaps):
        gifts = (sum(lost) - lost[seat]) / (players - 1)
        luck = final[seat] - 1 / players - (gifts - lost[seat])
        reviews.append(SeatReview(len(own), sum(gap.is_mistake for gap in own), lost[seat], luck))
    return reviews
