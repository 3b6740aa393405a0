"""The facts that favour a play, and their sentences."""

import re
from itertools import islice

import pytest

from helpers import (
    POOR_HAND,
    WINNING_HAND,
    described,
    in_plain_text,
    parsed,
    position,
    random_positions,
)
from rummy_cli import advise
from rummy_cli.bots.expert.plays import Play, drawable_cards
from rummy_cli.coach import odds, reasons
from rummy_cli.coach.advice import chance_wanted
from rummy_cli.coach.facts import Topic, expected_prizes, facts_for, telling_facts
from rummy_cli.coach.reasons import Wording
from rummy_cli.coach.weighing import Gap, Weighing
from rummy_cli.engine.bitset import DECK, count_cards, count_points, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.engine.scoring import Ending
from rummy_cli.support.machine import COMPILED

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth"]
reason, danger_signs = in_plain_text(reasons.reason), in_plain_text(odds.danger_signs)
TWO_MELDS = "7c 7h 7s 4d 5d 6d Qs Qh 9c Kd"
NINE_LAID = "Ac Ad Ah; 3c 3d 3h; Jd Jh Js"


def compared(view, better, worse, share=0.02):
    """Two plays, with the first taken to be better by this share of the stake."""
    weighing = Weighing(view)

    def weighed(text):
        moves = parsed(text)
        if text == "draw":
            return weighing.gap_to(moves).other
        after = view.after(moves)
        made = after.table.moves[len(view.table.moves) :]
        (play,) = weighing.search.weigh([Play(made, after)])
        return play._replace(moves=made[:1]) if made[0].kind == TAKE else play

    best = weighed(better)
    other = weighed(worse)._replace(chance=best.chance - share * weighing.stake.chance)
    return weighing, Gap(best, other, weighing.stake)


def told(topic, view, better, worse):
    """The sentence on one topic, or None if that topic does not favour the better play."""
    weighing, gap = compared(view, better, worse)
    facts = [fact for fact in facts_for(weighing, gap) if fact.topic is topic]
    return in_plain_text(Wording(weighing, gap, NAMES).text)(facts) if facts else None


def why(*args):
    return reason(*compared(*args), NAMES)


@pytest.mark.parametrize(
    ("topic", "pile", "better", "worse", "sentence"),
    [
        (Topic.OUTS, "Jc", "x 2h", "x Qh", "Qh goes with your Qs, and waits for Qc or Qd."),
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
            "Laying 4d 5d 6d would let an opponent lay off 3d or 7d.",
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
    keep = "Qh goes with your Qs, and waits for Qc or Qd. "
    assert told(Topic.OUTS, described(hand, "9d", "2c"), "x 9c", "x Qh") == (
        keep + "9c waits only for 9s."
    )
    assert told(Topic.OUTS, described(hand, "9d 9s", "2c"), "x 9c", "x Qh") == (
        keep + "9c needs 9d or 9s, already discarded or taken."
    )


def test_a_discard_that_fits_comes_first():
    assert why(described(TWO_MELDS, "Jc", "2h"), "x Kd", "x 5d").startswith(
        "5d makes 4d 5d 6d, so do not throw it away."
    )
    view = described(TWO_MELDS, "Jc", "As", "Ac Ad Ah", [7])
    assert why(view, "x Kd", "x As").startswith("As fits meld 1, so do not throw it away.")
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
    ) == ("Keeping Qh lets you go out with Qc or Qd.")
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
        "Take 2c in place of Kd. Kd costs 10 points if you are caught with it, and 2c costs 2."
    )


def test_a_lone_card_is_not_kept_for_a_meld():
    view = described("5h", "Kc", "Kd", NINE_LAID, [10])
    assert told(Topic.WAYS, view, "x Kd", "x 5h") is None


@pytest.mark.parametrize(
    ("rules", "scores", "need"),
    [("standard", [44, 0], ", and you need 56"), ("target=500", None, "")],
)
def test_holding_is_told_with_the_prize_and_the_chance_of_any_rummy(rules, scores, need):
    view = described(TWO_MELDS, "Jc", "2h", scores=scores, rules=rules)
    weighing, gap = compared(view, "x Kd", "m 4-6d; x Kd")
    _, prize = expected_prizes(weighing)
    assert 115 < prize < 145  # Ten cards are 65 points on average.
    assert reason(weighing, gap, NAMES) == (
        f"A rummy would win about {prize} points{need}. With 2h, 9c, Qh and Qs unmelded, "
        f"your chance of a rummy is {gap.best.endings['rummy']:.0%} if you hold."
    )


