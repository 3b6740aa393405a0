"""Saved games in which the person makes mistakes, and the puzzles that come of them."""

from itertools import islice
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_text
from rummy_cli.engine.players import HUMAN, Kind, Player
from rummy_cli.notation.house_rules import parse_rules
from rummy_cli.seating.game_setup import start_game
from rummy_cli.storage.record import Record
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.transcript.writer import game_text

# North could go rummy, breaks a run instead, and wins a turn later all the same.
MISTAKE = [
    "1: draw 8h; discard 2s",
    "2: draw 10h; discard 10h",
    "1: draw 6s; meld 3-6s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h",
]


def save_game(folder, name="a", game_id=None):
    text = deal_text(
        WINNING_HAND, POOR_HAND, stock="8h 10h 6s", kinds=["human", "hard"], moves=MISTAKE
    )
    path = Path(folder, f"{name}.rummy")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"x-id: {game_id or name}\n{text}")
    return path


def save_eager_game(path, opponents="normal", rules="deals=4", seed=1):
    """Ann plays as Normal does, so she always lays at once."""
    kinds = [Kind(level) for level in ["normal", *opponents.split()]]
    loop = start_game(kinds, parse_rules(rules), seed, names=["Ann", "Bo", "Cy"][: len(kinds)])
    loop.run()
    loop.game.players[0] = Player("Ann", HUMAN)
    Path(path).write_text(game_text(loop.game))
    return Path(path)


def queue_of(*files, missed_only=False):
    return PuzzleQueue(Record(pytest.fail), list(files), None, 1, missed_only)


def puzzles_of(queue, count=None):
    return list(islice(queue.puzzles(lambda *_: None), count))
