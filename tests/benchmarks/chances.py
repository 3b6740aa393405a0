"""The chance of the game against what Experts' own games show. Name `games` or `leads` for one."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

from measuring import announce

# isort: split
import numpy as np

from rummy_cli.arena.statistics import interval
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.search import Search
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.engine.round import dealt_round
from rummy_cli.notation.house_rules import parse_rules

SEED, GAMES = 20261227, 1200
BUDGET = 1  # Expert is as strong without looking ahead, and three times as fast.
# Under `deals`, the number is of the deals still to play.
STANDINGS = [
    ("target=100", (90, 0)),
    ("target=100", (50, 20)),
    ("target=500", (450, 0)),
    ("target=500", (430, 330)),
    ("deals=1", (40, 0)),
    ("deals=2", (60, 0)),
    ("scoring=penalty", (20, 80)),
    ("target=100", (80, 20, 0)),
    ("scoring=penalty", (0, 20, 80)),
    ("deals=1", (60, 0, 0)),
    ("target=500", (400, 250, 100, 0)),
    ("target=100", (90, 50, 0, 0, 0, 0)),
]
# Seat 1's total rises through these, while the others keep theirs.
LEADS = [
    ("target=100", (40,), range(0, 100, 10)),
    ("target=500", (250,), range(0, 500, 50)),
    ("deals=1", (100,), range(0, 220, 20)),
    ("target=100", (40, 20), range(0, 100, 10)),
]
LEAD_ROUNDS = 12


def dealt(rules, totals, seed):
    game = GameState([Player("", HUMAN)] * len(totals), parse_rules(rules))
    game.totals = totals
    loop = GameLoop(game, seed, [Expert(BUDGET) for _ in totals], [])
    loop.deal(seed % len(totals))
    return loop


def best_chance(view):
    return Search(view, evaluator_for(view.table.start.players), BUDGET).ranked()[0].chance


def one_game(rules, totals, seed):
    """Seat 1's chance as counted before the deal and as given at its first turn, and its result."""
    loop = dealt(rules, totals, seed)
    first = loop.game.rounds[0]
    counted = evaluator_for(len(totals)).context(first.table.start).stakes.before[0]
    while first.table.turn != 0 and first.outcome is None:
        loop.step()
    given = counted if first.outcome else best_chance(first.mover_view())
    loop.run()
    return counted, given, loop.game.winner == 0


def games(pool):
    for rules, totals in STANDINGS:
        played = pool.map(partial(one_game, rules, totals), range(SEED, SEED + GAMES), chunksize=50)
        counted, given, won = np.mean(list(played), axis=0)
        wins = round(won * GAMES)
        low, high = interval([GAMES - wins, wins])
        print(
            f"{rules} at {totals}: counted {counted:.1%}, first hint {given:.1%}, "
            f"won {won:.1%} ({low:.1%} to {high:.1%}) of {GAMES} games",
            flush=True,
        )


def steps_of(rules, others, own_totals, seed):
    """How the chance in each of seat 1's positions in one round moves, as its total rises."""
    loop = dealt(rules, (own_totals[0], *others), seed)
    loop.finish_round()
    played = loop.game.rounds[0]
    rounds = [dealt_round(loop.game.rules, (own, *others), 1, played.deal()) for own in own_totals]
    steps = []
    for move in played.moves():
        if rounds[0].table.restocks:
            break
        if rounds[0].table.turn == 0:
            chances = [best_chance(each.mover_view()) for each in rounds]
            steps += [after - before for before, after in pairwise(chances)]
        for each in rounds:
            each.play(move)
    return steps


def leads(pool):
    for rules, others, own in LEADS:
        rounds = pool.map(partial(steps_of, rules, others, own), range(SEED, SEED + LEAD_ROUNDS))
        steps = np.concatenate(list(rounds))
        print(
            f"{rules} against {others}: of {len(steps)} steps of {own.step} points, "
            f"{(steps < 0).sum()} lower the chance; the worst is {steps.min():+.2%}",
            flush=True,
        )


if __name__ == "__main__":
    announce()
    checks = {each.__name__: each for each in (games, leads)}
    with ProcessPoolExecutor() as workers:
        for name in sys.argv[1:2] or checks:
            checks[name](workers)
