"""Whole reasons: which facts are told, and what is left unsaid."""

from helpers import CASES, described, rummy
from helpers.coaching import NAMES, NINE_LAID, TWO_MELDS, compared, reason, why
from rummy_cli.coach.told import Told

DRAWN = described(TWO_MELDS, "Jc", "2h")


def test_nothing_is_said_of_a_gap_too_small_to_matter_or_too_large_for_its_facts():
    assert why(DRAWN, "x 2h", "x Qh", 0.29) == ""
    assert why(DRAWN, "x 2h", "x Qh", 0.31).startswith("Keep your pair of queens")
    assert why(DRAWN, "x Kd", "x 9c", 1) and why(DRAWN, "x Kd", "x 9c", 80) == ""


def test_plays_that_differ_in_the_lays_and_the_discard_get_a_reason_for_each():
    said = why(DRAWN, "x Kd", "m 4-6d; x Qh", 20)
    assert "gives up a rummy" in said and "Keep your pair of queens" in said


def test_laying_the_card_that_the_other_play_throws_is_one_choice():
    melds = "6d 6h 6s; 7s 8s 9s; Jc Jd Jh"
    view = described("Ah 2d 2h 3d 3s 5d 9h", "Qc 10d Qs", "6c", melds, [4])
    assert why(view, "l 6c; x 9h", "x 6c") == "6c fits meld 1, so throw 9h, which does not meld."


def test_a_lesson_follows_a_mistake_once():
    heard, plays = Told(), compared(described(TWO_MELDS, "Qd"), "take; x Kd", "draw")
    assert [reason(*plays, NAMES, heard) for _ in range(2)] == [
        "Qd makes Qd Qh Qs. A discard that melds is a sure gain, and a draw is a gamble.",
        "Qd makes Qd Qh Qs.",
    ]


def test_laying_is_told_with_the_short_hand_and_the_score_that_make_it_pressing():
    view = described(TWO_MELDS, "Jc", "2h", NINE_LAID, [1], [0, 33])
    assert why(view, "m 4-6d; x Kd", "x Kd") == (
        "East has only 1 card left. Laying 4d 5d 6d leaves 52 points in your hand, not 67. "
        "Being caught with 67 or more loses you the game."
    )


def test_the_score_is_mentioned_where_it_sets_the_cost():
    near, far = (described(TWO_MELDS, "Jc", "2h", scores=[total, 0]) for total in (95, 0))
    assert why(near, "x 2h", "x Qh", 30).endswith("You need only 5 points to win the game.")
    assert "need" not in why(far, "x 2h", "x Qh", 30)


def test_one_card_in_an_opponent_s_hand_is_the_reason_to_lay():
    said = rummy("hint", CASES / "coach/one-card-left.rummy").stdout
    assert "Lay now. Hard has only 1 card left. Laying 8c 8d 8s leaves" in said
