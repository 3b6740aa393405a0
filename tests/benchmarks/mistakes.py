"""What the coach calls a mistake among equals, and the samples and rollouts that check it.

python tests/benchmarks/mistakes.py hands|ways_out|scores|rollouts [SEED]
"""

import sys
from collections import defaultdict
from itertools import islice
from random import Random
from statistics import mean, median

from measuring import announce
from rummy_cli import new_game
from rummy_cli.arena.statistics import interval
from rummy_cli.bots.tactics import gains_from
from rummy_cli.coach.coach import coach_of_position
from rummy_cli.coach.decisions import cards_laid, decisions
from rummy_cli.coach.grades import Grade
from rummy_cli.coach.mistakes import grade_of
from rummy_cli.coach.rollouts import Effort, Rollouts
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.moves import DRAW, DRAW_MOVE, TAKE, cards_of
from rummy_cli.engine.table import RoundStart, replayed_table
from rummy_cli.engine.view import View
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.public.view import snapshot
from rummy_cli.transcript.reader import read_text

SEED = int(sys.argv[2]) if sys.argv[2:] else 8_000_000


def weigh(view):
    return coach_of_position(view).weigh(view)


def games(seats, rules="standard", count=10**6):
    for seed in range(SEED, SEED + count):
        game = new_game(seats.split(), rules=rules, seed=seed)
        while game.winner is None:
            game.step()
        yield read_text(game.transcript())


def turns(seats, rules="standard", count=10**6):
    return (each for game in games(seats, rules, count) for each in decisions(game))


def share(flags):
    low, high = interval([len(flags) - sum(flags), sum(flags)])
    return f"{sum(flags)} of {len(flags)}, {mean(flags):.1%} ({low:.0%} to {high:.0%})"


def hands():
    """The deadwood of full hands from the fourth turn on: true, sampled, and sampled as likely."""
    for seats in ("expert@1 expert@1", "hard hard", "expert@1 expert@1 expert@1"):
        rng, rows = Random(SEED), []
        rounds = (played for game in games(seats) for played in game.game.rounds)
        for position in (each for played in islice(rounds, 300) for each in played.positions()):
            table = position.table
            other = position.views[table.next_seat(table.turn)]
            is_full = table.hands[other.seat_index].size == table.start.hand_size
            is_late = table.turns >= 3 * table.start.players and table.ending is None
            if is_full and is_late and not table.has_drawn and rng.random() < 0.5:
                view = snapshot(position.mover_view())
                samples = [view.sample(rng, likely).view(other.seat) for likely in (False, True)]
                rows.append([count_cards(each.deadwood()) for each in (other, *samples)])
        means = [f"{mean(column):.2f}" for column in zip(*rows, strict=True)]
        print(f"{seats}: true, uniform, likely: {', '.join(means)} cards ({len(rows)} hands)")


def ways_out():
    """Turns that could have gone out, by the rules alone, and did not."""
    for rules, count in (("standard", 60), ("target=500", 10), ("club", 30), ("deals=3", 60)):
        named = []
        for each in turns("easy easy", rules, count):
            view = each.view
            if view.has_drawn:
                missed = cards_to_go_out(view) and cards_of(each.played) != view.hand_bits
            else:  # With a complete hand, a draw goes out too.
                missed = each.played[0].kind == DRAW and cards_to_go_out(view, view.table.top)
                missed = missed and view.deadwood()
            if missed and not (weighing := weigh(view)).stakes.going_out_can_lose(view):
                named.append(grade_of(weighing, weighing.gap_to(each.played)) is Grade.BLUNDER)
        print(f"{rules}: called a blunder {share(named)}")


def at_score(view, rules, own, other):
    start = view.table.start
    totals = (other, own) if view.seat_index else (own, other)
    moved = RoundStart(parse_rules(rules), totals, 2, start.dealer, start.upcard)
    return View(
        replayed_table(moved, view.table.moves), view.seat_index, view.hand_bits, view.drawn
    )


SCORES = [("target=100", 0, 0), ("target=500", 0, 0), ("target=500", 400, 0)]
SCORES += [("target=500", 0, 400), ("target=5000", 4500, 0)]


def scores():
    """The same early lays by Normal and missed pick-ups, judged at several scores."""
    cases = defaultdict(list)
    for each in turns("normal hard", count=50):
        view, table = each.view, each.view.table
        if view.has_drawn and cards_laid(each.played) and cards_of(each.played) != view.hand_bits:
            has_time = all(table.can_earn_bonus(hand) for hand in table.hands)
            if has_time and view.seat_index == 0:
                cases["an early lay"].append((view, each.played))
        elif each.played[0].kind == TAKE and gains_from(view.hand_bits, table.top, table.openings):
            cases["a missed pick-up"].append((view, [DRAW_MOVE]))
    for name, found in cases.items():
        for score in SCORES:
            flags, needless = [], []
            for view, played in Random(SEED).sample(found, min(150, len(found))):
                weighing = weigh(at_score(view, *score))
                gap = weighing.gap_to(played)
                flags.append(grade_of(weighing, gap) is not None)
                if gap.cost > 0 and not cards_laid(gap.best.moves):
                    needless.append(flags[-1])
            print(f"{name} at {score}: a mistake {share(flags)}")
            print(f"  where Expert would hold, or take: {share(needless)}", flush=True)


def rolled_gap(weighing, gap, samples, seed):
    """By how many points rollouts prefer the coach's play, and the error."""
    rollouts = Rollouts(weighing, Effort(samples, seed, 1), lambda *_: None, list(gap.plays))
    first, second = rollouts.ranked()
    return second.cost * (1 if first.play.moves == gap.best.moves else -1), second.cost_error


def rollouts():
    """Whether the error is true: two runs of 60 differ by more than they should 5% of the time."""
    views = [each.view for each in Random(SEED).sample([*turns("expert@1 hard", count=6)], 100)]
    misses, errors = [], []
    for weighing in filter(lambda each: len(each.plays) > 1, map(weigh, views)):
        gap = weighing.gap(weighing.plays[1])
        (one, error), (two, other) = (rolled_gap(weighing, gap, 60, SEED + n) for n in (0, 1))
        misses.append(abs(one - two) > (error**2 + other**2) ** 0.5)
        errors.append(error)
    print(f"two runs disagree in {share(misses)}; median error of 60: {median(errors):.1f} points")


if __name__ == "__main__":
    announce()
    checks = {each.__name__: each for each in (hands, ways_out, scores, rollouts)}
    for name in sys.argv[1:2] or checks:
        checks[name]()
