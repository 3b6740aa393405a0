"""The choice of a display, and how it is remembered."""

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy
from helpers.terminal import Terminal


def test_plain_and_four_colours_are_remembered_until_switched_off():
    deal = deal_file(WINNING_HAND, POOR_HAND)
    with Terminal("hard", "--from", deal, "--plain", "--four-colour") as terminal:
        terminal.sees("king of clubs")
    with Terminal("hard", "--from", deal) as terminal:
        terminal.sees("The top discard is king of clubs.", "d: draw from the stock")
    assert "+- Your hand" in rummy("hard", "--from", deal).stdout  # A script is as it was.
    with Terminal("hard", "--from", deal, "--no-plain") as terminal:
        terminal.at_prompt()
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    colours = {cell.data: cell.fg for cell in cells if cell.data in "♣♦♥♠"}
    assert colours == {"♣": "green", "♦": "brightblue", "♥": "red", "♠": "default"}
