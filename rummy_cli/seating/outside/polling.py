"""Waiting for a line on a pipe, awake while it is about to come.

Waking a core that has gone idle takes several times as long as a simple bot thinks.
"""

import select
import sys
from time import perf_counter
from typing import Final

_SECONDS_AWAKE: Final = 0.001
_MILLISECONDS_ASLEEP: Final = 100
_MOST_READS_WITHOUT_SPIN: Final = 1000


class Poller:
    """A poller spins only if it `has_spare_core`, or it would take a core from another game.

    When no line comes in time, the other side is slow or the machine is busy. So the next reads
    block at once, and for longer after each wait that was in vain.
    """

    def __init__(self, descriptor: int, has_spare_core: bool) -> None:
        self._has_spare_core = has_spare_core
        self._backoff = self._reads_to_skip = 0
        if sys.platform != "win32":
            self._pipe = select.poll()
            self._pipe.register(descriptor, select.POLLIN)

    def spin_briefly(self) -> bool:
        """Call it before a read. Returns whether input came. Windows cannot poll a pipe."""
        if self._reads_to_skip:
            self._reads_to_skip -= 1
        elif sys.platform != "win32" and self._has_spare_core:
            limit, poll = perf_counter() + _SECONDS_AWAKE, self._pipe.poll
            while not poll(0):
                if perf_counter() > limit:
                    self._backoff = self._reads_to_skip = min(
                        2 * self._backoff + 1, _MOST_READS_WITHOUT_SPIN
                    )
                    return False
            self._backoff //= 2
            return True
        return False

    def wait_briefly(self) -> bool:
        """Whether it is time to read. On Windows it always is, and the read does the waiting."""
        return sys.platform == "win32" or bool(self._pipe.poll(_MILLISECONDS_ASLEEP))
