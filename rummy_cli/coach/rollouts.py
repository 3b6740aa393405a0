"""Rollouts: the leading plays are played out on the same samples, as a second opinion."""

import math
import time
from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.plays import ROUND_ENDINGS
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.advice import Advice, advice_on
from rummy_cli.coach.for_points import is_for_points
from rummy_cli.coach.phrases import brief_play_text
from rummy_cli.coach.rollout_rounds import CHANCE, ENDINGS, POINTS, played_out, without_luck
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.moves import DRAW_MOVE
from rummy_cli.engine.view import View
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
    error: float
    points_error: float


class Rollouts:
    """Plays out some plays of one decision, by default the leading ones, and ranks them."""

    def __init__(
        self,
        weighing: Weighing,
        effort: Effort,
        progress: Callable[[int, int], None],
        plays: list[WeighedPlay] | None = None,
    ) -> None:
        self._weighing, self._plays = weighing, plays or _leading_plays(weighing)
        self._results = _results(weighing.view, self._plays, effort, progress)
        # Where the game is decided, a difference in the chances would be noise.
        self._by_points = weighing.swing.is_decided or is_for_points(weighing.view)

    def ranked(self) -> list[RolledOut]:
        """List the plays that were rolled out, best first."""
        results = self._results
        means = [
            _with_values(*pair) for pair in zip(self._plays, results.mean(axis=0), strict=True)
        ]
        order = sorted(range(len(means)), key=lambda at: -self._worth(means[at]))
        ranked = []
        for at in order:
            # The best play is compared with the next, if there is one, and the rest with the best.
            compared = order[min(1, len(order) - 1)] if at == order[0] else order[0]
            gaps = results[:, at] - results[:, compared]
            ranked.append(
                RolledOut(means[at], min(1.0, _error(gaps[:, CHANCE])), _error(gaps[:, POINTS]))
            )
        return ranked

    def advice(self) -> list[Advice]:
        """Give the advice on every play. Those that were rolled out come first."""
        ranked = self.ranked()
        weighing = self._weighing.reranked([each.play for each in ranked])
        advice = [
            advice_on(weighing, play, weighing.error if rolled is None else rolled.error)
            for play, rolled in zip_longest(weighing.plays, ranked)
        ]
        for each in advice[: len(ranked)]:
            each.rollouts = len(self._results)
        return advice

    def report(self) -> list[str]:
        """Write the table of results that `hint deep` shows, and a verdict on the hint."""
        best, *others = ranked = self.ranked()
        times = counted(len(self._results), "time")
        lines = [
            f"Each play was played out {times}, with Expert in every seat.",
            f"{'Win':>7}{'Points':>8}{'Behind by':>18}  Play",
        ]
        for each in ranked:
            behind = "" if each is best else self._behind(best, each)
            cells = f"{each.play.chance:7.1%}{each.play.points:+z8.1f}{behind:>18}"
            lines.append(f"{cells}  {brief_play_text(each.play.moves)}")
        return [*lines, self._verdict(best, others)]

    def _worth(self, play: WeighedPlay) -> float:
        """Return the figure that the plays are ranked by."""
        return play.points if self._by_points else play.merit

    def _gap(self, best: RolledOut, other: RolledOut) -> tuple[float, float]:
        """Return the gap that ranks the two plays, and its error."""
        if self._by_points:
            return best.play.points - other.play.points, other.points_error
        return max(0.0, best.play.chance - other.play.chance), other.error

    def _behind(self, best: RolledOut, other: RolledOut) -> str:
        """Write how far a play is behind the best, as in "2.1% +/- 1.4%"."""
        gap, error = self._gap(best, other)
        form, unit = (".1f", " pts") if self._by_points else (".1%", "")
        has_error = len(self._results) >= _FEWEST_FOR_AN_ERROR
        return f"{gap:{form}} +/- {format(error, form) if has_error else '?'}{unit}"

    def _verdict(self, best: RolledOut, others: list[RolledOut]) -> str:
        """Say how the play that came first stands to the one that a plain hint gives."""
        if not others:
            return "There is no other play."
        hinted = self._weighing.best.moves
        second = next((each for each in others if each.play.moves == hinted), others[0])
        gap, error = self._gap(best, second)
        first = marked_play(best.play.moves)
        if best.play.moves == hinted:
            if gap > error:
                return "The rollouts confirm the hint."
            return f"The hint's play, {first}, comes first, but within the 95% error of the next."
        if gap > error:
            return f"The rollouts prefer {first} to the hint's play."
        return f"The rollouts put {first} first, but within the 95% error of the hint's play."


def _results(
    view: View, plays: list[WeighedPlay], effort: Effort, progress: Callable[[int, int], None]
) -> Floats:
    """Play out each play on the same samples, until all are done or the time is up.

    Return an array by sample and play of the mover's results (winning chance, how the round
    ended, and points), with the estimated luck of the draws subtracted.
    """
    # It is slow to load, and a plain hint needs none.
    from rummy_cli.support.process_pool import map_in_processes

    numbers, started = range(effort.samples), time.monotonic()
    tasks = [numbers[at : at + _SAMPLES_A_TASK] for at in numbers[::_SAMPLES_A_TASK]]
    turns = [play.after.table.moves[len(view.table.moves) :] or [DRAW_MOVE] for play in plays]
    samples: list[Floats] = []
    with map_in_processes(
        partial(played_out, view, turns, effort.seed), tasks, effort.jobs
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
