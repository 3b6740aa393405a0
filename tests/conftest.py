import os
import random
import signal

import pytest
from hypothesis import HealthCheck, settings

from rummy_cli.support import machine

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the command does, since tests run side by side.

# A background job starts with these ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix":
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# It is replaced before any module imports it. `helpers.COMMAND` does the same for the command.
SEEDS = random.Random()
machine.fresh_seed = lambda: SEEDS.randrange(10**9)


@pytest.fixture(autouse=True)
def same_seeds():
    SEEDS.seed(1)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own data folder, and runs away from the source tree."""
    monkeypatch.setenv("RUMMY_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "RUMMY_PLAYER", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"
