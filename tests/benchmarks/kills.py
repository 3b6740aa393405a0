"""Kill the game at random moments: the save must open, and hold every move that was shown."""

import os
import random
import re
import signal
import tempfile
import time
from pathlib import Path

import pexpect

from measuring import RUMMY, announce
from rummy_cli import load_transcript, new_game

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


def main():
    announce()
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


if __name__ == "__main__":
    main()
