"""How well the rating finds a player whose games follow Elo's odds exactly.

Each player meets only one opponent: every level within 600, and the rivals furthest away.
"""

from random import Random
from statistics import mean

from rummy_cli.bots.roster import LEVELS, RIVAL_RATINGS
from rummy_cli.storage.strength import NEWCOMER

SEED, TRIALS = 20261229, 500
PLAYERS, FURTHEST = (1000, 1200, 1400, 1600, 1800), 600
LOOKS = (1, 5, 20, 200)  # The numbers of games after which the rating is looked at.
TARGETS = (100, 500, 1000)


def opponents(truth):
    weakest = max(truth - FURTHEST, RIVAL_RATINGS[0])
    strongest = min(truth + FURTHEST, RIVAL_RATINGS[-1])
    levels = {level.rating for level in LEVELS.values() if level.rating}
    return sorted({weakest, strongest} | {each for each in levels if weakest <= each <= strongest})


def trial(truth, opponent, length, rng):
    """The rating after each game, with a newcomer's first."""
    chance, ratings = 1 / (1 + 10 ** ((opponent - truth) * length**0.5 / 400)), [NEWCOMER]
    for _ in range(LOOKS[-1]):
        ratings.append(ratings[-1].after_game(opponent, length, rng.random() < chance))
    return ratings


def main():
    rng = Random(SEED)
    for target in TARGETS:
        held = {games: {} for games in LOOKS}
        for truth in PLAYERS:
            for opponent in opponents(truth):
                trials = [trial(truth, opponent, target / 100, rng) for _ in range(TRIALS)]
                for games, shares in held.items():
                    ranges = [each[games].rating.interval for each in trials]
                    shares[truth, opponent] = mean(low <= truth <= high for low, high in ranges)
        for games, shares in held.items():
            worst = min(shares, key=shares.get)
            print(
                f"to {target}, after {games}: the range holds {mean(shares.values()):.1%}, and at "
                f"worst {shares[worst]:.1%}, for {worst[0]} against {worst[1]}"
            )


if __name__ == "__main__":
    main()
