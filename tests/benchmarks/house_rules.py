"""Whether each level beats the one below it under each single house rule, at two and four players.

Usage: house_rules.py [GAMES_WITH_EXPERT]
"""

import sys
from itertools import pairwise

from measuring import announce
from rummy_cli import simulate

SEED = 37_100_000
RULES = """standard ace=high ace=wrap ace-points=15 melds-per-turn=one layoff=after-meld
    final-discard=required rummy-bonus=none stock=block stock=turn-over dealer=winner
    scoring=penalty deals=1 hand-size=3 hand-size=4 hand-size=7 hand-size=11"""


def main(games_with_expert=120):
    announce()
    for rules in RULES.split():
        cells = []
        for players in 2, 4:
            for weaker, stronger in pairwise(["easy", "normal", "hard", "expert@1"]):
                games = int(games_with_expert) if "expert" in stronger else 2000
                seats = [stronger, *[weaker] * (players - 1)]
                first = simulate(seats, games=games, rules=rules, seed=SEED).players[0]
                cells.append(
                    f"{first.win_rate:4.0%}{' ' if first.interval[0] > 1 / players else '?'}"
                )
        print(f"{rules:23}", *cells, flush=True)
    print("Normal, Hard and Expert of two, and then of four. ? is not clearly above par.")


if __name__ == "__main__":
    main(*sys.argv[1:])
