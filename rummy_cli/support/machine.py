"""Facts about the machine and the build that the program runs in, and settings of its process."""

import atexit
import gc
import os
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


def fresh_seed() -> int:
    """Return a random seed that is short enough to type back in."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000
