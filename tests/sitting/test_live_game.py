"""A game with people at it: what is saved, and which faults are told."""

from pathlib import Path

from helpers import POOR_HAND, WINNING_HAND
from helpers.seated import seated_with
from helpers.sittings import start
from rummy_cli.sitting.events import Warned
from rummy_cli.transcript.reader import read_file


def warnings_of(table):
    return [each.message for each in table.log if isinstance(each, Warned)]


def test_a_data_folder_that_cannot_be_made_is_one_fault_and_gets_one_warning(autosave, home):
    home.write_text("a file, where the folder should be")
    table = start(autosave, "normal", seed=1)
    table.type("d", "s")
    (warning,) = warnings_of(table)
    assert warning.startswith("cannot save to")


def test_a_record_that_fails_by_itself_gets_a_warning_of_its_own(autosave, home):
    (home / "record.db").mkdir(parents=True)
    table = start(autosave, "normal", seed=1)
    table.type("d", "s")
    (warning,) = warnings_of(table)
    assert warning.startswith("the record") and read_file(autosave.paths[0]).game.rounds[0].moves()


def test_a_take_back_into_an_earlier_round_is_saved_with_the_hand_in_its_new_order(autosave):
    autosave.add(Path("g.rummy"))
    table = seated_with(WINNING_HAND, POOR_HAND, rules="target=500", autosave=autosave)
    table.type("sort suit; d; m; 8h")
    assert len(table.game.state.rounds) == 2
    table.game.take_back(0)
    saved = read_file("g.rummy").game
    assert list(map(str, saved.rounds[-1].moves())) == ["draw 8h"] and len(saved.rounds) == 1
    assert saved.tags["order-1"] == "1 1 suit sorted 7c Qd 7h 8h Qh 2s 3s 4s 5s 7s Qs"
