"""The sentence for each kind of fact."""

import re

import pytest

from helpers import described, position
from helpers.coaching import NAMES, NINE_LAID, TWO_MELDS, after_two_nines_were_taken, compared
from rummy_cli.coach.reasons import facts
from rummy_cli.coach.reasons.finding import all_facts
from rummy_cli.coach.reasons.sentences import Sentences
from rummy_cli.notation.marks import unmarked

DRAWN = (TWO_MELDS, "Jc", "2h")
ONE_CARD_LEFT = (*DRAWN, NINE_LAID, [1])
LAST_CARD = ("5h", "Kc", "As", NINE_LAID, [10])
LAY, HOLD = "m 4-6d; x Kd", "x Kd"


def told(kind, view, better, worse, against="expert"):
    """The sentence on one kind of fact, or None if no such fact favours the better play."""
    weighing, gap = compared(view, better, worse, against=against)
    found = [fact for fact in all_facts(weighing, gap) if isinstance(fact, kind)]
    return unmarked(Sentences(view, gap, NAMES).of(found[0])) if found else None


SENTENCES = [
    (facts.Outs, DRAWN, "x 2h", "x Qh", "Keep your pair of queens: Qc or Qd would make a set."),
    (facts.Outs, DRAWN, "x Qh", "x 2h", None),
    (facts.Outs, (TWO_MELDS, "Qc Qd", "2h"), "x 2h", "x Qh", None),
    (
        facts.Outs,
        ("7c 7h 7s 4d 5d 6d 9c 10c Kh 2s", "Ah", "Kd"),
        "x 2s",
        "x 10c",
        "Keep 9c and 10c together: 8c or Jc would make a run.",
    ),
    (
        facts.Outs,
        (TWO_MELDS, "10c"),
        "take; x Kd",
        "draw",
        "10c goes with your 9c: 8c or Jc would make a run.",
    ),
    (
        facts.FewerPoints,
        DRAWN,
        "x Kd",
        "x 2h",
        "Throwing Kd leaves 67 points in your hand, not 75.",
    ),
    (facts.FewerPoints, DRAWN, "x Kd", "x Qh", None),
    (facts.FewerPoints, DRAWN, LAY, HOLD, "Laying 4d 5d 6d leaves 52 points in your hand, not 67."),
    (
        facts.FewerPoints,
        (TWO_MELDS, "2c"),
        "take; m 4-6d; x Kd",  # What the take's turn goes on to lay is no gain of the take.
        "draw",
        "Taking 2c for Kd leaves 67 points in your hand, not 75.",
    ),
    (facts.EasierToMeld, DRAWN, "x Kd", "x 2h", "Kd is harder to meld than 2h (4 ways against 5)."),
    (
        facts.EasierToMeld,
        (TWO_MELDS, "Kc Kh Qd", "2h"),
        "x Kd",
        "x 2h",
        "Kd can make no new meld, but 2h can.",
    ),
    (facts.EasierToMeld, ("5h", "Kc", "Kd", NINE_LAID, [10]), "x Kd", "x 5h", None),
    (facts.OpensLayoffs, DRAWN, HOLD, LAY, "Laying 4d 5d 6d would let East lay off 3d or 7d."),
    (facts.OpensLayoffs, (TWO_MELDS, "3d 7d", "2h"), HOLD, LAY, None),
    (facts.OpensLayoffs, (*DRAWN, "", None, None, "layoff=after-meld"), HOLD, LAY, None),
    (
        facts.ThrowsAMeldCard,
        DRAWN,
        "x Kd",
        "x 5d",
        "5d makes 4d 5d 6d, so throw Kd, which does not meld.",
    ),
    (
        facts.LeavesDeadwood,
        DRAWN,
        "x 7c",
        "m 4-6d; x 7c",
        None,
    ),
    (
        facts.LeavesDeadwood,
        ("7c 7h 7s 3d 4d 5d 6d Qs Qh 9c", "Jc", "2h"),
        "x 3d",
        "x 7c",
        "The other play leaves 7h and 7s outside your melds.",
    ),
    (
        facts.GoesOut,
        LAST_CARD,
        "l As; x 5h",
        "x As",
        "As fits meld 1, and then your hand goes out.",
    ),
    (
        facts.StaysIn,
        (*LAST_CARD, [0, 90], "deals=2", 2),
        "x 5h",
        "l As; x 5h",
        "Going out now could end the game, and you are 90 points behind.",
    ),
    (
        facts.WinningOuts,
        ("7c 7h 7s 4d 5d 6d 3d Qs Qh 9c", "Jc", "2h"),
        "x 9c",
        "x Qh",
        "Keeping Qh lets you go out if you draw Qc or Qd.",
    ),
    (
        facts.WinningOuts,
        ("7c 7h 7s 4d 5d 6d Jc Jd Js 2h", "3d Ks"),
        "draw",
        "take; x 2h",
        "Drawing 7d or Jh would let you go out now.",
    ),
    (facts.TakeMelds, (TWO_MELDS, "Qd"), "take; x Kd", "draw", "Qd makes Qd Qh Qs."),
    (
        facts.TakeMeldsNothing,
        ("2c 2d 5c 5d 8h 8s Jh Js 9c Kd", "Ah"),
        "draw",
        "take; x Kd",
        "Ah would not meld, but 2h, 2s, 5h, 5s or 4 other cards would.",
    ),
    (facts.ShortHand, ONE_CARD_LEFT, LAY, HOLD, "East has only 1 card left."),
    (facts.ShortHand, DRAWN, LAY, HOLD, None),
    (
        facts.GameAtRisk,
        (*ONE_CARD_LEFT, [0, 33]),
        LAY,
        HOLD,
        "Being caught with 67 or more loses you the game.",
    ),
    (facts.GameAtRisk, (*ONE_CARD_LEFT, [0, 32]), LAY, HOLD, None),
    (facts.KeepsRummy, (*DRAWN, "", None, None, "target=1"), HOLD, LAY, None),
    (facts.KeepsRummy, (*DRAWN, "", None, None, "rummy-bonus=none"), HOLD, LAY, None),
]


