"""Hints, their reasons and the tutor. benchmarks/coach.py checks the coach over many games."""

import random
import re
from itertools import dropwhile, islice

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    position,
    random_positions,
    rummy,
    rummy_json,
)
from rummy_cli import Game, IllegalMoveError, advise, load_transcript, new_bot, parse_move
from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.coach.advice import chance_wanted, hint, objection
from rummy_cli.coach.facts import Topic, facts_for
from rummy_cli.coach.mistakes import mistake_kind
from rummy_cli.coach.odds import odds
from rummy_cli.coach.reasons import reason
from rummy_cli.coach.weighing import Gap, Weighing
from rummy_cli.engine.bitset import DECK, count_cards, count_points, single_cards
from rummy_cli.engine.laying import cards_to_go_out
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.moves import DRAW
from rummy_cli.engine.scoring import Ending
from rummy_cli.host_info import COMPILED
from rummy_cli.transcript.reader import read_file

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth"]
LONE_KING = "7c 7h 7s 4d 5d 2c 2h 3s 4s Kd"
DESCRIBED = ("hint", "--hand", LONE_KING, "--pile", "Jc 9h")


def moves(text):
    return [parse_move(move) for move in text.split(";")]


def view_of(*hands, **options):
    return position(*hands, **options).mover_view()


def asked(script, hand=LONE_KING, **options):
    """What the prompt answers, and the moves that were made."""
    deal = deal_file(hand, "", **options)
    done = rummy("normal", "--from", deal, "--save", "g.rummy", input=script)
    assert done.returncode == 0, done.stderr
    return done.stdout, "; ".join(map(str, read_file("g.rummy").game.rounds[0].moves()))


def test_a_hint_gives_the_best_play_the_next_and_a_reason():
    best, runner_up, why = hint(view_of(LONE_KING, "", upcard="6d", stock=""), NAMES)
    assert re.fullmatch(r"Best: take 6d \(\d\d% to win the game\)", best)
    assert re.fullmatch(r"Next: draw \([\d.]+% less\)", runner_up)
    assert why.startswith("6d makes 4d 5d 6d.")


def test_plays_of_equal_worth_are_offered_as_equals():
    view = view_of("2c 3c 4c 7c 7d 7h 4d 5d 5c Kh", "", upcard="Kd", stock="Ks", moves=["1: d"])
    assert "discard Kh or Ks (" in hint(view, NAMES)[0]


def test_hint_all_ranks_every_play():
    output, _ = asked("d; hint all", stock="Qs", upcard="9h")
    rows = re.findall(r"^ +([\d.]+)% +(\d+)% +(\d+)% +(\d+)% +(\d+)%  (.*)$", output, re.MULTILINE)
    chances = [float(row[0]) for row in rows]
    assert len(rows) == 11 + 8 and chances == sorted(chances, reverse=True)
    assert rows[0][-1].endswith(("discard Kd", "discard Qs"))
    assert {row[1] for row in rows if "meld" in row[-1]} == {"0"}
    assert all(95 <= sum(map(int, row[1:4])) <= 101 for row in rows)


@pytest.mark.parametrize(
    ("question", "named"),
    [
        ("hint 7c", "Yours: discard 7c ("),
        ("hint meld 7s 7h 7c; 4d", "Yours: meld 7c 7h 7s; discard 4d ("),
        ("hint m; x 4d; hint 5d", "Yours: discard 5d ("),
    ],
)
def test_a_named_play_is_weighed_and_not_played(question, named):
    output, made = asked(f"d; {question}", stock="Qs", upcard="9h")
    assert named in output and made == "draw Qs"


def test_a_take_can_be_weighed_with_its_discard_and_a_command_after_a_hint_still_runs():
    output, made = asked("hint take; 7c\nhint take; draw", stock="Qs", upcard="9h")
    assert "Yours: take 9h; discard 7c (" in output and made == "draw Qs"


def test_a_right_take_with_a_wrong_ending_is_told_the_better_ending():
    output, _ = asked("hint take; m; x k", upcard="6d", stock="")
    assert "Best: take 6d; discard Kd, laying nothing (" in output and "Hold your melds" in output


def test_a_rank_alone_names_a_discard():
    output, _ = asked("d; hint k", stock="Qs", upcard="9h")
    assert re.search(r"(Yours|Best): discard Kd \(", output)


