"""Kill a game at random moments, and a resignation at every line that it runs.

A save must open, and hold every move that was shown. A resigned game must count once, or be left
to be resumed.
"""

import itertools
import os
import random
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import pexpect

from measuring import RUMMY, announce
from rummy_cli import load_transcript, new_game
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.record import PlayRecord
from rummy_cli.storage.resigning import resign_save
from rummy_cli.storage.saved_games import latest_unfinished, unsettled_game
from rummy_cli.transcript.reader import read_file

KILLS = 200
SHOWN = re.compile(r"\b(draws?|takes?|melds?|lays? off|discards?)(?: (?:10|[2-9AJQK])[cdhs]|,)")


def commands(seed):
    """What Normal would type as seat 1, against Hard."""
    game, typed = new_game(["normal", "hard"], rules="target=1000", seed=seed), []
    while game.winner is None and len(typed) < 400:
        seat, move = game.view().seat, game.step()
        typed += [str(move)] * (seat == 1)
    return typed


def killed_game(seed, home, rng):
    args = [*RUMMY[1:], "hard", "--seed", str(seed), "--target", "1000", "--ascii"]
    env = {**os.environ, "RUMMY_HOME": home, "TERM": "dumb"}
    child = pexpect.spawn(
        RUMMY[0], args, env=env, dimensions=(200, 100), echo=False, encoding="ascii"
    )
    child.delaybeforesend = None
    child.expect("Your hand")
    child.send("\n".join(commands(seed)) + "\n")
    shown, deadline = "", time.monotonic() + rng.uniform(0, 0.15)
    while time.monotonic() < deadline:
        child.expect([pexpect.TIMEOUT, r".+"], timeout=0.001)
        shown += child.after if isinstance(child.after, str) else ""
    child.kill(signal.SIGKILL)
    return shown + child.read()


def kill_games():
    rng, counts = random.Random(1), []
    for seed in range(KILLS):
        with tempfile.TemporaryDirectory() as home:
            lines = killed_game(seed, home, rng).splitlines()
            shown = sum(len(SHOWN.findall(ln)) for ln in lines if ln.startswith(("You ", "Hard ")))
            (path,) = Path(home).glob("games/*.rummy")
            saved = len(list(load_transcript(path).decisions()))
            assert saved >= shown, f"seed {seed}: {shown} moves shown, {saved} saved"
            counts.append(shown)
    print(f"{KILLS} kills after {min(counts)} to {max(counts)} shown moves: every save was whole")


def left_rated_game():
    """Save a rated game whose first round has been scored, and return its path."""
    loop = start_game([Kind("normal")] * 2, Rules(), seed=1)
    loop.finish_round()
    loop.game.players[0] = Player("You", HUMAN)
    loop.game.tags = {"id": "1", "dealt": "fresh", "mode": "rated"}
    with closing(Autosave(PlayRecord())) as autosave:
        autosave.save_now(loop.game, path := new_save_path())
    return path


def is_killed_resigning(path, line):
    """Resign in a child process, which is killed at that line of the storage code if it runs it."""
    lines = itertools.count()

    def trace(frame, event, _):
        if not frame.f_globals["__name__"].startswith(("rummy_cli.storage", "rummy_cli.support")):
            return None
        if event == "line" and next(lines) == line:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    if (child := os.fork()) == 0:
        sys.settrace(trace)
        resign_save(path, PlayRecord())
        os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def kill_resignations():
    outcomes = Counter()
    for line in itertools.count():
        with tempfile.TemporaryDirectory() as home:
            os.environ["RUMMY_HOME"] = home
            path, record = left_rated_game(), PlayRecord()
            if not is_killed_resigning(path, line):
                break
            read_file(path)
            catch_up(record)  # As the next command does.
            found = len(record.results()), latest_unfinished(record), bool(unsettled_game(record))
            assert found in ((1, None, False), (0, path, True)) and not record.warnings, line
            outcomes["counted once" if found[0] else "left to be resumed"] += 1
    print(f"{outcomes.total()} kills while resigning: {dict(outcomes)}")


def main():
    announce()
    kill_games()
    kill_resignations()


if __name__ == "__main__":
    main()
