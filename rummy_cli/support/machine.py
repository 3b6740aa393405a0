"""Facts about the machine and the build that the program runs in, and settings of its process."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec

# Whether this install has the compiled modules. The build puts them all in this one library.
COMPILED = find_spec("rummy_cli.native__mypyc") is not None
BUILD_NAME = "compiled" if COMPILED else "pure Python"
BLAS_THREADS = "OPENBLAS_NUM_THREADS"  # The environment variable that limits numpy's threads.


def usable_cores() -> int:
    """Return how many processor cores this process is allowed to run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """Make Python's collector of cyclic garbage run seldom in this process.

    A game makes thousands of objects and no cycles. Scanning them costs a tenth of a run.
    """
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)  # Spares Python a last collection of everything.


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep numpy to one thread for a while, here and in the processes that start meanwhile.

    Expert's matrices are too small to share. A number that the user has set is left alone.
    """
    if BLAS_THREADS in os.environ:
        yield
        return
    from threadpoolctl import threadpool_limits

    import_module("numpy")  # It reads the variable as it loads, and would keep one thread for good.
    os.environ[BLAS_THREADS] = "1"
    try:
        with threadpool_limits(1, "blas"):
            yield
    finally:
        os.environ.pop(BLAS_THREADS, None)


def fresh_seed() -> int:
    """Return a random seed that is short enough to type back in."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000
