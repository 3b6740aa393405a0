"""`rummy tournament`: its pairs, its files and its report."""

import csv
from pathlib import Path

import numpy as np

from helpers import rummy, rummy_json

SEATS = ("tournament", "easy", "normal", "hard", "--seed", 1, "--target", 30)


def test_every_pair_plays_and_the_ranking_is_by_elo():
    report = rummy_json(*SEATS, "--games", 10, "--csv", "g.csv", "--save", "g")
    pairs = [[each["name"] for each in match["players"]] for match in report["matches"]]
    assert pairs == [["easy", "normal"], ["easy", "hard"], ["normal", "hard"]]
    assert [each["name"] for each in report["ratings"]] == ["hard", "normal", "easy"]
    rows = list(csv.DictReader(Path("g.csv").read_text().splitlines()))
    for number, match in enumerate(report["matches"], 1):
        wins = [row["winner"] for row in rows if row["match"] == str(number)].count("1")
        assert wins == match["players"][0]["wins"]
    assert (
        len(list(Path("g").iterdir())) == len(rows) == 30
        and Path("g/seed1-2v3-game000010.rummy").exists()
    )
    best = rummy(*SEATS, "--games", 10).stdout.splitlines()[1].split()
    assert best[:3] == ["1", "hard", f"{report['ratings'][0]['elo']:+.0f}"]


def test_a_gauntlet_is_the_first_against_each():
    report = rummy_json(*SEATS, "--games", 2, "--gauntlet")
    pairs = [[each["name"] for each in match["players"]] for match in report["matches"]]
    assert pairs == [["easy", "normal"], ["easy", "hard"]] and len(report["ratings"]) == 3


def test_a_rate_by_seat_and_its_interval_are_the_means_of_the_player_s_matches():
    sides = [each["players"][0] for each in rummy_json(*SEATS, "--games", 10)["matches"][:2]]
    lines = rummy(*SEATS, "--games", 10, "--by-seat").stdout.splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith("easy "))
    rates = np.mean([side["win_rate_by_seat"] for side in sides], axis=0)
    intervals = np.mean([side["interval_by_seat"] for side in sides], axis=0)
    assert lines[at].split()[1:] == [f"{rate:.1%}" for rate in rates]
    assert lines[at + 1].split() == [f"{low:.1%}-{high:.1%}" for low, high in intervals]
