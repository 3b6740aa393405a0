"""The coach on set positions. benchmarks/coach.py checks it over many games."""

import random
import re
from itertools import islice
from pathlib import Path

import pytest

from helpers import (
    POOR_HAND,
    ROOT,
    WINNING_HAND,
    deal_file,
    position,
    random_positions,
    rummy,
    rummy_json,
    with_hidden_cards_shuffled,
)
from rummy_cli import parse_move
from rummy_cli.bots.expert.search import Search
from rummy_cli.coach import advice
from rummy_cli.coach.reasons import reason
from rummy_cli.coach.weighing import Gap, weigh

NAMES = ["North", "East", "South", "West", "Fifth", "Sixth"]
LONE_KING = "7c 7h 7s 4d 5d 2c 2h 3s 4s Kd"


def seen(current):
    return current.mover_view()


def moves(text):
    return [parse_move(move) for move in text.split(";")]


def test_a_hint_gives_the_best_play_the_next_and_a_reason():
    best, runner_up, why = advice.hint(seen(position(LONE_KING, "", upcard="6d", stock="")), NAMES)
    assert best == "Best: take" and runner_up.startswith("Next: draw (")
    assert why == "6d makes 4d 5d 6d."


def test_a_gap_within_its_error_is_no_mistake():
    assert not Gap([], [], 0.05, 0.06).is_clear
    assert not Gap([], [], 0.01, 0.005).is_mistake
    assert Gap([], [], 0.05, 0.03).is_mistake


def test_a_reason_cites_the_table():
    turns = ["1: draw 8h; discard 8h", "2: draw Kh; discard Kh", "1: draw 9s"]
    current = position(LONE_KING, "", upcard="Jc", stock="8h Kh 9s", moves=turns)
    assert reason(seen(current), NAMES, moves("x Kd"), moves("x 5d")) == (
        "Lay nothing yet, to keep the rummy bonus. "
        "Kd: no partner, costs 10, and East did not want Kh. Keep 5d: 3d or 6d would meld it."
    )


@pytest.mark.parametrize(
    ("hand", "throws", "said"),
    [
        ("4c 6c 7c 6d 2h 9s Jd Kh As 3d", "6c Kh", "6c: only 5c, 6h, 6s or 8c would meld it"),
        (
            "4c 5c 6c 7c 9d 9h Jd Kh As 3d",
            "7c Kh",
            "7c: it makes 4c 5c 6c 7c, but throwing it keeps",
        ),
        ("4c 5c 6c 8d 2h 9s Jd Kh As 3d", "As Kh", "to keep the rummy bonus"),
        (
            "4c 7c 9c 8d 2h 9s Jd 6h As 3d",
            "As 6h",
            "As: no partner, and East could meld it in 4 ways",
        ),
    ],
)
def test_reasons_are_true_of_the_whole_hand(hand, throws, said):
    current = position(hand, "", upcard="10h", stock="Qs", moves=["1: draw"])
    best, other = (moves(f"x {card}") for card in throws.split())
    assert said in reason(seen(current), NAMES, best, other)


@pytest.mark.parametrize("seed", range(10))
def test_any_two_plays_can_be_explained(seed):
    for loop in islice(random_positions(seed), 0, 160, 5):
        view = seen(loop.game.rounds[-1])
        names, plays = (
            NAMES[: len(view.table.hands)],
            [o.moves for o in Search(view, 1, 0.0).options],
        )
        for play in plays:
            for other in ([], plays[0], plays[-1]):
                said = reason(view, names, play, other)
                assert re.fullmatch(r"\w.*\.", said) and "None" not in said
        assert "None" not in " ".join(advice.odds(view))


def test_advice_depends_on_nothing_hidden():
    for loop in islice(random_positions(3), 9, 40, 15):
        current = loop.game.rounds[-1]
        twin = with_hidden_cards_shuffled(current, random.Random(1))
        names = NAMES[: len(current.hands())]
        assert advice.hint(seen(current), names) == advice.hint(seen(twin), names)


def test_odds():
    lines = advice.odds(seen(position(LONE_KING, "", upcard="6d", stock="")))
    assert lines[0] == "7 of the 41 unseen cards would improve your hand (17%)."
    assert re.findall(r"(\w+) makes", lines[1]) == ["2d", "2s", "3d", "4c", "4h", "5s", "7d"]
    assert lines[2] == "The top discard, 6d, makes 4d 5d 6d."


def test_the_tutor_objects_to_a_blunder_and_not_to_a_close_call():
    current = position(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"])
    assert "goes rummy" in advice.objection(seen(current), NAMES[:2], moves("x Qs"))[1]
    assert not advice.objection(seen(current), NAMES[:2], moves("m Qd Qh Qs"))
    current = position(LONE_KING, "", stock="Qs", upcard="9h", moves=["1: draw Qs"])
    for card in ("Kd", "Qs"):
        assert not advice.objection(seen(current), NAMES[:2], moves(f"x {card}"))


def test_another_order_of_the_best_play_loses_nothing():
    current = position(WINNING_HAND, POOR_HAND, moves=["1: draw 8h"])
    played = moves("m Qd Qh Qs; m 2-4s; l 5s; m 7c 7h 7s; x 8h")
    assert weigh(seen(current), played).size == 0


def test_analyze_finds_a_blunder_whatever_the_hidden_cards_or_jobs():
    turns = ["1: draw 8h; discard 7s"]
    reports = [
        rummy_json("analyze", deal_file(WINNING_HAND, hand, moves=turns), "--jobs", jobs)
        for hand, jobs in ((POOR_HAND, 1), ("", 2))
    ]
    assert reports[0]["decisions"] == reports[1]["decisions"]
    blunder = reports[0]["decisions"][1]
    assert (blunder["line"], blunder["seat"], blunder["played"]) == (9, 1, "discard 7s")
    assert blunder["mistake"] and 0.15 < blunder["loss"] <= 1 and "meld" in blunder["best"]
    report = rummy("analyze", "deal.rummy").stdout
    for part in (
        "Mistake 1: round 1, line 9",
        "|7s |",
        "Better: meld",
        "Error rate",
        "Luck",
        "100% |",
    ):
        assert part in report


def test_analysis_in_workers_is_the_same():
    text = (ROOT / "transcripts/hard.rummy").read_text().splitlines()[:19]
    Path("start.rummy").write_text("\n".join(text))
    reports = [rummy_json("analyze", "start.rummy", "--jobs", jobs) for jobs in (1, 2)]
    assert reports[0] == reports[1] and len(reports[0]["decisions"]) >= 12


def test_a_level_always_agrees_with_itself():
    report = rummy_json("replay", ROOT / "transcripts/hard.rummy", "--compare", "easy,hard")
    seat = [player["kind"] for player in report["players"]].index("hard")
    agreement = report["agreement"][seat]
    assert agreement["agreed"]["easy"] < agreement["agreed"]["hard"] == agreement["decisions"]
    assert "100%" in rummy("replay", ROOT / "transcripts/hard.rummy", "--compare", "hard").stdout


def test_a_dealt_rummy_is_good_luck_and_tops_the_chart():
    turn = "1: draw; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard 8h"
    report = rummy_json("analyze", deal_file(WINNING_HAND, POOR_HAND, moves=[turn]))
    assert [round(player["luck"], 1) for player in report["players"]] == [0.5, -0.5]
    assert report["chances"][0][0] > 0.9 and report["chances"][-1] == [1, 0]
    assert "100% |***" in rummy("analyze", "deal.rummy").stdout
