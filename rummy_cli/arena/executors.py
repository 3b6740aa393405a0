"""Where batches run: in this process, in local workers, or on a Dask cluster."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from rummy_cli.arena.batch import play_batch
from rummy_cli.arena.match import Batch, BatchResult, Match
from rummy_cli.engine.errors import RummyError
from rummy_cli.engine.players import Level

_CONNECT_SECONDS = 10
_ISOLATED_BATCH_SECONDS = 1.5  # Each such batch pays for starting a process.


class BatchExecutor(NamedTuple):
    """`start` begins a batch and returns the function that waits for its result."""

    start: Callable[[Batch], Callable[[], BatchResult]]
    batches_at_once: int
    batch_seconds: float


def needs_isolation(match: Match) -> bool:
    return any(kind.level is Level.CUSTOM for kind in match.seats)


def this_process() -> BatchExecutor:
    return BatchExecutor(lambda batch: partial(play_batch, batch), 1, 0.05)


@contextmanager
def local_workers(match: Match, jobs: int) -> Iterator[BatchExecutor]:
    from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

    from rummy_cli.process_pool import process_pool, wait_for

    if needs_isolation(match):
        from rummy_cli.arena.isolation import play_isolated

        stop = threading.Event()
        with ThreadPoolExecutor(jobs) as threads:
            try:
                yield BatchExecutor(
                    lambda batch: partial(wait_for, threads.submit(play_isolated, batch, stop)),
                    jobs,
                    _ISOLATED_BATCH_SECONDS,
                )
            finally:
                stop.set()
        return

    try:
        with process_pool(jobs) as pool:
            yield BatchExecutor(
                lambda batch: partial(wait_for, pool.submit(play_batch, batch)), 3 * jobs, 0.05
            )
    except BrokenExecutor:
        raise RummyError("a worker process was killed from outside; run the match again") from None


@contextmanager
def cluster(match: Match, address: str) -> Iterator[BatchExecutor]:
    """Dask runs a lost batch again elsewhere, and a batch always gives the same games."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise RummyError("--scheduler needs Dask: install with pip install '.[cluster]'") from None
    from concurrent.futures import CancelledError

    from rummy_cli.arena.isolation import play_isolated

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RummyError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=3 * _CONNECT_SECONDS)
        except TimeoutError:
            raise RummyError(f"the Dask scheduler at {address} has no workers") from None
        executor = client.get_executor(pure=False)
        play = play_isolated if needs_isolation(match) else play_batch
        slots = 3 * sum(client.nthreads().values())
        try:
            yield BatchExecutor(lambda batch: executor.submit(play, batch).result, slots, 1.5)
        except (KilledWorker, CancelledError, ImportError) as error:
            raise RummyError(f"the cluster could not play a batch: {error!r}") from None
