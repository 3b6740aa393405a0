"""Keeping numpy to one thread for the networks, whose matrices are too small to share."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from rummy_cli.support.machine import BLAS_THREADS

_LOCK = threading.Lock()  # The number of threads belongs to the whole process.


@contextmanager
def one_thread() -> Iterator[None]:
    """Run a block on one of numpy's threads, and then leave numpy as the caller had it."""
    with _LOCK:
        counts = [(library, library.num_threads) for library in _libraries()]
        for library, _ in counts:
            library.set_num_threads(1)
        try:
            yield
        finally:
            for library, count in counts:
                library.set_num_threads(count)


@cache
def _libraries() -> list[Any]:
    """Find the libraries that multiply numpy's matrices, unless they have one thread already."""
    if os.environ.get(BLAS_THREADS) == "1":
        return []
    from threadpoolctl import ThreadpoolController

    return list(ThreadpoolController().select(user_api="blas").lib_controllers)
