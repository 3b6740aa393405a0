"""Whole reasons: every difference between two plays, and exceptions to the usual rules."""

import pytest

from helpers import (
    described,
    parsed,
)
from helpers.coaching import NAMES, TWO_MELDS, compared, reason, why, why_a_mistake
from rummy_cli.coach.facts import telling_facts
from rummy_cli.coach.weighing import Weighing


def test_a_gap_too_small_to_matter_is_called_equal_and_a_fact_must_explain_the_gap():
    view, plays = described(TWO_MELDS, "Jc", "2h"), ("x Kd", "x 9c")
    assert why(view, "x 2h", "x Qh", 0.0029) == "The plays are equal."
    assert why(view, "x 2h", "x Qh", 0.0031).startswith("Keep your pair of queens")
    assert telling_facts(*compared(view, *plays, 0.004))
    assert not telling_facts(*compared(view, *plays, 0.3))


def test_plays_that_differ_in_the_lays_and_the_discard_get_a_reason_for_each():
    view = described("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "Jc", "2h")
    weighing = Weighing(view)
    said = reason(weighing, weighing.gap_to(parsed("m 4-6d; x Qh")), NAMES)
    assert "ends your chance of a rummy" in said and "Keep your pair of queens" in said


def test_laying_the_card_that_the_other_play_throws_is_one_choice():
    position = ("Ah 2d 2h 3d 3s 5d 9h", "Qc 10d Qs", "6c", "6d 6h 6s; 7s 8s 9s; Jc Jd Jh", [4])
    said = why_a_mistake(position, "l 6c; x 9h", "x 6c")
    assert said.startswith("6c fits meld 1, so lay it, and be rid of 9h as well.")
    assert "6 points" not in said  # Both plays shed those.


def test_throwing_the_card_that_the_other_play_lays_is_one_choice():
    melds = "6c 6d 6h 6s; 8h 9h 10h Jh; 7c 8c 9c; 2c 2d 2h"
    said = why_a_mistake(("3c 3s 4s", "Ad Js Ks", "7h", melds, [3]), "x 7h", "l 7h; x 4s")
    assert said.startswith(
        "Throwing 7h offers East a lay-off, but laying it leaves you needing another discard, "
        "here 4s. "
        "Discarding 7h lets you go out if you draw 2s or 5s"
    )


def test_a_gain_that_takes_both_the_lays_and_the_discard_is_told_once():
    position = ("2c 2d 3c 3s 4d 4s Qh", "Kd 10h Kh", "3d", "8s 9s 10s; 5c 5d 5h; Qc Qd Qs", [4])
    assert why_a_mistake(position, "l Qh; x 4s", "m 3c 3d 3s; l Qh; x 4d") == (
        "Holding 3c 3d 3s and discarding 4s lets you go out if you draw Ac, 3h or 4c "
        "(5 such cards in all, against 2)."
    )


@pytest.mark.parametrize(("their_score", "is_lost_if_caught"), [(89, True), (0, False)])
def test_an_exception_says_when_points_in_hand_no_longer_matter(their_score, is_lost_if_caught):
    melds = "4s 5s 6s 7s; 8s 9s 10s Js; 10c Jc Qc"
    position = ("Ad 2c 2d 4d 5d 6c 8c 9d", "3d Kd Qd", "6d", melds, [1], [16, their_score])
    said = why_a_mistake(position, "x 9d", "m 4-6d; x 9d")
    assert said.startswith("Laying 4d 5d 6d would let East lay off 7d, with only 1 card to get")
    assert ("caught now, you lose the game either way" in said) == is_lost_if_caught
    assert said.endswith('rule "lay when your opponent has 3 cards or fewer".')


def test_a_discard_that_breaks_a_rule_is_told_with_what_it_saves_and_what_it_costs():
    position = ("Ad 2d 4s 5h 5s 6c 7d 8h 9d 10s", "Kc Jc", "8s", "Ac Ah As", [7], [71, 44])
    assert why_a_mistake(position, "x 10s", "l Ad; x 9d").endswith(
        "10s costs 10 points if you are caught with it, and 9d costs 9. "  # Both plays keep 55.
        "It is worth giving up your wait for 9s. "
        "This is an exception to the strategy page's rule \"throw your highest deadwood, "
        'after taking off 3 points for each out".'
    )
