"""Ctrl-C and SIGTERM stop a run between two rotations, and it reports what it has."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from helpers import (
    COMMAND,
    folder_bytes,
    rows,
    wait_until,
)
from helpers.matches import SHORT, match_of, start_command
from rummy_cli.arena import scheduling
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run import play_match

MATCH = ("simulate", "--hard", "vs", "--normal", "--seed", 1)


def test_ctrl_c_waits_until_a_rotation_is_counted_and_written():
    match, written = match_of(games=10), []
    result = MatchResult(match)
    listeners = [
        lambda *_: signal.raise_signal(signal.SIGINT),
        lambda games, _: written.extend(games),
    ]
    with pytest.raises(KeyboardInterrupt):
        play_match(match, result, scheduling.Workers(jobs=1), listeners)
    assert result.games == len(written) == 2 and result.seconds > 0
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_sigterm_is_as_ctrl_c():
    run = start_command(
        "tournament", "hard", "easy", "normal", *SHORT, "--games", 10**7, "--csv", "g.csv"
    )
    wait_until(Path("g.csv").exists)
    run.send_signal(signal.SIGTERM)
    report = run.communicate(timeout=30)[0].decode()
    assert run.returncode == 130 and "Interrupted" in report and "\n3  normal\n" in report
    assert f"{len(rows()):,} games." in report


@pytest.mark.skipif(os.name != "posix", reason="uses process groups")
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_reports_the_games_so_far_and_leaves_no_worker(jobs):
    args = [*map(str, MATCH), "--games", "9999999", "--jobs", str(jobs), "--save", "g", "--json"]
    run = subprocess.Popen(
        [*COMMAND, *args], stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    )
    while run.poll() is None and not list(Path().glob("g/*")):
        time.sleep(0.02)
    os.killpg(run.pid, signal.SIGINT)
    output, errors = run.communicate(timeout=30)  # Returns only once every worker has gone.
    report = json.loads(output)
    assert (run.returncode, report["interrupted"]) == (130, True) and b"Traceback" not in errors
    assert report["games"] == len(folder_bytes("g")) > 0


def test_ctrl_c_waits_until_numpy_has_loaded():
    program = """
import signal, sys
class Interrupting:
    def find_spec(self, name, *_):
        if name == "numpy.version":
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupting())
try:
    import rummy_cli.bots.expert
except KeyboardInterrupt:
    print("stopped", sys.modules["numpy"].ones(2).sum())
"""
    assert subprocess.check_output([sys.executable, "-c", program]) == b"stopped 2.0\n"
