"""Turns a second beside another build, such as the last release: give that build's Python.

Times are for the whole command on one job. The builds take turns, and each ratio
compares neighbours in time, since a shared machine's speed drifts.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from measuring import announce

# Each match, and how many pairs of runs it gets.
MATCHES = {
    "hard normal": 21,
    "hard normal --games 10000": 7,
    "expert hard": 3,
    "mybot.py:MyBot easy --games 200": 15,
}


def speed(python, match, folder):
    command = [python, "-I", "-m", "rummy_cli", "simulate", *match.split()]
    started = time.perf_counter()
    output = subprocess.check_output([*command, "--seed", "1", "--jobs", "1", "--json"], cwd=folder)
    return json.loads(output)["turns"] / (time.perf_counter() - started)


def main(other, *names):
    announce()
    page = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mybot.py").write_text(page.split("```python\n")[1].partition("```")[0])
        for match, pairs in MATCHES.items():
            if not names or match.startswith(names):
                builds = (sys.executable, other)
                runs = [[speed(each, match, folder) for each in builds] for _ in range(pairs)]
                ratios = sorted(ours / theirs for ours, theirs in runs)
                print(
                    f"{match}: {median(ours for ours, _ in runs):,.0f} turns a second, "
                    f"{median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}) in {pairs} pairs",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
