"""What it costs to keep a bot in its own process, and to keep a checkpoint."""

import io
import re
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import median
from timeit import timeit
from unittest.mock import patch

from measuring import announce, run
from rummy_cli.arena.checkpoint import Checkpoint
from rummy_cli.cli.main import rummy

DOCS = Path(__file__).parents[2] / "docs"
REPEATS = 7
IN_ONE_PROCESS = """
import time
from mybot import MyBot
from rummy_cli import simulate
started = time.perf_counter()
print(simulate([MyBot, "easy"], games=200, seed=1).turns / (time.perf_counter() - started))
"""


def save_example(page, language, file):
    text = (DOCS / page).read_text(encoding="utf-8")
    Path(file).write_text(re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1])


def turns_a_second(seat):
    report, seconds, _ = run("simulate", seat, "easy", "--games", 200, "--seed", 1, "--jobs", 1)
    return report["turns"] / seconds


def bots():
    save_example("bots.md", "python", "mybot.py")
    save_example("protocol.md", "js", "bot.js")
    rounds = [
        {
            "mybot.py as a class": float(
                subprocess.check_output([sys.executable, "-c", IN_ONE_PROCESS])
            ),
            "mybot.py in its own process": turns_a_second("mybot.py:MyBot"),
            "bot.js": turns_a_second("cmd:node bot.js"),
        }
        for _ in range(3)
    ]
    for name in rounds[0]:
        print(f"{name}: {median(each[name] for each in rounds):,.0f} turns a second", flush=True)


def share_spent_saving(checkpoint, games):
    """Saving is timed inside the run, since two whole runs differ by far more than it costs."""
    match = f"simulate hard normal --seed 1 --jobs 1 --games {games} --checkpoint {checkpoint}"
    save, spent = Checkpoint.save, []

    def timed_save(*args):
        spent.append(timeit(lambda: save(*args), number=1))

    with (
        patch.object(Checkpoint, "save", timed_save),
        redirect_stdout(io.StringIO()),
        redirect_stderr(io.StringIO()),
    ):
        seconds = timeit(lambda: rummy.main(match.split(), standalone_mode=False), number=1)
    return sum(spent) / seconds


def checkpoints():
    shares = sorted(share_spent_saving(f"run{n}", 20_000) for n in range(REPEATS))
    print(f"a checkpoint: {median(shares):.2%} ({shares[0]:.2%} to {shares[-1]:.2%}) of the time")
    share_spent_saving("short", 200)
    sizes = [Path(name).stat().st_size for name in ("short", "run0")]
    print("its size: {:,} bytes after 200 games, {:,} after 20,000".format(*sizes))


if __name__ == "__main__":
    announce()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        bots()
        checkpoints()
