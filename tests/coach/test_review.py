"""The review of one game, through `analyze`."""

import re
from pathlib import Path

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    WINNING_HAND,
    deal_file,
    deal_text,
    loop_for,
    rummy,
    rummy_json,
)
from rummy_cli.coach.review import review
from rummy_cli.transcript.reader import read_text
from rummy_cli.transcript.writer import game_text

RUMMY = "1: take; meld 2-5s; meld 7c 7h 7s; meld Qd Qh Qs; discard Kc"
BLUNDER = "1: take; discard 7s"


def test_a_blunder_is_found_whatever_the_hidden_cards():
    reports = [
        rummy_json("analyze", deal_file(WINNING_HAND, hand, moves=[BLUNDER]))
        for hand in (POOR_HAND, "")
    ]
    assert reports[0]["decisions"] == reports[1]["decisions"]
    blunder = reports[0]["decisions"][1]
    assert (blunder["line"], blunder["seat"], blunder["played"]) == (9, 1, "discard 7s")
    assert (blunder["grade"], reports[0]["decisions"][0]["grade"]) == ("blunder", None)
    assert blunder["mistake"] and 0.15 < blunder["loss"] <= 1 and "meld" in blunder["best"]
    report = rummy("analyze", "deal.rummy").stdout
    assert report.startswith("North made 1 mistake in 2 decisions (costliest: held too long)")
    for part in (
        "North, held too long: 1 mistake.",
        "|7s |",
        "In round 1, turn 1 (deal.rummy:9+). North played: discard 7s (a blunder",
        "goes rummy",
        "error   !",
    ):
        assert part in report


@pytest.mark.parametrize(
    ("hand", "upcard", "turn", "lesson"),
    [
        ("7c 7h 7s 4d 5d 2c 2h 3s 9s Kd", "6d", "draw; discard Kd", "wrong pick-up"),
        ("7c 7h 7s 4d 5d 6d 2c 2h 3s Kd", "Jc", "draw; discard 5d", "kept the wrong cards"),
        ("7c 7h 7s 4d 5d 6d 2c 2h 2s Kd", "Jc", "draw; m 4-6d; x Kd", "laid too early"),
    ],
)
def test_a_mistake_has_its_lesson(hand, upcard, turn, lesson):
    transcript = read_text(deal_text(hand, "", upcard=upcard, stock="Qs", moves=[f"1: {turn}"]))
    assert [each.mistake.kind for each in review(transcript).findings if each.mistake] == [lesson]


def test_each_person_s_mistakes_are_under_their_name_with_the_worst_first():
    turns = ["1: draw; x Qs", "2: draw; x Kd", "1: draw; x 5d", "2: draw; x 8s"]
    hands = ("7c 7h 7s 4d 5d 6d Qs Qh 9c Kh", "8c 8h 8s 2c 3c 4c Jh Jd Kd As")
    deal = deal_file(*hands, upcard="10c", stock="2h 6s Ad 9d", moves=turns)
    report = rummy("analyze", deal, "--all", "--plain").stdout
    assert re.findall(r"^(\w+) made|^(\w+), kept the wrong cards: (\d)", report, re.MULTILINE) == [
        ("North", "", ""),
        ("East", "", ""),
        ("", "North", "2"),
        ("", "East", "2"),
    ]
    places = re.findall(r"round 1, turn (\d) \(deal.rummy:(\d+)\+\)", report)
    assert places[2] == ("2", "12") and {("1", "9"), ("2", "11")} == set(places[:2])


def test_a_decision_has_the_line_of_its_last_move():
    turn = ["1: draw", "1: meld 2-5s", "1: discard 7s", "2: draw"]
    found = review(read_text(deal_text(WINNING_HAND, POOR_HAND, moves=turn))).findings
    assert [each.decision.line for each in found] == [9, 11, 12]


