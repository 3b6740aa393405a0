"""Which puzzles are set: look-alikes, missed ones, one kind only, and none that is stale."""

from datetime import date
from itertools import islice
from random import Random

import pytest

from helpers import rummy
from helpers.mistakes import save_eager_game, save_game
from helpers.terminal import Terminal
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.record import PuzzleEntry, Record
from rummy_cli.study.bot_puzzles import BotGame, bot_entries, bot_puzzle
from rummy_cli.study.look_alikes import Answer, clear_answer, look_alike
from rummy_cli.study.puzzle_queue import PuzzleQueue


def queue_of(*files, missed_only=False):
    return PuzzleQueue(Record(pytest.fail), list(files), None, 1, missed_only)


def puzzles_of(queue, count=None):
    return list(islice(queue.puzzles(lambda *_: None), count))


def answer_to(puzzle):
    return clear_answer(Weighing(puzzle.judged_view))


def test_somebody_who_always_lays_cannot_guess_the_answers():
    puzzles = puzzles_of(queue_of(save_eager_game("a.rummy", rules="deals=6")), 10)
    answers = list(map(answer_to, puzzles))
    assert answers.count(Answer.HOLD) >= 3 and answers.count(Answer.LAY) >= 3
    assert [each.is_look_alike for each in puzzles] == [each is Answer.LAY for each in answers]
    assert len({each.entry.key for each in puzzles}) == 10


def test_a_look_alike_has_the_puzzle_s_table_and_comes_back_if_missed():
    queue = queue_of(save_eager_game("a.rummy", "normal easy", "ace=high deals=4"))
    twin = next(each for each in queue.puzzles(lambda *_: None) if each.is_look_alike)
    seat, names = twin.view.seat_index, twin.game.names()
    assert names[seat:] + names[:seat] == ["Ann", "Bo", "Cy"] and twin.game.rules.ace == "high"
    assert queue.mark(twin, is_solved=False) == 1
    (again,) = puzzles_of(queue_of(missed_only=True))
    assert (again.view.hand, again.view.history) == (twin.view.hand, twin.view.history)
    assert again.game.names()[seat] == "You" and answer_to(again) is answer_to(twin)


def test_a_pick_up_has_a_look_alike_too():
    puzzle = bot_puzzle(next(bot_entries(1, "wrong pick-up")))
    twin = look_alike(puzzle, answer_to(puzzle), Random(1))
    assert {answer_to(puzzle), answer_to(twin)} == {Answer.DRAW, Answer.TAKE}


def test_missed_puzzles_are_set_again_the_same_day_until_they_are_solved():
    queue = queue_of(save_eager_game("a.rummy"))
    puzzles = puzzles_of(queue, 4)
    for puzzle, is_solved in zip(puzzles, (False, True, False), strict=False):
        queue.mark(puzzle, is_solved)
    again = puzzles_of(queue := queue_of(missed_only=True))
    assert {each.entry.key for each in again} == {puzzles[0].entry.key, puzzles[2].entry.key}
    queue.mark(again[0], is_solved=True)
    assert [each.entry.key for each in puzzles_of(queue_of(missed_only=True))] == [
        again[1].entry.key
    ]


@pytest.mark.parametrize(("kind", "is_own"), [("held-too-long", True), ("laid-too-early", False)])
def test_lesson_chooses_among_one_s_own_mistakes(kind, is_own):
    done = rummy("practice", save_game("."), "--lesson", kind, "--seed", 1, input="quit")
    assert "Puzzle 1" in done.stdout and ("North draws 8h" in done.stdout) == is_own


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_puzzle_whose_position_was_edited_away_is_not_set(home, is_edited):
    path = save_game(home / "games")
    assert rummy("stats").returncode == 0
    record = Record(pytest.fail)
    record.keep_puzzles([each._replace(due=date.today().toordinal()) for each in record.puzzles()])
    if is_edited:
        path.write_text(path.read_text().replace("8h", "9h"))
    with Terminal("practice", "--seed", 1) as terminal:
        terminal.sees("Puzzle 1")
        terminal.at_prompt()
        assert ("back again" in terminal.text) != is_edited


@pytest.mark.parametrize(
    "game_id", ["x", "1; hard bot.py:Bot; standard", "1; hard normal; nonsense", "9" * 30]
)
def test_a_damaged_entry_of_a_bots_game_gives_no_puzzle(game_id):
    assert bot_puzzle(PuzzleEntry("key", game_id, b"", 0, 0, 1, "", 0)) is None


def test_the_usual_bots_game_is_still_stored_as_its_seed():
    assert BotGame(12).game_id == "12"
    assert BotGame(12, "hard normal", Rules(deals=3)).game_id == "12; hard normal; standard deals=3"