@pytest.mark.parametrize(("kind", "table", "better", "worse", "sentence"), SENTENCES)
def test_a_sentence_names_the_cards(kind, table, better, worse, sentence):
    assert told(kind, described(*table), better, worse) == sentence


@pytest.mark.parametrize("plays", [("x 3d", "x 9d"), ("x 9d", "x 3d")])
@pytest.mark.parametrize("kind", [facts.Outs, facts.WinningOuts])
def test_a_card_that_goes_out_whichever_is_kept_is_credited_to_neither(kind, plays):
    view = described("Ad Ah As 2d 2h 2s Kd Kh Ks 9d", "Qd Jh Qh 3c 9s 7s", "3d", "4c 4h 4s", [7])
    assert "2c" not in (told(kind, view, *plays) or "")


def test_a_rummy_is_worth_far_less_against_an_opponent_who_lays():
    said = r"Laying 4d 5d 6d gives up a rummy \(\d\d% likely, for about (\d+) points\)\."
    normal, hard = (
        int(re.fullmatch(said, told(facts.KeepsRummy, described(*DRAWN), HOLD, LAY, level))[1])
        for level in ("normal", "hard")
    )
    assert 30 < normal < 65 and 95 < hard < 130  # Ten cards are 65 points on average.


@pytest.mark.parametrize(("against", "is_told"), [("hard", True), ("normal", False)])
def test_a_short_hand_warns_only_an_opponent_who_holds_back(against, is_told):
    view = described("7c 7h 7s 4d 5d 6d 3d Qs Qh 9c", "Jc", "Kd")
    sentence = told(facts.Warns, view, "x Kd", "m 3-6d; m 7c 7h 7s; x Kd", against)
    assert sentence == ("Going down to 3 cards warns East to lay." if is_told else None)


def test_feeding_the_next_player_is_told_with_its_sign():
    view = after_two_nines_were_taken()
    assert told(facts.Feeds, view, "x Kc", "x 9s") == (
        "North took 9c and 9h, so 9s is a risky discard."
    )
    assert told(facts.Feeds, view, "x 9s", "x Kc") is None


@pytest.mark.parametrize(("against", "is_a_sign"), [("normal", True), ("easy", False)])
def test_what_an_opponent_threw_is_no_sign_if_it_throws_at_random(against, is_a_sign):
    hands = ("Ks Qd 2c 3d 4h 5s 6c Ah 9d 10s", "Kc 7c 2d 2h 2s 4c 4d Jh Js As")
    view = position(*hands, upcard="Kh", stock="8h 8d", moves=["1: d; x Ks", "2: d"]).mover_view()
    sentence = told(facts.Feeds, view, "x Kc", "x 7c", against)
    assert (sentence == "North threw Ks, so Kc is the safer discard.") == is_a_sign
    assert ("threw" in sentence) == is_a_sign


@pytest.mark.parametrize(("theirs", "is_told"), [(380, True), (300, False)])
def test_the_score_is_mentioned_only_when_one_round_could_end_the_game(theirs, is_told):
    view = described(*DRAWN, rules="target=500", scores=[0, theirs])
    sentence = told(facts.NearTheEnd, view, "x 2h", "x 5d")
    assert sentence == ("East needs only 120 points to win the game." if is_told else None)
