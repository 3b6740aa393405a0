"""The commands that make no move."""

import pytest

from helpers import POOR_HAND, WINNING_HAND, rummy
from helpers.seated import seated_with
from helpers.sittings import WIN, behind, results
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


def test_score_has_a_line_for_each_round_and_then_the_totals():
    done = rummy("--resume", behind(), "--seed", 1, input="d; m 7c 7h 7s; x 8h; d; m; 2h; score")
    assert [line for line in done.stdout.splitlines() if line.startswith("Round")][-3:] == [
        "Round 1: East +128 (rummy)",
        "Round 2: North +64",
        "Round 3 of 3. North: 64, East: 128.",
    ]


def test_score_lists_everybody_who_takes_a_penalty():
    table = seated_with(WINNING_HAND, POOR_HAND, rules="scoring=penalty target=500")
    assert table.type(WIN, "score").startswith("Round 1: East +128 (rummy)\nLeft in hand")
