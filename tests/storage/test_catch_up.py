"""The record follows the saves, whatever became of the writes to it."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from helpers import rummy, rummy_json
from helpers.dailies import DAY, attempt
from helpers.rated import one_round_in, play_out, saved
from rummy_cli.storage import catch_up as catching_up
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.record import PlayRecord, Record
from rummy_cli.storage.saved_games import unsettled_game
from rummy_cli.transcript import tags
from rummy_cli.transcript.writer import game_text


def won_game(game_id="won"):
    return play_out(one_round_in(game_id=game_id), won=True)


def put_in(folder, game, name="a.rummy"):
    """Write a save behind the record's back."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(game_text(game))
    return folder / name


@contextmanager
def locked_record():
    record = Record(pytest.fail)
    record.remember("welcomed", "yes")
    with closing(sqlite3.connect(record.path)) as database:
        database.execute("BEGIN EXCLUSIVE")
        yield


def counts():
    stats = rummy_json("stats")
    return stats["played"], stats["won"]


def test_games_that_were_copied_in_count_once_and_outlive_their_saves(home):
    paths = [put_in(home / "games", won_game(), name) for name in ("a.rummy", "copy.rummy")]
    assert counts() == (1, 1) and rummy_json("stats")["rating"]["games"] == 1
    for path in paths:
        path.unlink()
    assert counts() == (1, 1) and "No saved games" in rummy("games").stdout


def test_a_game_won_while_the_record_is_locked_is_counted_from_its_save(home):
    (home / "games").mkdir(parents=True)
    with locked_record():
        saved(won_game(), home / "games/a.rummy")
    assert counts() == (1, 1)


def test_a_first_round_scored_while_the_record_is_locked_still_commits(home):
    (home / "games").mkdir(parents=True)
    with locked_record():
        saved(one_round_in(), home / "games/a.rummy")
    catch_up(record := Record(pytest.fail))
    assert unsettled_game(record).path == home / "games/a.rummy"


def test_a_result_that_an_earlier_release_left_waiting_is_taken_in(home):
    put_in(home / "uncounted", won_game())
    assert counts() == (1, 1) and not (home / "uncounted").exists()


def test_a_waiting_result_stays_while_the_record_cannot_take_it(home):
    path = put_in(home / "uncounted", won_game())
    with closing(sqlite3.connect(saved_record())) as database:
        database.execute("CREATE TRIGGER t AFTER INSERT ON results BEGIN DELETE FROM no; END")
    catch_up(PlayRecord())
    assert path.exists()


def saved_record():
    Record(pytest.fail).remember("welcomed", "yes")
    return Record(pytest.fail).path


def test_a_copy_of_the_data_folder_stands_alone(home, monkeypatch):
    original = put_in(home / "games", one_round_in())
    before = original.read_bytes()
    catch_up(Record(pytest.fail))
    monkeypatch.setenv("RUMMY_HOME", str(copy := shutil.copytree(home, Path("copy").absolute())))
    assert rummy("--resume", "last", input="d").returncode == 0
    assert original.read_bytes() == before != (copy / "games/a.rummy").read_bytes()
    assert rummy("games").stdout.count("Bot") == 1


def test_a_game_that_a_script_played_does_not_count_from_its_save(home):
    rummy("easy", "--target", 1, "--save", "g.rummy", input="d; resign; yes")
    (home / "games").mkdir(parents=True)
    shutil.copy("g.rummy", home / "games")
    assert counts() == (0, 0)


def test_a_helped_and_resigned_daily_uses_up_its_day(home):
    game = attempt()
    tags.tag_assisted(game, is_late=False)
    tags.tag_resigned(game, 0)
    put_in(home / "games", game)
    catch_up(record := Record(pytest.fail))
    assert [(each.day, each.given_away) for each in record.dailies()] == [(str(DAY), None)]


def test_a_save_is_read_only_when_it_is_new_or_has_changed(home, monkeypatch):
    put_in(home / "games", won_game(), "won.rummy")
    left = put_in(home / "games", one_round_in(), "left.rummy")
    read, read_file = [], catching_up.read_file
    monkeypatch.setattr(catching_up, "read_file", lambda p: read.append(p.stem) or read_file(p))
    for _ in range(2):
        catch_up(Record(pytest.fail))
    assert read == ["left", "won"]
    left.write_text(game_text(won_game("rated")))
    assert counts() == (2, 2)


def test_the_list_of_games_has_the_rating_of_one_that_was_copied_in(home):
    put_in(home / "games", won_game())
    assert "1569 (+169)" in rummy("games").stdout
