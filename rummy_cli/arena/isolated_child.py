"""The child process of `isolation.py`, in which custom bots run."""

import faulthandler
import mmap
import os
import pickle
import sys
import threading
import time
from pathlib import Path

from rummy_cli.arena.batch import play_batch
from rummy_cli.arena.isolation import BATCH, MOVER, MOVER_FORMAT, RESULT, STACK
from rummy_cli.arena.match import BatchResult, Match
from rummy_cli.bots.bot_factory import seeded_bot
from rummy_cli.bots.custom import load_class
from rummy_cli.engine.errors import BotError
from rummy_cli.engine.moves import Move
from rummy_cli.engine.players import Level
from rummy_cli.engine.view import Bot, View

_LOADING_SECONDS = 30.0  # Importing a big library is not a move.
_SLACK = 0.1


class _Watchdog:
    """Ends the process when a move overruns. faulthandler's timer works even under a held GIL."""

    def __init__(self, match: Match, folder: Path) -> None:
        self._match = match
        self._stack = (folder / STACK).open("w")
        with (folder / MOVER).open("r+b") as file:
            self._mover = mmap.mmap(file.fileno(), 0)
        self._rearm_at = 0.0
        faulthandler.enable(self._stack)

    def load_bots(self, first_game: int) -> None:
        for player, kind in enumerate(self._match.seats):
            if kind.level is Level.CUSTOM:
                MOVER_FORMAT.pack_into(self._mover, 0, first_game, player)
                self._arm(self._match.move_timeout + _LOADING_SECONDS)
                load_class(kind.text, kind.source)
        self.rest()

    def make_bot(self, number: int, player: int, seed: int, stream: int) -> Bot:
        self.watch(number, player)
        return _Watched(seeded_bot(self._match.seats[player], seed, stream), self, number, player)

    def watch(self, number: int, player: int) -> None:
        kind = self._match.seats[player]
        if (
            kind.level is Level.EXPERT
        ):  # Its thinking is not to be charged to the bot that moved before it.
            self.rest()
        elif kind.level is Level.CUSTOM:
            MOVER_FORMAT.pack_into(self._mover, 0, number, player)
            # Setting the timer starts a thread, so quick moves share one that has some slack.
            if (now := time.monotonic()) >= self._rearm_at:
                self._rearm_at = now + self._match.move_timeout * _SLACK
                self._arm(self._match.move_timeout * (1 + _SLACK))

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._rearm_at = 0.0

    def _arm(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._stack)


class _Watched:
    def __init__(self, bot: Bot, watchdog: _Watchdog, number: int, player: int) -> None:
        self._bot, self._watchdog, self._place = bot, watchdog, (number, player)

    def choose(self, view: View) -> Move:
        self._watchdog.watch(*self._place)
        return self._bot.choose(view)


def _leave_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os._exit(1)


def main(folder: Path) -> None:
    threading.Thread(target=_leave_with_parent, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    batch = pickle.loads((folder / BATCH).read_bytes())
    watchdog = _Watchdog(batch.match, folder)
    result: BatchResult | BotError
    try:
        watchdog.load_bots(batch.rotations.start * len(batch.match.seats) + 1)
        result = play_batch(batch, watchdog.make_bot)
    except BotError as error:
        result = error
    watchdog.rest()
    (folder / RESULT).write_bytes(pickle.dumps(result))
    sys.stdout.flush()
    os._exit(0)  # Threads that a bot left running must not keep the process alive.


if __name__ == "__main__":
    main(Path(sys.argv[1]))
