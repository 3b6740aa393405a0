"""The processor time of each command and API call, on a small input and on one ten times its size.

Usage: commands.py [OTHER_PYTHON]

With another Python, such as one with the last release, each time is followed by that build's.
A time is the least of a few runs, and includes start-up and any workers.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from measuring import announce, cpu_seconds_of_children
from rummy_cli import simulate

SEED, RUNS = 37_000_001, 2
LOAD = "import glob, rummy_cli as r; games = map(r.load_transcript, glob.glob('{}/*')); "
# Each piece of work, in which {} is a size or a folder of so many games, with the smaller size.
COMMANDS = [
    (f"simulate hard normal --seed {SEED} --jobs 1 --games {{}}", 1000),
    (f"simulate hard normal --seed {SEED} --jobs 1 --why --games {{}}", 200),
    (f"simulate hard normal --seed {SEED} --jobs 1 --from {{}}", 100),
    (f"tournament easy normal hard --seed {SEED} --jobs 1 --games {{}}", 200),
    ("replay {} --json", 100),
    ("replay {} --compare normal,hard --jobs 1", 20),
    ("analyze {} --jobs 1", 2),
    ("hint --hand 2-6s,9-Jh,Kc,4d --pile Qd --drew 8c --jobs 1 --rollouts {}", 10),
]
CALLS = {
    "load_transcript": (LOAD + "list(games)", 100),
    "compare": (LOAD + "[r.compare(each, ['normal', 'hard']) for each in games]", 20),
    "analyze": (LOAD + "list(map(r.analyze, games))", 2),
    "advise": (LOAD + "[r.advise(view) for each in games for view, _ in each.decisions()]", 1),
    "beliefs": (LOAD + "[r.beliefs(view) for each in games for view, _ in each.decisions()]", 2),
    "evaluate": (LOAD + "[r.evaluate([v for v, _ in each.decisions()]) for each in games]", 2),
    "best_melds": (
        LOAD + "[r.best_melds(v.hand) for each in games for v, _ in each.decisions()]",
        20,
    ),
}


def seconds(python, arguments):
    """Return the time as text, or "-" if this build cannot do the work."""
    env, times = {k: v for k, v in os.environ.items() if k != "OPENBLAS_NUM_THREADS"}, []
    for _ in range(RUNS):
        before = cpu_seconds_of_children()
        if subprocess.run([python, "-I", *arguments], env=env, capture_output=True).returncode:
            return "-"
        times.append(cpu_seconds_of_children() - before)
    return f"{min(times):.2f}"


def main(*other_python):
    announce()
    works = [(text, ["-m", "rummy_cli", *text.split()], size) for text, size in COMMANDS]
    works += [(name, ["-c", code], size) for name, (code, size) in CALLS.items()]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        save_games()
        for name, arguments, small in works:
            for size in small, 10 * small:
                sized = [each.replace("{}", str(size)) for each in arguments]
                times = [seconds(python, sized) for python in (sys.executable, *other_python)]
                print(f"{name}, {size}: {' and '.join(times)} s", flush=True)


def save_games():
    """Make a folder of each size that is needed, which has the size for its name."""
    simulate(["hard", "normal"], games=1000, seed=SEED, save="1000")
    files = sorted(Path("1000").iterdir())
    for size in 1, 2, 10, 20, 100, 200:
        Path(str(size)).mkdir()
        for file in files[:size]:
            os.link(file, f"{size}/{file.name}")


if __name__ == "__main__":
    main(*sys.argv[1:])
