"""How soon `stats` tells of a habit that has changed, and how often of one that has not.

Each bot plays a pool of games against Normal, and a trial draws a player's games from the pools.
"""

from collections import Counter
from random import Random

from measuring import announce

# isort: split
from rummy_cli.coach.coach import Coach
from rummy_cli.coach.decisions import decisions
from rummy_cli.coach.review import examine, habits_in
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.study.recent_games import RECENT_GAMES, habits_over_time
from rummy_cli.study.trends import Trend
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

SEED, POOL, TRIALS = 20261229, 60, 1000
BOTS = ("rival@1000", "normal", "hard")
GAMES_TO_NOTICE = 10


def habits_of_a_game(bot, seed):
    loop = start_game([Kind(bot), Kind("normal")], Rules(), seed)
    loop.run()
    own = (each for each in decisions(read_text(game_text(loop.game))) if each.seat == 0)
    coach = Coach(loop.game)
    return habits_in(examine(each, coach) for each in own)


def trends(games):
    """What `stats` would say of each habit after these games."""
    return [habit.trend for habit in habits_over_time(games[-RECENT_GAMES:])]


def games_until_told(before, after):
    """After how many of the later games holding is first said to be better, or None."""
    for count in range(1, GAMES_TO_NOTICE + 1):
        if trends(before + after[:count])[0] is Trend.BETTER:
            return count
    return None


def main():
    announce()
    rng = Random(SEED)
    pools = {bot: [habits_of_a_game(bot, rng.getrandbits(63)) for _ in range(POOL)] for bot in BOTS}
    for bot, pool in pools.items():
        histories = [rng.sample(pool, RECENT_GAMES + GAMES_TO_NOTICE) for _ in range(TRIALS)]
        once = sum(any(trends(games)) for games in histories)
        looks = range(RECENT_GAMES + 1, RECENT_GAMES + GAMES_TO_NOTICE + 1)
        ever = sum(any(any(trends(games[:count])) for count in looks) for games in histories)
        print(
            f"{bot}, unchanged: told of a change at {once / TRIALS:.1%} of looks, "
            f"and at any of {GAMES_TO_NOTICE} looks in a row in {ever / TRIALS:.1%} of trials"
        )
    for bot in BOTS[:-1]:
        for history in 10, 20:
            waits = Counter(
                games_until_told(rng.sample(pools[bot], history), rng.sample(pools["hard"], 10))
                for _ in range(TRIALS)
            )
            told = sorted(wait for wait in waits.elements() if wait)
            print(
                f"{bot} for {history} games, then hard: told within {GAMES_TO_NOTICE} games in "
                f"{len(told) / TRIALS:.1%} of trials, after a median of {told[len(told) // 2]}"
            )


if __name__ == "__main__":
    main()
