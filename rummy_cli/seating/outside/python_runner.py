"""The program that runs in a Python bot's process: it loads the class, and answers for it.

Its first line of input names the bot, and is answered with `ready`. Each later line is a JSON
`start` or `deal`, or asks for a move (see `messages.ViewChanges`). In place of any answer it may
give a JSON list of a failure's cause and traceback. When its time is up, it answers with its stack.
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
from rummy_cli.support.errors import BotError

_LONGEST_TRACEBACK = 4000  # In characters.


def serve(requests: BinaryIO, answers: BinaryIO) -> None:
    """Load the bot that the first request names, and answer requests until there are no more."""
    load = json.loads(requests.readline())
    source = None if load["source"] is None else load["source"].encode("latin-1")
    kind = Kind(load["seat"], source)
    if kind.python_bot and source is not None:
        # The bot's neighbours come before those of the caller's script, and after standard modules.
        folder = Path(kind.python_bot.place).resolve().parent
        sys.path[:0] = [sysconfig.get_path("stdlib"), str(folder)]
    factory = load_factory(kind)
    answers.write(b"ready\n")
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
            answers.write(_failure_line(error))


def _failure_line(error: BotError) -> bytes:
    """Return the line that reports a bot's failure to the parent process."""
    return json.dumps([error.cause, error.traceback[-_LONGEST_TRACEBACK:]]).encode() + b"\n"


def main() -> None:
    """Serve the parent process on this one's standard input and output."""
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
                answers.write(_failure_line(error))
                requests.read()


if __name__ == "__main__":
    main()
