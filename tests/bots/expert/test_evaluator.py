"""The critic's values of a position with every hand face up."""

import numpy as np
import pytest

from helpers import POOR_HAND, WINNING_HAND, position
from rummy_cli.bots.expert.evaluator import as_play_values
from rummy_cli.bots.expert.features.position import Position
from rummy_cli.bots.expert.matchup import among_equals


def true_values_of_a_complete_hand(seat):
    """The seat was dealt a hand that goes rummy at its first turn, for the game."""
    current = position(*[WINNING_HAND, POOR_HAND][:: -1 if seat else 1])
    matchup = among_equals(2)
    evaluator = matchup.evaluator(current.table.start.rules)
    true = Position(current.table, current.hands(), matchup.context(current.table.start))
    return as_play_values(evaluator.true_values([true]), np.array([seat]))[0]


@pytest.mark.parametrize(("seat", "game", "rummy"), [(0, 0.95, 0.99), (1, 0.85, 0.88)])
def test_the_critic_sees_a_rummy_coming_for_whichever_seat_has_it(seat, game, rummy):
    values = true_values_of_a_complete_hand(seat)
    assert values[0] > game and values[1] > rummy and values[1:-1].sum() == pytest.approx(1)


@pytest.mark.xfail(strict=True, reason="the critic has seen few hands that were dealt complete")
def test_the_critic_is_sure_of_a_rummy_that_must_wait_one_turn():
    assert true_values_of_a_complete_hand(1)[1] > 0.97
