"""The limit on how fast a guest's commands are taken."""

import time

from rummy_cli.sitting.commands.splitting import split_commands
from rummy_cli.sitting.hosted_table import LONGEST_LINE

# docs/hosting.md states these limits.
COMMANDS_A_SECOND = 10
COMMANDS_AT_ONCE = 30


class Throttle:
    """Limits the rate of one guest's commands, by making only that guest's thread sleep."""

    def __init__(self) -> None:
        self._free_at = 0.0  # When the commands so far will have been paid for.

    def wait_for(self, line: str) -> None:
        """Sleep until the commands of this line are within the allowed rate."""
        now, commands = time.monotonic(), max(1, len(split_commands(line[:LONGEST_LINE])))
        self._free_at = max(self._free_at, now - COMMANDS_AT_ONCE / COMMANDS_A_SECOND)
        self._free_at += commands / COMMANDS_A_SECOND
        time.sleep(max(0, self._free_at - now))
