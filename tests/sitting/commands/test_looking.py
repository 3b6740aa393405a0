"""The commands that make no move."""

import pytest

from helpers import POOR_HAND, WINNING_HAND
from helpers.seated import seated_with
from helpers.sittings import WIN, results
from rummy_cli.notation.marks import MARKED_CARD


@pytest.mark.parametrize(
    ("strictness", "line", "is_assisted"),
    [
        (None, "hint", True),
        (None, "hint take", True),
        (None, "hint 4d", False),  # It is refused.
        (None, "odds", False),
        ("usual", "", True),
    ],
)
def test_a_hint_or_the_tutor_marks_the_game_as_assisted(sit, strictness, line, is_assisted):
    sit(strictness=strictness).type(line, WIN)
    assert results() == [("normal", True, is_assisted)]


def test_only_cards_are_marked_as_cards():
    table = seated_with(WINNING_HAND, POOR_HAND)
    marked = {}
    for topic in ("tips", "set"):
        table.type(f"help {topic}")
        marked[topic] = MARKED_CARD.findall("".join(table.events[0].lines))
    assert marked == {"tips": [], "set": ["7s", "7h", "7c"]}
