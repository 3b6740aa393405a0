"""Cutting a match into batches, running them here or in workers, and keeping their order."""

import atexit
import math
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

from rummy_cli.arena.batch import BatchExecutor, play_batch
from rummy_cli.arena.match import Batch, BatchResult, Match, Rotation
from rummy_cli.bots.roster import is_slow
from rummy_cli.engine.players import Kind
from rummy_cli.seating.seats import BotSeats
from rummy_cli.support.machine import usable_cores

_MOST_ROTATIONS_A_BATCH = 500
_MOST_GROWTH = 20  # A batch has at most this many times the rotations whose pace is known.
_BATCHES_A_WORKER = 3  # A worker always has its next batches waiting.
# A match between quick bots starts in this process. After a trial of its pace, it moves to workers
# if the rest would take long enough to pay for starting them.
_TRIAL_SECONDS = 0.02
_WORTH_WORKERS_SECONDS = 0.6


class Workers(NamedTuple):
    """Where a match is played: in processes on this machine, or on a cluster."""

    jobs: int | None = None  # How many processes. None uses every core, once that proves worth it.
    scheduler: str | None = None  # A Dask cluster's address.
    warn: Callable[[str], None] = lambda text: None  # Shows the user a warning.


def play_rotations(match: Match, first: int, workers: Workers) -> Generator[Rotation, None, None]:
    """Play a match from rotation `first` on, here or in workers, and yield each rotation in order.

    The order keeps results the same wherever the games ran. Close the generator to stop early.
    """
    schedule = _Schedule(match, first)
    if workers.scheduler is not None:
        from rummy_cli.arena.cluster import cluster

        with cluster(workers.scheduler, workers.warn) as executor:
            yield from schedule.run_on(executor)
        return
    has_class = any(kind.factory for kind in match.bots)  # A class stays in this process.
    jobs = 1 if has_class else min(workers.jobs or usable_cores(), match.rotations - first)
    is_quick = not any(map(is_slow, match.bots))
    if jobs == 1 or (workers.jobs is None and is_quick):
        with BotSeats(match.bots, match.move_timeout) as seats:
            here = BatchExecutor(lambda batch: partial(play_batch, batch, seats))
            for rotation in schedule.run_on(here):
                yield rotation
                if jobs > 1 and schedule.should_move_to_workers():
                    break
    if not schedule.is_finished():
        with _local_workers(match, jobs) as executor:
            yield from schedule.run_on(executor)


class _Schedule:
    """Cuts what is left of a match into batches, each sized from the pace so far."""

    def __init__(self, match: Match, first: int) -> None:
        self._match = match
        self._next_to_start = first  # The first rotation that is in no batch yet.
        self._next_to_yield = first
        self._rotations_timed = 0  # How many rotations have come back, to measure the pace by.
        self._seconds_taken = 0.0  # How long those rotations took to play.

    def is_finished(self) -> bool:
        return self._next_to_yield >= self._match.rotations

    def run_on(self, executor: BatchExecutor) -> Iterator[Rotation]:
        """Keep an executor supplied with batches, and yield their rotations in order.

        A bot's failure is raised after the rotations that came before it.
        """
        running: deque[Callable[[], BatchResult]] = deque()
        while not self.is_finished():
            while len(running) < executor.batches_at_once() and self._rotations_not_started():
                size = self._next_batch_size(executor)
                rotations = range(self._next_to_start, self._next_to_start + size)
                running.append(executor.start(self._match.batch(rotations)))
                self._next_to_start = rotations.stop
            wait_for_result = running.popleft()
            result = wait_for_result()
            self._rotations_timed += len(result.rotations)
            self._seconds_taken += result.seconds
            for rotation in result.rotations:
                self._next_to_yield += 1
                yield rotation
            if result.failure is not None:
                raise result.failure

    def should_move_to_workers(self) -> bool:
        """Return whether no batch is under way, and enough is left to pay for starting workers."""
        if self._next_to_start != self._next_to_yield or self._seconds_taken <= _TRIAL_SECONDS:
            return False
        seconds_left = self._rotations_not_started() * self._seconds_taken / self._rotations_timed
        return seconds_left > _WORTH_WORKERS_SECONDS

    def _rotations_not_started(self) -> int:
        """Return how many rotations are in no batch yet."""
        return self._match.rotations - self._next_to_start

    def _next_batch_size(self, executor: BatchExecutor) -> int:
        """Return how many rotations fill the executor's time for a batch, at the pace so far."""
        if not self._seconds_taken:
            return 1
        by_pace = int(executor.batch_seconds * self._rotations_timed / self._seconds_taken)
        unfinished = self._match.rotations - self._next_to_yield
        fair_share = math.ceil(unfinished / executor.batches_at_once())
        most = min(_MOST_GROWTH * self._rotations_timed, _MOST_ROTATIONS_A_BATCH)
        return max(1, min(by_pace, fair_share, most, self._rotations_not_started()))


@contextmanager
def _local_workers(match: Match, jobs: int) -> Iterator[BatchExecutor]:
    """Start `jobs` worker processes on this machine, as an executor of batches."""
    from rummy_cli.support.process_pool import process_pool, wait_for

    with process_pool(jobs) as pool:
        yield BatchExecutor(
            lambda batch: partial(wait_for, pool.submit(_play_in_worker, batch)),
            lambda: _BATCHES_A_WORKER * jobs,
        )
        if any(kind.has_own_process for kind in match.bots):
            pool.shutdown()  # Workers that leave by themselves let their bots finish too.


def _play_in_worker(batch: Batch) -> BatchResult:
    """Play a batch in a worker process, whose bots' processes last from batch to batch."""
    return play_batch(batch, _seats_of_worker(batch.match.bots, batch.match.move_timeout))


@cache
def _seats_of_worker(kinds: tuple[Kind, ...], move_timeout: float) -> BotSeats:
    """Return this worker's one `BotSeats` for these bots, which is closed when it exits."""
    seats = BotSeats(kinds, move_timeout)
    atexit.register(seats.close)
    return seats
