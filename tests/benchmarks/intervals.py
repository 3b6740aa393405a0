"""How often the 95% interval holds the truth, and how often the sequential test is right."""

import random

from rummy_cli.arena.statistics import interval, sequential_test

TRIALS = 4000
# The chances of winning 0, 1, 2... games of a rotation.
SHAPES = {
    "even, independent": (0.25, 0.5, 0.25),
    "even, the deal decides": (0.05, 0.9, 0.05),
    "even, streaky": (0.4, 0.2, 0.4),
    "one-sided": (0.005, 0.13, 0.865),
    "nearly always": (0.0, 0.01, 0.99),
    "four seats": (0.25, 0.52, 0.21, 0.02, 0.0),
}


def coverage(shape, rotations, rng):
    """Return how often the interval holds the true rate, in matches of that many rotations."""
    truth = sum(wins * share for wins, share in enumerate(shape)) / (len(shape) - 1)
    covered = 0
    for _ in range(TRIALS):
        wins = rng.choices(range(len(shape)), shape, k=rotations)
        low, high = interval([wins.count(number) for number in range(len(shape))])
        covered += low <= truth <= high
    return covered / TRIALS


def verdict(rate, rng):
    """Play until the sequential test decides, and return its verdict and the games it took."""
    histogram = [0, 0, 0]
    while not (found := sequential_test(histogram, 0.02)):
        histogram[(rng.random() < rate) + (rng.random() < rate)] += 1
    return found, 2 * sum(histogram)


def main():
    rng = random.Random(1)
    for name, shape in SHAPES.items():
        print(name, {n: f"{coverage(shape, n, rng):.1%}" for n in (3, 10, 50, 500)})
    for rate, right in ((0.5, "level"), (0.52, "stronger"), (0.6, "stronger")):
        found, games = zip(*(verdict(rate, rng) for _ in range(1000)), strict=True)
        print(f"true {rate:.0%}: {right} in {found.count(right) / 10}%, {sum(games) // 1000} games")


if __name__ == "__main__":
    main()
