"""What the networks are told that the round's endings would do to the game."""

import pytest

from helpers import described
from rummy_cli.bots.expert.features.context import Outlook
from rummy_cli.bots.expert.matchup import among_equals

HAND = "7c 7h 7s 4d 5d 9c Kd"


def outlook_of(rules, totals, points, odds):
    """Seat 1's outlook in a last deal in which nobody has laid, with the points known exactly."""
    table = described(HAND, "Jc", scores=totals, rules=f"deals=2 {rules}", number=2).table
    stakes = among_equals(len(totals)).context(table.start).stakes
    return Outlook(stakes, table, 0, points, odds, 0)


@pytest.mark.parametrize(
    ("rules", "totals", "gap"),
    [
        ("", [60, 0, 0], 60 - 2 * (10 + 45)),
        ("", [60, 0, 20], 40 - 2 * (10 + 30)),  # Seat 3 is the challenger, and collects seat 2's.
        ("rummy-bonus=none", [60, 0, 0], 60 - (10 + 45)),
        ("scoring=penalty", [0, 60, 60], 60 - 2 * 10),  # Each loser pays for its own hand.
    ],
)
def test_being_caught_costs_the_third_hand_too(rules, totals, gap):
    assert outlook_of(rules, totals, [0, 30, 45], [0, 0.5, 0.5]).loss_gap(10) == gap


@pytest.mark.parametrize("odds", [0, 0.25, 1])
def test_each_opponent_counts_by_its_chance_of_going_out(odds):
    """Seat 2's rummy would score 40 and leave seat 1 ahead. Seat 3's would score 100 and win."""
    outlook = outlook_of("", [60, 0, 0], [0, 40, 10], [0, odds, 1 - odds])
    assert outlook.share_if_caught(10) == pytest.approx(odds, abs=0.005)  # Less the antes.
