"""The chance of the game, and Expert's use of the score, against what its own games show.

`games` compares the counted chance and the first hint with the results from twelve standings.
`referee` checks that knowing the score never hurts, against an Expert that is blind to it.
`leads` finds how often a larger lead lowers the estimate of one position.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import pairwise

from measuring import announce

# isort: split
import numpy as np

from rummy_cli.arena.statistics import interval
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.bots.expert.evaluator import Evaluator, shipped_evaluator
from rummy_cli.bots.expert.matchup import Matchup, among_equals
from rummy_cli.bots.expert.search import Search
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import HUMAN, Player
from rummy_cli.engine.round import dealt_round
from rummy_cli.engine.table import RoundStart
from rummy_cli.notation.house_rules import parse_rules

SEED, GAMES = 20261229, 1200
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
# Seat 1's leads and deficits at larger tables, in a last deal and near the target.
REFEREED = [
    *[("deals=1", (lead, 0, 0)) for lead in (30, 60, 90, 120)],
    ("deals=1", (0, 60, 0)),
    ("deals=1", (0, 120, 0)),
    *[("deals=1", (lead, 0, 0, 0)) for lead in (60, 140, 200)],
    ("deals=1", (0, 140, 0, 0)),
    ("target=100", (80, 20, 0)),
    ("target=100", (20, 90, 0)),
    ("target=100", (90, 20, 0, 0)),
    ("target=100", (0, 90, 50, 0)),
]
# Seat 1's total rises through these, while the others keep theirs.
LEADS = [
    ("target=100", (40,), range(0, 100, 10)),
    ("target=500", (250,), range(0, 500, 50)),
    ("deals=1", (100,), range(0, 220, 20)),
    ("target=100", (40, 20), range(0, 100, 10)),
]
LEAD_ROUNDS = 12


class BlindEvaluator(Evaluator):
    """The shipped networks, always told that the score is level."""

    def context(self, start, styles, aim):
        level = (0,) * start.players
        blind = RoundStart(start.rules, level, start.number, start.dealer, 0)
        return super().context(blind, styles, aim)


@cache
def blind_matchup(players):
    shipped = shipped_evaluator(players, is_told=False)
    networks = {name: getattr(shipped, name) for name in ("belief", "play", "critic", "score")}
    return Matchup(among_equals(players).levels, stand_in=BlindEvaluator(networks, shipped.seats))


def dealt(rules, totals, seed, is_blind=False):
    """A game between Experts from these totals, with its next round dealt. Seat 1 may be blind."""
    game = GameState([Player("", HUMAN)] * len(totals), parse_rules(rules))
    game.totals = totals
    first = Expert(BUDGET, blind_matchup(len(totals)) if is_blind else None)
    loop = GameLoop(game, seed, [first, *(Expert(BUDGET) for _ in totals[1:])], [])
    loop.deal(seed % len(totals))
    return loop


def best_chance(view):
    return Search(view, among_equals(view.table.start.players), BUDGET).ranked()[0].chance


def one_game(rules, totals, seed):
    """Seat 1's chance as counted before the deal and as given at its first turn, and its result."""
    loop = dealt(rules, totals, seed)
    first = loop.game.rounds[0]
    counted = among_equals(len(totals)).context(first.table.start).stakes.before[0]
    while first.table.turn != 0 and first.outcome is None:
        loop.step()
    given = counted if first.outcome else best_chance(first.mover_view())
    loop.run()
    return counted, given, loop.game.winner == 0


def games(pool, asked):
    for rules, totals in at_tables(STANDINGS, asked):
        played = pool.map(partial(one_game, rules, totals), seeds(asked), chunksize=50)
        counted, given, won = np.mean(list(played), axis=0)
        wins = round(won * asked.games)
        low, high = interval([asked.games - wins, wins])
        print(
            f"{rules} at {totals}: counted {counted:.1%}, first hint {given:.1%}, "
            f"won {won:.1%} ({low:.1%} to {high:.1%}) of {asked.games} games",
            flush=True,
        )


def with_and_without_the_score(rules, totals, seed):
    """Whether seat 1 wins as it is, and whether it wins blind, from the same deals."""
    loops = [dealt(rules, totals, seed, is_blind) for is_blind in (False, True)]
    for loop in loops:
        loop.run()
    return [float(loop.game.winner == 0) for loop in loops]


def referee(pool, asked):
    for rules, totals in at_tables(REFEREED, asked):
        pair = partial(with_and_without_the_score, rules, totals)
        knowing, blind = np.transpose(list(pool.map(pair, seeds(asked), chunksize=50)))
        gains = knowing - blind
        error = 1.96 * gains.std(ddof=1) / np.sqrt(asked.games)
        print(
            f"{rules} at {totals}: won {knowing.mean():.1%}, blind {blind.mean():.1%}, "
            f"a gain of {gains.mean():+.1%} ± {error:.1%} in {asked.games} pairs of games",
            flush=True,
        )


def seeds(asked):
    return range(SEED, SEED + asked.games)


def at_tables(standings, asked):
    return [(rules, totals) for rules, totals in standings if len(totals) in asked.players]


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


def leads(pool, asked):
    for rules, others, own in LEADS:
        if len(others) + 1 not in asked.players:
            continue
        rounds = pool.map(partial(steps_of, rules, others, own), range(SEED, SEED + LEAD_ROUNDS))
        steps = np.concatenate(list(rounds))
        print(
            f"{rules} against {others}: of {len(steps)} steps of {own.step} points, "
            f"{(steps < 0).sum()} lower the chance; the worst is {steps.min():+.2%}",
            flush=True,
        )


if __name__ == "__main__":
    checks = {each.__name__: each for each in (games, referee, leads)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", nargs="?", choices=checks, help="run only this one")
    parser.add_argument("--games", type=int, default=GAMES, help="from each standing")
    parser.add_argument("--players", type=int, nargs="+", default=range(2, 7), help="table sizes")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    arguments = parser.parse_args()
    announce()
    with ProcessPoolExecutor(arguments.jobs) as workers:
        for name in [arguments.check] if arguments.check else checks:
            checks[name](workers, arguments)
