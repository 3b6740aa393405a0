"""What the coach adds to a fact, and how it avoids repeating itself."""

import pytest

from helpers import (
    described,
)
from helpers.coaching import NAMES, TWO_MELDS, compared, reason, why_a_mistake
from rummy_cli.coach.facts import expected_prizes
from rummy_cli.coach.told import Told


def test_holding_is_told_with_the_prize_once_and_after_that_with_what_is_new():
    weighing, gap = compared(
        described(TWO_MELDS, "Jc", "2h", scores=[24, 0]), "x Kd", "m 4-6d; x Kd"
    )
    _, prize = expected_prizes(weighing)
    assert 115 < prize < 145  # Ten cards are 65 points on average.
    prize = f"about {prize} points if East lays nothing before then."
    chance = (
        "Laying 4d 5d 6d ends your chance of a rummy "
        f"({gap.best.endings['rummy']:.0%} in expert play)."
    )
    heard = Told()
    assert [reason(weighing, gap, NAMES, heard) for _ in range(4)] == [
        f"{chance} The rummy bonus doubles the round's score, to {prize}",
        f"{chance} You need 76 to win, and a rummy is {prize}",
        f"{chance} This early you are unlikely to be caught, and can lay later.",
        f"{chance} Laying would also let an opponent lay off 3d or 7d.",
    ]


@pytest.mark.parametrize("target", [50, 500])
def test_the_points_needed_are_told_only_where_it_is_the_doubling_that_wins_the_game(target):
    view, heard = described(TWO_MELDS, "Jc", "2h", rules=f"target={target}"), Told()
    said = [reason(*compared(view, "x Kd", "m 4-6d; x Kd"), NAMES, heard) for _ in range(5)]
    assert "rummy bonus" in said[0] and not any("You need" in each for each in said)


def test_a_held_card_is_credited_with_the_draw_that_only_holding_it_can_use():
    position = ("3d 5h 6s 7d 8d 9h 9s 10h Qd Kd", "4s Jc", "4h", "Qc Qh Qs", [7])
    assert why_a_mistake(position, "x 4h", "l Qd; x 4h").endswith(
        "Cards in hand can be rearranged: Jd would make Jd Qd Kd."
    )


def test_a_lay_off_that_opens_nothing_is_held_to_hide_how_close_the_hand_is():
    position = ("Ah As 6d 6s", "9c Qs", "Kc", "Kd Kh Ks; Jc Jd Jh", [10])
    assert why_a_mistake(position, "x 6d", "l Kc; x 6d").startswith(
        "You can still lay Kc when you go out, and holding hides how close you are."
    )


def test_a_take_that_melds_nothing_is_told_by_the_points_that_would_lose_the_game():
    melds = "Jc Jd Jh Js; 7c 7d 7s; 10c 10h 10s; Ac Ad Ah"
    position = ("As 4h 4s 5c", "9c 2c", "", melds, [3], [90, 89])
    assert why_a_mistake(position, "take; l As; x 5c", "draw", 0.3).startswith(
        "After throwing 5c, your unmelded cards come to 10 points, down from 13, "
        "and 11 would lose the game."
    )


def test_a_discard_that_keeps_an_out_is_credited_with_it():
    position = ("Ac As 2c 3d 7d 10s Jc", "9c Kh 10h", "4h", "5c 5d 5h", [10], [25, 70])
    assert "Throwing 2c also loses the use of 3c." in why_a_mistake(position, "x 10s", "x 2c")


def test_the_wait_that_is_given_up_has_every_card_that_would_meld_the_pair():
    position = ("3c 3h 4c 10c Jc Kd Kh", "2s", "5d", "Qd Qh Qs", [10], [16, 0])
    assert "giving up your wait for 9c or Qc." in why_a_mistake(position, "x 10c", "x 5d")
