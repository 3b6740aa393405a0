"""How long Expert's turns and a hint take on one core, and how long a review takes."""

import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean, median

from measuring import announce, run
from rummy_cli import advise, new_game
from rummy_cli.coach.advice import hint
from rummy_cli.coach.coach import coach_of_position, read_against
from rummy_cli.ui.drawing.styled_text import paragraphs

TABLES = [(2, "standard", 6), (6, "club,ace=high", 3)]


def time_game(players, rules, seed, turns, hints):
    opponents = read_against(("normal", "hard", "expert")[seed % 3])
    game, turn = new_game(["expert"] + ["hard"] * (players - 1), rules=rules, seed=seed), 0
    while game.winner is None:
        view = game.view()
        turn += not view.has_drawn
        started = time.process_time()
        game.step()
        if view.seat == 1:
            turns[seed, turn] += (stepped := time.process_time()) - started
            coach = coach_of_position(view, opponents)
            lines = hint(view, coach)
            hints.append((time.process_time() - stepped, len(paragraphs(lines, 79))))


def main():
    announce()
    for players in (2, 3):  # Loading the networks is no part of a turn.
        game = new_game(["expert"] * players)
        advise(game.view(), "normal")
        game.step()
    for players, rules, games in TABLES:
        turns, hints = defaultdict(float), []
        for seed in range(games):
            time_game(players, rules, seed, turns, hints)
        print(
            f"{players} players, {rules}: {len(turns)} turns, mean {mean(turns.values()):.4f} s, "
            f"worst {max(turns.values()):.3f} s; of {len(hints)} hints, the median took "
            f"{median(each for each, _ in hints):.4f} s and the worst {max(hints)[0]:.3f} s, and "
            f"{mean(lines <= 5 for _, lines in hints):.1%} fit in five lines",
            flush=True,
        )
    with tempfile.TemporaryDirectory() as folder:
        run("simulate", "hard", "normal", "--games", 2, "--seed", 1, "--save", folder)
        for path in sorted(Path(folder).iterdir()):
            report, seconds, _ = run("analyze", path)
            print(f"analyze: {len(report['decisions'])} decisions in {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    main()
