"""Turns a second beside another build, such as the last release: give that build's Python.

Times are for the whole command. The builds take turns, and each ratio compares neighbours in
time, since a shared machine's speed drifts. Name the first seats of matches to run only those.
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from measuring import announce
from rummy_cli.support.machine import usable_cores

CORES = usable_cores()
# Each match, its pairs of runs, and how many other programs keep a core busy meanwhile.
MATCHES = [
    ("hard normal --jobs 1", 201, 0),
    ("hard normal --jobs 1 --games 10000", 21, 0),
    ("expert hard --jobs 1", 3, 0),
    ("mybot.py:MyBot easy --games 200 --jobs 1", 41, 0),
    (f"mybot.py:MyBot easy --games 200 --jobs {CORES}", 41, 0),
    ("mybot.py:MyBot easy --games 200 --jobs 1", 41, CORES),
]


def speed(python, match, folder):
    command = [python, "-I", "-m", "rummy_cli", "simulate", *match.split(), "--seed", "1", "--json"]
    started = time.perf_counter()
    output = subprocess.check_output(command, cwd=folder)
    return json.loads(output)["turns"] / (time.perf_counter() - started)


@contextmanager
def busy_cores(number):
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(number)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def main(other, *names):
    announce()
    page = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mybot.py").write_text(page.split("```python\n")[1].partition("```")[0])
        for match, pairs, busy in MATCHES:
            if not names or match.startswith(names):
                builds = (sys.executable, other)
                with busy_cores(busy):
                    runs = [[speed(each, match, folder) for each in builds] for _ in range(pairs)]
                ratios = sorted(ours / theirs for ours, theirs in runs)
                print(
                    f"{match}, {busy} busy: {median(ours for ours, _ in runs):,.0f} turns/s, "
                    f"{median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}), "
                    f"faster in {sum(ratio > 1 for ratio in ratios)} of {pairs} pairs",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
