"""The commands about whole games."""

from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from helpers.seated import seated_with
from helpers.sittings import behind, results, resume, start
from helpers.terminal import Terminal
from rummy_cli.sitting import events
from rummy_cli.sitting.waits import Awaited


@pytest.mark.parametrize(
    ("typed", "file", "leaves"),
    [
        ("save as g.rummy", "g.rummy", False),
        ("Please save the game to Mine", "Mine", False),
        ("save g.rummy and quit", "g.rummy", True),
        ('save "and quit"', "and quit", False),
        ("save my game.rummy", "my game.rummy", False),
        ("save total.rummy", "total.rummy", False),
        ("save and quit", None, True),
        ("please save", None, False),
        ("save game now", None, False),
        ("save this for later", None, False),
    ],
)
def test_save_does_what_was_meant(sit, typed, file, leaves):
    table = sit()
    table.type(typed)
    made = {path.name for path in Path().iterdir()} - {"home", "deal.rummy"}
    assert (made, table.is_over) == ({file} - {None}, leaves)
    assert bool(table.of_kind(events.Refused)) == typed.endswith("later")


def test_a_review_quotes_the_lines_of_the_file_as_it_was_typed():
    deal = Path(deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "normal"], stock="8h Kh 9s"))
    deal.write_text("# Friday\n" * 20 + deal.read_text())
    with Terminal("--resume", deal, "--seed", 1) as terminal:
        terminal.at_prompt()
        terminal.type("d; x 8h; d; m; 9s")
        terminal.sees("again, review, practice")
        terminal.type("review")
        line = rummy_json("analyze", deal)["decisions"][1]["line"]
        terminal.sees(f"round 1, turn 1 (line {line})")


def test_resigning_asks_first_and_ends_the_game_as_a_loss(autosave):
    table = resume(autosave, path := behind())
    assert table.type("resign", "") == "The game goes on." and results() == []
    assert table.type("resign; d", "yes").startswith(
        "North resigns in round 2. North: 0, East: 128."
    )
    assert table.waiting.kind is Awaited.NEXT_GAME and results() == [("normal", False, False)]
    assert table.type("resign").startswith("the game is over")
    table.type("review")
    assert table.events[0].review.seat(0).decisions == 2
    assert table.type("").endswith("rummy analyze last")
    assert "x-resigned: 1" in path.read_text() and rummy_json("replay", path)["winner"] is None
    autosave.close()
    assert "is finished" in rummy("--resume", path).stderr


def test_a_script_resigns_unasked_and_people_cannot_resign_to_each_other():
    done = rummy("hard", "--seed", 1, "--save", "g.rummy", input="d\nresign\nx 2s")
    assert done.stdout.endswith("You resign in round 1. You: 0, Hard: 0.\n")
    assert "the rest of the input was ignored" in done.stderr and done.returncode == 0
    assert "x-resigned: 1" in Path("g.rummy").read_text()
    assert seated_with("", "").type("resign").startswith("only a game against bots")


def test_resigning_by_keys():
    with Terminal("--resume", behind(), "--keys") as terminal:
        terminal.click("[Resign]")
        terminal.sees("count this game as a rated loss? (Y or N)")
        terminal.press("y")
        terminal.sees("North resigns in round 2", "Your rating: 12", "[Again]")


def test_a_bare_save_writes_a_deleted_save_again(autosave):
    table = start(autosave, "normal", seed=1)
    (path,) = autosave.paths
    before = path.read_text()
    path.unlink()
    assert f"Every move is saved in {path}" in table.type("save")
    assert path.read_text() == before
