"""The form in which a game is written."""

import pytest

from helpers import CASES, ROOT
from rummy_cli.transcript.reader import read_file
from rummy_cli.transcript.writer import game_text


def test_the_written_form():
    lines = game_text(read_file(CASES / "typed/short-commands.rummy").game).splitlines()
    assert lines[3] == "rules: standard target=100"
    assert lines[-3:] == [
        "1: draw 9d; meld 5h 6h 7h; meld 4c 4d 4s; discard Ks",
        "2: draw 6c; layoff 4h on 1; layoff 2h 3h on 1; layoff 8h on 1; meld 10s Js Qs; "
        "meld Ac Ad As; discard 6c",
        "result: 2 wins 60 (rummy)",
    ]


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("transcripts/*.rummy")), ids=lambda path: path.stem
)
def test_the_sample_games_are_whole_and_in_written_form(path):
    game = read_file(path).game
    assert game.winner is not None
    assert game_text(game) == path.read_text()
