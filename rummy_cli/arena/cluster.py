"""Playing batches on a Dask cluster. Dask runs a lost batch again, which gives the same games."""

import asyncio
import inspect
import logging
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, cast

from rummy_cli.arena.batch import BatchExecutor, play_batch
from rummy_cli.arena.match import Batch, BatchResult
from rummy_cli.arena.version import package_version
from rummy_cli.seating.seats import BotSeats
from rummy_cli.support.errors import RummyError
from rummy_cli.support.installation import missing_extra_message

if TYPE_CHECKING:
    from distributed import Client
    from tornado.platform.asyncio import BaseAsyncIOLoop

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 30.0  # How long a run waits for a worker when there is none.
_SECONDS_BETWEEN_CHECKS = 0.5
_BATCH_SECONDS = 1.5  # Long enough to pay for the network, and for starting a bot's process.
_BATCHES_A_THREAD = 3  # How many batches are kept under way for each thread of a worker.


@contextmanager
def cluster(address: str, warn: Callable[[str], None]) -> Iterator[BatchExecutor]:
    """Connect to the Dask scheduler at `address`, and yield an executor that plays batches there.

    Dask's faults become RummyErrors, and all logging in this process is turned off.
    """
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise RummyError(missing_extra_message("--scheduler", "cluster")) from None
    logging.disable()  # Dask and Tornado log tracebacks of faults that get one line below.
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RummyError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            connection = _DaskConnection(client, address, warn)
            yield BatchExecutor(connection.start, connection.batches_at_once, _BATCH_SECONDS)
        except KilledWorker:
            raise RummyError("one batch of games has killed several Dask workers") from None
        except CancelledError:
            raise RummyError(f"the Dask scheduler at {address} was lost") from None


class _DaskConnection:
    """Sends batches to a Dask cluster, and keeps count of its workers."""

    def __init__(self, client: "Client", address: str, warn: Callable[[str], None]) -> None:
        """Contact every worker, to check that it has this Python and this rummy."""
        self._client, self._address, self._warn = client, address, warn
        self._loop = cast("BaseAsyncIOLoop", client.loop).asyncio_loop
        self._threads = 0  # How many threads the workers had in all, when last counted.
        self._checked_at = time.monotonic()
        # When to stop waiting for a worker. None while there is one.
        self._gives_up_at: float | None = None
        self._count_workers()
        with self._talking_to_scheduler():
            for worker, answer in client.run(_task_for_worker(None), on_error="ignore").items():
                _check_answer(answer, worker)

    def batches_at_once(self) -> int:
        """Return how many batches to keep under way, so that the workers stay busy.

        If the count of workers is stale it is renewed, which raises if there have long been none.
        """
        if time.monotonic() - self._checked_at > _SECONDS_BETWEEN_CHECKS:
            self._count_workers()
        return _BATCHES_A_THREAD * max(1, self._threads)

    def start(self, batch: Batch) -> Callable[[], BatchResult]:
        """Send a batch to the cluster, and return the function that waits for its result."""
        # A fetch from a worker that has just been lost can wait for ever, so it runs on Dask's own
        # loop. `Client.get_executor` does that too, but fails if the loss comes after the fetch.
        with self._talking_to_scheduler():
            task = self._client.submit(_task_for_worker(pickle.dumps(batch)), pure=False)
            fetch = self._client.gather(task, asynchronous=True)
            future = asyncio.run_coroutine_threadsafe(fetch, self._loop)
        return partial(self._wait_for, future)

    def _wait_for(self, future: Future[bytes | str]) -> BatchResult:
        """Wait for a batch's result, and check meanwhile that the cluster still has workers."""
        with self._talking_to_scheduler():
            while wait([future], _SECONDS_BETWEEN_CHECKS).not_done:
                self.batches_at_once()
            answer = future.result()
        result: BatchResult = pickle.loads(_check_answer(answer, "that joined the run"))
        return result

    def _count_workers(self) -> None:
        """Count the workers' threads. With none, warn at first, and raise after a while."""
        with self._talking_to_scheduler():
            self._threads = sum(self._client.nthreads().values())
        self._checked_at = time.monotonic()
        problem = f"the Dask scheduler at {self._address} has no workers"
        if self._threads:
            self._gives_up_at = None
        elif self._gives_up_at is None:
            self._gives_up_at = self._checked_at + _SECONDS_WITHOUT_WORKERS
            self._warn(f"{problem}; waiting {_SECONDS_WITHOUT_WORKERS:g} s for one")
        elif self._checked_at > self._gives_up_at:
            raise RummyError(problem)

    @contextmanager
    def _talking_to_scheduler(self) -> Iterator[None]:
        """Turn any loss of the scheduler into the CancelledError that Dask itself raises."""
        if self._client.status != "running":
            raise CancelledError
        try:
            yield
        except OSError:
            raise CancelledError from None


def _check_answer(answer: bytes | str, worker: str) -> bytes:
    """Return a worker's pickled result. A text answer is why it cannot play, and is raised."""
    if isinstance(answer, str):
        raise RummyError(f"the Dask worker {worker} {answer}")
    return answer


def _task_for_worker(batch: bytes | None) -> Callable[[], bytes | str]:
    """Return a callable that runs `_serve` on a worker, from its source code.

    `batch` is a pickled batch, or None to check only the versions. Sent by name, `_serve` could not
    be loaded by a worker without rummy. As bytecode, it would crash one on another Python.
    """
    arguments = (sys.version_info[:2], package_version(), batch)
    names = {"source": inspect.getsource(_serve), "scope": {}, "arguments": arguments}
    return partial(eval, "exec(source, scope) or scope['_serve'](*arguments)", names)


def _serve(python: tuple[int, int], version: str, batch: bytes | None) -> bytes | str:
    """On a worker: check the versions, then play the pickled batch if there is one.

    Returns the pickled result, or as text the reason why this worker cannot play.
    """
    import sys
    from importlib import import_module

    if sys.version_info[:2] != python:
        versions = "{}.{}, not {}.{}".format(*sys.version_info[:2], *python)
        return f"runs Python {versions}: use the same Python on every worker"
    remedy = "install this rummy on every worker"
    try:
        theirs = import_module("rummy_cli.arena.cluster")
    except ImportError as error:
        if error.name == "rummy_cli":
            return f"lacks the rummy-cli package: {remedy}"
        return f"has another version of rummy: {remedy}"
    if theirs.package_version() != version:
        return f"has another version of rummy ({theirs.package_version()}, not {version}): {remedy}"
    return theirs.play_pickled(batch) if batch else b""


def play_pickled(data: bytes) -> bytes:
    """Play a pickled batch and return its pickled result. The bots' processes end with it."""
    batch: Batch = pickle.loads(data)
    with BotSeats(batch.match.bots, batch.match.move_timeout) as seats:
        return pickle.dumps(play_batch(batch, seats))
