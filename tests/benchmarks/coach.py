"""The coach checked against things outside itself.

python tests/benchmarks/coach.py errors|gaps|deals|luck|tutor [SEAT...]

`errors` plays each level against the next. SEATs that are named come between Hard and Expert.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from statistics import mean, stdev

from measuring import announce
from rummy_cli import new_bot, new_game
from rummy_cli.bots.borrowing import bot_play
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.matchup import among_equals
from rummy_cli.coach.advice import objection
from rummy_cli.coach.coach import Coach, coach_of_position, read_against
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.grades import STRICTNESS
from rummy_cli.coach.luck import chances_in, deal_luck
from rummy_cli.coach.review import examine, review
from rummy_cli.coach.weighing import Weighing
from rummy_cli.transcript.reader import read_text

SEED = 7_000_000
EQUALS = among_equals(2)


def finished(seats, seed):
    """Seat order alternates with the seed. Returns the game and the first seat's number."""
    game = new_game(seats[:: -1 if seed % 2 else 1], seed=seed)
    while game.winner is None:
        game.step()
    return game, 1 + seed % 2


def with_interval(pairs):
    """The ratio of two sums over independent games, and its 95% margin."""
    tops, bottoms = zip(*pairs, strict=True)
    ratio = sum(tops) / sum(bottoms)
    return ratio, 1.96 * stdev(a - ratio * b for a, b in pairs) * len(pairs) ** 0.5 / sum(bottoms)


def loss_sizes(job):
    """For each of two players, every decision's loss and whether it was flagged."""
    game, first_seat = finished(*job)
    sizes, transcript = [[], []], read_text(game.transcript())
    coach = Coach(transcript.game)
    for each in decisions(transcript):
        found = examine(each, coach)
        sizes[each.view.seat != first_seat].append((found.loss, found.mistake is not None))
    return sizes


def errors(pool):
    """A loss depends on the stakes, so two players are compared in their games together."""
    for pair in pairwise(["easy", "normal", "hard", *sys.argv[2:], "expert"]):
        games = list(pool.map(loss_sizes, [(list(pair), SEED + number) for number in range(12)]))
        for word, own in zip(pair, zip(*games, strict=True), strict=True):
            rate, margin = with_interval([(sum(size for size, _ in g), len(g)) for g in own])
            flagged = mean(is_mistake for game in own for _, is_mistake in game)
            print(f"{word}: {rate:.2%} +/- {margin:.2%} a decision, {flagged:.1%} flagged")
        print(flush=True)


def gap_pairs(seed):
    """Each close play's gap to the best: as the coach says, and with every hand seen."""
    game, pairs = read_text(finished(["expert"] * 2, seed)[0].transcript()).game, []
    for position in (each for played in game.rounds for each in played.positions()):
        table = position.table
        if table.has_drawn and not table.laid_this_turn and table.ending is None:
            weighing = Weighing(position.mover_view(), EQUALS)
            outcomes = []
            for play in weighing.plays:
                hands = position.hands()
                hands[table.turn] = play.after.hand_bits
                outcomes.append(Position(play.after.table, hands, weighing.search.context))
            true = EQUALS.evaluator(game.rules).true_values(outcomes)[:, table.turn].tolist()
            best = weighing.best.chance
            pairs += [
                (best - p.chance, true[0] - t)
                for p, t in zip(weighing.plays[1:], true[1:], strict=True)
            ]
    return pairs


def gaps(pool):
    pairs = [pair for game in pool.map(gap_pairs, range(SEED, SEED + 15)) for pair in game]
    for low, high in ((0, 0.005), (0.005, 0.02), (0.02, 0.05), (0.05, 0.15), (0.15, 1)):
        said, true = zip(*(pair for pair in pairs if low <= pair[0] < high), strict=True)
        print(f"gaps called {mean(said):.2%} were {mean(true):.2%} by the critic ({len(said)})")


def luck_of(seed):
    game, _ = finished(["expert", "expert"], seed)
    return review(read_text(game.transcript())).seat(0).luck, 1


def deal_luck_of(seed):
    """Deals are cheap to judge, so many can be. Their sum for seat 1, and their number."""
    rounds = read_text(finished(["normal", "hard"], seed)[0].transcript()).game.rounds
    dealt = [each.rewound(0) for each in rounds]
    lucks = [deal_luck(each.table.start, EQUALS, chances_in(each, EQUALS)) for each in dealt]
    return sum(each.changes[0] for each in lucks), len(dealt)


def deals(pool):
    sums = list(pool.map(deal_luck_of, range(SEED, SEED + 300), chunksize=20))
    print("mean luck of a deal, in 300 games: {:+.2%} +/- {:.2%}".format(*with_interval(sums)))


def luck(pool):
    sums = list(pool.map(luck_of, range(SEED, SEED + 60)))
    print("mean luck of seat 1 in 60 games: {:+.3f} +/- {:.3f}".format(*with_interval(sums)))


class TutoredHard:
    """Plays Hard's turn, unless the tutor objects to it."""

    def __init__(self, rng):
        self.hard, self.plan = new_bot("hard", rng), []

    def choose(self, view):
        if not self.plan:
            self.plan = bot_play(self.hard, view)
            coach = coach_of_position(view, read_against("hard"))
            if objection(view, coach, self.plan, STRICTNESS["usual"]):
                self.plan = coach.weigh(view).best.moves.copy()
        return self.plan.pop(0)


def tutored_win(seed):
    game, seat = finished([TutoredHard, "hard"], seed)
    return game.winner == seat, 1


def tutor(pool):
    wins = list(pool.map(tutored_win, range(SEED, SEED + 300), chunksize=10))
    print(
        "a tutored Hard wins {:.1%} +/- {:.1%} of 300 games against Hard".format(
            *with_interval(wins)
        )
    )


if __name__ == "__main__":
    announce()
    checks = {each.__name__: each for each in (errors, gaps, deals, luck, tutor)}
    with ProcessPoolExecutor() as workers:
        for name in sys.argv[1:2] or checks:
            checks[name](workers)
