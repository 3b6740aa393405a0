"""The coach checked: error rates by level, planted blunders, and calibration of its chances."""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from statistics import mean, stdev

from measuring import announce
from rummy_cli import new_game
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.review import chances, review
from rummy_cli.coach.weighing import weigh
from rummy_cli.engine.bitset import count_cards, single_cards
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DISCARD, Move
from rummy_cli.engine.players import BOT_LEVELS
from rummy_cli.transcript.reader import read_text

SEED = 7_000_000


def played(seats, seed):
    game = new_game(seats, seed=seed)
    while game.winner is None:
        game.step()
    return read_text(game.transcript())


def seat_reviews(job):
    seats, seed = job
    return list(zip(seats, review(played(seats, seed)).seats, strict=True))


def error_rates(pool):
    pairs = [pair[::way] for pair in combinations(BOT_LEVELS, 2) for way in (1, -1)] * 4
    jobs = [(pair, SEED + number) for number, pair in enumerate(pairs)]
    found = [each for game in pool.map(seat_reviews, jobs) for each in game]
    for level in BOT_LEVELS:
        own = [seat for kind, seat in found if kind == level]
        total = sum(seat.decisions for seat in own)
        rate = sum(seat.lost for seat in own) / total
        error = 1.96 * stdev(s.lost - rate * s.decisions for s in own) * len(own) ** 0.5 / total
        flagged = sum(seat.mistakes for seat in own) / total
        print(
            f"{level}: error rate {rate:.3%} +/- {error:.3%}, {flagged:.1%} flagged, "
            f"{total} decisions in {len(own)} games"
        )


def planted(seed):
    """Whether a discard that breaks a meld of three, and Hard's own, are flagged."""
    rng, candidates = random.Random(seed), []
    for decision in decisions(played(["hard", "hard"], seed)):
        view = decision.view
        table, hand = view.table, view.hand_bits
        left = count_cards(find_deadwood(hand, table.openings))
        breaking = [
            card
            for card in single_cards(hand & ~table.taken)
            if count_cards(find_deadwood(hand ^ card, table.openings)) >= left + 2
        ]
        if table.has_drawn and breaking:
            candidates.append((view, decision.played, [Move(DISCARD, rng.choice(breaking))]))
    view, *plays = rng.choice(candidates)
    return [weigh(view, play).is_mistake for play in plays]


def blunders(pool):
    own, broken = zip(*pool.map(planted, range(SEED, SEED + 300)), strict=True)
    print(f"flagged: {mean(broken):.0%} of 300 planted blunders; {mean(own):.0%} of Hard's plays")


def forecast(seed):
    """One position a game, so that the outcomes are independent."""
    transcript, rng = played(["hard", "hard"], seed), random.Random(seed)
    # Picked by its number, not among the game's turns: that would favour short games.
    turns = [each for each in decisions(transcript) if each.played[0].verb in ("draw", "take")]
    number = rng.randrange(40)
    if number >= len(turns):
        return None
    chance = chances(
        transcript.game.rounds[turns[number].round_index].rewound(turns[number].move_index)
    )
    favourite = chance.index(max(chance))
    return chance[favourite], transcript.game.winner == favourite


def calibration(pool):
    found = [each for each in pool.map(forecast, range(SEED, SEED + 8000), chunksize=50) if each]
    for low in (0.55, 0.65, 0.75, 0.85):
        said, won = zip(*(each for each in found if low <= each[0] < low + 0.1), strict=True)
        error = 1.96 * (mean(won) * (1 - mean(won)) / len(won)) ** 0.5
        print(f"called {mean(said):.1%}: won {mean(won):.1%} +/- {error:.1%} of {len(won)}")


if __name__ == "__main__":
    announce()
    with ProcessPoolExecutor() as workers:
        for check in (calibration, blunders, error_rates):
            if check.__name__ in sys.argv[1:] or not sys.argv[1:]:
                check(workers)
