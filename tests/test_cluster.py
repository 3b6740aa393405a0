"""A real Dask cluster on loopback."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from helpers import COMMAND, rummy, rummy_json
from test_custom_bots import write_bot

distributed = pytest.importorskip("distributed")


@pytest.fixture
def client(tmp_path, monkeypatch):
    """Its workers start in a folder of their own, so they cannot see the test's files."""
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with (
        distributed.LocalCluster(n_workers=2, **options) as cluster,
        cluster.get_client() as client,
    ):
        monkeypatch.chdir(tmp_path)
        yield client


def test_a_killed_worker_loses_no_game_and_a_bot_file_travels(client):
    import psutil

    match = ["simulate", write_bot("time.sleep(0.002)"), "hard", "--games", "40", "--seed", "4"]
    match += ["--target", "1", "--json", "--save"]
    address = client.scheduler.address
    run = subprocess.Popen(
        [*COMMAND, *match, "far", "--scheduler", address], stdout=subprocess.PIPE
    )
    busy = []
    while run.poll() is None and not (busy and list(Path().glob("far/*"))):
        busy = [worker for worker, tasks in client.processing().items() if tasks]
        time.sleep(0.01)
    psutil.Process(client.run(os.getpid, workers=busy[:1])[busy[0]]).kill()
    assert run.poll() is None
    far = json.loads(run.communicate(timeout=100)[0])
    assert far == json.loads(rummy(*match, "near").stdout)
    assert [path.read_bytes() for path in sorted(Path("far").iterdir())] == [
        path.read_bytes() for path in sorted(Path("near").iterdir())
    ]


def test_levels_and_failures_are_the_same_as_at_home(client):
    match = ("simulate", "hard", "easy", "--games", 20, "--seed", 4)
    assert rummy_json(*match, "--scheduler", client.scheduler.address) == rummy_json(*match)
    done = rummy(
        "simulate", write_bot("os._exit(3)"), "hard", "--scheduler", client.scheduler.address
    )
    assert done.returncode == 1 and "killed its worker (exit status 3)" in done.stderr
