"""Puzzles at the table, and their schedule."""

import os
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_text, rummy
from helpers.mistakes import MISTAKE, save_game
from helpers.seated import Seated
from helpers.terminal import Terminal
from rummy_cli.coach.mistakes import LEAST_SHARE, Grade
from rummy_cli.coach.weighing import Weighing
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.practice import Attempt, practise
from rummy_cli.storage.record import PuzzleEntry, Record
from rummy_cli.study import bot_puzzles, puzzle_queue
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.study.puzzles import Puzzle
from rummy_cli.transcript.reader import read_text


def test_the_position_is_shown_as_it_was_seen_with_the_answer_hidden():
    done = rummy("practice", save_game("."), input="hint")
    assert "North draws 8h" in done.stdout and "Puzzle 1, from a saved game" in done.stdout
    assert "Jd" not in done.stdout and "Best" not in done.stdout and "discard 2s" not in done.stdout


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("m 777; undo; m 2-5s; m qqq; m 7; 8h", "Solved!"),
        ("x 3s", "Not quite."),
        ("skip", "Skipped."),
    ],
)
def test_an_answer_is_judged_and_explained(home, answer, verdict):
    done = rummy("practice", save_game("."), "--lesson", "held-too-long", "--seed", 1, input=answer)
    assert done.returncode == 0 and f"\n{verdict}\n" in done.stdout
    assert "goes rummy" in done.stdout and "Puzzle 2, from a game between bots" in done.stdout
    assert f"You solved {int(verdict == 'Solved!')} of 1 puzzle." in done.stdout
    assert not home.exists()


@pytest.fixture
def first_puzzle_on(monkeypatch):
    """The first of the user's own puzzles in a new sitting, so many days from now."""
    monkeypatch.setattr(puzzle_queue, "bot_entries", lambda *_: iter(()))
    monkeypatch.setattr(puzzle_queue, "_SEARCH_SECONDS", 999)
    monkeypatch.setattr(puzzle_queue, "_GLANCE_SECONDS", 999)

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
    worse = b._replace(changed_at=a.changed_at, loss=a.loss + 0.1)
    record.keep_puzzles([worse, c._replace(due=day), d._replace(due=day - 1)])
    queue = PuzzleQueue(record, [], None, 1)
    assert [each.entry.game_id for each in queue.puzzles(print)] == ["d", "c", "b", "a"]


@pytest.mark.parametrize(
    ("kinds", "note", "mistakes"),
    [
        (["human", "hard"], "", 1),
        (["hard", "human"], "", 0),
        (["human", "human"], "x-played-on: 1 1", 1),
        (["human", "hard"], "x-played-on: 1 2", 0),
    ],
)
def test_only_the_persons_own_moves_become_puzzles(home, first_puzzle_on, kinds, note, mistakes):
    text = deal_text(WINNING_HAND, POOR_HAND, stock="8h 10h 6s", kinds=kinds, moves=MISTAKE[:1])
    save_game(home / "games").write_text(f"{note}\n{text}")
    first_puzzle_on(0)
    assert [each.move_index for each in Record(pytest.fail).puzzles()] == [1] * mistakes


def test_a_play_that_is_no_mistake_solves_a_puzzle_though_it_is_not_the_best():
    game = read_text(deal_text("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "", stock="2h", moves=["1: d"]))
    entry = PuzzleEntry("key", "1", b"", 0, 0, 1, "", 0)
    solved = []
    for play in Weighing(game.game.rounds[0].mover_view()).plays[1], None:
        attempt = Attempt(Puzzle(entry, game.game.copy(), []), 1, Audience.SCRIPT)
        table = Seated(lambda table, attempt=attempt: table.play(attempt))
        table.type("; ".join(map(str, play.moves)) if play else "x 5d")
        assert table.is_over and table.events == []
        solved.append(attempt.is_solved())
    assert solved == [True, False]


def test_after_a_puzzle_the_coach_takes_questions_and_the_miss_is_remembered(home):
    save_game(home / "games")
    queue = PuzzleQueue(Record(pytest.fail), [Path(home, "games/a.rummy")], None, 1)
    table = Seated(partial(practise, queue))
    assert table.type("hint").endswith("out of your hand? Type skip to see the answer.")
    assert table.type("3s") == "Not quite." and "Try again" in table.waiting.question
    assert "Finish the turn" in table.type("") and len(table.scene.hand) == 11
    assert table.type("4s") == "Not quite."
    said = table.type("yes", "m; 8h")
    assert said.startswith("North: meld") and "Solved!\nBest: meld" in said
    assert "comes back tomorrow" in said
    assert "Caught" in table.type("why?") and "ask hint" in table.type("hello")
    assert table.type("quit") == "You solved 0 of 1 puzzle." and table.is_over
    (puzzle,) = Record(pytest.fail).puzzles()
    assert (puzzle.streak, puzzle.due) == (0, date.today().toordinal() + 1)


@pytest.mark.parametrize("answers", [["no"], ["y", "skip"], ["y", "quit"]])
def test_without_a_second_answer_the_first_is_explained(answers):
    queue = PuzzleQueue(Record(pytest.fail), [save_game(".")], None, 1)
    assert Seated(partial(practise, queue)).type("3s", *answers).startswith("Yours: discard 3s")


def test_puzzles_from_bots_have_one_clearly_best_play_and_vary():
    records = list(islice(bot_puzzles.bot_entries(5, None), 4))
    assert len({entry.lesson for entry in records}) >= 3
    for entry in records:
        puzzle = bot_puzzles.bot_puzzle(entry)
        weighing = Weighing(puzzle.view)
        assert weighing.gap(weighing.plays[1]).share >= LEAST_SHARE[Grade.SMALL]
        assert sorted(puzzle.game.names()) == ["Hard", "You"]


def test_the_viewer_lets_you_try_before_it_tells():
    with Terminal("replay", save_game(".")) as terminal:
        terminal.sees("next mistake")
        terminal.press("m")
        terminal.sees("A mistake comes next", "as seen by North")
        assert "Better" not in terminal.text and "J♦" not in terminal.text
        terminal.press("enter")
        terminal.type("3s")
        terminal.sees("Yours: discard 3♠")
        terminal.press("m")
        terminal.sees("North played: discard 2♠", "all hands open")


def test_a_missing_file_is_told_before_the_first_puzzle():
    done = rummy("practice", CASES / "legal/rummy-doubles.rummy", "nope.rummy", input="quit")
    assert (done.returncode, done.stdout) == (1, "") and "nope.rummy" in done.stderr
