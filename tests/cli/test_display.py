"""The choice of a display, and how it is remembered."""

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy
from helpers.terminal import Terminal
from rummy_cli.storage.record import Record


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


def test_a_view_is_chosen_in_the_game_and_remembered_and_keys_is_offered_once():
    game = ("hard", "--from", deal_file(WINNING_HAND, POOR_HAND))
    with Terminal(*game) as terminal:
        terminal.sees("Type keys for a full-screen")
        terminal.at_prompt()
        terminal.type("d; keys")
        terminal.sees("[Sort]", "Stock 30")
    with Terminal(*game) as terminal:
        terminal.sees("[Sort]")
        terminal.press(*":plain", "enter")
        terminal.sees("The top discard is king of clubs.", "d: draw")
    with Terminal(*game) as terminal:
        terminal.sees("The top discard is king of clubs.", "d: draw")
        terminal.type("prompt")
        terminal.sees("+- Your hand")
    with Terminal(*game) as terminal:
        terminal.at_prompt()
        assert "+- Your hand" in terminal.text and "Type keys" not in terminal.text


def test_keys_is_not_for_a_script_or_a_terminal_that_cannot_redraw():
    assert "keys is for a person at a terminal" in rummy("hard", input="keys").stderr
    with Terminal("hard", "--keys") as terminal:
        terminal.sees("[Sort]")
    with Terminal("hard", env={"TERM": "dumb"}) as terminal:
        terminal.sees("+- Your hand", "\n>\n")
        terminal.type("keys")
        terminal.sees("keys needs a terminal that can redraw")
    with Terminal("hard", "--prompt") as terminal:
        terminal.at_prompt()
    assert Record(pytest.fail).settings()["keys"] == "no"


def test_a_hand_shown_at_the_prompt_is_not_found_there_by_the_next_person():
    with Terminal("human", "--from", deal_file(WINNING_HAND, POOR_HAND)) as terminal:
        terminal.sees("Press Enter for Player 1's hand")
        terminal.type("")
        terminal.at_prompt()
        terminal.type("keys")
        terminal.sees("[Sort]")
        at_prompt = terminal.raw.partition(b"\x1b[?1049h")[0]
    assert at_prompt.rfind(b"\x1b[2J") > at_prompt.rfind("Q♦".encode()) > 0
