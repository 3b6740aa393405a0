"""Finding saved games, and naming one by its number."""

import os
from pathlib import Path

import pytest

from helpers import CASES, rummy, rummy_json
from helpers.saves import BEGUN, DEALT, FINISHED, write_saves
from rummy_cli.storage import saved_games
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.record import Record
from rummy_cli.transcript.reader import read_text

REAL_CARDS = (CASES / "notes/own-hand.rummy").read_text()


def test_the_latest_save_is_the_one_changed_last(home):
    (home / "games").mkdir(parents=True)
    for name, changed in (("a", 1000), ("b", 3000), ("c", 2000)):
        path = home / f"games/{name}.rummy"
        path.write_bytes((CASES / "typed/clean.rummy").read_bytes())
        os.utime(path, (changed, changed))
    assert Path(rummy_json("replay", "last")["file"]).name == "b.rummy"


def test_the_game_to_resume_is_the_newest_that_is_begun_and_unfinished(home):
    write_saves(home, a=BEGUN, b=BEGUN, c=REAL_CARDS, d=DEALT, e=FINISHED, f="no game")
    record = Record(pytest.fail)
    assert saved_games.latest_unfinished(record).stem == "b"
    assert saved_games.latest_unfinished(record, "coach").stem == "c"


def test_a_hosted_game_is_resumed_though_nobody_has_moved_in_it(home):
    write_saves(home, ann=f"x-hosted: yes\n{BEGUN}", bo=f"x-hosted: yes\n{DEALT}", own=BEGUN)
    assert saved_games.latest_unfinished(Record(pytest.fail), "host").stem == "bo"


def test_with_no_game_begun_the_newest_deal_is_resumed(home):
    write_saves(home, a=DEALT, b=DEALT)
    record = Record(pytest.fail)
    assert saved_games.latest_unfinished(record).stem == "b"
    assert saved_games.latest(record).stem == "b"


def test_the_last_game_is_no_untouched_deal_and_no_unfinished_try_from_the_viewer(home):
    write_saves(home, a=FINISHED, b=BEGUN, c=f"x-played-on: 1 0\n{BEGUN}", d=DEALT)
    assert saved_games.latest(Record(pytest.fail)).stem == "b"


@pytest.mark.parametrize(
    ("text", "is_begun"),
    [
        (DEALT, False),
        (BEGUN, True),
        (BEGUN.replace("North (human)", "North (hard)"), False),
        (f"x-played-on: 1 1\n{BEGUN}", False),
        (f"x-played-on: 1 1\n{BEGUN}1: discard 8h\n", True),
    ],
)
def test_a_game_is_begun_once_a_person_has_moved_in_it(text, is_begun):
    assert saved_games.is_begun(read_text(text).game) is is_begun


def test_the_reminder_is_of_another_game_in_progress(home):
    write_saves(home, a=BEGUN.replace("North", "Ann"), b=REAL_CARDS, c=DEALT, d=FINISHED, e=BEGUN)
    record, paths = Record(pytest.fail), sorted(home.glob("games/*"))
    catch_up(record)
    assert saved_games.recent_game_in_progress(record, paths[-1:]).names()[0] == "Ann"


def test_a_hidden_file_is_no_save(home):
    write_saves(home, **{"a": FINISHED, "._a": FINISHED})
    assert list(dict(saved_games.saved_paths(Record(pytest.fail)))) == [home / "games/a.rummy"]


def test_an_untouched_deal_shifts_no_game_s_number(home):
    write_saves(home, a=FINISHED, b=BEGUN, c=DEALT)
    named = [saved_games.numbered(Record(pytest.fail), number).stem for number in (1, 2, 3)]
    assert named == ["b", "a", "c"]


def test_a_game_is_named_by_its_number_unless_a_file_has_that_name(home):
    write_saves(home, a=FINISHED, b=BEGUN)
    named = [Path(rummy_json("replay", number)["file"]).stem for number in (1, 2)]
    assert named == ["b", "a"]
    for number in 0, 3:
        done = rummy("replay", number)
        assert (
            done.returncode == 1 and f"no game {number}: rummy games --all lists 2" in done.stderr
        )
    Path("1").write_text(FINISHED)
    assert rummy_json("replay", 1)["file"] == "1"
