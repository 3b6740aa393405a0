"""Facts about the machine that the program runs on."""

import os


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def fresh_seed() -> int:
    """Short enough to type back in."""
    return int.from_bytes(os.urandom(4)) % 1_000_000_000
