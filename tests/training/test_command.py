"""`python -m rummy_cli.training`."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from rummy_cli.bots.expert.network import load_networks
from rummy_cli.support.machine import COMPILED


@pytest.mark.skipif(not COMPILED, reason="self-play is some twenty times slower uncompiled")
def test_the_training_command_is_seeded_and_continues_from_its_checkpoint():
    def train(folder, turns):
        args = [folder, "--players", "two", "--turns", str(turns)]
        command = [sys.executable, "-m", "rummy_cli.training", *args]
        return subprocess.run(command, capture_output=True, text=True, check=True).stderr

    assert "4,608 of 1 turns" in train("a", 1) and train("b", 1)
    weights = [
        load_networks(Path(name, "expert-two-players.npz"))["play"].parameters for name in "ab"
    ]
    assert all(map(np.array_equal, *weights))
    assert "9,216 of 4,609 turns" in train("a", 4609) and train("a", 4609) == ""
