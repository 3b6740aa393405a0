"""The rival's calibration, and how well the rating finds a player. Name parts to run only those.

To calibrate, run `ladder` on a seed of your own, and copy the ratings that it prints into `LADDER`
in bots/rival.py and into bots/roster.py. Then check them on the default seed.
"""

import argparse
import time
from collections import Counter
from random import Random
from statistics import mean, stdev

from measuring import announce, run

# isort: split
import numpy as np

from rummy_cli import new_game
from rummy_cli.bots.rival import LADDER
from rummy_cli.bots.roster import LEVELS, RIVAL_RATINGS, USUAL_RATING, rating_of, rival_at
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.strength import NEWCOMER

SEED = 20261227
RUNGS = RIVAL_RATINGS[::100]
TRIALS, GAMES_TO_SETTLE, GAMES_AFTER = 200, 30, 10
PAIRS = ["rival@1200 rival@1000", "normal rival@1250", "rival@1550 normal", "hard rival@1600"]
RULES = """standard target=500 deals=3 deals=10 club round-the-corner block stock=turn-over
    dealer=winner rummy-bonus=none hand-size=4 hand-size=7 hand-size=13 scoring=penalty"""


def ladder(seed, games):
    """Every hundredth rung in one tournament with Normal and Hard.

    Styles beat one another unevenly, so a rung's fitted rating and its performance against the two
    levels differ. It is calibrated halfway between them.
    """
    seats = ["normal", "hard", *(f"rival@{rung}" for rung in RUNGS)]
    report, _, _ = run("tournament", *seats, "--games", games, "--seed", seed, "--jobs", 1)
    rows = {row["name"]: row for row in report["ratings"]}
    fits = {seat: rows[seat]["elo"] - rows["normal"]["elo"] + USUAL_RATING for seat in seats}
    duels = (match["players"] for match in report["matches"])
    wins = {(second["name"], first["name"]): second["win_rate"] for first, second in duels}
    print(f"hard: fitted {fits['hard']:.0f}; wins {wins['hard', 'normal']:.1%} against Normal")
    misses = []
    for rung, seat in zip(RUNGS, seats[2:], strict=True):
        low, high = rows[seat]["interval"]
        rates = {fits[each]: wins[seat, each] for each in seats[:2]}
        misses.append((fits[seat] + performance(rates)) / 2 - rung)
        print(
            f"{seat}: fitted {fits[seat]:.0f} ± {(high - low) / 2:.0f}, performance "
            f"{performance(rates)}; wins {wins[seat, 'normal']:.1%} against Normal and "
            f"{wins[seat, 'hard']:.1%} against Hard"
        )
    print("LADDER's ratings:", [round(row + np.interp(row, RUNGS, misses)) for row in LADDER])


def performance(rates):
    """The rating at which these win rates, by the opponent's rating, would be expected."""

    def surprise(rating):
        return abs(sum(rates[each] - 1 / (1 + 10 ** ((each - rating) / 400)) for each in rates))

    return min(range(3000), key=surprise)


def ends(seed, games):
    """Easy and Expert, each against the rung at its own end."""
    for level, rung in ("easy", RUNGS[0]), ("expert", RUNGS[-1]):
        lead, error = elo_lead(f"{level} rival@{rung}", "standard", seed, games)
        print(f"{level}: {rung + lead:.0f} ± {error:.0f}")


def rules(seed, games):
    """The first bot's lead in Elo, under each house rule."""
    print(", ".join(PAIRS))
    for words in RULES.split():
        leads = [elo_lead(pair, words, seed, games) for pair in PAIRS]
        print(f"{words}:", ", ".join(f"{lead:.0f} ± {error:.0f}" for lead, error in leads))


def elo_lead(pair, words, seed, games):
    options = ["--rules", words, "--games", games, "--seed", seed, "--jobs", 1]
    report, _, _ = run("simulate", *pair.split(), *options)
    first = report["players"][0]
    low, lead, high = (
        400 * np.log10(rate / (1 - rate))
        for rate in (first["interval"][0], first["win_rate"], first["interval"][1])
    )
    return lead, (high - low) / 2


def newcomers(seed, _):
    """A level sits in a newcomer's seat, and plays the rival of its rating so far."""
    rng = Random(seed)
    for level in "normal", "hard":
        truth = LEVELS[level].rating
        ratings, wins = zip(*(trial(level, rng) for _ in range(TRIALS)), strict=True)
        values = [rating.value for rating in ratings]
        near = sum(abs(value - truth) <= 150 for value in values)
        covered = sum(rating.interval[0] <= truth <= rating.interval[1] for rating in ratings)
        print(
            f"{level}, {truth}: rated {mean(values):.0f} (deviation {stdev(values):.0f}), within "
            f"150 in {near} of {TRIALS} trials and in its range in {covered}; then wins "
            f"{mean(wins):.1%} ± {1.96 * stdev(wins) / TRIALS**0.5:.1%}"
        )


def trial(level, rng):
    """The rating once it has settled, and the share of the next games that were won."""
    ratings, wins = [NEWCOMER], []
    for _ in range(GAMES_TO_SETTLE + GAMES_AFTER):
        rival = rival_at(ratings[-1].rating.value)
        loop = start_game([Kind(level), rival], Rules(), rng.getrandbits(63))
        loop.run()
        wins.append(loop.game.winner == 0)
        ratings.append(ratings[-1].after_game(rating_of(rival), 1, wins[-1]))
    return ratings[GAMES_TO_SETTLE].rating, mean(wins[GAMES_TO_SETTLE:])


def turns(seed, _):
    """The processor time of a turn against Hard."""
    new_game(["expert"] * 2).step()  # Loading the networks is no part of a turn.
    seconds, count = Counter(), Counter()
    for number in range(30):
        for seat in "rival@800", "rival@1400", "rival@2000", "expert":
            game = new_game([seat, "hard"], seed=seed + number)
            while game.winner is None:
                view, started = game.view(), time.process_time()
                game.step()
                if view.seat == 1:
                    seconds[seat] += time.process_time() - started
                    count[seat] += not view.has_drawn
    for seat in seconds:
        print(f"{seat}: {1000 * seconds[seat] / count[seat]:.2f} ms a turn, of {count[seat]}")


def main():
    parts = {part.__name__: part for part in (ladder, ends, rules, newcomers, turns)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--games", type=int, default=400, help="for each pair")
    asked = parser.parse_args()
    announce()
    for name in asked.parts:
        parts[name](asked.seed, asked.games)


if __name__ == "__main__":
    main()
