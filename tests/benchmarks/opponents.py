"""What the coach is worth against each opponent, and whether its figures come true.

python tests/benchmarks/opponents.py points|games|forecasts|prizes|referee [SEED] [OPPONENT...]

`points` and `games` follow the coach's hints. `forecasts` and `prizes` follow it with no looking
ahead, which lets thousands of games share each call of the networks.
"""

import sys
from random import Random
from statistics import fmean, stdev

from measuring import announce
from rummy_cli.arena.statistics import interval
from rummy_cli.bots.expert.bot import Expert
from rummy_cli.bots.expert.matchup import Matchup, among_equals
from rummy_cli.bots.expert.search import Search
from rummy_cli.bots.expert.stakes import gains
from rummy_cli.bots.roster import EXPERT, new_level
from rummy_cli.coach.coach import Coach
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.grades import LEAST_COST, Grade
from rummy_cli.coach.mistakes import grade_of
from rummy_cli.coach.reasons.finding import rummy_prize
from rummy_cli.coach.rollout_rounds import quick_moves
from rummy_cli.coach.rollouts import Effort, Rollouts
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind, Player
from rummy_cli.engine.rules import Rules
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

SEED = int(sys.argv[2]) if sys.argv[2:] else 35_000_000
LEVELS = ["easy", "normal", "hard", "expert", "rival@900", "rival@1300", "rival@1700"]


def dealt(kinds, seed, own=None, rules=None):
    """Deal a game, with each seat dealing first in turn. Experts' seats are left to the caller."""
    game = GameState([Player(kind.text, kind) for kind in kinds], rules or Rules())
    bots = [
        None if kind == EXPERT else new_level(kind, Random(f"{seed}/{seat}"))
        for seat, kind in enumerate(kinds)
    ]
    loop = GameLoop(game, seed, [own or bots[0], *bots[1:]], [])
    loop.deal(seed % len(kinds))
    return loop


def facing(opponent, players):
    return Matchup((EXPERT, *[Kind(opponent)] * (players - 1)))


def mean_text(values):
    return f"{fmean(values):.1f} +/- {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def share_text(flags):
    low, high = interval([len(flags) - sum(flags), sum(flags)])
    return f"{sum(flags)} of {len(flags)}, {fmean(flags):.1%} ({low:.1%} to {high:.1%})"


def gain(played):
    return gains(played.table.start.rules, played.outcome.scores)[0]


def points(opponents, deals=5000):
    """Single deals at 0-0 in a game to 1000."""
    for opponent in opponents or ["normal", "rival@1100"]:
        matchup, results = facing(opponent, 2), []
        for seed in range(SEED, SEED + deals):
            loop = dealt(matchup.levels, seed, Expert(matchup=matchup), Rules(target=1000))
            loop.finish_round()
            results.append(gain(loop.game.rounds[0]))
        print(f"against {opponent}: {mean_text(results)} points a deal in {deals}", flush=True)


def games(tables, count=2000):
    """Games to 100. A table is named as in hard:4."""
    for table in tables or ["hard:2", "hard:4", "normal:4"]:
        opponent, players = table.split(":")
        matchup, wins = facing(opponent, int(players)), []
        for seed in range(SEED, SEED + count):
            loop = dealt(matchup.levels, seed, Expert(matchup=matchup))
            loop.run()
            wins.append(loop.game.winner == 0)
        print(f"{players} players, against {opponent}: won {share_text(wins)}", flush=True)


def play_in_step(matchup, count, on_turn, rules=None, one_round=False):
    """Play many games side by side, and call `on_turn` with each before the first seat moves."""
    loops = waiting = [dealt(matchup.levels, SEED + n, None, rules) for n in range(count)]
    while waiting:
        for loop in waiting:
            loop.finish_round() if one_round else loop.run()
        waiting = [each for each in waiting if each.game.rounds[-1].outcome is None]
        seat = waiting[0].game.rounds[-1].table.turn if waiting else 0
        movers = [each for each in waiting if each.game.rounds[-1].table.turn == seat]
        for start in range(0, len(movers), 32):
            batch = movers[start : start + 32]
            views = [each.game.rounds[-1].mover_view() for each in batch]
            choices = quick_moves(views, among_equals(len(matchup.levels)) if seat else matchup)
            for loop, view, moves in zip(batch, views, choices, strict=True):
                if seat == 0:
                    on_turn(loop, view)
                for move in moves:
                    loop.play(move)
    return loops


