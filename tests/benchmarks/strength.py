"""The ladder of the levels, on seeds that nothing was tuned on. Name rows to run only those."""

import sys

from measuring import announce, run

SEED = 20261226
HOUSE_RULES = "stock=turn-over hand-size=7 dealer=winner deals=3 scoring=penalty"
LADDER = {
    "normal-easy": ("normal easy", 1000),
    "hard-normal": ("hard normal", 1000),
    "hard-easy": ("hard easy", 1000),
    "expert-hard": ("expert hard", 2000),
    "expert-normal": ("expert normal", 600),
    "expert-three": ("expert hard hard", 1200),
    "expert-four": ("expert hard hard hard", 1200),
    "expert-normals": ("expert normal normal normal", 1200),
    "expert-six": ("expert hard hard hard hard hard", 1200),
    **{rule: (f"expert hard --rules {rule}", 400) for rule in HOUSE_RULES.split()},
}


def main():
    announce()
    for name in sys.argv[1:] or LADDER:
        seats, games = LADDER[name]
        report, seconds, _ = run("simulate", *seats.split(), "--games", games, "--seed", SEED)
        first, last = report["players"][0], report["players"][-1]
        low, high = first["interval"]
        print(
            f"{seats}: {first['win_rate']:.1%} ({low:.1%} to {high:.1%}) of {games} games; "
            f"the last seat won {last['rounds_won']} of {report['rounds']} rounds; {seconds:.0f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
