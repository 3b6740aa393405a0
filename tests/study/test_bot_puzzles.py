"""Puzzles from games between bots, and how the record names such a game."""

from itertools import islice

import pytest

from rummy_cli.coach.mistakes import LEAST_SHARE, Grade
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.record import PuzzleEntry
from rummy_cli.study import bot_puzzles
from rummy_cli.study.bot_puzzles import BotGame, bot_puzzle


def test_puzzles_from_bots_have_one_clearly_best_play_and_vary():
    records = list(islice(bot_puzzles.bot_entries(5, None), 4))
    assert len({entry.lesson for entry in records}) >= 3
    for entry in records:
        puzzle = bot_puzzles.bot_puzzle(entry)
        weighing = Weighing(puzzle.view)
        assert weighing.gap(weighing.plays[1]).share >= LEAST_SHARE[Grade.SMALL]
        assert sorted(puzzle.game.names()) == ["Hard", "You"]


@pytest.mark.parametrize(
    "game_id",
    [
        "x",
        "1; hard bot.py:Bot; standard",
        "1; hard normal; nonsense",
        "9" * 30,
        "1; hard hard; standard; 2026-13-01",
    ],
)
def test_a_damaged_entry_of_a_bots_game_gives_no_puzzle(game_id):
    assert bot_puzzle(PuzzleEntry("key", game_id, b"", 0, 0, 1, "", 0)) is None


def test_the_usual_bots_game_is_still_stored_as_its_seed():
    assert BotGame(12).game_id == "12"
    assert BotGame(12, "hard normal", Rules(deals=3)).game_id == "12; hard normal; standard deals=3"
