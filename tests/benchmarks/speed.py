"""Turns a second beside OpenSpiel and RLCard, the gain from two workers, and memory.

Needs: pip install open-spiel rlcard
"""

import random
import subprocess
import sys
import time
from statistics import median

from measuring import announce, run

MATCH = ("simulate", "hard", "vs", "normal", "--seed", 1)
PEER_SECONDS = 2
REPEATS = 3


def open_spiel_game(rng):
    """Play random Gin Rummy in OpenSpiel for ever, and yield each game's turns."""
    import pyspiel

    game, draws = pyspiel.load_game("gin_rummy"), (52, 53)
    while True:
        state, turns = game.new_initial_state(), 0
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())  # Chance is uniform here too.
            turns += action in draws
            state.apply_action(action)
        yield turns


def rlcard_game(rng):
    """Play random Gin Rummy in RLCard for ever, and yield each game's turns."""
    import rlcard

    env, draws = rlcard.make("gin-rummy", config={"seed": 1}), (2, 3)
    while True:
        state, turns = env.reset()[0], 0
        while not env.is_over():
            action = rng.choice(list(state["legal_actions"]))
            turns += action in draws
            state = env.step(action)[0]
        yield turns


PEERS = {"OpenSpiel": open_spiel_game, "RLCard": rlcard_game}


def time_peer(name):
    """Print another library's turns a second."""
    games = PEERS[name](random.Random(1))
    next(games)  # The peer's imports are not held against it.
    started, turns = time.perf_counter(), 0
    while time.perf_counter() - started < PEER_SECONDS:
        turns += next(games)
    print(turns / (time.perf_counter() - started))


def peer_speed(name):
    # In a process of its own, since a child's peak memory starts from its parent's.
    return float(subprocess.check_output([sys.executable, __file__, name]))


def our_speed(*options):
    report, seconds, _ = run(*MATCH, *options)
    return report["turns"] / seconds


def one_round():
    """Measure every program once. Ratios are taken within a round, since speeds drift."""
    return {
        "RLCard": peer_speed("RLCard"),
        "OpenSpiel": peer_speed("OpenSpiel"),
        "1,000 games, one job": median(our_speed("--jobs", 1) for _ in range(5)),
        "10,000 games, one job": our_speed("--games", 10_000, "--jobs", 1),
        "10,000 games, two jobs": our_speed("--games", 10_000, "--jobs", 2),
    }


def main():
    announce()
    rounds = [one_round() for _ in range(REPEATS)]
    for name in rounds[0]:
        base = "10,000 games, one job" if "two" in name else "OpenSpiel"
        ratios = sorted(each[name] / each[base] for each in rounds)
        print(
            f"{name}: {median(each[name] for each in rounds):,.0f} turns a second, "
            f"{median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}) {base}"
        )
    for games in (10_000, 100_000):
        peaks = [run(*MATCH, "--games", games, "--jobs", jobs)[2] for jobs in (1, 2)]
        print(f"{games:,} games: largest process {peaks[0]:.0f} MB (1 job), {peaks[1]:.0f} MB (2)")


if __name__ == "__main__":
    time_peer(sys.argv[1]) if sys.argv[1:] else main()
