"""`rummy tournament`, and the ratings that it fits."""

import csv
import math
from pathlib import Path

import numpy as np
import pytest

from helpers import rummy, rummy_json
from rummy_cli.arena.standings import fit_ratings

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


def histogram(lead, rotations=100_000):
    """Of independent games between players who are that many Elo apart."""
    rate = 1 / (1 + 10 ** (-lead / 400))
    return [round(rotations * math.comb(2, k) * rate**k * (1 - rate) ** (2 - k)) for k in range(3)]


def test_ratings_recover_known_strengths():
    found = fit_ratings({(0, 1): histogram(100), (1, 2): histogram(200), (0, 2): histogram(300)})
    assert [round(found[player].elo) for player in range(3)] == [133, 33, -167]


def test_two_equals_have_the_textbook_interval():
    low, high = fit_ratings({(0, 1): histogram(0, 5000)})[0].interval
    half_of_the_difference = 1.96 * 400 / math.log(10) / math.sqrt(10_000 / 4) / 2
    assert -low == high == pytest.approx(half_of_the_difference, abs=0.05)  # It is rounded.


def test_ratings_are_finite_and_apart_at_100_percent():
    found = fit_ratings(
        {(0, 1): [0, 0, 500], (1, 2): [0, 0, 500], (0, 2): [0, 0, 500], (0, 3): [0, 0, 0]}
    )
    assert list(found) == [0, 1, 2] and found[1].elo == 0
    assert 0 < found[0].interval[0] < found[0].elo < found[0].interval[1] < 2000


def test_a_rate_by_seat_and_its_interval_are_the_means_of_the_player_s_matches():
    sides = [each["players"][0] for each in rummy_json(*SEATS, "--games", 10)["matches"][:2]]
    lines = rummy(*SEATS, "--games", 10).stdout.splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith("easy "))
    rates = np.mean([side["win_rate_by_seat"] for side in sides], axis=0)
    intervals = np.mean([side["interval_by_seat"] for side in sides], axis=0)
    assert lines[at].split()[1:] == [f"{rate:.1%}" for rate in rates]
    assert lines[at + 1].split() == [f"{low:.1%}-{high:.1%}" for low, high in intervals]
