"""What it costs to keep a bot in its own process, and to keep a checkpoint."""

import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import median

from measuring import announce, run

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


def checkpoints():
    match = ("simulate", "hard", "normal", "--seed", 1, "--jobs", 1, "--games")
    ratios = sorted(
        run(*match, 20_000, "--checkpoint", f"run{n}")[1] / run(*match, 20_000)[1]
        for n in range(REPEATS)
    )
    print(
        f"with a checkpoint: {median(ratios):.3f}x ({ratios[0]:.3f} to {ratios[-1]:.3f}) the time"
    )
    run(*match, 200, "--checkpoint", "short")
    sizes = [Path(name).stat().st_size for name in ("short", "run0")]
    print("its size: {:,} bytes after 200 games, {:,} after 20,000".format(*sizes))


if __name__ == "__main__":
    announce()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        bots()
        checkpoints()
