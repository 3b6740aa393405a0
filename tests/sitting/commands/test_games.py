"""The commands about whole games."""

from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy_json
from helpers.terminal import Terminal
from rummy_cli.sitting import events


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
        terminal.sees(f"Round 1, turn 1 (line {line})")
