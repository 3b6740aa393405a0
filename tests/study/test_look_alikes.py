"""Positions that look like a puzzle and have the opposite answer."""

from random import Random

from helpers.dailies import attempt, left
from helpers.mistakes import puzzles_of, queue_of, save_eager_game
from rummy_cli.study.bot_puzzles import bot_entries, bot_puzzle
from rummy_cli.study.look_alikes import Answer, clear_answer, look_alike


def answer_to(puzzle):
    return clear_answer(puzzle.coach.weigh(puzzle.view))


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


def test_a_daily_s_look_alike_is_played_for_points_too():
    queue = queue_of(left(attempt(level="normal")))
    twin = next(each for each in queue.puzzles(lambda *_: None) if each.is_look_alike)
    queue.mark(twin, is_solved=False)
    (again,) = puzzles_of(queue_of(missed_only=True))
    for puzzle in twin, again:
        assert puzzle.view.rules.deals == 5 and puzzle.coach.for_points
        assert answer_to(puzzle) is Answer.LAY
