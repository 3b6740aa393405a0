"""How long Expert's turns and a hint take on one core, and how long a review takes."""

import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from measuring import announce, run
from rummy_cli import new_game
from rummy_cli.coach.advice import hint

TABLES = [(2, "standard", 6), (6, "club,ace=high", 3)]


def time_game(players, rules, seed, turns, hints):
    game, turn = new_game(["expert"] + ["hard"] * (players - 1), rules=rules, seed=seed), 0
    while game.winner is None:
        view = game.view()
        turn += not view.has_drawn
        started = time.process_time()
        game.step()
        if view.seat == 1:
            turns[seed, turn] += (stepped := time.process_time()) - started
            hint(view, list(game.names))
            hints.append(time.process_time() - stepped)


def main():
    announce()
    for players in (2, 3):  # Loading the networks is no part of a turn.
        new_game(["expert"] * players).step()
    for players, rules, games in TABLES:
        turns, hints = defaultdict(float), []
        for seed in range(games):
            time_game(players, rules, seed, turns, hints)
        print(
            f"{players} players, {rules}: {len(turns)} turns, mean {mean(turns.values()):.4f} s, "
            f"worst {max(turns.values()):.3f} s; worst hint {max(hints):.3f} s",
            flush=True,
        )
    with tempfile.TemporaryDirectory() as folder:
        run("simulate", "hard", "normal", "--games", 2, "--seed", 1, "--save", folder)
        for path in sorted(Path(folder).iterdir()):
            report, seconds, _ = run("analyze", path)
            print(f"analyze: {len(report['decisions'])} decisions in {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    main()
