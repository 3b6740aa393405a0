"""Staying awake for a line that is about to come.

Waking a core that has gone idle takes several times as long as a simple bot thinks.
"""

import select
import sys
from time import perf_counter

_SECONDS_AWAKE = 0.001
# When no line comes in that time, the other side is slow or needs this very core. So the next
# reads block at once.
_SPINS_TO_SKIP = 50


class Poller:
    def __init__(self, descriptor: int) -> None:
        self._spins_to_skip = 0
        if sys.platform != "win32":
            self._pipe = select.poll()
            self._pipe.register(descriptor, select.POLLIN)

    def spin_briefly(self) -> None:
        """Call it before a read that would block. Windows cannot poll a pipe."""
        if self._spins_to_skip:
            self._spins_to_skip -= 1
        elif sys.platform != "win32":
            limit, poll = perf_counter() + _SECONDS_AWAKE, self._pipe.poll
            while not poll(0):
                if perf_counter() > limit:
                    self._spins_to_skip = _SPINS_TO_SKIP
                    return
