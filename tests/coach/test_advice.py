"""Hints, and a named play against the best. benchmarks/coach.py checks many games."""

import dataclasses
import pickle
import random
import re
from itertools import islice

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    described,
    in_plain_text,
    parsed,
    position,
    random_positions,
    rummy,
    rummy_json,
)
from helpers.coaching import LONE_KING, coach_of, view_of, weigh
from rummy_cli import Game, IllegalMoveError, advise, load_transcript, new_bot
from rummy_cli.coach import advice as advice_module
from rummy_cli.coach import odds as odds_module
from rummy_cli.coach.answers import answer
from rummy_cli.coach.coach import coach_of_position
from rummy_cli.coach.phrases import chance_text
from rummy_cli.notation.marks import MARK
from rummy_cli.notation.parser import read_command
from rummy_cli.support.errors import UnreadableMoveError
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.styled_text import paragraphs


def hint(view, against="expert"):
    return in_plain_text(advice_module.hint)(view, coach_of(view, against))


def verdict_on(view, moves):
    return in_plain_text(advice_module.verdict_on)(view, coach_of(view), moves)


def asked(script, hand=LONE_KING, **options):
    """What the prompt answers, and the moves that were made."""
    deal = deal_file(hand, "", **options)
    done = rummy("normal", "--from", deal, "--save", "g.rummy", input=script)
    assert done.returncode == 0, done.stderr
    return done.stdout, "; ".join(map(str, read_file("g.rummy").game.rounds[0].moves()))


def test_a_hint_gives_the_best_play_the_next_and_a_reason():
    best, runner_up, why = hint(view_of(LONE_KING, "", upcard="6d", stock=""))
    assert best == "Best: take 6d"
    assert re.fullmatch(r"Next: draw \(costs \d+\.\d points\)", runner_up)
    assert why.startswith("6d makes 4d 5d 6d.")


def test_plays_of_equal_worth_are_offered_as_equals():
    view = described("2c 3c 4c 7c 7d 7h 4d 5d 5c Kh", "Kd", drew="Ks")
    assert hint(view)[1] == "Best: discard Kh or Ks"


