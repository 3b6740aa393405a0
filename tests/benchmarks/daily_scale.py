"""The scale from points given away to a rating: `fit` measures it, and `check` tries it.

python tests/benchmarks/daily_scale.py fit|check [DAILIES]

The two use different players and seeds. Each player's dailies are judged once, and a trial draws
from them with replacement, so the trials share the error of that player's measured mean.
"""

import sys
from pathlib import Path
from random import Random
from statistics import fmean, linear_regression, stdev

from measuring import announce
from rummy_cli import new_game
from rummy_cli.coach.daily_scale import rating_at, suggested_rating
from rummy_cli.coach.review import judge_daily
from rummy_cli.transcript.reader import read_text

CARD_PLAYER = f"{Path(__file__).parents[2] / 'docs' / 'card_player.py'}:CardPlayer"
FITTED = {f"rival@{rating}": rating for rating in range(800, 1601, 200)}
CHECKED = {f"rival@{rating}": rating for rating in range(900, 1901, 200)}
# The card player's rating lies between those that its results against Hard and Expert give.
CHECKED |= {"normal": 1400, "hard": 1800, "expert": 2000, CARD_PLAYER: 1850}
FIT_SEED, CHECK_SEED = 100_000, 7_400_000
TRIALS = 2000


def dailies(seat, first_seed, count):
    """The points that the seat gives away a deal, in each of so many dailies."""
    results = []
    for seed in range(first_seed, first_seed + count):
        game = new_game([seat, "normal"], rules="deals=5", seed=seed)
        while game.winner is None:
            game.step()
        transcript = read_text(game.transcript())
        transcript.game.tags["daily"] = "2027-01-01"
        results.append(judge_daily(transcript, 0).given_away)
    return results


def described(seat, results):
    margin = 1.96 * stdev(results) / len(results) ** 0.5
    mean = f"{fmean(results):.1f} +/- {margin:.1f}"
    return f"{Path(seat).name}: gives away {mean}, deviation {stdev(results):.1f}"


def fit(count):
    means = []
    for seat in FITTED:
        results = dailies(seat, FIT_SEED, count)
        means.append(fmean(results))
        print(described(seat, results), flush=True)
    slope, intercept = linear_regression(means, list(FITTED.values()))
    print(f"{-slope:.0f} Elo a point, and 1800 at {(1800 - intercept) / slope:.1f} points")


def check(count):
    rng, near, held = Random(CHECK_SEED), [], {1: [], 7: [], 30: []}
    for number, (seat, rating) in enumerate(CHECKED.items()):
        results = dailies(seat, CHECK_SEED + 1000 * number, count)
        for days, shares in held.items():
            trials = [suggested_rating(rng.choices(results, k=days)) for _ in range(TRIALS)]
            shares.append(fmean(low <= rating <= high for _, (low, high) in trials))
            if days == 7:
                near.append(fmean(abs(value - rating) <= 200 for value, _ in trials))
        print(f"{described(seat, results)}; rated {rating_at(fmean(results))} for {rating}")
        print(f"  after 7: within 200 {near[-1]:.0%}, in range {held[7][-1]:.0%}", flush=True)
    print(f"all, after 7: within 200 in {fmean(near):.1%} of trials")
    for days, shares in held.items():
        print(f"all, after {days}: the range holds in {fmean(shares):.1%}")


if __name__ == "__main__":
    announce()
    {"fit": fit, "check": check}[sys.argv[1]](int(sys.argv[2]) if sys.argv[2:] else 150)