def test_the_bonus_is_no_reason_where_it_is_small_or_any_win_ends_the_game():
    for view in (
        described(TWO_MELDS, "Jc", "2h", NINE_LAID, [1]),
        described(TWO_MELDS, "Jc", "2h", rules="target=1"),
    ):
        assert not any("rummy would" in each.reason for each in advise(view))
        assert told(Topic.RUMMY, view, "x Kd", "m 4-6d; x Kd") is None


LAY = ("m 4-6d; x Kd", "x Kd")
SHEDS = "Laying 4d 5d 6d takes 15 points out of your hand."


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"melds": NINE_LAID, "cards": [1]}, f"East has only 1 card left. {SHEDS}"),
        ({"rules": "rummy-bonus=none"}, f"There is no rummy to wait for. {SHEDS}"),
        ({"scores": [95, 0]}, f"You need only 5 points, and no rummy. {SHEDS}"),
        (
            {"melds": NINE_LAID, "cards": [1], "scores": [0, 33]},
            f"East has only 1 card left. {SHEDS} Being caught with 67 points would lose the game.",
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
        "Taking means throwing 9c, and losing the use of 9d or 9s."
    )


def test_the_signs_of_an_opponent_who_is_close():
    hands = ("9d 9s 4c 5c Ks Qd Jh 10c 3h 2d", "9h 6c 7h 7s Kc Kh Qs Qc 8d Ad")
    turns = ["1: take; x Ks", "2: draw; x 9h", "1: take; x Qd", "2: draw; x 6c", "1: take; x Jh"]
    turns += ["2: draw; x Qs", "1: draw; x 3h", "2: draw; x Qc", "1: draw; x 2d"]
    stock = "As 2s 8h 10d Jd 10h"

    def signs(count):
        view = position(*hands, upcard="9c", stock=stock, moves=turns[:count]).mover_view()
        return danger_signs(view, Weighing(view).search.beliefs, NAMES)

    assert signs(1) == ""
    assert signs(9) == (
        "North looks close to going out, with 5 turns gone by, 6c 9c 9h picked up "
        "and low cards thrown lately (3h 2d)."
    )


def test_a_short_stock_is_a_sign_only_where_it_ends_the_round():
    for rules, sign in (
        ("block", "The stock is down to 2 cards, and then the round ends."),
        ("standard", ""),
    ):
        view = described("A-9s Ks", "A-Kc A-Kh A-3d", "9d", rules=rules)
        said = danger_signs(view, Weighing(view).search.beliefs, NAMES)
        assert said == sign or (not sign and "stock" not in said)


def after_two_nines_were_taken():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take; discard Qd", "2: draw"]
    hands = ("9d 10s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 9s 2d 2h 2s 4c 4d Jh Js Kc")
    return position(*hands, upcard="9c", stock="8h 5c", moves=turns).mover_view()


@pytest.mark.parametrize(
    ("risky", "clue"), [("9s", "North took 9c and 9h"), ("5c", "North threw Ks")]
)
def test_feeding_the_next_player_is_told_with_a_clue_and_each_card_s_own_figure(risky, clue):
    view = after_two_nines_were_taken()
    weighing, gap = compared(view, "x Kc", f"x {risky}")
    safe, fed = (chance_wanted(weighing, play) for play in gap.plays)
    assert told(Topic.FEEDING, view, "x Kc", f"x {risky}") == (
        f"{clue}, so Kc is less likely than {risky} to help North ({safe:.0%} against {fed:.0%})."
    )
    assert told(Topic.FEEDING, view, f"x {risky}", "x Kc") is None


