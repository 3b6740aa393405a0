"""How well the rating finds a player whose games follow Elo's odds exactly.

Each player meets only one opponent: every level within 600, and the rivals furthest away.
"""

from random import Random
from statistics import mean

from rummy_cli.bots.roster import LEVELS, RIVAL_RATINGS
from rummy_cli.storage.strength import NEWCOMER, updated

SEED, TRIALS = 20261229, 1000
PLAYERS, FURTHEST = (1000, 1400, 1800), 600
EARLY, LATE = 20, 200  # The numbers of games after which the rating is looked at.


def opponents(truth):
    weakest = max(truth - FURTHEST, RIVAL_RATINGS[0])
    strongest = min(truth + FURTHEST, RIVAL_RATINGS[-1])
    levels = {level.rating for level in LEVELS.values() if level.rating}
    return sorted({weakest, strongest} | {each for each in levels if weakest <= each <= strongest})


def trial(truth, opponent, rng):
    """The rating after each game, with a newcomer's first."""
    chance, ratings = 1 / (1 + 10 ** ((opponent - truth) / 400)), [NEWCOMER]
    for _ in range(LATE):
        ratings.append(updated(ratings[-1], opponent, 1, rng.random() < chance))
    return ratings


def main():
    rng = Random(SEED)
    for truth in PLAYERS:
        for opponent in opponents(truth):
            trials, figures = [trial(truth, opponent, rng) for _ in range(TRIALS)], []
            for games in EARLY, LATE:
                ratings = [each[games] for each in trials]
                bias = mean(each.value for each in ratings) - truth
                held = mean(each.interval[0] <= truth <= each.interval[1] for each in ratings)
                figures.append(f"after {games} games {bias:+4.0f}, in range {held:6.1%}")
            print(f"{truth} against {opponent:4}: {'; '.join(figures)}")


if __name__ == "__main__":
    main()
