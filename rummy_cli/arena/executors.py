"""Where batches run on this machine: in this process, or in workers."""

import atexit
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import NamedTuple

from rummy_cli.arena.batch import play_batch
from rummy_cli.arena.match import Batch, BatchResult, Match
from rummy_cli.bots.seats import BotSeats
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.players import Kind

_BATCH_SECONDS = 0.05


class BatchExecutor(NamedTuple):
    """`start` begins a batch and returns the function that waits for its result."""

    start: Callable[[Batch], Callable[[], BatchResult]]
    batches_at_once: Callable[[], int]
    batch_seconds: float


@contextmanager
def this_process(match: Match) -> Iterator[BatchExecutor]:
    with BotSeats(match.seats, match.move_timeout) as seats:
        yield BatchExecutor(
            lambda batch: partial(play_batch, batch, seats), lambda: 1, _BATCH_SECONDS
        )


@contextmanager
def local_workers(match: Match, jobs: int) -> Iterator[BatchExecutor]:
    from concurrent.futures import BrokenExecutor

    from rummy_cli.process_pool import process_pool, wait_for

    try:
        with process_pool(jobs) as pool:
            yield BatchExecutor(
                lambda batch: partial(wait_for, pool.submit(_play_in_worker, batch, jobs)),
                lambda: 3 * jobs,
                _BATCH_SECONDS,
            )
            if any(kind.has_own_process for kind in match.seats):
                pool.shutdown()  # Workers that leave by themselves let their bots finish too.
    except BrokenExecutor:
        raise RummyError("a worker process was killed from outside") from None


def _play_in_worker(batch: Batch, jobs: int) -> BatchResult:
    return play_batch(batch, _seats_of_worker(batch.match.seats, batch.match.move_timeout, jobs))


@cache
def _seats_of_worker(kinds: tuple[Kind, ...], move_timeout: float, jobs: int) -> BotSeats:
    seats = BotSeats(kinds, move_timeout, jobs)
    atexit.register(seats.close)
    return seats
