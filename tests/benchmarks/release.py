"""The processor time of `simulate` beside another build's, such as the last release.

Usage: release.py OTHER_PYTHON [FIRST_SEAT...]

Times are for the whole command, with its bots' processes. The builds take turns, and each ratio
compares neighbours in time, since a shared machine's speed drifts.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from measuring import announce, cpu_seconds_of_children, docs_example

# Each match, and how many pairs of runs it gets.
MATCHES = {
    "hard normal": 41,
    "hard normal --games 10000": 9,
    "hard normal --games 10000 --csv run.csv --checkpoint run.json": 5,
    "expert hard --games 20": 3,
    "mybot.py:MyBot easy --games 100": 5,
}


def cpu_seconds_a_turn(python, match):
    """Run a match on one job in a new folder, and return its processor time for each turn."""
    command = [python, "-I", "-m", "rummy_cli", "simulate", *match.split()]
    command += ["--seed", "1", "--jobs", "1", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mybot.py").write_text(docs_example("bots.md", "python"))
        before = cpu_seconds_of_children()
        report = json.loads(subprocess.check_output(command, cwd=folder))
    return (cpu_seconds_of_children() - before) / report["turns"]


def main(other_python, *first_seats):
    announce()
    for match, pairs in MATCHES.items():
        if not first_seats or match.startswith(first_seats):
            ratios = sorted(
                cpu_seconds_a_turn(sys.executable, match) / cpu_seconds_a_turn(other_python, match)
                for _ in range(pairs)
            )
            print(
                f"{match}: {median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}) the time, "
                f"and less in {sum(ratio < 1 for ratio in ratios)} of {pairs} pairs",
                flush=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
