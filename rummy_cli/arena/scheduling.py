"""Cutting a match into batches, running them here or in workers, and keeping their order."""

import atexit
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from typing import NamedTuple

from rummy_cli.arena.batch import BatchExecutor, play_batch
from rummy_cli.arena.match import Batch, BatchResult, GameResult, Match
from rummy_cli.bots.roster import is_slow
from rummy_cli.engine.players import Kind
from rummy_cli.seating.seats import BotSeats
from rummy_cli.support.machine import usable_cores

Rotation = list[GameResult]

_MOST_ROTATIONS_A_BATCH = 500
# A match between quick bots starts here, and after a trial moves to workers if enough is left.
_TRIAL_SECONDS = 0.02
_WORTH_WORKERS_SECONDS = 0.6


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
        has_class = any(kind.factory for kind in match.seats)  # A class stays in this process.
        workers = 1 if has_class else min(where.jobs or usable_cores(), match.rotations - first)
        is_quick = not any(map(is_slow, match.seats))
        if workers == 1 or (where.jobs is None and is_quick):
            with BotSeats(match.seats, match.move_timeout) as seats:
                here = BatchExecutor(lambda batch: partial(play_batch, batch, seats))
                for rotation in schedule.play(here):
                    yield rotation
                    if workers > 1 and schedule.between_batches() and schedule.is_long():
                        break
                else:
                    return
        elsewhere = _local_workers(match, workers)
    with elsewhere as executor:
        yield from schedule.play(executor)


class _Schedule:
    """A schedule sizes each batch from the pace so far, and keeps only a few in memory."""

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


@contextmanager
def _local_workers(match: Match, jobs: int) -> Iterator[BatchExecutor]:
    from rummy_cli.support.process_pool import process_pool, wait_for

    with process_pool(jobs) as pool:
        yield BatchExecutor(
            lambda batch: partial(wait_for, pool.submit(_play_in_worker, batch, jobs)),
            lambda: 3 * jobs,
        )
        if any(kind.has_own_process for kind in match.seats):
            pool.shutdown()  # Workers that leave by themselves let their bots finish too.


def _play_in_worker(batch: Batch, jobs: int) -> BatchResult:
    return play_batch(batch, _seats_of_worker(batch.match.seats, batch.match.move_timeout, jobs))


@cache
def _seats_of_worker(kinds: tuple[Kind, ...], move_timeout: float, jobs: int) -> BotSeats:
    seats = BotSeats(kinds, move_timeout, jobs)
    atexit.register(seats.close)
    return seats
