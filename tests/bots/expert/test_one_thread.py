"""The networks run on one thread, and leave the caller's numpy as it was."""

import os
import subprocess
import sys

PROGRAM = """
import numpy, threadpoolctl
from rummy_cli import advise, new_game
from rummy_cli.bots.expert.network import Network

threadpoolctl.threadpool_limits(2, "blas")
count = lambda: {each["num_threads"] for each in threadpoolctl.threadpool_info()}
seen, layers = set(), Network.layers
Network.layers = lambda *arguments: seen.update(count()) or layers(*arguments)
before = count()
advise(new_game(["human", "human"], seed=1).view())
print(seen <= {1}, count() == before)
"""


def test_advice_from_a_program_takes_one_thread():
    env = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    assert subprocess.check_output([sys.executable, "-c", PROGRAM], env=env) == b"True True\n"
