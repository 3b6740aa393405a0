"""What it costs to keep a bot in its own process, and to keep a checkpoint."""

import io
import subprocess
import sys
import tempfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import median
from timeit import timeit
from unittest.mock import patch

from measuring import announce, cpu_seconds_of_children, docs_example, run
from rummy_cli.arena.checkpoint import Checkpoint
from rummy_cli.cli.main import rummy

REPEATS = 7
IN_ONE_PROCESS = """
import time
from mybot import MyBot
from rummy_cli import simulate
started = time.process_time()
print(simulate([MyBot, "easy"], games=200, seed=1).turns / (time.process_time() - started))
"""


def turns_a_second(seat):
    """Return the turns that a whole command makes for each second of processor time."""
    before = cpu_seconds_of_children()
    report, _, _ = run("simulate", seat, "easy", "--games", 200, "--seed", 1, "--jobs", 1)
    return report["turns"] / (cpu_seconds_of_children() - before)


def bots():
    """Print the speed of the docs' bots against Easy."""
    Path("mybot.py").write_text(docs_example("bots.md", "python"))
    Path("bot.js").write_text(docs_example("protocol.md", "js"))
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
        print(
            f"{name}: {median(each[name] for each in rounds):,.0f} turns a CPU second", flush=True
        )


def share_spent_saving(checkpoint, games):
    """Return the share of a match's time that goes on saving its checkpoint.

    Saving is timed inside the run, since two whole runs differ by far more than it costs.
    """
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
    """Print what a checkpoint costs in time and in bytes."""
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
