"""What one round can do to the game."""

import pytest

from helpers import described
from rummy_cli.bots.expert.stakes import Race, Stakes, gains
from rummy_cli.engine.table import RoundStart
from rummy_cli.notation.house_rules import parse_rules

MELDS = "7-10d; Jc Jd Js; Ac Ad Ah As; 2-5s"


def test_points_are_a_gain_on_the_mean_of_the_others():
    assert gains(parse_rules("standard"), [30, 0, 0]) == [30, -15, -15]
    assert gains(parse_rules("scoring=penalty"), [0, 10, 30]) == [20, 5, -25]


def test_the_stakes_jump_at_the_score_that_ends_the_game():
    def count(standing):
        own, other = standing.totals
        chance = 1.0 if own >= 100 else 0.0 if other >= 100 else 0.5 + (own - other) / 400
        return [chance, 1 - chance]

    stakes = Stakes(RoundStart(parse_rules("standard"), (60, 0), 2, 1, 0), count)
    swings = [stakes.chance_after(0, swing) for swing in (-100, -30, 17, 39, 40, 999)]
    assert swings == pytest.approx([0, 0.575, 0.6925, 0.7475, 1, 1])
    assert stakes.chance_if(0, 0, 40, 10) == pytest.approx((9 * 0.73625 + 0.87375 + 10) / 20)
    assert stakes.stake == pytest.approx(1.004)


@pytest.mark.parametrize(
    ("lead", "cannot_lose", "cannot_win"),
    [(13, True, False), (12, False, False), (-30, False, False), (-31, False, True)],
)
def test_a_last_deal_is_settled_only_beyond_the_last_point(lead, cannot_lose, cannot_win):
    view = described(
        "Kc 2h", "Kd 9s", rules="deals=2", scores=[50 + lead, 50], melds=MELDS, cards=[3]
    )
    race = Race(view.table.start, 0)
    assert (race.cannot_lose(view), race.cannot_win(view)) == (cannot_lose, cannot_win)
