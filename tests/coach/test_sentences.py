"""The sentence for each kind of fact."""

import pytest

from helpers import (
    POOR_HAND,
    WINNING_HAND,
    described,
    in_plain_text,
    position,
)
from helpers.coaching import (
    NAMES,
    NINE_LAID,
    TWO_MELDS,
    after_two_nines_were_taken,
    compared,
    why,
)
from rummy_cli import advise
from rummy_cli.coach.advice import chance_wanted
from rummy_cli.coach.facts import Topic, facts_for
from rummy_cli.coach.sentences import Sentences


def told(topic, view, better, worse):
    """The sentence on one topic, or None if that topic does not favour the better play."""
    weighing, gap = compared(view, better, worse)
    facts = [fact for fact in facts_for(weighing, gap) if fact.topic is topic]
    return in_plain_text(Sentences(weighing, gap, NAMES).text)(facts) if facts else None


@pytest.mark.parametrize(
    ("topic", "pile", "better", "worse", "sentence"),
    [
        (Topic.OUTS, "Jc", "x 2h", "x Qh", "Keep your pair of queens: Qc or Qd would make a set."),
        (Topic.OUTS, "Jc", "x Qh", "x 2h", None),
        (Topic.OUTS, "Qc Qd", "x 2h", "x Qh", None),
        (
            Topic.POINTS,
            "Jc",
            "x Kd",
            "x 2h",
            "Kd costs 10 points if you are caught with it, and 2h costs 2.",
        ),
        (Topic.POINTS, "Jc", "x 2h", "x Kd", None),
        (Topic.POINTS, "Jc", "x Kd", "x Qh", None),
        (Topic.WAYS, "Jc", "x Kd", "x 2h", "Kd is harder to meld than 2h (4 ways against 5)."),
        (
            Topic.WAYS,
            "Kc Kh",
            "x Kd",
            "x 2h",
            "With Kc and Kh gone, Kd can only make Jd Qd Kd, but 2h has 5 ways.",
        ),
        (
            Topic.WAYS,
            "Kc Kh Qd",
            "x Kd",
            "x 2h",
            "With Qd, Kc and Kh gone, Kd can make no new meld, but 2h still can.",
        ),
        (Topic.WAYS, "Jc", "x 2h", "x Kd", None),
        (
            Topic.LAYOFFS,
            "Jc",
            "x Kd",
            "m 4-6d; x Kd",
            "Laying 4d 5d 6d would let East lay off 3d or 7d.",
        ),
        (Topic.LAYOFFS, "3d 7d", "x Kd", "m 4-6d; x Kd", None),
        (
            Topic.DEADWOOD,
            "Jc",
            "x Kd",
            "x 5d",
            "The other play leaves 4d, 6d and Kd outside your melds.",
        ),
    ],
)
def test_a_sentence_names_the_cards(topic, pile, better, worse, sentence):
    assert told(topic, described(TWO_MELDS, pile, drew="2h"), better, worse) == sentence


def test_the_pair_that_is_broken_up_is_said_to_have_fewer_cards_left():
    hand = "7c 7h 7s 4d 5d 6d Qs Qh 9c 9h"
    keep = "Keep your pair of queens: Qc or Qd would make a set. "
    assert told(Topic.OUTS, described(hand, "9d", "2c"), "x 9c", "x Qh") == (
        keep + "Throwing 9c loses only the use of 9s."
    )
    assert told(Topic.OUTS, described(hand, "9d 9s", "2c"), "x 9c", "x Qh") == (
        keep + "Throwing 9c loses only 9d or 9s, which cannot be drawn now."
    )


def test_a_discard_that_fits_comes_first():
    assert why(described(TWO_MELDS, "Jc", "2h"), "x Kd", "x 5d").startswith(
        "5d makes 4d 5d 6d, so throw Kd instead, which does not meld."
    )
    view = described(TWO_MELDS, "Jc", "As", "Ac Ad Ah", [7])
    assert why(view, "x Kd", "x As").startswith("As fits meld 1, so throw Kd instead")
    assert told(Topic.FITS, view, "x 5d", "x As") is None