def test_hint_all_has_each_meld_laid_alone_and_keeps_its_columns_in_a_long_row():
    output = rummy(*DESCRIBED, "--drew", "6d", "--all").stdout
    for meld in ("7c 7h 7s", "4d 5d 6d"):
        assert output.count(f"%  meld {meld}; discard") == 1
    hand = "7c 7h 7s 4d 5d 6d 2h 2c 2s 3d"
    lines = rummy(*DESCRIBED, "--hand", hand, "--drew", "Qs", "--all").stdout.splitlines()
    heading, first, rest = islice(dropwhile(lambda line: "Win" not in line, lines), 3)
    assert first.index("m 3d") == heading.index("Play") and rest.startswith(" " * 39)


def test_a_card_that_only_breaks_up_a_meld_is_not_said_to_meld_nothing():
    args = ("--hand", "2c 4c 9c 2d 4d 9h 2s", "--pile", "Kd 3c", "--cards", "7,7")
    assert "3c would not let you lay more, while 5 of the 43" in rummy("hint", *args).stdout


def test_a_lone_card_has_no_use_for_a_partner():
    hands = ("3d 7c 7h 7s 9c 9d 9h Jc Jd Jh", "")
    view = view_of(
        *hands, stock="5d", upcard="Kc", moves=["1: d; m 7c 7h 7s; m 9c 9d 9h; m Jc Jd Jh"]
    )
    weighing = Weighing(view)
    one, other = weighing.plays
    for gap in (Gap(one, other), Gap(other, one)):
        assert Topic.PARTNERS not in [fact.topic for fact in facts_for(weighing.search, gap)]


def test_holding_is_explained_by_the_rummy_that_wins_the_game():
    args = ("--hand", "8h 8s 5d 5h 5s 3c 6c Jd Kd Kh", "--pile", "8c", "--took", "8c")
    plays = rummy_json("hint", *args, "--scores", "44,90")["plays"]
    laid = next(each for each in plays if each["play"].count("meld") == 2)
    assert "a rummy could bring the 56 you need" in laid["reason"]
    assert "loses the game either way" in laid["reason"]


def test_a_described_position_has_its_round_under_a_number_of_deals():
    under_deals = (*DESCRIBED, "--rules", "deals=3", "--scores", "200,150")
    assert "Round 2 of 3" in rummy(*under_deals).stdout
    assert "Round 3 of 3" in rummy(*under_deals, "--round", 3).stdout
    assert "it has 3 rounds, and this would be round 4" in rummy(*under_deals, "--round", 4).stderr


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("hint 7c", "draw first"),
        ("d; hint Ah", "you don't hold Ah"),
        ("d; hint take", "already drawn"),
        ("hint draw 8h", "name a play"),
        ("hint banana", "not a move"),
    ],
)
def test_a_play_that_cannot_be_made_is_refused(script, cause):
    done = rummy("normal", "--from", deal_file(LONE_KING, "", stock="Qs"), input=script)
    assert done.returncode == 1 and cause in done.stderr


def after(view, play):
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
        Topic.RUMMY: play.endings["rummy"],
        Topic.DEADWOOD: deadwood,
        Topic.POINTS: count_points(hand, view.rules.ace_points),
        Topic.FEEDING: chance_wanted(weighing, play),
    }[topic]


@pytest.mark.parametrize("seed", range(20 if COMPILED else 3))
def test_a_fact_is_true_after_the_play_differs_between_the_plays_and_favours_the_advice(seed):
    lower_is_better = (Topic.DEADWOOD, Topic.POINTS, Topic.FEEDING, Topic.LAYOFFS)
    games = (random_positions(seed * 10 + game) for game in range(4 if COMPILED else 1))
    for loop in (each for game in games for each in islice(game, 0, 120, 3)):
        weighing = Weighing(loop.game.rounds[-1].mover_view())
        for other in weighing.plays[1:6:2]:
            gap = Gap(weighing.best, other)
            for fact in facts_for(weighing.search, gap):
                assert (
                    (fact.ours < fact.theirs)
                    if fact.topic in lower_is_better
                    else (fact.ours > fact.theirs)
                )
                if fact.topic is not Topic.PARTNERS:
                    assert fact.ours == measured(fact.topic, weighing, gap.best), fact
                    if weighing.best.moves[0].kind != DRAW:
                        assert fact.theirs == measured(fact.topic, weighing, other), fact
            assert re.fullmatch(r"\w.*\.", reason(weighing.search, gap, NAMES))


