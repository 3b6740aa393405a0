"""Fresh bots for game after game, with one lasting process for each that needs one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import Bot
from rummy_cli.seating.bot_factory import bot_rng, seeded_bot

if TYPE_CHECKING:
    from rummy_cli.seating.outside.outside_bot import BotProcess

DEFAULT_MOVE_TIMEOUT = 10.0  # In seconds.
TIMED_OUT = "timed out"  # The words that begin the cause of a bot's timeout.


class BotSeats:
    """Makes a fresh bot for each seat in each game, and keeps the bots' processes between games."""

    def __init__(self, kinds: Sequence[Kind], move_timeout: float = DEFAULT_MOVE_TIMEOUT) -> None:
        self._kinds, self._move_timeout = kinds, move_timeout
        self._processes: dict[int, BotProcess] = {}  # By the index of the bot's kind.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def bot(self, index: int, seed: int, stream: int) -> Bot:
        """Make a bot of the kind at `index` for one game, reusing its process if it needs one.

        `seed` and `stream` fix its random choices, as in `seeded_bot`.
        """
        kind = self._kinds[index]
        if not kind.has_own_process:
            return seeded_bot(kind, seed, stream)
        from rummy_cli.seating.outside.outside_bot import BotProcess, OutsideBot

        if index not in self._processes:
            self._processes[index] = BotProcess(kind, self._move_timeout)
        return OutsideBot(kind, bot_rng(seed, stream), self._processes[index])

    def close(self) -> None:
        """End the bots' processes."""
        for process in self._processes.values():
            process.close()
