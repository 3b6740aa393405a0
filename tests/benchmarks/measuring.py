"""What the benchmarks share. They run the installed `rummy`, never the source tree."""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command does. Import this before numpy.

RUMMY = [sys.executable, "-P", "-m", "rummy_cli"]


def run(*args):
    """Run a command, and return its JSON report, its seconds and its peak megabytes."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen([*RUMMY, *map(str, args), "--json"], stdout=output)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            sys.exit(f"rummy {' '.join(map(str, args))} failed")
        output.seek(0)
        megabytes = usage.ru_maxrss / (1024 * 1024 if sys.platform == "darwin" else 1024)
        return json.load(output), seconds, megabytes


def cpu_seconds_of_children():
    """Return the processor time of every child process that has ended, with their own children."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def docs_example(page, language):
    """Return the first block of code in that language on a page of the docs."""
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def announce():
    """Print the build, the Python and the number of cores that the figures are of."""
    subprocess.run([*RUMMY, "--version"], check=True)
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores", flush=True)
