"""What the benchmarks share. They run the installed `rummy`, never the source tree."""

import json
import os
import subprocess
import sys
import tempfile
import time

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command does. Import this before numpy.

RUMMY = [sys.executable, "-P", "-m", "rummy_cli"]


def run(*args):
    """The JSON report, wall seconds and peak megabytes of one whole command, with its workers."""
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


def announce():
    subprocess.run([*RUMMY, "--version"], check=True)
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores", flush=True)
