"""Lines of commands and their refusals, at the controller."""

from helpers import POOR_HAND, WINNING_HAND
from helpers.seated import seated_with
from helpers.sittings import kinds_of
from rummy_cli.sitting.policy import Tutor


def test_a_script_is_never_asked():
    table = seated_with(WINNING_HAND, POOR_HAND, policy=Tutor)
    said = table.type("d; Qs")
    assert "Tutor:" in said and said.endswith("North: discard Qs") and table.waiting.seat == 1


def test_a_refusal_stops_the_chain_and_offers_the_melds_that_a_card_fits():
    table = seated_with("5h 6s 7h 4s 4c 4d 5s 7s 8s Kh", "", stock="4h")
    table.type("d; m 4c 4d 4h; m 5-7s", "l 4s; x Kh")
    (refusal,) = table.events
    assert refusal.message.endswith("(done: nothing; stopped at: l 4s)")
    assert refusal.choices == ["layoff 4s on 1", "layoff 4s on 2"]
    assert "fits melds 1 and 2" in table.type("hint l 4s") and table.events[0].choices == []
    assert table.type("undo 3") == "undo takes nothing after it"
    assert table.type("undo") == "Taken back: meld 4c 4d 4h; meld 5s 6s 7s."


def test_a_refusal_comes_after_the_warnings_that_its_command_left(autosave):
    table = seated_with(WINNING_HAND, POOR_HAND, autosave=autosave)
    autosave.warnings.append("the disk is full")
    table.type("x 7s")
    assert kinds_of(table) == "Warned Refused" and table.events[0].message == "the disk is full"
