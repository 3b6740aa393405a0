"""Resigning: a loss that counts once, and a save that is finished."""

import sqlite3
from contextlib import closing

import pytest

from helpers import CASES, rummy, rummy_json
from helpers.rated import one_round_in, play_out, saved
from rummy_cli.storage import autosave, saved_games
from rummy_cli.storage.record import PlayRecord, Result
from rummy_cli.storage.resigning import check_can_resign, resign_save
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript import tags
from rummy_cli.transcript.reader import read_file


def test_a_resigned_game_is_a_rated_loss_and_its_save_gains_one_line():
    path, record = saved(one_round_in()), PlayRecord()
    before = path.read_text()
    resign_save(path, record)
    assert path.read_text().replace("x-resigned: 1\n", "", 1) == before != path.read_text()
    assert record.results() == [Result("normal", won=False, rummies=0, assisted=False)]
    assert rummy_json("stats")["rating"]["value"] == 1231 and record.warnings == []
    assert rummy_json("replay", "last")["winner"] is None
    assert "You resigned" in rummy("games").stdout
    assert saved_games.latest_unfinished(record) is saved_games.unsettled_game(record) is None


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    ("place", "step", "is_counted"),
    [(autosave.SaveFile, "sync", False), (autosave, "take_in", True)],
)
def test_a_kill_counts_the_game_once_or_leaves_it_to_resume(monkeypatch, place, step, is_counted):
    def kill(*_):
        raise Killed

    path, record = saved(one_round_in()), PlayRecord()
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(place, step, kill)
        resign_save(path, record)
    assert rummy_json("stats")["played"] == is_counted
    assert saved_games.latest_unfinished(record) == (None if is_counted else path.absolute())
    assert (saved_games.unsettled_game(record) is None) == is_counted


def test_a_game_resigned_while_the_record_is_locked_is_counted_later():
    path, record = saved(one_round_in()), PlayRecord()
    with closing(sqlite3.connect(record.path)) as database:
        database.execute("BEGIN EXCLUSIVE")
        resign_save(path, record)
    assert saved_games.unsettled_game(record) is None
    assert rummy_json("stats")["rating"]["value"] == 1231


def test_a_game_that_is_open_in_another_terminal_is_not_resigned():
    path, record = saved(one_round_in()), PlayRecord()
    with closing(autosave.Autosave(record)) as playing:
        playing.resume(path)
        with pytest.raises(RummyError, match="in use"):
            resign_save(path, record)
    assert record.results() == []


def test_only_an_unfinished_game_against_bots_can_be_resigned():
    for game in one_round_in(opponent="human"), read_file(CASES / "notes/own-hand.rummy").game:
        with pytest.raises(RummyError, match="against bots"):
            check_can_resign(game)
    with pytest.raises(RummyError, match="over"):
        check_can_resign(play_out(one_round_in(), won=True))


def test_a_resigned_save_drops_the_notes_that_were_for_resuming():
    game = one_round_in()
    tags.tag_later_deals(game, [game.rounds[0].deal()] * 2)
    path = saved(game)
    assert "x-deal-2:" in path.read_text()
    resign_save(path, PlayRecord())
    assert "x-deal-2:" not in path.read_text()