def test_a_whole_game_groups_its_mistakes_and_prints_no_share_over_100():
    loop = loop_for(["easy", "easy"], "target=1", seed=2)
    loop.run()
    Path("g.rummy").write_text(game_text(loop.game))
    mistakes = sum(each["mistake"] for each in rummy_json("analyze", "g.rummy")["decisions"])
    short, full = (rummy("analyze", "g.rummy", *flag).stdout for flag in ([], ["--all"]))
    assert full.count("Better: ") == mistakes > short.count("Better: ") > 0
    assert f"--all lists all {mistakes} mistakes" in short
    assert max(map(float, re.findall(r"([\d.]+)%", full))) <= 100
    assert max(map(len, full.splitlines())) < 80


def test_an_annotated_game_keeps_its_text_and_never_replaces_a_file():
    deal_file(WINNING_HAND, POOR_HAND, moves=[f"{BLUNDER}  # oops", "2: draw"])
    assert rummy("analyze", "deal.rummy", "--annotate", "notes.rummy").returncode == 0
    lines = Path("notes.rummy").read_text().splitlines()
    assert lines[9].startswith("# Coach: held too long, a blunder, costing ")
    assert " points. Better: meld" in lines[9]
    assert lines[:9] + lines[11:] == Path("deal.rummy").read_text().splitlines()
    assert "already exists" in rummy("analyze", "notes.rummy", "--annotate", "deal.rummy").stderr
    rummy("analyze", "notes.rummy", "--annotate", "twice.rummy")
    assert Path("twice.rummy").read_text().splitlines() == lines


def mistakes_in(name, *options):
    decisions = rummy_json("analyze", CASES / f"coach/{name}.rummy", *options)["decisions"]
    return {each["line"]: each for each in decisions if each["mistake"] and each["seat"] == 1}


def test_strictness_leaves_out_the_milder_mistakes():
    grades = {
        word: sorted(
            {each["grade"] for each in mistakes_in("took-the-4d", "--strictness", word).values()}
        )
        for word in ("mild", "usual")
    }
    assert grades == {"mild": ["blunder"], "usual": ["big mistake", "blunder"]}


def test_the_figures_beside_the_grades_are_in_the_order_of_the_grades():
    report = " ".join(rummy("analyze", CASES / "coach/took-the-4d.rummy", "--all").stdout.split())
    found = re.findall(r"\(a ([a-z ]+), costing ([\d.]+) points", report)
    bands = {"small mistake": (4, 7), "big mistake": (7, 14), "blunder": (14, 400)}
    assert {grade for grade, _ in found} == set(bands) and len(found) == report.count("Better:")
    assert all(bands[grade][0] <= float(cost) < bands[grade][1] for grade, cost in found)


def test_the_reasons_for_a_player_who_lays_at_once():
    mistakes = mistakes_in("lays-at-once")
    assert {each["lesson"] for each in mistakes.values()} >= {"laid too early"}
    assert mistakes[240]["best"] == "discard Kh"  # It is the player's own discard.
    assert mistakes[162]["reason"].startswith("Laying 7d 7h 7s gives up a rummy (")
    assert not any("strategy page" in each["reason"] for each in mistakes.values())


def test_a_resigned_game_is_lost_and_not_unfinished():
    Path("games").mkdir()
    text = deal_text(WINNING_HAND, POOR_HAND, moves=[BLUNDER])
    Path("games/a.rummy").write_text(f"x-resigned: 1\n{text}")
    report = " ".join(rummy("analyze", "games/a.rummy").stdout.split())
    assert report.startswith("North resigned and made 1 mistake") and "East won and" in report
    summary = rummy_json("analyze", "games", "--jobs", 1)
    assert (summary["unfinished"], [each["won"] for each in summary["players"]]) == (0, [0, 1])
    replayed = rummy_json("replay", "games/a.rummy")
    assert (replayed["resigned"], replayed["winner"]) == (1, None)
    assert "North resigned" in rummy("hint", "games/a.rummy").stderr