def test_going_out_names_the_card_that_does_it():
    view = described("5h", "Kc", "As", f"{NINE_LAID}", [10])
    assert why(view, "l As; x 5h", "x As") == "As fits meld 1, and then your hand goes out."
    view = position(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"]).mover_view()
    assert why(view, "m 2-5s; m 7c 7h 7s; m Qd Qh Qs; x 8h", "x 8h") == (
        "Your hand is complete, and goes rummy, which doubles the score."
    )


def test_staying_in_is_explained_by_the_score():
    view = described("5h", "Kc", "As", NINE_LAID, [10], [0, 90], "deals=2", 2)
    assert why(view, "x 5h", "l As; x 5h") == (
        "Going out now could end the game, and you are 90 points behind."
    )


def test_the_cards_that_would_go_out_are_named():
    hand = "7c 7h 7s 4d 5d 6d Jc Jd Js 2h"
    assert told(
        Topic.WINNING_OUTS, described("7c 7h 7s 4d 5d 6d 3d Qs Qh 9c", "Jc", "2h"), "x 9c", "x Qh"
    ) == ("Keeping Qh lets you go out if you draw Qc or Qd.")
    assert why(described(hand, "3d Ks"), "draw", "take; x 2h") == (
        "Drawing 7d or Jh would let you go out now."
    )


def test_a_pick_up_is_told_by_what_the_card_does():
    assert why(described(TWO_MELDS, "Qd"), "take; x Kd", "draw") == "Qd makes Qd Qh Qs."
    assert why(described(TWO_MELDS, "2c"), "draw", "take; x Kd") == (
        "2c would not let you lay more, but 3d, 7d, Qc or Qd would "
        "(4 of the 41 cards you might draw)."
    )
    view = described("7c 7h 4d 5d 6d 3d Qs Qh 9c Kh", "7s")
    assert why(view, "take; x 9c", "draw").startswith("7s makes 7c 7h 7s.")
    # What the take's turn goes on to lay is no gain of the take.
    assert told(Topic.POINTS, described(TWO_MELDS, "2c"), "take; m 4-6d; x Kd", "draw") == (
        "Taking 2c and throwing Kd is sure to cut your hand from 75 points to 67, "
        "where a draw might not."
    )


def test_a_lone_card_is_not_kept_for_a_meld():
    view = described("5h", "Kc", "Kd", NINE_LAID, [10])
    assert told(Topic.WAYS, view, "x Kd", "x 5h") is None


def test_the_bonus_is_no_reason_where_it_is_small_or_any_win_ends_the_game():
    for view in (
        described(TWO_MELDS, "Jc", "2h", NINE_LAID, [1]),
        described(TWO_MELDS, "Jc", "2h", rules="target=1"),
    ):
        assert not any("rummy bonus" in each.reason for each in advise(view))
        assert told(Topic.RUMMY, view, "x Kd", "m 4-6d; x Kd") is None


LAY = ("m 4-6d; x Kd", "x Kd")
SHEDS = "Laying 4d 5d 6d sheds 15 points more."


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"melds": NINE_LAID, "cards": [1]}, f"East has only 1 card left. {SHEDS}"),
        ({"rules": "rummy-bonus=none"}, SHEDS),
        ({"scores": [95, 0]}, f"You need only 5 points, and no rummy. {SHEDS}"),
        (
            {"melds": NINE_LAID, "cards": [1], "scores": [0, 33]},
            f"East has only 1 card left. {SHEDS} Being caught with 67 points would lose the game, "
            "and with 52 it would not.",
        ),
    ],
)
def test_laying_is_told_with_what_speaks_against_waiting(options, sentence):
    assert told(Topic.POINTS, described(TWO_MELDS, "Jc", "2h", **options), *LAY) == sentence


def test_laying_is_told_with_a_rummy_that_is_far_off():
    view = described("4d 5d 6d 2c 8c Kc 7h Jh 3s 9s", "Ac Ad Ah 2d 2h", "Qd", rules="target=500")
    assert told(Topic.POINTS, view, "m 4-6d; x Kc", "x Kc") == (
        f"A rummy is far off, with 7 cards unmelded. {SHEDS}"
    )


def test_many_cards_are_counted_after_the_first_few():
    assert why(described("2c 2d 5c 5d 8h 8s Jh Js 9c Kd", "Ah"), "draw", "take; x Kd") == (
        "Ah would not let you lay more, but 2h, 2s, 5h, 5s or 4 other cards would "
        "(8 of the 41 cards you might draw)."
    )


