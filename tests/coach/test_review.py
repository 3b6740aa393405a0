"""`analyze` and `replay --compare`."""

import re
from pathlib import Path

import pytest

from helpers import (
    CASES,
    POOR_HAND,
    ROOT,
    WINNING_HAND,
    deal_file,
    deal_text,
    loop_for,
    position,
    rummy,
    rummy_json,
)
from rummy_cli.coach.luck import draw_luck
from rummy_cli.coach.review import review
from rummy_cli.coach.summary import summarise
from rummy_cli.coach.weighing import Weighing
from rummy_cli.engine.bitset import card_name, single_cards
from rummy_cli.transcript.reader import read_file, read_text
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
        "Round 1, turn 1 (line 9). North played: discard 7s (a blunder)",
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
        ("", "East", "1"),
    ]
    places = re.findall(r"Round 1, turn (\d) \(line (\d+)\)", report)
    assert places[-1] == ("2", "12") and {("1", "9"), ("2", "11")} <= set(places)


def test_a_decision_has_the_line_of_its_last_move():
    turn = ["1: draw", "1: meld 2-5s", "1: discard 7s", "2: draw"]
    found = review(read_text(deal_text(WINNING_HAND, POOR_HAND, moves=turn))).findings
    assert [each.decision.line for each in found] == [9, 11, 12]


def test_a_dealt_rummy_is_good_luck_and_tops_the_chart():
    report = rummy_json("analyze", deal_file(WINNING_HAND, POOR_HAND, moves=[RUMMY]))
    north, east = (player["luck"] for player in report["players"])
    assert 0.35 < north == -east < 0.5  # From about even to nearly won.
    assert report["chances"][0][0] > 0.9 and report["chances"][-1] == [1, 0]
    text = rummy("analyze", "deal.rummy").stdout
    assert text.startswith("North won and made no mistake in 2 decisions, with lucky cards.")
    assert "100% |******\n" in text and "round 1-----\n" in text
    assert re.search(r"Luckiest for North: the deal in round 1 \(\+[34]\d%\)", text)


def test_the_luck_of_a_draw_is_zero_over_the_stock_and_greatest_for_the_card_that_wins():
    current = position("2s 3s 4s 7c 7h 7s Qd Qh 9h 5h", POOR_HAND, upcard="Kc", stock="")
    weighing, stock = Weighing(current.mover_view()), single_cards(current.stock.unordered)
    luck = {card_name(card): draw_luck(current, weighing, card).changes[0] for card in stock}
    assert sum(luck.values()) == pytest.approx(0, abs=1e-9)
    assert max(luck, key=luck.get) in ("Qc", "Qs") and luck["Qc"] > 0.05 > 0 > luck["2d"]


def test_in_notes_of_a_real_game_a_helpful_draw_is_lucky_and_a_blank_is_not():
    draws = review(read_file(CASES / "notes/own-hand.rummy")).luck[1:]
    luck = {card_name(each.card): each.changes for each in draws}
    assert luck["8h"][0] > 0 > luck["2c"][0]  # North holds 5h 6h 7h.
    assert all(north == pytest.approx(-east) for north, east in luck.values())


def test_a_summary_keeps_each_player_s_worst_mistake_and_costliest_kind():
    early = "1: take; meld 2-5s; discard 7s"
    files = [
        Path(deal_file(WINNING_HAND, POOR_HAND, name=f"{name}.rummy", moves=[turn]))
        for name, turn in (("a", BLUNDER), ("b", early), ("c", BLUNDER))
    ]
    losses = [review(read_file(file)).findings[1].loss for file in files]
    told = []
    north = summarise(files, 1, lambda *done: told.append(done)).players["North"]
    assert told == [(1, 3), (2, 3), (3, 3)]
    assert losses[1] > losses[0] and north.worst[1:] == ("blunder", "b.rummy", 9)
    assert north.cost[north.costliest_lesson] == max(north.cost.values())
    assert north.lost == pytest.approx(sum(losses)) == 6 * north.error_rate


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
    assert lines[9].startswith("# Coach: held too long, a blunder. Better: meld")
    assert lines[:9] + lines[11:] == Path("deal.rummy").read_text().splitlines()
    assert "already exists" in rummy("analyze", "notes.rummy", "--annotate", "deal.rummy").stderr
    rummy("analyze", "notes.rummy", "--annotate", "twice.rummy")
    assert Path("twice.rummy").read_text().splitlines() == lines


def test_a_folder_gives_one_summary_with_any_jobs_and_names_a_bad_file():
    Path("games").mkdir()
    for name, turn in (("a", RUMMY), ("b", BLUNDER), ("c", BLUNDER)):
        deal_file(WINNING_HAND, POOR_HAND, name=f"games/{name}.rummy", moves=[turn])
    reports = [rummy_json("analyze", "games", "--jobs", jobs) for jobs in (1, 2)]
    north = reports[0]["players"][0]
    assert reports[0] == reports[1] and north["lessons"]["held too long"] == 2
    assert [north[key] for key in ("games", "won", "decisions", "mistakes")] == [3, 1, 6, 2]
    Path("games/bad.rummy").write_text("nonsense")
    done = rummy("analyze", "games", "--jobs", 1)
    assert done.returncode == 1 and "bad.rummy:1:" in done.stderr
    assert "3 games" in done.stdout and "North: costliest, held too long (2 times)" in done.stdout


def test_a_level_always_agrees_with_itself():
    report = rummy_json("replay", ROOT / "transcripts/hard.rummy", "--compare", "easy,hard")
    seat = [player["kind"] for player in report["players"]].index("hard")
    agreement = report["agreement"][seat]
    assert agreement["agreed"]["easy"] < agreement["agreed"]["hard"] == agreement["decisions"]
    assert "100%" in rummy("replay", ROOT / "transcripts/hard.rummy", "--compare", "hard").stdout
