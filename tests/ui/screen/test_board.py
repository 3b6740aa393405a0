"""What key mode makes of a sitting's events."""

from rummy_cli.sitting.events import Refused
from rummy_cli.sitting.waits import Awaited, Wait
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.screen.board import Board


def test_a_meld_past_the_ninth_has_a_key_of_its_own():
    board, layoffs = Board(Console()), ["layoff 4s on 1", "layoff 4s on 11"]
    board.show(Refused("4s fits melds 1 and 11", layoffs))
    board.wait = Wait(Awaited.MOVE, 0)
    first_line = "".join(span.text for span in board.draw([], 79, 24)[0])
    assert first_line == "On which meld? Press 1 or B for 11, or click it."
    assert board.layoffs_by_key() == dict(zip("1b", layoffs, strict=True))