def test_an_out_that_the_opponent_probably_holds_is_named():
    hands = ("9d Ks Qd Jh 2c 3d 4h 5s 6c Ah", "9h 9c 9s 2d 2h 2s 4c 5c 8d 10d")
    turns = ["1: draw; x Ks", "2: draw; x Kc", "1: draw; x Qd", "2: draw; x 9c", "1: take; x Jh"]
    turns += ["2: draw; x 9h", "1: take; x 6c", "2: draw"]
    view = position(*hands, upcard="Qs", stock="As Kc Ad Kh 7s Js", moves=turns).mover_view()
    assert told(Topic.HELD_OUTS, view, "x 10d", "x 4c") == (
        "10d waits for 9d, which North probably holds."
    )


def test_a_gap_too_small_to_matter_is_called_equal_and_a_fact_must_explain_the_gap():
    view, plays = described(TWO_MELDS, "Jc", "2h"), ("x Kd", "x 9c")
    assert why(view, "x 2h", "x Qh", 0.0029) == "The plays are equal."
    assert why(view, "x 2h", "x Qh", 0.0031).startswith("Qh goes with your Qs")
    assert telling_facts(*compared(view, *plays, 0.004))
    assert not telling_facts(*compared(view, *plays, 0.3))


def after(view, play):
    if play.moves[0].kind == TAKE and play.after.table.ending is None:
        return view.after([play.moves[0], play.after.table.moves[-1]])
    return view if play.moves[0].kind == DRAW else play.after


def measured(topic, weighing, play):
    """Each fact's figure, worked out again by the slow and plain way."""
    view = after(weighing.view, play)
    table, hand, unseen = view.table, view.hand_bits, single_cards(view.unseen())
    deadwood = count_cards(find_deadwood(hand, table.openings))
    if play.moves[0].kind == DRAW:
        unseen = [card for card in unseen if card & drawable_cards(view)]
    if topic in (Topic.OUTS, Topic.FRESH_CARD):
        return sum(count_cards(find_deadwood(hand | c, table.openings)) <= deadwood for c in unseen)
    if topic is Topic.WINNING_OUTS:
        later = view.copy()
        later.table.turn, later.table.mover = view.seat_index, later.table.hands[view.seat_index]
        return sum(cards_to_go_out(later, card) != 0 for card in unseen)
    if topic is Topic.LAYOFFS:
        elsewhere = single_cards(DECK & ~table.face_up & ~hand)
        return sum(bool(melds_accepting(table, card)) for card in elsewhere)
    return {
        Topic.GOING_OUT: {Ending.RUMMY: 2, Ending.OUT: 1}.get(table.ending, 0),
        Topic.STAYING_IN: {Ending.RUMMY: 2, Ending.OUT: 1}.get(table.ending, 0),
        Topic.RUMMY: play.endings["rummy"],
        Topic.DEADWOOD: deadwood,
        Topic.POINTS: count_points(hand, view.rules.ace_points),
        Topic.FEEDING: chance_wanted(weighing, play),
    }[topic]


@pytest.mark.parametrize("seed", range(20 if COMPILED else 3))
def test_a_fact_is_true_after_the_play_differs_between_the_plays_and_favours_the_advice(seed):
    lower_is_better = (Topic.DEADWOOD, Topic.POINTS, Topic.FEEDING, Topic.LAYOFFS)
    lower_is_better += (Topic.FITS, Topic.HELD_OUTS, Topic.STAYING_IN)
    games = (random_positions(seed * 10 + game) for game in range(4 if COMPILED else 1))
    for loop in (each for game in games for each in islice(game, 0, 120, 3)):
        weighing = Weighing(loop.game.rounds[-1].mover_view())
        for other in weighing.plays[1:6:2]:
            gap = weighing.gap(other)
            for fact in facts_for(weighing, gap):
                gain = (fact.ours - fact.theirs) * (-1 if fact.topic in lower_is_better else 1)
                assert gain > 0 or fact == (Topic.FRESH_CARD, 0, 0, fact.weight, 0)
                if fact.topic not in (Topic.WAYS, Topic.HELD_OUTS, Topic.FITS):
                    assert fact.ours == measured(fact.topic, weighing, gap.best), fact
                    if weighing.best.moves[0].kind != DRAW:
                        assert fact.theirs == measured(fact.topic, weighing, other), fact
            assert re.fullmatch(r"\w.*\.", reason(weighing, gap, NAMES))
