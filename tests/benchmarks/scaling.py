"""Replay and autosave against the length of the game, and the limits under a memory cap."""

import resource
import subprocess
import tempfile
import time
import timeit
import tracemalloc
from contextlib import closing
from functools import partial
from pathlib import Path

from measuring import RUMMY, announce
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.bot_factory import parse_seat
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.autosave import SaveFile
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.text_lines import MAX_BYTES

TIED_ROUND = (Path(__file__).parents[1] / "cases/legal/block-tie.rummy").read_text()


def autosave(target, path):
    """Play a game to the target, saving after every move, and return the number of moves."""
    loop = start_game([parse_seat("normal")] * 2, Rules(target=target), 1)
    path.unlink(missing_ok=True)
    moves = 0
    with closing(SaveFile(path, print)) as saved:
        while loop.step():
            saved.sync(loop.game)
            moves += 1
    return moves


def best_seconds(action):
    """Return the least processor time that an action takes in three tries."""
    return min(timeit.repeat(action, "import gc; gc.enable()", time.process_time, 3, 1))


def replay_megabytes(text):
    """Return Python's peak allocation while it reads a transcript.

    It is read from text, since reading a file reserves the whole limit and touches only part.
    """
    tracemalloc.start()
    read_text(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def capped_replay(name, path):
    """Replay a file with 1 GiB of memory, and print how that ended."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    started = time.perf_counter()
    done = subprocess.run([*RUMMY, "replay", path, "--json"], preexec_fn=cap, capture_output=True)
    cause = done.stderr.decode().rpartition(path.name)[2].strip()
    print(f"{name}: exit {done.returncode} in {time.perf_counter() - started:.2f} s {cause}")


def main():
    announce()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.rummy")
        for target in (1000, 10_000):
            moves = autosave(target, path)
            saving = best_seconds(partial(autosave, target, path))
            reading = best_seconds(partial(read_file, path))
            print(
                f"to {target}: {moves} moves, {path.stat().st_size} bytes, autosave {saving:.2f} s,"
                f" replay {reading:.2f} s and {replay_megabytes(path.read_text()):.1f} MB"
            )
        header, _, body = TIED_ROUND.partition("round 1")
        rounds = (MAX_BYTES - len(header)) // (len(body) + 12)
        files = {
            "16 MiB of play": header + "".join(f"round {n + 1}{body}" for n in range(rounds)),
            "16 MiB of empty lines": "\n" * MAX_BYTES,
            "one line of 16 MiB": "x" * MAX_BYTES,
            "one byte too many": "\n" * (MAX_BYTES + 1),
        }
        for name, text in files.items():
            path.write_text(text)
            capped_replay(name, path)


if __name__ == "__main__":
    main()
