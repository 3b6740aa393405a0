"""The values that `Rules` allows, the size of a hand, and how the screen tells of the rules."""

import pytest

from helpers import CASES, POOR_HAND, WINNING_HAND, deal_file, rummy
from rummy_cli import Rules, SetupError, new_game

RUMMY = "d; m; 8h"


@pytest.mark.parametrize(
    "fields", [{"target": True}, {"target": "9"}, {"deals": 0}, {"stock": "pile"}, {"ace": None}]
)
def test_rules_refuse_what_could_not_be_written(fields):
    with pytest.raises(SetupError, match="must be"):
        Rules(**fields)


@pytest.mark.parametrize(("players", "most"), [(2, 13), (3, 13), (4, 11), (5, 9), (6, 7)])
def test_a_hand_size_must_leave_a_stock_of_six(players, most):
    view = new_game(["easy"] * players, rules=Rules(hand_size=most)).view()
    assert (len(view.hand), view.stock_count) == (most, 51 - players * most)
    with pytest.raises(SetupError, match="3 to 13" if most == 13 else f"can have {most} each"):
        new_game(["easy"] * players, rules=f"hand-size={most + 1}")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("play easy easy easy --rules hand-size=12", "stock of under 6"),
        ("simulate easy easy easy easy --rules hand-size=12", "stock of under 6"),
        ("play easy --from deal.rummy --rules hand-size=7", "add hand-size=10"),
        ("simulate easy easy --from deal.rummy --rules hand-size=7", "add hand-size=10"),
    ],
)
def test_a_hand_size_that_cannot_be_dealt_is_bad_usage(args, cause):
    deal_file(WINNING_HAND, POOR_HAND)
    done = rummy(*args.split())
    assert done.returncode == 2 and cause in done.stderr


def test_the_screen_tells_of_them():
    rules = "scoring=penalty deals=2 dealer=winner stock=turn-over hand-size=10"
    deal = deal_file(WINNING_HAND, POOR_HAND, rules=rules)
    output = rummy("normal", "--from", deal, "--seed", 1, input=f"rules\n{RUMMY}\nscore").stdout
    for text in (
        "+- Round 1 of 2, stock=turn-over hand-size=10 dealer=winner scoring=penalty",
        "After 2 rounds, the lowest total wins the game.",
        "a draw turns the whole pile over",
        "dealt 10 cards",
        "winner deals the next",
        "You go rummy! Cards left count double against their player.",
        "Normal   64  +128   128",
        "Round 2 of 2. You: 0, Normal: 128.",
    ):
        assert text in output
    story = rummy("replay", CASES / "format-2/deals-tie-plays-on.rummy").stdout
    assert story.count("The best total is shared, so one more round is played.") == 1
