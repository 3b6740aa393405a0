"""Rollouts: the leading plays are played out on the same samples, as a second opinion."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.plays import ROUND_ENDINGS
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.advice import Advice, advice_on_all
from rummy_cli.coach.phrases import brief_play_text, cost_figure, levels_text
from rummy_cli.coach.rollout_rounds import CHANCE, ENDINGS, POINTS, played_out, without_luck
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.moves import DRAW_MOVE
from rummy_cli.notation.marks import marked_play
from rummy_cli.support.wording import counted

_LEADERS = 3  # How many plays are rolled out.
_SAMPLES_A_TASK = 10
_FEWEST_FOR_AN_ERROR = 3  # With fewer samples than this, no error can be estimated.


class Effort(NamedTuple):
    """How much to roll out. The result depends on the seed and the samples, and not on `jobs`."""

    samples: int  # How many times each play is played out.
    seed: int
    jobs: int
    seconds: float = math.inf  # After this long, the samples so far will do.


class RolledOut(NamedTuple):
    """A play with the rollouts' figures, and the 95% errors of its gap to the best play.

    The best play has the errors of its gap to the next.
    """

    play: WeighedPlay
    cost: float  # In points, against the play that came first.
    error: float  # In the chance of the game.
    cost_error: float


class Rollouts:
    """Some plays of one decision, by default the leading ones, ranked by playing them out.

    Making one runs the rollouts, which can take many seconds and `effort.jobs` processes.
    """

    def __init__(
        self,
        weighing: Weighing,
        effort: Effort,
        progress: Callable[[int, int], None],
        plays: list[WeighedPlay] | None = None,
    ) -> None:
        self._weighing, self._plays = weighing, plays or _leading_plays(weighing)
        self._results = _results(weighing, self._plays, effort, progress)

    def ranked(self) -> list[RolledOut]:
        """List the plays that were rolled out, best first."""
        results, chances = self._results, self._results[:, :, CHANCE]
        worths = np.vectorize(self._weighing.swing.in_points)(chances, results[:, :, POINTS])
        means = worths.mean(axis=0).round(6).tolist()
        order = sorted(range(len(means)), key=lambda at: -means[at])
        ranked = []
        for at in order:
            # The best play is compared with the next, if there is one, and the rest with the best.
            other = order[min(1, len(order) - 1)] if at == order[0] else order[0]
            play = _with_values(self._plays[at], results[:, at].mean(axis=0))
            error = min(1.0, _error(chances[:, at] - chances[:, other]))
            cost_error = _error(worths[:, at] - worths[:, other])
            ranked.append(RolledOut(play, means[order[0]] - means[at], error, cost_error))
        return ranked

    def advice(self, names: list[str]) -> list[Advice]:
        """Give the advice on every play. Those that were rolled out come first."""
        ranked = self.ranked()
        advice = advice_on_all(self._weighing.reranked([each.play for each in ranked]), names)
        for at, each in enumerate(ranked):
            cost, rollouts = round(each.cost, 2), len(self._results)
            advice[at] = replace(advice[at], error=each.error, cost=cost, rollouts=rollouts)
        return advice

    def report(self) -> list[str]:
        """Write the table of results that `hint deep` shows, and a verdict on the hint."""
        best, *others = ranked = self.ranked()
        times, seat = counted(len(self._results), "time"), self._weighing.view.seat_index
        levels = [each for at, each in enumerate(self._weighing.matchup.levels) if at != seat]
        lines = [
            f"Each play was played out {times}, against {levels_text(levels)}.",
            f"{'Cost in points':>16}  Play",
        ]
        for each in ranked:
            error = f"{each.cost_error:.1f}" if math.isfinite(each.cost_error) else "?"
            cost = "best" if each is best else f"{cost_figure(each.cost)} +/- {error}"
            lines.append(f"{cost:>16}  {brief_play_text(each.play.moves)}")
        return [*lines, self._verdict(best, others)]

    def _verdict(self, best: RolledOut, others: list[RolledOut]) -> str:
        """Say how the play that came first stands to the one that a plain hint gives."""
        if not others:
            return "There is no other play."
        hinted = self._weighing.best.moves
        second = next((each for each in others if each.play.moves == hinted), others[0])
        first, is_clear = marked_play(best.play.moves), second.cost > second.cost_error
        if best.play.moves == hinted:
            if is_clear:
                return "The rollouts confirm the hint."
            return f"The hint's play, {first}, comes first, but within the 95% error of the next."
        if is_clear:
            return f"The rollouts prefer {first} to the hint's play."
        return f"The rollouts put {first} first, but within the 95% error of the hint's play."


def _results(
    weighing: Weighing,
    plays: list[WeighedPlay],
    effort: Effort,
    progress: Callable[[int, int], None],
) -> Floats:
    """Play out each play on the same samples, until all are done or the time is up.

    Return an array by sample and play of the mover's results (winning chance, how the round
    ended, and points), with the estimated luck of the draws subtracted.
    """
    # It is slow to load, and a plain hint needs none.
    from rummy_cli.support.process_pool import map_in_processes

    view, numbers, started = weighing.view, range(effort.samples), time.monotonic()
    tasks = [numbers[at : at + _SAMPLES_A_TASK] for at in numbers[::_SAMPLES_A_TASK]]
    turns = [play.after.table.moves[len(view.table.moves) :] or [DRAW_MOVE] for play in plays]
    samples: list[Floats] = []
    with map_in_processes(
        partial(played_out, view, weighing.matchup, turns, effort.seed), tasks, effort.jobs
    ) as done:
        for result in done:
            samples.extend(result)
            spent = (time.monotonic() - started) / effort.seconds
            if spent >= 1:
                break
            in_time = math.ceil(len(samples) / spent) if spent else effort.samples
            progress(len(samples), min(effort.samples, in_time))
    return without_luck(np.array(samples))


def _leading_plays(weighing: Weighing) -> list[WeighedPlay]:
    """Pick the best few plays, making sure that one holds and one lays if there are both."""
    leaders = weighing.plays[:_LEADERS]
    for other in weighing.other_timing()[:1]:
        if other not in leaders:
            leaders[-1] = other
    return leaders


def _with_values(play: WeighedPlay, values: Floats) -> WeighedPlay:
    """Return the play with the rollouts' mean results in place of the networks' estimates."""
    row = values.round(6).tolist()
    chance, endings, points = row[CHANCE], row[ENDINGS], row[POINTS]
    by_name = dict(zip(ROUND_ENDINGS, endings, strict=True))
    return play._replace(chance=min(max(chance, 0.0), 1.0), points=points, endings=by_name)


def _error(samples: Floats) -> float:
    """Return half the width of the 95% interval of the mean."""
    if len(samples) < _FEWEST_FOR_AN_ERROR:
        return math.inf
    students_t = 1.96 + 2.4 / (len(samples) - 2)  # Within 2% of the true quantile.
    return round(float(students_t * samples.std(ddof=1) / len(samples) ** 0.5), 6)