def test_the_bonus_is_no_reason_where_any_win_ends_the_game():
    view = view_of(LONE_KING, "", stock="Qs", upcard="9h", rules="target=1", moves=["1: d"])
    assert not any("rummy" in each.reason for each in advise(view))
    view = view_of("7c 7h 7s 4d 5d 6d 2c 2h 3s Kd", "", stock="Qs", upcard="9h", moves=["1: d"])
    laid = next(each for each in advise(view) if each.play.count("meld") == 2)
    assert re.search(r"Hold your melds.*\(\d\d% if you hold, none if you lay\)", laid.reason)


def test_it_draws_for_a_rummy_and_leaves_a_useless_queen():
    lines = hint(load_transcript(CASES / "coach/takes-a-useless-queen.rummy").view(), NAMES)
    assert lines[0].startswith("Best: draw") and "5h or 8h would let you go out" in lines[2]


def test_holding_a_lay_off_is_not_explained_by_lay_offs_that_do_not_differ():
    advice = advise(load_transcript(CASES / "coach/holds-a-lay-off.rummy").view())
    pair = [each for each in advice if each.play.endswith(advice[0].play[-2:])]
    assert len(pair) == 2 and "laid off" not in pair[1].reason


@pytest.mark.parametrize("seed", range(3))
def test_expert_plays_what_the_hint_calls_best_and_nothing_hidden_changes_it(seed):
    for loop in islice(random_positions(seed), 0, 60, 11):
        view = Game(loop).view()
        advice = advise(view)
        assert advice == advise(view.sample(random.Random(1)).view())
        assert advice[0].play.startswith(str(new_bot("expert", None).choose(view)))
        assert all(sum(each.round.values()) == pytest.approx(1) for each in advice)


def test_only_the_mover_is_advised():
    with pytest.raises(IllegalMoveError, match="not seat 2's turn"):
        advise(position(LONE_KING, "", stock="").views[1])


def test_odds():
    lines = odds(view_of(LONE_KING, "", upcard="6d", stock=""), NAMES)
    assert lines[0] == "7 of the 41 unseen cards would improve your hand (17%)."
    assert re.findall(r"(\w+) makes", lines[1]) == ["2d", "2s", "3d", "4c", "4h", "5s", "7d"]
    assert lines[2:] == [
        "The top discard, 6d, makes 4d 5d 6d.",
        "East: no clear sign yet of what is being collected.",
    ]


def test_odds_say_what_an_opponent_is_collecting():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take 9h; discard Qd"]
    hands = ("9d 9s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 2d 3h 4s 5c 6d Jh Js 7c 7d")
    said = odds(view_of(*hands, upcard="9c", stock="8h", moves=turns), NAMES)[-1]
    assert said.startswith("North: probably collecting nines")


