"""Cutting a match into batches, and handing back its rotations in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from rummy_cli.arena import executors
from rummy_cli.arena.executors import BatchExecutor
from rummy_cli.arena.match import BatchResult, GameResult, Match
from rummy_cli.bots.roster import (
    is_slow,
)
from rummy_cli.host_info import usable_cores

Rotation = list[GameResult]

_MOST_ROTATIONS_A_BATCH = 500
_WORTH_WORKERS_SECONDS = 0.6
_TRIAL_SECONDS = 0.02


class Workers(NamedTuple):
    """Where a match is played. With no `jobs`, every core is used once that proves worth it."""

    jobs: int | None = None
    scheduler: str | None = None  # A Dask cluster's address.
    warn: Callable[[str], None] = lambda text: None


def play_rotations(match: Match, first: int, where: Workers) -> Generator[Rotation, None, None]:
    """Yield rotations in order from `first`, so that no result depends on where or how fast they
    ran. Close the generator to stop early.
    """
    schedule = _Schedule(match, first)
    elsewhere: AbstractContextManager[BatchExecutor]
    if where.scheduler is not None:
        from rummy_cli.arena.cluster import cluster

        elsewhere = cluster(where.scheduler, where.warn)
    else:
        has_class = any(kind.factory for kind in match.seats)  # It cannot leave this process.
        workers = 1 if has_class else min(where.jobs or usable_cores(), match.rotations - first)
        is_quick = not any(map(is_slow, match.seats))
        if workers == 1 or (where.jobs is None and is_quick):
            with executors.this_process(match) as executor:
                for rotation in schedule.play(executor):
                    yield rotation
                    if workers > 1 and schedule.between_batches() and schedule.is_long():
                        break
                else:
                    return
        elsewhere = executors.local_workers(match, workers)
    with elsewhere as executor:
        yield from schedule.play(executor)


class _Schedule:
    """Sizes each batch from the pace so far, and keeps only a few in memory."""

    def __init__(self, match: Match, first: int) -> None:
        self._match = match
        self._started = self._handed_back = first
        self._timed = 0
        self._seconds = 0.0

    def play(self, executor: BatchExecutor) -> Iterator[Rotation]:
        running: deque[Callable[[], BatchResult]] = deque()
        while self._handed_back < self._match.rotations:
            while (
                len(running) < executor.batches_at_once() and self._started < self._match.rotations
            ):
                rotations = range(self._started, self._started + self._next_size(executor))
                running.append(executor.start(self._match.batch(rotations)))
                self._started = rotations.stop
            result = running.popleft()()
            self._timed += len(result.rotations)
            self._seconds += result.seconds
            for rotation in result.rotations:
                self._handed_back += 1
                yield rotation
            if result.failure is not None:
                raise result.failure

    def between_batches(self) -> bool:
        return self._started == self._handed_back

    def is_long(self) -> bool:
        left = (self._match.rotations - self._started) * self._seconds / self._timed
        return self._seconds > _TRIAL_SECONDS and left > _WORTH_WORKERS_SECONDS

    def _next_size(self, executor: BatchExecutor) -> int:
        by_pace = int(executor.batch_seconds * self._timed / self._seconds) if self._seconds else 1
        fair_share = -(-(self._match.rotations - self._handed_back) // executor.batches_at_once())
        left = self._match.rotations - self._started
        return max(1, min(by_pace, 20 * self._timed, fair_share, left, _MOST_ROTATIONS_A_BATCH))
