"""A pool of worker processes that leaves none behind, for matches and for analysis."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

from rummy_cli.support.errors import RummyError
from rummy_cli.support.machine import BLAS_THREADS, collect_garbage_rarely

_MOST_ON_WINDOWS = 61  # The most workers that ProcessPoolExecutor allows on Windows.

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Start a pool of `jobs` worker processes, and kill them when the `with` block is left.

    The workers ignore Ctrl-C, so that only this process has to deal with it. If one is killed from
    outside, the block raises RummyError.
    """
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        with _children_deaf_to_interrupts():
            for _ in range(jobs):
                pool.submit(int)  # A worker starts only when there is a task for it.
        yield pool
    except BrokenExecutor:
        raise RummyError(
            "a worker process was killed from outside; run the command again"
        ) from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


@contextmanager
def map_in_processes(
    work: Callable[[_Task], _Result], tasks: Sequence[_Task], jobs: int
) -> Iterator[Iterator[_Result]]:
    """Run `work` on each task in up to `jobs` processes, giving the results in the tasks' order.

    The `with` block gets an iterator of them. With one job, the work is done in this process.
    """
    jobs = min(jobs, len(tasks))
    if jobs <= 1:
        yield map(work, tasks)
        return
    with process_pool(jobs) as pool:
        yield map(wait_for, [pool.submit(work, task) for task in tasks])


def map_with_progress(
    work: Callable[[_Task], _Result],
    tasks: Sequence[_Task],
    jobs: int,
    progress: Callable[[int, int], None],
) -> Iterator[_Result]:
    """Yield the results of `map_in_processes`, telling `progress` how many of all are done."""
    with map_in_processes(work, tasks, jobs) as results:
        for done, result in enumerate(results, 1):
            yield result
            progress(done, len(tasks))


def wait_for(future: Future[_Result]) -> _Result:
    """Return a future's result, waiting in short spells so that Ctrl-C works on Windows too."""
    while not wait([future], timeout=0.1).done:
        pass
    return future.result()


@contextmanager
def _children_deaf_to_interrupts() -> Iterator[None]:
    """Block Ctrl-C for a while, so that workers started meanwhile begin with it blocked.

    Otherwise it could reach a worker that is still loading, before `_prepare_worker` has run.
    """
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    """Set up a new worker: it collects garbage rarely, ignores Ctrl-C, and ends with its parent."""
    collect_garbage_rarely()
    logging.getLogger("rummy_cli").disabled = True  # Its parent has warned of the same files.
    os.environ.setdefault(BLAS_THREADS, "1")  # The workers have the cores between them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    """Wait in a worker until its parent process has ended, and then end the worker too."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
