"""A pool of worker processes that leaves none behind, for matches and for analysis."""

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
from rummy_cli.support.machine import collect_garbage_rarely

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there.

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


@contextmanager
def process_pool(jobs: int) -> Iterator[ProcessPoolExecutor]:
    """Workers ignore Ctrl-C and are stopped on leaving, whatever they are doing."""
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
    """The results, in the order of the tasks. One job runs in this process."""
    jobs = min(jobs, len(tasks))
    if jobs <= 1:
        yield map(work, tasks)
        return
    with process_pool(jobs) as pool:
        yield map(wait_for, [pool.submit(work, task) for task in tasks])


def wait_for(future: Future[_Result]) -> _Result:
    """Wait in short spells, since on Windows Ctrl-C does not break into a wait."""
    while not wait([future], timeout=0.1).done:
        pass
    return future.result()


@contextmanager
def _children_deaf_to_interrupts() -> Iterator[None]:
    """A child inherits the blocked signal, so Ctrl-C cannot reach it before it ignores it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    collect_garbage_rarely()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