def forecasts(tables, count=800):
    """The first hint's chances and points, beside what came of following the coach."""
    for table in tables or [f"{level}:{players}" for players in (2, 4) for level in LEVELS]:
        opponent, players = table.split(":")
        matchup, said = facing(opponent, int(players)), {}

        def note(loop, view, matchup=matchup, said=said):
            if loop not in said:
                said[loop] = Search(view, matchup, 1).ranked()[0]

        play_in_step(matchup, count, note)
        rounds = [loop.game.rounds[best.after.round_number - 1] for loop, best in said.items()]
        rummies = [each.outcome.winner == 0 and each.outcome.ending == "rummy" for each in rounds]
        print(
            f"{opponent}, {players} players: "
            f"game {100 * fmean(each.chance for each in said.values()):.1f} and "
            f"{mean_text([100 * (loop.game.winner == 0) for loop in said])}; "
            f"rummy {100 * fmean(each.endings['rummy'] for each in said.values()):.1f} and "
            f"{mean_text([100 * each for each in rummies])}; "
            f"points {fmean(each.points for each in said.values()):.1f} and "
            f"{mean_text(list(map(gain, rounds)))}",
            flush=True,
        )


def prizes(tables, count=400):
    """What a hint says that a rummy would score, beside what the rummies that came did score."""
    for table in tables or ["easy:2", "normal:2", "hard:2", "expert:2", "normal:4", "hard:4"]:
        opponent, players = table.split(":")
        matchup, said = facing(opponent, int(players)), []

        def note(loop, view, matchup=matchup, said=said):
            holds = not view.table.mover.laid_earlier and view.deadwood() != view.hand_bits
            if view.has_drawn and holds:
                weighing = Weighing(view.copy(), matchup)
                if weighing.best.after.hand_bits:
                    said.append((loop, rummy_prize(weighing, weighing.best.after.deadwood())))

        play_in_step(matchup, count, note, one_round=True)
        outcomes = [(prize, loop.game.rounds[0].outcome) for loop, prize in said]
        pairs = [(a, b.points) for a, b in outcomes if b.winner == 0 and b.ending == "rummy"]
        told, scored = map(fmean, zip(*pairs, strict=True))
        miss = fmean(abs(one - other) for one, other in pairs)
        print(f"{table}: said {told:.0f}, scored {scored:.0f}, off by {miss:.0f}", flush=True)


def weak_decisions():
    """Yield decisions of weak players against each level, a tenth of them at random."""
    rng = Random(SEED)
    for seed in range(SEED, SEED + 10**6):
        own = rng.choice(["rival@800", "rival@1000", "rival@1200", "normal"])
        opponent = rng.choice(["easy", "normal", "normal", "hard", "rival@1100"])
        loop = dealt([Kind(own), *[Kind(opponent)] * rng.choice([1, 1, 1, 3])], seed)
        loop.run()
        transcript = read_text(game_text(loop.game))
        own_decisions = [each for each in decisions(transcript) if each.seat == 0]
        for decision in rng.sample(own_decisions, min(8, len(own_decisions) // 10)):
            yield decision, Coach(transcript.game).weigh(decision.view)


def rolled_lead(weighing, plays, samples, seed):
    """By how many points rollouts put the first play ahead of the others, and the error."""
    ranked = Rollouts(weighing, Effort(samples, seed, 1), lambda *_: None, plays).ranked()
    if ranked[0].play.moves == plays[0].moves:
        return ranked[1].cost, ranked[1].cost_error
    own = next(each for each in ranked if each.play.moves == plays[0].moves)
    return -own.cost, own.cost_error


def settled_lead(weighing, plays, threshold):
    """Roll out with more samples until the lead is clearly to one side of the threshold."""
    for stage, samples in enumerate((20, 100, 400)):
        lead, error = rolled_lead(weighing, plays, samples, SEED + stage)
        if abs(lead - threshold) > error:
            break
    return lead


def referee(_):
    """Rollouts against the real opponents judge 300 hints, and then 150 mistakes."""
    beaten, confirmed, least = [], [], LEAST_COST[Grade.SMALL]
    for decision, weighing in weak_decisions():
        if len(beaten) < 300 and len(weighing.plays) > 1:
            plays = weighing.plays[:3]
            plays += [each for each in weighing.other_timing()[:1] if each not in plays]
            beaten.append(settled_lead(weighing, plays, -least) <= -least)
        gap = weighing.gap_to(decision.played)
        if len(confirmed) < 150 and grade_of(weighing, gap):
            confirmed.append((gap.cost, settled_lead(weighing, list(gap.plays), 0)))
        if len(beaten) == 300 and len(confirmed) == 150:
            break
    said, found = zip(*confirmed, strict=True)
    print(f"hints beaten by {least} points or more: {share_text(beaten)}")
    print(f"mistakes confirmed: {share_text([lead > 0 for lead in found])}")
    print(f"they were said to cost {fmean(said):.1f}, and cost {mean_text(found)}")


if __name__ == "__main__":
    announce()
    checks = {each.__name__: each for each in (points, games, forecasts, prizes, referee)}
    checks[sys.argv[1]](sys.argv[3:])
