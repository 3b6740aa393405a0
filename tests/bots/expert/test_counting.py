"""The count of a game's chances. benchmarks/chances.py measures it against Experts' games."""

import numpy as np
import pytest

from rummy_cli.bots.expert.counting import POINT_BANDS, GameCount
from rummy_cli.bots.expert.evaluator import shipped_evaluator
from rummy_cli.bots.expert.stakes import Standing
from rummy_cli.bots.expert.styles import EQUAL
from rummy_cli.notation.house_rules import parse_rules


def counted(rules, *totals, number=2, first_seat=0):
    count = shipped_evaluator(len(totals), False).count(parse_rules(rules), (EQUAL,) * len(totals))
    return count.chances(Standing(parse_rules(rules), totals, number, first_seat))


def count_of_twos(rules, winners, minds=None):
    """A game in which every round is worth 2 points, so that its odds can be worked by hand."""
    points = np.array([float(low == 2) for low in POINT_BANDS[:-1]])
    seats = range(len(winners))
    return GameCount(
        parse_rules(rules),
        np.array([np.roll(winners, first) for first in seats]),
        [points] * len(seats),
        minds or [1] * len(seats),
    )


@pytest.mark.parametrize(
    ("rules", "winners", "totals", "first_seat", "right"),
    [
        # With two players or penalties, each seat needs one round more than the target says.
        ("target=6", [1 / 2] * 2, (4, 0), 0, 13 / 16),  # Two rounds before the other has four.
        ("target=6", [1 / 2] * 2, (2, 0), 0, 21 / 32),
        ("target=6 scoring=penalty", [1 / 2] * 2, (4, 0), 0, 3 / 16),
        ("target=4", [1 / 3] * 3, (2, 0, 0), 0, 17 / 27),
        ("target=2", [0.7, 0.2, 0.1], (0, 0, 0), 1, 0.1),  # Seat 1 plays last.
        ("target=4", [0.8, 0.2], (2, 0), 0, 0.7568),  # Two of four, as the first turn passes on.
        ("deals=4", [1 / 2] * 2, (3, 0), 0, 7 / 8),  # Three deals are left.
        ("deals=2", [1 / 2] * 2, (2, 0), 0, 3 / 4),  # A tie is worth half.
        ("target=6", [0.6, 0.4], (8, 8), 0, 0.6),  # A tie at the end plays one more round.
    ],
)
def test_the_count_agrees_with_odds_worked_by_hand(rules, winners, totals, first_seat, right):
    chances = count_of_twos(rules, winners).chances(
        Standing(parse_rules(rules), totals, 2, first_seat)
    )
    assert chances[0] == pytest.approx(right, abs=0.01)  # Two standard errors of 8,192 games.
    assert sum(chances) == 1


@pytest.mark.parametrize(
    ("rules", "totals", "right"),
    [
        ("target=500", (450, 0), 0.987),
        ("target=500", (0, 450), 0.012),
        ("target=5000", (4500, 0), 1),
        ("standard", (20, 80, 0), 0.32),
    ],
)
def test_the_count_agrees_with_games_made_of_experts_first_rounds(rules, totals, right):
    by_first_seat = [counted(rules, *totals, first_seat=seat)[0] for seat in range(len(totals))]
    assert np.mean(by_first_seat) == pytest.approx(right, abs=0.03)


@pytest.mark.parametrize(
    ("rules", "totals", "won"),
    [
        ("standard", (90, 0), 0.73),
        ("standard", (50, 20), 0.57),
        ("target=500", (430, 330), 0.734),
        ("scoring=penalty", (20, 80), 0.641),
        ("deals=2", (40, 0), 0.92),  # The count is for round 2.
        ("target=500", (400, 250, 100, 0), 0.556),
        ("standard", (80, 20, 0), 0.357),
        ("deals=2", (60, 0, 0), 0.322),
    ],
)
def test_the_count_agrees_with_experts_own_games(rules, totals, won):
    by_first_seat = [counted(rules, *totals, first_seat=at)[0] for at in range(len(totals))]
    assert np.mean(by_first_seat) == pytest.approx(won, abs=0.03)


def test_a_game_that_is_over_or_out_of_reach_is_certain():
    assert counted("standard", 20, 100, 0) == [0, 1, 0]
    assert counted("scoring=penalty", 20, 100, 30) == [1, 0, 0]
    assert counted("deals=3", 5, 4, number=4) == [1, 0]
    assert counted("deals=3", 0, 401, number=2) == [0, 1]


@pytest.mark.parametrize("others", [(40,), (40, 90), (0, 10, 20, 30, 40)])
@pytest.mark.parametrize("rules", ["standard", "target=500", "deals=2", "deals=9"])
def test_a_larger_lead_never_counts_for_less(rules, others):
    chances = [counted(rules, own, *others)[0] for own in range(0, 100, 3)]
    assert chances == sorted(chances)
    # Six hands hold so many points that any one round outweighs these leads. Experts win just their
    # sixth from 90-50-0-0-0-0, so only a game of many rounds must count such a lead for more.
    if len(others) < 5 or rules in ("target=500", "deals=9"):
        assert chances[0] < chances[-1]
    chances = [counted(f"{rules} scoring=penalty", own, *others)[0] for own in range(0, 100, 3)]
    assert chances == sorted(chances, reverse=True) and chances[0] > chances[-1]


def test_smaller_rounds_make_a_lead_safer():
    assert counted("rummy-bonus=none", 60, 0)[0] > counted("standard", 60, 0)[0] + 0.03


def test_each_seat_has_its_own_chance_of_a_round_and_its_own_points():
    """Seat 1 wins nine rounds in ten for 2 points, and seat 2 the others for 10 or more."""
    points = np.array([[float(low == won) for low in POINT_BANDS[:-1]] for won in (2, 10)])
    count = GameCount(parse_rules("deals=2"), np.array([[0.9, 0.1]] * 2), points, [1, 1])
    chances = count.chances(Standing(parse_rules("deals=2"), (0, 0), 1, 0))
    assert chances == pytest.approx([0.81, 0.19], abs=0.01)  # Two standard errors of 8,192 games.


def test_only_an_opponent_who_minds_the_score_puts_the_target_further_off():
    # One win of 2 points ends the game, or two against a seat that minds the score.
    count = count_of_twos("target=2", [0.5, 0.5], minds=[1, 0])
    first, _ = count.chances(Standing(parse_rules("target=2"), (0, 0), 1, 0))
    assert first == pytest.approx(0.75, abs=0.01)  # The count is of 8,192 games.
