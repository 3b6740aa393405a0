"""Puzzles at the table."""

from datetime import date
from functools import partial
from pathlib import Path

import pytest

from helpers import CASES, deal_text, position, rummy
from helpers.coaching import weigh
from helpers.mistakes import save_game
from helpers.seated import Seated
from helpers.terminal import Terminal
from rummy_cli.engine.bitset import card_name
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.practice import Attempt, practise
from rummy_cli.storage.record import PuzzleEntry, Record
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.study.puzzles import Puzzle
from rummy_cli.transcript.reader import read_text

GAP_IN_A_RUN = "7c 7h 7s 4d 6d 2c Qs Qh 9c Kd"


def attempt_at(hand, drew, audience=Audience.ONE_SCREEN):
    """A try at finishing the first turn with this hand, and the table that it is typed at."""
    game = read_text(deal_text(hand, "", stock=drew, moves=["1: d"])).game
    attempt = Attempt(Puzzle(PuzzleEntry("key", "1", b"", 0, 0, 1, "", 0), game, []), 1, audience)
    return attempt, Seated(partial(play_game, policy=attempt))


def test_the_position_is_shown_as_it_was_seen_with_the_answer_hidden():
    done = rummy("practice", save_game("."), input="hint")
    assert "North draws 8h" in done.stdout and "Puzzle 1. Finish the turn." in done.stdout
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
    assert "goes rummy" in done.stdout and "Puzzle 2. " in done.stdout
    assert f"You solved {int(verdict == 'Solved!')} of 1 puzzle." in done.stdout
    assert not home.exists()


def test_a_play_that_is_no_mistake_solves_a_puzzle_though_it_is_not_the_best():
    hand, solved = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", []
    view = position(hand, "", stock="2h", moves=["1: d"]).mover_view()
    for play in weigh(view).plays[1], None:
        attempt, table = attempt_at(hand, "2h", Audience.SCRIPT)
        table.type("; ".join(map(str, play.moves)) if play else "x 5d")
        assert table.is_over and table.events == []
        solved.append(attempt.is_solved())
    assert solved == [True, False]


def test_after_a_puzzle_the_coach_takes_questions_and_the_miss_is_remembered(home):
    save_game(home / "games")
    queue = PuzzleQueue(Record(pytest.fail), [Path(home, "games/a.rummy")], None, 1)
    table = Seated(partial(practise, queue))
    assert table.type("hint").endswith("out of your hand? To see the answer, skip.")
    assert table.type("3s") == "Not quite." and "Try again" in table.waiting.question
    assert "Finish the turn" in table.type("") and len(table.scene.hand) == 11
    assert table.type("4s") == "Not quite."
    said = table.type("yes", "m; 8h")
    assert said.startswith("North: meld") and "Solved!\nBest: meld" in said
    assert "comes back tomorrow" in said
    assert "Cost     Win  Play" in table.type("why?") and "ask hint" in table.type("hello")
    assert table.type("quit").splitlines() == [
        "You solved 0 of 1 puzzle.",
        "To try the missed ones again: rummy practice --missed",
    ]
    (puzzle,) = Record(pytest.fail).puzzles()
    assert (puzzle.streak, puzzle.due) == (0, date.today().toordinal() + 1)


@pytest.mark.parametrize("answers", [["no"], ["y", "skip"], ["y", "quit"]])
def test_without_a_second_answer_the_first_is_explained(answers):
    queue = PuzzleQueue(Record(pytest.fail), [save_game(".")], None, 1)
    assert Seated(partial(practise, queue)).type("3s", *answers).startswith("Yours: discard 3s")


def test_a_missing_file_is_told_before_the_first_puzzle():
    done = rummy("practice", CASES / "legal/rummy-doubles.rummy", "nope.rummy", input="quit")
    assert (done.returncode, done.stdout) == (1, "") and "nope.rummy" in done.stderr


def test_missed_sets_a_missed_puzzle_again_that_day_until_it_is_solved(home):
    assert rummy("practice", "--missed").stdout == "No missed puzzle is waiting.\n"
    queue = PuzzleQueue(Record(pytest.fail), [save_game(".")], None, 1)
    Seated(partial(practise, queue)).type("skip", "quit")
    with Terminal("practice", "--missed") as terminal:
        terminal.sees("Puzzle 1, back again. Finish the turn.")
        terminal.at_prompt()
        terminal.type("m; 8h")
        terminal.sees("Solved!", "from a saved game, and comes back in 3 days", "What next")
        terminal.type("")
        assert terminal.finish() == 0 and "You solved 1 of 1 puzzle." in terminal.text
    with Terminal("practice", "--missed") as terminal:
        terminal.sees("No missed puzzle is waiting.")


def test_a_puzzle_shows_its_melds_together_and_its_task_until_a_card_is_laid():
    _, table = attempt_at(GAP_IN_A_RUN, drew="5d")
    assert " ".join(map(card_name, table.scene.hand)) == "4d 5d 6d 7c 7h 7s 2c 9c Qh Qs Kd"
    assert table.text().endswith("Puzzle 1. Finish the turn.")
    assert table.type("m 777") == "North: meld 7c 7h 7s"


def test_a_lone_card_that_could_be_laid_is_taken_as_the_answer_with_no_question():
    attempt, table = attempt_at(GAP_IN_A_RUN, drew="5d")
    table.type("5d")
    assert list(map(str, attempt.answer)) == ["discard 5d"]