def test_a_draw_is_told_by_what_a_take_would_break_up():
    view = described("4d 5d 6d 7c 7h 7s Qs Qh 9c 9h", "3d")
    assert told(Topic.OUTS, view, "draw", "take; x 9c") == (
        "3d makes 3d 4d 5d 6d, but this once it is better left. "
        "Taking means throwing 9c, and losing the use of 9d or 9s."
    )


@pytest.mark.parametrize(
    ("risky", "sentence"),
    [
        ("9s", "North took 9c and 9h, so 9s is likelier than Kc to help North ({1} against {0})."),
        (
            "5c",
            "North threw Ks, a sign that the rank is not wanted, "
            "so Kc is less likely than 5c to help North ({0} against {1}).",
        ),
    ],
)
def test_feeding_the_next_player_is_told_with_a_clue_and_each_card_s_own_figure(risky, sentence):
    view = after_two_nines_were_taken()
    weighing, gap = compared(view, "x Kc", f"x {risky}")
    figures = [f"{chance_wanted(weighing, play):.0%}" for play in gap.plays]
    assert told(Topic.FEEDING, view, "x Kc", f"x {risky}") == sentence.format(*figures)
    assert told(Topic.FEEDING, view, f"x {risky}", "x Kc") is None


def test_an_out_that_the_opponent_probably_holds_is_named():
    hands = ("9d Ks Qd Jh 2c 3d 4h 5s 6c Ah", "9h 9c 9s 2d 2h 2s 4c 5c 8d 10d")
    turns = ["1: draw; x Ks", "2: draw; x Kc", "1: draw; x Qd", "2: draw; x 9c", "1: take; x Jh"]
    turns += ["2: draw; x 9h", "1: take; x 6c", "2: draw"]
    view = position(*hands, upcard="Qs", stock="As Kc Ad Kh 7s Js", moves=turns).mover_view()
    assert told(Topic.HELD_OUTS, view, "x 10d", "x 4c") == (
        "10d waits for 9d, which North probably holds."
    )


def test_laying_many_cards_is_said_to_warn_an_opponent_who_has_cards_to_shed():
    plays = ("x Kd", "m 4-6d; m 7c 7h 7s; x Kd")
    assert told(Topic.HIDING, described(TWO_MELDS, "Jc", "2h"), *plays) == (
        "Going down to 4 cards warns an opponent to shed points before you go out."
    )
    assert told(Topic.HIDING, described(TWO_MELDS, "Jc", "2h", NINE_LAID, [1]), *plays) is None


def test_outs_are_credited_to_the_cards_of_a_run():
    view = described("7c 7h 7s 4d 5d 6d 9c 10c Kh 2s", "Ah", "Kd")
    assert told(Topic.OUTS, view, "x 2s", "x 10c") == (
        "Keep 9c and 10c together: 8c or Jc would make a run."
    )


def test_a_discard_that_melds_is_said_to_whether_it_is_taken_or_left():
    melds = "5h 6h 7h; 4c 4d 4s; Qc Qd Qh Qs; 9c 9d 9s"
    assert why(described("Ah 3d 3h", "Jc 8h", "", melds, [4]), "draw", "take; l 8h; x Ah") == (
        "8h fits meld 1, but this once it is better left. "
        "Drawing 2h, 3c or 3s would let you go out now."
    )
    melds = "3c 3d 3h; 5h 6h 7h; 8c 8d 8h"
    view = described("Ac 2d 2h 10c Jc Js Ks", "6c 9c", "", melds, [4], [11, 55])
    assert why(view, "take; x Js", "draw") == "9c makes 9c 10c Jc."


@pytest.mark.parametrize(
    ("melds", "cards", "gift"),
    [
        (NINE_LAID, 1, "lets East take it, lay it off and go out"),
        ("Ac Ad Ah", 7, "offers East a lay-off"),
    ],
)
def test_a_discard_that_fits_the_table_is_called_a_gift(melds, cards, gift):
    view = described(TWO_MELDS, "Jc", "As", melds, [cards])
    assert told(Topic.FITS, view, "x Kd", "x As").endswith(f"Throwing As {gift}.")