def test_the_tutor_objects_to_a_blunder_and_not_to_a_close_call():
    view = view_of(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"])
    assert "goes rummy" in objection(view, NAMES, moves("x Qs"))[1]
    assert not objection(view, NAMES, moves("m Qd Qh Qs"))
    view = view_of(LONE_KING, "", stock="Qs", upcard="9h", moves=["1: draw Qs"])
    assert not objection(view, NAMES, moves("x Kd")) and not objection(view, NAMES, moves("x Qs"))


def after_two_nines_were_taken():
    turns = ["1: take 9c; discard Ks", "2: draw 8h; discard 9h", "1: take; discard Qd", "2: draw"]
    hands = ("9d 10s Ks Qd 2c 3d 4h 5s 6c Ah", "9h 9s 2d 2h 2s 4c 4d Jh Js Kc")
    return view_of(*hands, upcard="9c", stock="8h 5c", moves=turns)


def test_feeding_the_next_player_is_told_with_each_card_s_own_figure():
    weighing = Weighing(after_two_nines_were_taken())
    gap = weighing.gap_to(moves("x 9s"))
    safe, fed = (chance_wanted(weighing, play) for play in gap)
    assert safe < 0.1 and fed > 0.8
    assert reason(weighing.search, gap, NAMES) == (
        f"9s is likelier than Kc to help North ({fed:.0%} against {safe:.0%}), having taken 9c 9h."
    )


@pytest.mark.parametrize(
    ("play", "kind"),
    [
        ("x 9s", "fed the next player"),
        ("x 2d", "kept the wrong cards"),
        ("m 2d 2h 2s; x Kc", "laid too early"),
    ],
)
def test_a_mistake_is_named_for_its_chief_cause(play, kind):
    weighing = Weighing(after_two_nines_were_taken())
    assert mistake_kind(weighing.search, weighing.gap_to(moves(play))) == kind


def test_the_tutor_speaks_from_a_loss_of_four_percent():
    view = after_two_nines_were_taken()
    weighing = Weighing(view)
    losses = {weighing.best.chance - play.chance: play.moves for play in weighing.plays}
    below, above = max(x for x in losses if x < 0.04), min(x for x in losses if x >= 0.04)
    assert below > 0.035 and not objection(view, NAMES, losses[below])
    assert above < 0.045 and objection(view, NAMES, losses[above])


def test_going_out_is_worth_the_whole_game_when_any_score_would_win_it():
    weighing = Weighing(view_of(WINNING_HAND, POOR_HAND, rules="target=30", moves=["1: draw 8h"]))
    assert weighing.best.chance == 1  # Ten cards are at least 19 points, and a rummy doubles them.


def test_with_a_finished_hand_a_draw_is_as_good_as_a_take():
    draw, take = Weighing(view_of(WINNING_HAND, POOR_HAND)).plays
    assert draw.chance == take.chance


def test_another_order_of_the_best_play_loses_nothing():
    weighing = Weighing(view_of(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"]))
    assert weighing.gap_to(moves("m Qd Qh Qs; m 2-4s; l 5s; m 7c 7h 7s; x 8h")).size == 0


def test_a_described_position_gets_the_advice_of_the_game_that_it_describes():
    hands = ("9h 2d 3h 5s 5c 6d Jh Js Qc 8d", LONE_KING)
    turns = ["1: draw 8h; discard 9h", "2: draw Qs"]
    from_file = rummy_json("hint", deal_file(*hands, upcard="Jc", stock="8h Qs", moves=turns))
    described = rummy_json(*DESCRIBED, "--drew", "Qs")
    assert (from_file["seat"], described["seat"]) == (2, 1)
    for report in (from_file, described):
        for each in report["plays"]:
            each["reason"] = re.sub(r"player \d", "the other", each["reason"])
    assert from_file["plays"] == described["plays"] and len(described["plays"]) == 19
    view = load_transcript("deal.rummy").view()
    assert [each.chance for each in advise(view)] == [each["chance"] for each in described["plays"]]


def test_a_described_table_has_its_melds_counts_and_scores():
    args = [
        "--melds",
        "8s 9s 10s; Ac Ad Ah",
        "--cards",
        "4,4",
        "--scores",
        "5,60,0",
        "--took",
        "7s",
    ]
    output = rummy("hint", "--hand", "2c 2h 4d 5d 9h Kd Qc", "--pile", "Jc 7s", *args).stdout
    for text in ("4 cards  60 pts", "1: 8s 9s 10s", "|29 |", "+new+", "Best: "):
        assert text in output


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--pile", "Kd"], "Kd is in both the hand and the pile"),
        (["--drew", "9h"], "9h cannot have been drawn: it is in the pile"),
        (["--took", "Jc"], "the top discard is 9h"),
        (["--drew", "As", "--took", "9h"], "one draw or one take"),
        (["--melds", "Ac Ad Ah"], "the melds have 3 cards: the two must agree"),
        (["--melds", "Qs Ks As", "--cards", "7"], "not a meld under these rules"),
        (["--cards", "7,7"], "you hold 1 to 7 cards in this game, not 10"),
        (["--cards", "0"], "player 2 holds 1 to 10 cards"),
        (["--scores", "100,3"], "already over"),
        (["--cards", "10", "--scores", "3"], "2 players, but 1 score"),
        (["--scores", "a,b"], "whole numbers"),
        (["--hand", "7c 7c"], "named twice"),
        (["deal.rummy"], "not both"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(args, cause):
    done = rummy(*DESCRIBED, *args)
    assert done.returncode == 2 and cause in " ".join(done.stderr.split())


def test_a_finished_game_has_nobody_to_advise():
    done = rummy("hint", CASES / "legal/rummy-doubles.rummy")
    assert done.returncode == 1 and "nobody is to move" in done.stderr
