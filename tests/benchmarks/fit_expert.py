"""Fit Expert's numbers from a seed and write `rummy_cli/bots/expert/fitted.py`.

Run it on a compiled install: python tests/benchmarks/fit_expert.py
"""

import argparse
import math
import os
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rummy_cli.bots.expert import fitted
from rummy_cli.bots.expert.instinct import Instinct
from rummy_cli.bots.expert.playout import Playout
from rummy_cli.bots.expert.search import EDGE
from rummy_cli.bots.expert.standing import Standing
from rummy_cli.bots.expert.state import State
from rummy_cli.bots.levels import Hard
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Player
from rummy_cli.engine.rules_notation import parse_rules

OUTPUT = Path(__file__).parents[2] / "rummy_cli/bots/expert/fitted.py"

# Each weight's starting value, close to Hard's play, and the size of a useful change to it.
START = {
    "points_holding": (0.1, 0.06), "points_laid": (0.15, 0.1), "points_hurried": (0.1, 0.1),
    "outs_few": (1, 0.4), "outs_four": (1, 0.4), "outs_many": (1, 0.3), "run_outs": (0, 0.2),
    "shunned_outs": (0, 0.2), "guarded_outs": (0, 0.2), "out_points": (0, 0.03),
    "cards_with_outs": (0, 0.3), "rank_partners": (0, 0.15), "suit_partners": (0, 0.15),
    "one_from_run": (0, 0.4), "one_from_known": (0, 0.4), "feeds_rank": (-1, 0.8),
    "feeds_suit": (-1, 0.6), "open_set": (0, 0.4), "open_run": (0, 0.15),
    "rank_shunned": (0, 0.4), "suit_shunned": (0, 0.3),
    "lay": (-1, 0.5), "lay_again": (2, 1), "lay_against_one": (2, 1), "lay_against_two": (2, 1),
    "lay_against_three": (2, 1), "lay_against_laid": (0, 1), "lay_stock": (-0.05, 0.03),
    "lay_stock_ending": (1, 1), "lay_known": (0.2, 0.25), "lay_loose": (0, 0.15),
    "lay_to_one": (0, 0.6), "lay_to_few": (0, 0.5), "lay_outs": (0, 0.15), "lay_saves": (2, 1.5),
    "lay_forfeits": (-2, 2), "lay_players": (0, 0.3),
}  # fmt: skip

# Rules and table sizes to train on, each as often as it is listed.
TABLES = [("standard", 2)] * 7 + [("club", 2), ("round-the-corner", 2), ("standard", 4)]


def new_host(rules, players, seed):
    game = GameState([Player("", "")] * players, parse_rules(rules), seed)
    return GameLoop(game, seed, [Hard() for _ in range(players)], [])


def fit_standing(games):
    """The slope and offset under which Hard's games against itself are most likely."""
    seen = Counter()
    for seed in range(games):
        loop = new_host(f"target={(100, 100, 250, 500)[seed % 4]}", (2, 2, 2, 3, 4)[seed % 5], seed)
        loop.run()
        game = loop.game
        for played in game.rounds[1:]:
            needs = [round(game.rules.target - total, -1) for total in played.table.start.totals]
            seen[needs[game.winner], tuple(sorted(needs))] += 1

    def likelihood(pair):
        def strength(need):
            return math.exp(-pair[0] * math.sqrt(need + pair[1]))

        return sum(
            times * math.log(strength(won) / sum(map(strength, needs)))
            for (won, needs), times in seen.items()
        )

    grid = [
        (slope / 100, offset) for slope in range(10, 42, 2) for offset in (5.0, 20.0, 50.0, 100.0)
    ]
    return max(grid, key=likelihood)


def positions(seed, number):
    """Fresh deals at assorted scores, some with opponents who lay down as Normal does."""
    rng = random.Random(seed)
    for _ in range(number):
        rules, players = rng.choice(TABLES)
        loop = new_host(rules, players, rng.getrandbits(60))
        if rng.random() < 0.5:
            loop.game.totals = tuple(rng.choice((0, rng.randrange(100))) for _ in range(players))
        loop.deal()
        deal, seat = loop.game.rounds[0], rng.randrange(players)
        if rng.random() < 0.2:
            deal.table.laid_earlier = (1 << players) - 1 - (1 << seat)
        state = State(deal.table, Standing(loop.game.totals, 100, seat, EDGE))
        yield state, deal.hands, rng.getrandbits(32)


def compare(job):
    """For each direction, how much better a step along it plays than a step against it."""
    weights, directions, seed, deals = job
    sample = list(positions(seed, deals))

    def strength(direction, sign):
        mind = Instinct({k: weights[k] + sign * direction[k] * START[k][1] for k in START})
        return sum(Playout(state, mind).value(hands, luck) for state, hands, luck in sample) / deals

    return [(strength(direction, 1), strength(direction, -1)) for direction in directions]


def fit_instinct(steps, deals, jobs):
    """Evolution strategies with mirrored steps; returns the mean of the last third."""
    rng = random.Random(1)
    weights = {name: float(start) for name, (start, _) in START.items()}
    tail = []
    with ProcessPoolExecutor(jobs) as pool:
        for step in range(steps):
            groups = [[{k: rng.gauss(0, 0.5) for k in START} for _ in range(8)] for _ in range(4)]
            work = [(weights, group, rng.getrandbits(60), deals) for group in groups]
            results = [pair for pairs in pool.map(compare, work) for pair in pairs]
            directions = [direction for group in groups for direction in group]
            gains = [up - down for up, down in results]
            openings = math.sqrt(sum(gain * gain for gain in gains) / len(gains))
            rate = 1.2 * (1.1 - step / steps) / openings / len(gains)
            for name, (_, scale) in START.items():
                slope = sum(g * d[name] for g, d in zip(gains, directions, strict=True))
                weights[name] += rate * scale * slope
            if step >= steps * 2 // 3:
                tail.append(dict(weights))
            if step % 10 == 0:
                print(f"step {step}: {sum(map(sum, results)) / 2 / len(results):.4f}", flush=True)
    return {name: round(sum(each[name] for each in tail) / len(tail), 3) for name in START}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["standing", "instinct"], help="fit them in this order")
    parser.add_argument("--steps", type=int, default=400)
    parser.add_argument("--deals", type=int, default=1500)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--output", type=Path, default=OUTPUT)
    args = parser.parse_args()
    slope, offset, weights = fitted.STANDING_SLOPE, fitted.STANDING_OFFSET, fitted.INSTINCT
    if args.part == "standing":
        slope, offset = fit_standing(20_000)
    else:
        weights = fit_instinct(args.steps, args.deals, args.jobs)
    args.output.write_text(
        '"""Written by `tests/benchmarks/fit_expert.py`. Run that to change these numbers."""\n\n'
        "from typing import Final\n\n"
        f"STANDING_SLOPE: Final = {slope}\nSTANDING_OFFSET: Final = {offset}\n\n"
        "INSTINCT: Final = {\n"
        + "".join(f'    "{name}": {value},\n' for name, value in weights.items())
        + "}\n"
    )


if __name__ == "__main__":
    main()
