"""The cues under the prompt, which say what to type next."""

import re

import pytest

from helpers import POOR_HAND, WINNING_HAND
from helpers.seated import seated_with
from rummy_cli.notation.marks import unmarked
from rummy_cli.sitting.events import Refused


def table_after(moves):
    return seated_with(WINNING_HAND, POOR_HAND, stock="Jh", moves=moves)


@pytest.mark.parametrize(
    ("hand", "line", "cues"),
    [
        (POOR_HAND, "", ["d: draw from the stock", "t: take Kc", "help"]),
        (POOR_HAND, "d", ["Type a card to discard it, like Kd", "s: sort", "help"]),
        (
            "Qd Qh Qs Ac 3c 5c 2d 4d 6h 9s",  # The queens are higher, but they are a meld.
            "d",
            ["Type a card to discard it, like 9s", "m: lay all you can", "help"],
        ),
        (WINNING_HAND, "d", ["You can go out! m: lay your cards"]),
        (WINNING_HAND, "d; m", ["Type 8h to discard it and go out"]),
    ],
)
def test_the_cues_suit_the_hand(hand, line, cues):
    table = seated_with(hand, "")
    table.type(line)
    assert list(map(unmarked, table.waiting.cues)) == cues


@pytest.mark.parametrize("moves", [[], ["1: draw"], ["1: draw; m 2-5s; m 7c 7h 7s"]])
def test_what_the_toolbar_says_can_be_typed(moves):
    for part in map(unmarked, table_after(moves).waiting.cues):
        if found := re.search(r"\b(\w): (.*)", part):
            outcomes = []
            for text in (found[1], found[2], found[0]):
                table = table_after(moves)
                table.type(text)
                outcomes.append(table.game.table.moves)
                assert not table.of_kind(Refused)
            assert outcomes[0] == outcomes[1] == outcomes[2]
