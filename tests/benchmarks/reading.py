"""How the coach reads a person: `rates` measures each level's signs, and `check` tries the reading.

python tests/benchmarks/reading.py rates|check

The two use different seeds. `check` enters bots as people, and asks after three rounds.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from measuring import announce
from rummy_cli import new_game
from rummy_cli.coach.reading import LEVELS_READ, Reader, Sign, signs_in
from rummy_cli.transcript.reader import read_text

RATES_SEED, CHECK_SEED = 3_500_000, 35_500_000
CARD_PLAYER = f"{Path(__file__).parents[2] / 'docs' / 'card_player.py'}:CardPlayer"
LAY_AT_ONCE = ["easy", "normal", "rival@900", "rival@1200", "rival@1500"]
HOLD = ["hard", "expert@1", "rival@1900", CARD_PLAYER]
OPPONENTS = [["normal"], ["hard"], ["rival@1200"], ["hard", "normal", "rival@1500"]]


def three_rounds(seat, first_seed, count):
    """Yield games of three deals in which the first seat is the one to be read."""
    for seed in range(first_seed, first_seed + count):
        game = new_game([seat, *OPPONENTS[seed % len(OPPONENTS)]], rules="deals=3", seed=seed)
        while game.winner is None:
            game.step()
        yield read_text(game.transcript()).game


def rates():
    shown = defaultdict(list)
    for level in LEVELS_READ:
        for game in three_rounds(level.text.replace("expert", "expert@1"), RATES_SEED, 160):
            for seat, sign, is_shown in (each for r in game.rounds for each in signs_in(r)):
                shown[sign, level] += [is_shown] if seat == 0 else []
    for sign in Sign:
        print(sign.name, [round(fmean(shown[sign, level] or [0.5]), 3) for level in LEVELS_READ])


def check(count=100):
    right = []
    for seat in LAY_AT_ONCE + HOLD:
        games = three_rounds(seat, CHECK_SEED, count)
        taken = Counter(Reader(game).level_before(0, 4).text for game in games)
        lays = taken["easy"] + taken["normal"]
        right.append(lays if seat in LAY_AT_ONCE else count - lays)
        print(f"{Path(seat).name}: {right[-1]} of {count} right; {dict(taken)}", flush=True)
    print(f"in all: {sum(right)} of {count * len(right)}")


if __name__ == "__main__":
    announce()
    {"rates": rates, "check": check}[sys.argv[1]]()
