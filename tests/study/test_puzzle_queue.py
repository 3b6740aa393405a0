"""Which puzzles are set, in what order, and when they come back."""

import os
from datetime import date
from itertools import islice

import pytest

from helpers import CASES, rummy
from helpers.mistakes import puzzles_of, queue_of, save_eager_game, save_game
from helpers.terminal import Terminal
from rummy_cli.coach.decisions import decisions
from rummy_cli.engine.players import Kind
from rummy_cli.storage.record import NullRecord, Record
from rummy_cli.study import puzzle_queue
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.study.puzzles import new_entry
from rummy_cli.study.recent_games import count_puzzles
from rummy_cli.transcript.reader import read_file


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


@pytest.fixture
def first_puzzle_on(monkeypatch):
    """The first of the user's own puzzles in a new sitting, so many days from now."""
    monkeypatch.setattr(puzzle_queue, "bot_entries", lambda *_: iter(()))

    def first(day):
        today = date.fromordinal(740_000 + day)
        monkeypatch.setattr(puzzle_queue, "date", type("Day", (), {"today": lambda: today}))
        queue = PuzzleQueue(Record(pytest.fail), [], None, 1)
        return queue, next(queue.puzzles(print), None)

    return first


def test_a_missed_puzzle_comes_back_soon_and_a_solved_one_less_and_less(home, first_puzzle_on):
    save_game(home / "games")
    day, waits = 0, []
    for is_solved in (False, True, True, True, False):
        queue, puzzle = first_puzzle_on(day)
        waits.append(queue.mark(puzzle, is_solved))
        day += waits[-1]
        assert first_puzzle_on(day - 1)[1] is None
    assert waits == [1, 3, 7, 16, 1]


def test_a_moved_save_keeps_its_schedule_and_a_deleted_one_is_passed_over(home, first_puzzle_on):
    path = save_game(home / "games")
    queue, puzzle = first_puzzle_on(0)
    queue.mark(puzzle, True)
    moved = path.rename(path.with_stem("b"))
    assert first_puzzle_on(2)[1] is None and first_puzzle_on(3)[1].entry.streak == 1
    moved.unlink()
    assert first_puzzle_on(3)[1] is None


def test_a_copy_is_practised_and_its_puzzles_stay_with_the_real_save(home, first_puzzle_on):
    real, copy = save_game(home / "games"), save_game(".", "copy", "a")
    first_puzzle_on(0)
    progress = []
    queue = PuzzleQueue(Record(pytest.fail), [copy], None, 1)
    queue.mark(next(queue.puzzles(lambda *done: progress.append(done))), False)
    copy.unlink()
    entry = first_puzzle_on(1)[1].entry
    assert (os.fsdecode(entry.path), entry.due) == (str(real), 740_001)
    assert progress == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_puzzles_that_are_due_back_come_first_then_the_latest_games_worst(home, first_puzzle_on):
    paths = [save_game(home / "games", name) for name in "abcd"]
    for age, path in enumerate(paths):
        os.utime(path, (1000 - age, 1000 - age))
    queue, _ = first_puzzle_on(0)
    record, day = Record(pytest.fail), 740_000
    a, b, c, d = sorted(record.puzzles(), key=lambda entry: entry.game_id)
    worse = b._replace(changed_at=a.changed_at, cost=a.cost + 0.1)
    record.keep_puzzles([worse, c._replace(due=day), d._replace(due=day - 1)])
    queue = PuzzleQueue(record, [], None, 1)
    assert [each.entry.game_id for each in queue.puzzles(print)] == ["d", "c", "b", "a"]


def test_named_files_are_practised_in_the_order_given():
    queue = queue_of(*[save_game(".", name) for name in "bca"])
    own = (each.entry.game_id for each in queue.puzzles(lambda *_: None) if each.entry.path)
    assert list(islice(own, 3)) == ["b", "c", "a"]


def test_one_idea_is_one_puzzle_and_the_player_s_own_comes_first():
    for seed in range(3):
        queue = PuzzleQueue(NullRecord(), [CASES / "coach/same-hand-four-times.rummy"], None, seed)
        assert next(queue.puzzles(lambda *_: None)).entry.path
    own = [each for each in queue._book.puzzles.values() if each.path]
    assert len({(each.round_index, each.lesson) for each in own}) == len(own) > 1


def test_a_stored_puzzle_that_is_no_mistake_now_is_retired_unless_against_says_so(
    home, first_puzzle_on
):
    path = save_game(home / "games")
    sound = list(decisions(read_file(path)))[-1]
    record = Record(pytest.fail)
    first_puzzle_on(0)
    stale = new_entry("a", bytes(path), 0, sound, "held too long", 0.07)._replace(due=5)
    record.keep_puzzles([stale])
    assert list(PuzzleQueue(record, [], None, 1, True, (Kind("easy"),)).puzzles(print)) == []
    assert count_puzzles(record).missed == 1
    assert puzzles_of(queue_of(missed_only=True)) == [] and count_puzzles(record).missed == 0
