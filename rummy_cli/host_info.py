"""The machine, the process and the build that the program runs in."""

import gc
import os
from importlib.util import find_spec

# The build puts all its compiled code in this one library, or leaves none.
COMPILED = find_spec("rummy_cli.native__mypyc") is not None
BUILD_NAME = "compiled" if COMPILED else "pure Python"


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """A game makes thousands of objects and no cycles. Scanning them costs a tenth of a run."""
    gc.set_threshold(20_000)


def fresh_seed() -> int:
    """A random seed that is short enough to type back in."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000
