"""A real Dask cluster on loopback."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from helpers import COMMAND, rummy, wait_until
from helpers.custom_bots import write_bot
from rummy_cli import RummyError
from rummy_cli.arena import cluster as cluster_module
from rummy_cli.arena.match import Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run import play_match
from rummy_cli.arena.scheduling import Workers
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.bot_factory import parse_seat

distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    """Its workers start in a folder of their own, so they cannot see the test's files."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=1, silence_logs=50, **options) as cluster:
        monkeypatch.chdir(tmp_path)
        yield cluster


def play_on(cluster, monkeypatch, on_rotation):
    """Play until the cluster or `on_rotation` raises. Returns the error, result and warnings."""
    monkeypatch.setattr(cluster_module, "_BATCH_SECONDS", 0.05)
    match = Match((parse_seat("hard"), parse_seat("easy")), 10**8, 1, Rules(target=1))
    result, warnings = MatchResult(match), []
    with pytest.raises(RummyError) as failure:
        where = Workers(None, cluster.scheduler_address, warnings.append)
        play_match(match, result, where, [lambda *_: on_rotation(result.games // 2)])
    return str(failure.value), result, warnings


def test_a_killed_worker_loses_no_game_and_a_bot_file_travels(cluster):
    import psutil

    match = ["simulate", write_bot("time.sleep(0.002)"), "hard", "--games", "12", "--seed", "4"]
    match += ["--target", "1", "--json", "--save"]
    command = [*COMMAND, *match, "far", "--scheduler", cluster.scheduler_address]
    run = subprocess.Popen(command, stdout=subprocess.PIPE)
    wait_until(lambda: list(Path().glob("far/*")))
    psutil.Process(cluster.workers[0].pid).kill()
    assert run.poll() is None
    far = json.loads(run.communicate(timeout=100)[0])
    assert far == json.loads(rummy(*match, "near", "--jobs", 1).stdout)
    assert [path.read_bytes() for path in sorted(Path("far").iterdir())] == [
        path.read_bytes() for path in sorted(Path("near").iterdir())
    ]


def test_a_worker_that_joins_late_gets_work_and_losing_all_ends_the_run(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "_SECONDS_WITHOUT_WORKERS", 1)

    def on_rotation(number):
        workers = list(cluster.scheduler.workers.values())
        if number == 1:
            cluster.scale(2)
        elif len(workers) == 2 and all(worker.processing for worker in workers):
            cluster.scale(0)

    error, result, warnings = play_on(cluster, monkeypatch, on_rotation)
    assert error.endswith("has no workers") and result.games > 2
    assert warnings == [f"{error}; waiting 1 s for one"]


def test_a_worker_with_another_rummy_or_none_is_refused(cluster, monkeypatch):
    def upgrade():
        sys.modules["rummy_cli"].__version__ = "9.0"

    def uninstall():
        # The path goes first, or a batch left from the last run could import the package again.
        sys.path[:] = [entry for entry in sys.path if not os.path.isdir(f"{entry}/rummy_cli")]  # noqa: PTH112
        for name in [name for name in sys.modules if name.startswith("rummy_cli")]:
            del sys.modules[name]

    with distributed.Client(cluster, set_as_default=False) as client:
        error, result, _ = play_on(
            cluster, monkeypatch, lambda number: number == 1 and client.run(upgrade)
        )
        assert "has another version of rummy (9.0+" in error and result.games > 0
        client.run(uninstall)
        error, result, _ = play_on(cluster, monkeypatch, pytest.fail)
        assert f"{cluster.workers[0].worker_address} lacks the rummy-cli package" in error


def test_a_worker_on_another_python_is_refused_and_is_sent_no_bytecode(cluster, monkeypatch):
    """The standard `pickle` cannot hold bytecode, which would crash such a worker."""
    monkeypatch.setattr(cluster_module, "sys", SimpleNamespace(version_info=(3, 99, 0)))
    assert b"_serve" in pickle.dumps(cluster_module._task_for_worker(None))
    error, result, _ = play_on(cluster, monkeypatch, pytest.fail)
    assert f"runs Python 3.{sys.version_info.minor}, not 3.99" in error and result.games == 0


def test_a_lost_scheduler_is_one_line_after_the_result_so_far():
    """A `LocalCluster` would take half a minute to close without its scheduler."""
    dask, quiet = [sys.executable, "-m", "dask"], {"stderr": subprocess.DEVNULL}
    place = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", "where.json"]
    ports = ["--port", "0", "--dashboard-address", "127.0.0.1:0"]
    scheduler = subprocess.Popen([*dask, "scheduler", *place, *ports], **quiet)
    worker = subprocess.Popen([*dask, "worker", *place, "--no-nanny", "--nthreads", "1"], **quiet)
    try:
        wait_until(lambda: Path("where.json").exists() and Path("where.json").stat().st_size)
        address = json.loads(Path("where.json").read_text())["address"]
        match = ["simulate", "hard", "easy", "--games", "99999999", "--csv", "g.csv"]
        command = [*COMMAND, *match, "--scheduler", address]
        run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        wait_until(Path("g.csv").exists)
        scheduler.kill()
        output, errors = run.communicate(timeout=100)
    finally:
        for process in (scheduler, worker):
            process.kill()
            process.wait()
    assert run.returncode == 1 and "Stopped by an error" in output
    assert errors.splitlines()[-1] == f"error: the Dask scheduler at {address} was lost"
    assert "Traceback" not in errors
