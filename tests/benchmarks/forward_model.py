"""Rounds a second of sampling and playing out through the public API, beside `simulate`'s."""

import time
from random import Random
from statistics import median

from measuring import announce
from rummy_cli import new_game, simulate

HARDS = ["hard", "hard"]
REPEATS = 7


def sampled_rounds_a_second():
    """Sample views of a round's first move and play them out, so that each is a whole round."""
    views, rng = [new_game(HARDS, seed=seed).view() for seed in range(100)], Random(1)
    started = time.perf_counter()
    for view in views * 200:
        view.sample(rng).play_out(HARDS)
    return len(views) * 200 / (time.perf_counter() - started)


def simulated_rounds_a_second(seats):
    started = time.perf_counter()
    return simulate(seats, games=6000, seed=1).rounds / (time.perf_counter() - started)


def main():
    announce()
    for seats in (HARDS, ["hard", "normal"]):
        pairs = [
            (sampled_rounds_a_second(), simulated_rounds_a_second(seats)) for _ in range(REPEATS)
        ]
        ratios = sorted(sampled / simulated for sampled, simulated in pairs)
        print(
            f"{median(pair[0] for pair in pairs):,.0f} samples played out a second: "
            f"{median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f}) of {' '.join(seats)}"
        )


if __name__ == "__main__":
    main()