def test_a_hint_says_first_whether_to_hold_and_then_compares_discards():
    view = described("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "Jc", drew="2h")
    timing, best, runner_up, *why = hint(view)
    assert timing.startswith("Hold your melds. Laying 4d 5d 6d and 7c 7h 7s gives up a rummy")
    assert best.startswith("Best: discard ") and runner_up.startswith("Next: discard ")
    assert advise(view)[0].reason.replace("player 2", "East") == " ".join([timing, *why])


def test_the_best_play_when_named_is_called_best_and_gets_the_hint_s_reasons():
    view = described("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "Jc", drew="2h")
    timing, _, _, *why = hint(view)
    best, *reasons = verdict_on(view, parsed(advise(view)[0].play))
    assert best == f"Best: {advise(view)[0].play}" and reasons == [timing, *why]


def test_two_discards_that_are_alike_are_called_equal_and_a_forced_one_is_called_forced():
    melds = "Ac Ad Ah; 3c 3d 3h; Jc Jd Jh"
    assert hint(described("7c", "Ks", "7d", melds, [10])) == ["Best: discard 7c or 7d"]
    view = described("7c", "Ks", melds=melds, cards=[10]).after(parsed("take"))
    assert hint(view)[1:] == ["There is no other play."]


def test_in_the_last_turn_of_a_block_it_lays_and_counts_the_points():
    view = described("A-9s Ks", "A-Kc A-Kh A-5d", drew="9d", rules="block")
    timing, best, runner_up, why = hint(view)
    assert timing == (
        "Lay now. Laying As 2s 3s 4s 5s 6s 7s 8s 9s leaves 9 points in your hand, not 54."
    )
    assert best.endswith("9s; discard Ks") and runner_up.startswith("Next: discard 9d (costs")
    assert why == "Throwing Ks leaves 9 points in your hand, not 10."


def test_in_a_game_that_cannot_be_lost_points_decide():
    melds = "7-10d; Jc Jd Js; Ac Ad Ah As; 2-5s"
    view = described("Kc 2h", "Kd 9s", "Qh", melds, [3], [60, 0], "deals=2", 2)
    assert re.fullmatch(r"Best: discard (Kc|Qh).*", hint(view)[0])
    best, *_, worst = advise(view)
    assert worst.chance == 1
    yours = verdict_on(view, parsed(worst.play))[0]
    lost = re.match(r"Yours: discard .. \(.*?([\d.]+) points", yours)[1]
    assert float(lost) == pytest.approx(best.points - worst.points, abs=0.11)


def test_an_advice_has_its_figures_and_can_be_copied_whole():
    best = advise(view_of(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"]))[0]
    assert best.reason == "This goes rummy, which doubles the score."
    assert (best.round["rummy"], best.cost, round(best.error, 3)) == (1, 0, 0.005)
    assert 110 < best.points < 150  # Ten cards are 65 points on average, and a rummy doubles them.
    assert pickle.loads(pickle.dumps(best)) == best == dataclasses.replace(best)


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0%"), (0.004, "under 1%"), (0.01, "1%"), (0.99, "99%"), (0.996, "over 99%"), (1, "100%")],
)
def test_a_chance_is_never_rounded_to_certainty(chance, text):
    assert chance_text(chance) == text


def test_hint_all_ranks_every_play():
    output, _ = asked("d; hint all", stock="Qs", upcard="9h")
    rows = re.findall(r"^ +([\d.]+) +([\d.]+)%  (.*)$", output, re.MULTILINE)
    costs, chances = ([float(row[column]) for row in rows] for column in (0, 1))
    assert len(rows) == 11 + 8 and chances == sorted(chances, reverse=True)
    assert rows[0][-1].startswith("discard")  # Against Normal too, it holds.
    plays = rummy_json("hint", "g.rummy")["plays"]
    assert costs == pytest.approx([each["cost"] - 0.05 for each in plays], abs=0.056)
    assert chances == pytest.approx([100 * each["chance"] for each in plays], abs=0.05)
    assert {each["round"]["rummy"] for each in plays if "meld" in each["play"]} == {0}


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
    output, _ = asked("hint take; m; x k", upcard="6d", stock="", rules="target=1000")
    assert re.search(r"Best: take 6d; discard .., laying nothing\nLaying .* a rummy", output)


def test_a_rank_alone_names_a_discard():
    output, _ = asked("d; hint k", stock="Qs", upcard="9h")
    assert re.search(r"(Yours|Best): discard Kd\b", output)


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


def test_it_draws_for_a_rummy_and_leaves_a_useless_queen():
    lines = hint(load_transcript(CASES / "coach/takes-a-useless-queen.rummy").view())
    assert lines[0].startswith("Best: draw") and lines[-1].startswith("Qd would not meld")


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


def test_going_out_is_worth_the_whole_game_when_any_score_would_win_it():
    weighing = weigh(view_of(WINNING_HAND, POOR_HAND, rules="target=30", moves=["1: draw 8h"]))
    assert weighing.best.chance == 1  # Ten cards are at least 19 points, and a rummy doubles them.


def test_with_a_finished_hand_a_draw_is_as_good_as_a_take():
    draw, take = weigh(view_of(WINNING_HAND, POOR_HAND)).plays
    assert draw.chance == take.chance


def test_another_order_of_the_best_play_loses_nothing():
    weighing = weigh(view_of(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"]))
    assert weighing.gap_to(parsed("m Qd Qh Qs; m 2-4s; l 5s; m 7c 7h 7s; x 8h")).cost == 0


def test_only_cards_are_marked_as_cards_and_no_mark_reaches_a_program():
    view = view_of(LONE_KING, "", upcard="6d", stock="")
    coach = coach_of_position(view, names=["As", "Ks"])
    said = " ".join(advice_module.hint(view, coach) + odds_module.odds(view, coach))
    assert f"{MARK}6d" in said
    assert re.findall(rf"(?<!{MARK})\b(?:10|[2-9AJQK])[cdhs]\b", said) == ["Ks"]
    assert MARK not in "".join(each.reason + each.play for each in advise(view))


def test_advice_to_hold_is_explained_once_a_round():
    view = described("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "Jc", drew="2h")
    later = described("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "Jc", drew="2h", number=2)
    coach = coach_of(view)
    first, second, third = (
        answer(each, coach, read_command("hint"))[0] for each in (view, view, later)
    )
    assert second == "Hold your melds." and "a rummy" in first and "a rummy" in third


def test_at_the_table_later_hints_do_not_repeat_why_to_hold():
    deal = deal_file("7c 7h 7s 4d 5d 6d Qs Qh 9c Kd", "", upcard="Jc", stock="2h")
    output = " ".join(rummy("normal", "--from", deal, input="d; hint; hint").stdout.split())
    assert (output.count("Hold your melds."), output.count("gives up a rummy")) == (2, 1)


def test_a_run_is_kept_whole_and_the_next_play_breaks_no_meld():
    said = rummy("hint", CASES / "coach/breaks-its-run.rummy").stdout
    assert re.search(r"^Best: discard A[dh]", said, re.MULTILINE)
    assert not re.search("Next: discard [3-6]|other cards", said)


def test_nine_hints_in_ten_fit_in_five_lines():
    lines = []
    for seed in range(6):
        for loop in islice(random_positions(seed, ["hard", "normal"]), 0, 150, 4):
            said = hint(loop.game.rounds[-1].mover_view(), "normal")
            lines.append(len(paragraphs(said, 79)))
    assert sum(count <= 5 for count in lines) >= 0.9 * len(lines) > 50


def test_a_play_with_a_named_draw_among_its_moves_is_refused():
    view = described(LONE_KING, "Jc")
    with pytest.raises(UnreadableMoveError, match="name a play"):
        answer(view, coach_of_position(view), read_command("hint draw 8h; discard 7c"))
