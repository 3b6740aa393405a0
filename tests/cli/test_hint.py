"""`rummy hint`, on a file or on a position that its options describe."""

import re
from itertools import dropwhile, islice

import pytest

from helpers import (
    CASES,
    deal_file,
    rummy,
    rummy_json,
)
from helpers.coaching import LONE_KING
from rummy_cli import advise, load_transcript

DESCRIBED = ("hint", "--hand", LONE_KING, "--pile", "Jc 9h")


def test_hint_all_has_each_meld_laid_alone_and_keeps_its_columns_in_a_long_row():
    output = rummy(*DESCRIBED, "--drew", "6d", "--all").stdout
    for meld in ("7c 7h 7s", "4d 5d 6d"):
        assert output.count(f"%  meld {meld}; discard") == 1
    hand = "7c 7h 7s 4d 5d 6d 2h 2c 2s 3d"
    lines = rummy(*DESCRIBED, "--hand", hand, "--drew", "Qs", "--all").stdout.splitlines()
    heading, first, rest = islice(dropwhile(lambda line: "Win" not in line, lines), 3)
    assert first.index("m 3d") == heading.index("Play") == rest.index("discard")


def test_a_described_position_has_its_round_under_a_number_of_deals():
    under_deals = (*DESCRIBED, "--rules", "deals=3", "--scores", "200,150")
    assert "Round 2 of 3" in rummy(*under_deals).stdout
    assert "Round 3 of 3" in rummy(*under_deals, "--round", 3).stdout
    assert "it has 3 rounds, and this would be round 4" in rummy(*under_deals, "--round", 4).stderr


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
