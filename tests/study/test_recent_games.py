"""The habits and the puzzles in `rummy stats`."""

import os
import sqlite3
from contextlib import closing

import pytest

from helpers import rummy, rummy_json
from helpers.mistakes import save_game
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.storage.record import GameHabit, GameReview, PuzzleEntry, Record
from rummy_cli.study.recent_games import recent_play


def add_reviews(mistakes):
    """A game for each number, oldest first, with so many of ten chances to lay early taken."""
    for number, count in enumerate(mistakes):
        review = GameReview(f"g{number}", b"gone", number, "hard", 100, number)
        habit = GameHabit(f"g{number}", MistakeKind.LAID_TOO_EARLY, 10, count)
        Record(pytest.fail).add_review(review, [habit])


def test_finished_games_are_analysed_once_and_a_copy_counts_once(home, monkeypatch):
    for name, game_id in ("aa", "bb", "ca"):
        save_game(home / "games", name, game_id)
    first = recent_play(Record(pytest.fail), lambda *_: None)
    game = rummy_json("analyze", home / "games/a.rummy")["players"][0]
    assert [round(rate, 5) for rate in first.error_rates] == [game["error_rate"]] * 2
    assert [each.total.chances for each in first.habits] == [
        2 * each["chances"] for each in game["habits"]
    ]
    monkeypatch.setattr("rummy_cli.coach.review.examine", pytest.fail)
    (home / "games/b.rummy").unlink()
    assert recent_play(Record(pytest.fail), lambda *_: None) == first
    report = rummy("stats").stdout
    assert "Your habits in your last 2 games" in report
    assert "Laid or went out when it was time: 2 of 4" in report
    assert "rummy practice --lesson held-too-long" in report


def test_a_game_that_an_earlier_release_analysed_gets_its_habits_and_keeps_its_puzzles(home):
    save_game(home / "games")
    before, record = rummy_json("stats"), Record(pytest.fail)
    record.keep_puzzles([each._replace(streak=2, due=7) for each in record.puzzles()])
    with closing(sqlite3.connect(record.path)) as database:
        database.executescript(
            "DROP TABLE game_habits; DROP TABLE judged; PRAGMA user_version = 3;"
        )
    assert record.habits() == [] and rummy_json("stats")["habits"] == before["habits"]
    assert [(each.streak, each.due) for each in record.puzzles()] == [(2, 7)]
    assert sum(each["mistakes"] for each in before["habits"]) == 1


def test_an_old_review_whose_save_is_gone_keeps_its_error_rate_and_has_no_habits(home):
    save_game(home / "games")
    Record(pytest.fail).add_review(GameReview("old", b"gone", 1, "hard", 100, 2), [])
    assert rummy_json("stats")["error_rates"][0] == 0.02
    assert "Your habits in your last game\n" in rummy("stats").stdout


def test_only_the_latest_twenty_games_are_used():
    add_reviews([10] * 5 + [3] * 20)
    stats = rummy_json("stats")
    assert stats["error_rates"] == [number / 100 for number in range(5, 25)]
    habit = {"lesson": "laid too early", "chances": 200, "mistakes": 60, "trend": None}
    assert stats["habits"][0] == habit and len(stats["habits"]) == len(MistakeKind)
    assert "has got" not in rummy("stats").stdout


def test_no_older_game_is_analysed(home):
    add_reviews([3] * 21)
    os.utime(save_game(home / "games"), (0.5, 0.5))
    assert len(rummy_json("stats")["error_rates"]) == 20 and Record(pytest.fail).puzzles() == []


@pytest.mark.parametrize(
    ("mistakes", "told"),
    [
        ([8] * 10 + [1] * 10, "better: 90 of 100 lately, and 20 of 100 before."),
        ([1] * 10 + [8] * 10, "worse: 20 of 100 lately, and 90 of 100 before."),
    ],
)
def test_a_habit_that_has_changed_is_told(mistakes, told):
    add_reviews(mistakes)
    lines = f"  Held your melds when that was best: 110 of 200\n    That has got {told}\n"
    assert lines in rummy("stats").stdout
    assert told.startswith(rummy_json("stats")["habits"][0]["trend"])


def test_stats_count_the_puzzles_that_stand_solved():
    assert "Puzzles" not in rummy("stats").stdout
    schedules = [(0, 0), (0, 9), (1, 9), (4, 9)]
    Record(pytest.fail).keep_puzzles(
        [PuzzleEntry(str(each), "1", b"", 0, 0, 0, "", 0, *each) for each in schedules]
    )
    assert rummy_json("stats")["puzzles"] == {"solved": 2, "missed": 1}
    told = "Puzzles solved: 2 of 3. To try the other again: rummy practice --missed"
    assert told in rummy("stats").stdout


def test_progress_counts_the_games_that_have_been_analysed(home):
    for name in "abc":
        save_game(home / "games", name)
    steps = []
    recent_play(Record(pytest.fail), lambda *step: steps.append(step))
    assert sorted(set(steps)) == [(0, 3), (1, 3), (2, 3)]


def test_a_game_that_is_unfinished_or_had_no_decision_is_left_out():
    for game_id, level, decisions in ("a", "hard", 4), ("b", "", 4), ("c", "hard", 0):
        Record(pytest.fail).add_review(GameReview(game_id, b"gone", 1, level, decisions, 1), [])
    assert rummy_json("stats")["error_rates"] == [0.25]


def test_the_costliest_kind_is_the_one_whose_mistakes_add_up_to_most_in_these_games():
    add_reviews([1])
    mistakes = [("g0", "one big", 0.3), *[("g0", "two small", 0.2)] * 2, ("old", "older", 0.9)]
    Record(pytest.fail).keep_puzzles(
        [
            PuzzleEntry(str(key), game_id, b"gone", 0, 0, 0, kind, loss)
            for key, (game_id, kind, loss) in enumerate(mistakes)
        ]
    )
    play = recent_play(Record(pytest.fail), pytest.fail)
    assert play.costliest_kind == "two small"
    assert [each.total[1:] for each in play.habits] == [(10, 1), *[(0, 0)] * 4]


def as_an_earlier_coach_left_it(*statements):
    with closing(sqlite3.connect(Record(pytest.fail).path)) as database:
        database.executescript(";".join(["DELETE FROM judged", *statements]))


def test_an_earlier_coach_s_figures_stay_on_show_and_make_no_trend():
    add_reviews([8] * 10 + [1] * 10)
    with closing(sqlite3.connect(Record(pytest.fail).path)) as database:
        database.executescript("DELETE FROM judged WHERE length(game_id) = 2")  # The first ten.
    habit = {"lesson": "laid too early", "chances": 200, "mistakes": 90, "trend": None}
    assert rummy_json("stats")["habits"][0] == habit


def test_what_an_earlier_coach_judged_is_judged_again_from_its_save(home):
    save_game(home / "games")
    right, record = rummy_json("stats"), Record(pytest.fail)
    record.keep_puzzles([PuzzleEntry("old", "a", b"x", 0, 0, 0, "wrong pick-up", 99, 0, 5)])
    as_an_earlier_coach_left_it(
        "UPDATE game_habits SET mistakes = 9", "UPDATE game_reviews SET lost = 1"
    )
    assert rummy_json("stats") == right
