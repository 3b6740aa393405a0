"""Fresh bots for game after game, with one lasting process for each that needs one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from rummy_cli.engine.players import Kind
from rummy_cli.engine.view import Bot
from rummy_cli.seating.bot_factory import bot_rng, seeded_bot

if TYPE_CHECKING:
    from rummy_cli.seating.outside.outside_bot import BotProcess

DEFAULT_MOVE_TIMEOUT = 10.0
TIMED_OUT = "timed out"  # How the cause of that failure begins.


class BotSeats:
    def __init__(
        self, kinds: Sequence[Kind], move_timeout: float = DEFAULT_MOVE_TIMEOUT, jobs: int = 1
    ) -> None:
        """`jobs` is how many games this machine plays at once."""
        self._kinds, self._move_timeout, self._jobs = kinds, move_timeout, jobs
        self._processes: dict[int, BotProcess] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def bot(self, index: int, seed: int, stream: int) -> Bot:
        kind = self._kinds[index]
        if not kind.has_own_process:
            return seeded_bot(kind, seed, stream)
        from rummy_cli.seating.outside.outside_bot import BotProcess, OutsideBot

        if index not in self._processes:
            self._processes[index] = BotProcess(kind, self._move_timeout, self._jobs)
        return OutsideBot(kind, bot_rng(seed, stream), self._processes[index])

    def close(self) -> None:
        for process in self._processes.values():
            process.close()
