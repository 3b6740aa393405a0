"""Puzzles from games between bots, and how the record names such a game."""

from itertools import cycle, islice

import pytest

from rummy_cli.coach.grades import LEAST_COST, Grade
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.record import PuzzleEntry
from rummy_cli.study import bot_puzzles
from rummy_cli.study.bot_puzzles import BotGame, bot_puzzle


def test_puzzles_from_bots_have_one_clearly_best_play_and_vary():
    records = list(islice(bot_puzzles.bot_entries(5, None), 4))
    assert len({entry.lesson for entry in records}) >= 3
    for entry in records:
        puzzle = bot_puzzles.bot_puzzle(entry)
        weighing = puzzle.coach.weigh(puzzle.view)
        assert weighing.gap(weighing.plays[1]).cost >= LEAST_COST[Grade.SMALL]
        assert sorted(puzzle.game.names()) == ["Hard", "You"]


@pytest.mark.parametrize(
    "game_id",
    [
        "x",
        "1; hard bot.py:Bot; standard",
        "1; hard normal; nonsense",
        "1; hard normal; standard; against easy,easy",
        "1; hard normal; standard; against bot.py:Bot",
        "9" * 30,
        "1; hard hard; standard; 2026-13-01",
    ],
)
def test_a_damaged_entry_of_a_bots_game_gives_no_puzzle(game_id):
    assert bot_puzzle(PuzzleEntry("key", game_id, b"", 0, 0, 1, "", 0)) is None


def test_the_usual_bots_game_is_still_stored_as_its_seed():
    assert BotGame(12).game_id == "12"
    assert BotGame(12, "hard normal", Rules(deals=3)).game_id == "12; hard normal; standard deals=3"


def offering(monkeypatch, candidates):
    """The puzzles of every kind, if the bots' games offered these kinds, or None, in a circle."""
    entries = [kind and PuzzleEntry("key", "1", b"", 0, 0, 0, kind, 0) for kind in candidates]
    monkeypatch.setattr(bot_puzzles, "_candidates", lambda *_, **__: cycle(entries))
    return (entry.lesson for entry in bot_puzzles.bot_entries(1, None))


def test_the_kinds_take_turns_however_often_each_is_found(monkeypatch):
    kinds = list(
        islice(offering(monkeypatch, [*MistakeKind, *[MistakeKind.HELD_TOO_LONG] * 9]), 15)
    )
    assert set(kinds) == set(MistakeKind) and kinds == kinds[:5] * 3


@pytest.mark.parametrize("kind", MistakeKind)
def test_a_kind_that_is_not_found_gives_way_to_one_that_is(monkeypatch, kind):
    assert list(islice(offering(monkeypatch, [None, kind]), 3)) == [kind] * 3


def test_one_game_gives_at_most_one_puzzle_of_a_kind():
    entries = list(islice(bot_puzzles.bot_entries(5, MistakeKind.KEPT_THE_WRONG_CARDS), 3))
    assert len({entry.game_id for entry in entries}) == 3
