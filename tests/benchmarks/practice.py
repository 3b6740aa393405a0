"""Whether practice can be guessed, for somebody who always lays at once.

Normal plays the person's games. A guesser then always holds, or always lays, and plays perfectly
otherwise. So it solves every puzzle in which holding or laying is not the question.
"""

import time
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from measuring import announce

# isort: split
from rummy_cli.coach.decisions import cards_laid
from rummy_cli.coach.mistakes import grade_of
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.record import NullRecord
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.transcript.writer import game_text

SEED, SITTINGS, PUZZLES = 20261229, 40, 10


def saved_game(path, opponent, seed):
    loop = start_game([Kind("normal"), Kind(opponent)], Rules(), seed)
    loop.run()
    loop.game.players[0] = Player("You", HUMAN)
    path.write_text(game_text(loop.game))
    return path


def solves(weighing, lays):
    plays = [play for play in weighing.plays if bool(cards_laid(play.moves)) == lays]
    best = (plays or weighing.plays)[0] if weighing.view.has_drawn else weighing.best
    return grade_of(weighing, weighing.gap(best)) is None


def main():
    announce()
    rng = Random(SEED)
    for opponent in "normal", "hard":
        scores, seconds = {"hold": [], "lay": []}, 0
        for _ in range(SITTINGS):
            with TemporaryDirectory() as folder:
                paths = [Path(folder, f"{number}.rummy") for number in range(3)]
                files = [saved_game(path, opponent, rng.getrandbits(63)) for path in paths]
                queue = PuzzleQueue(NullRecord(), files, None, rng.getrandbits(30))
                started = time.process_time()
                puzzles = list(islice(queue.puzzles(lambda *_: None), PUZZLES))
                seconds += time.process_time() - started
            weighings = [puzzle.coach.weigh(puzzle.view) for puzzle in puzzles]
            for guess, solved in scores.items():
                solved.append(sum(solves(each, lays=guess == "lay") for each in weighings))
        for guess, solved in scores.items():
            print(
                f"against {opponent}, always {guess}: {sum(solved) / SITTINGS:.1f} of {PUZZLES}; "
                f"sittings by number solved: {dict(sorted(Counter(solved).items()))}"
            )
        print(f"{seconds / SITTINGS / PUZZLES:.2f} s of processor time a puzzle")


if __name__ == "__main__":
    main()
