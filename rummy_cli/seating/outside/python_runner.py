"""The process of a Python bot: it loads the class, and speaks the protocol for it.

Its first line of input names the bot, and is answered with `ready`. In place of any answer it may
give a JSON list of a failure's cause and its traceback. Its `choose` is a line of packed
numbers. When its time is up, it answers with its stack.
"""

import faulthandler
import gc
import json
import os
import signal
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from rummy_cli.engine.players import Kind
from rummy_cli.seating.custom import load_factory, make_custom_bot
from rummy_cli.seating.outside.messages import ViewFollower
from rummy_cli.seating.outside.polling import Poller
from rummy_cli.support.errors import BotError

_LONGEST_TRACEBACK = 4000


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    load = json.loads(requests.readline())
    source = None if load["source"] is None else load["source"].encode("latin-1")
    kind = Kind(load["seat"], source)
    if kind.python_bot and source is not None:
        # The bot's neighbours come before those of the caller's script, and after standard modules.
        folder = Path(kind.python_bot.place).resolve().parent
        sys.path[:0] = [sysconfig.get_path("stdlib"), str(folder)]
    factory = load_factory(kind)
    answers.write(b"ready\n")
    poller = Poller(requests.fileno(), load["has_spare_core"])
    for line in requests:
        if line.startswith(b"{"):
            message = json.loads(line)
            if message["type"] == "start":
                follower, bot = ViewFollower(message), None
            else:
                follower.deal(message)
            continue
        try:
            bot = bot or make_custom_bot(kind.text, factory, follower.rng)
            answers.write(f"{bot.choose(follower.view(line))}\n".encode())
        except BotError as error:
            answers.write(_failure(error))
        poller.spin_briefly()


def _failure(error: BotError) -> bytes:
    return json.dumps([error.cause, error.traceback[-_LONGEST_TRACEBACK:]]).encode() + b"\n"


def main() -> None:
    gc.freeze()  # The garbage collector then skips what is loaded so far, also at exit.
    faulthandler.enable()
    # The protocol moves to streams of its own, so that the bot may print and cannot read it away.
    with (
        os.fdopen(os.dup(0), "rb") as requests,
        os.fdopen(os.dup(1), "wb", 0) as answers,
    ):
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        if sys.platform != "win32":  # The parent sends SIGTERM when the bot's time is up.
            faulthandler.register(signal.SIGTERM, answers, all_threads=False, chain=True)
        with suppress(OSError, json.JSONDecodeError):  # The match was killed.
            try:
                serve(requests, answers)
            except BotError as error:
                answers.write(_failure(error))
                requests.read()


if __name__ == "__main__":
    main()
