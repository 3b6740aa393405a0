"""`simulate --why`, and the other options that the command and Python share."""

import csv
from pathlib import Path

import pytest

import rummy_cli
from helpers import CASES, rummy, rummy_json

MATCH = ("--games", 200, "--seed", 3)


def test_hard_s_lead_over_normal_is_all_in_its_laying():
    why = rummy_json("simulate", "hard", "vs", "normal", "--why", *MATCH, "--jobs", 2)["why"]
    draw, lay, discard = (each["interval"] for each in why)
    assert lay[0] > 0.85 and draw[0] < 0.5 < draw[1] and discard[0] < 0.5 < discard[1]
    assert (
        rummy_cli.simulate(["hard", "normal"], games=200, seed=3, why=True).as_json()["why"] == why
    )


@pytest.mark.parametrize(
    ("seats", "verdict"),
    [
        ("hard normal", "hard gains by its meld timing."),
        ("normal hard", "normal loses by its meld timing."),
        ("A=normal B=normal", "No kind of decision makes a clear difference by itself."),
        ("hard normal normal normal", "par is 25%.\nhard gains by its meld timing."),
    ],
)
def test_the_report_says_what_earns_the_lead(seats, verdict):
    assert verdict in rummy("simulate", *seats.split(), "--why", *MATCH).stdout


def test_a_bot_of_one_s_own_lends_and_borrows_as_the_level_that_it_wraps():
    Path("mine.py").write_text(
        "from rummy_cli import new_bot\n"
        "class Mine:\n"
        "    def __init__(self, rng, level): self.bot = new_bot(level, rng)\n"
        "    def choose(self, view): return self.bot.choose(view)\n"
    )
    small = ("--why", "--games", 6, "--seed", 3, "--target", 50, "--jobs", 1)
    own = rummy_json("simulate", "mine.py:Mine@level=hard", "mine.py:Mine@level=normal", *small)
    assert own["why"] == rummy_json("simulate", "hard", "normal", *small)["why"]


def test_the_borrowing_matches_write_nothing():
    rummy("simulate", "hard", "normal", "--why", "--games", 4, "--save", "g", "--csv", "g.csv")
    assert len(list(Path("g").iterdir())) == 4 == len(Path("g.csv").read_text().splitlines()) - 1
    assert sorted(path.name for path in Path().iterdir()) == ["g", "g.csv"]


def test_why_takes_only_two_bots():
    done = rummy("simulate", "hard", "normal", "easy", "--why")
    assert done.returncode == 2 and "--why compares two bots" in done.stderr


@pytest.mark.parametrize(
    ("match", "is_identical"),
    [
        ("normal normal", True),
        ("easy easy", False),
        ("hard normal --rules rummy-bonus=none", False),
    ],
)
def test_bots_that_made_the_same_moves_are_said_to_be_identical(match, is_identical):
    assert rummy_json("simulate", *match.split(), *MATCH)["identical"] is is_identical
    assert (
        "played identically" in rummy("simulate", *match.split(), *MATCH).stdout
    ) is is_identical


def test_hard_holds_its_melds_with_no_rummy_bonus_too():
    report = rummy_json("simulate", "hard", "normal", "--rules", "rummy-bonus=none", *MATCH)
    assert report["players"][0]["interval"][0] > 0.75


def test_the_usual_report_has_no_seats_and_no_times():
    command = ("simulate", "hard", "normal", *MATCH)
    usual, whole = rummy(*command).stdout, rummy(*command, "--by-seat", "--timing").stdout
    for part in "Win rate in seat", "Thinking time", "Took":
        assert part in whole and part not in usual


def test_a_csv_on_standard_output_has_it_to_itself():
    done = rummy("simulate", "hard", "normal", "--games", 4, "--csv", "-")
    assert [row["game"] for row in csv.DictReader(done.stdout.splitlines())] == list("1234")
    assert list(Path().iterdir()) == []
    assert rummy("simulate", "hard", "normal", "--csv", "-", "--json").returncode == 2


def test_python_has_the_sequential_test_and_recorded_deals():
    sure = rummy_cli.simulate(["hard", "normal"], seed=3, until_sure=True, margin=5).as_json()
    assert sure == rummy_json(
        "simulate", "hard", "normal", "--seed", 3, "--until-sure", "--margin", 5
    )
    file = CASES / "typed/clean.rummy"
    replayed = rummy_cli.simulate(["hard", "normal"], seed=3, recorded=file).as_json()
    assert replayed == rummy_json("simulate", "hard", "normal", "--seed", 3, "--from", file)
    assert replayed["games"] == 2
    with pytest.raises(rummy_cli.SetupError, match="margin"):
        rummy_cli.simulate(["hard", "normal"], until_sure=True, margin=0)


def test_a_recording_s_result_has_the_winner_s_score_first():
    rummy("simulate", "easy", "hard", "--games", 2, "--seed", 3, "--save", "g")
    for each in rummy_json("simulate", "hard", "normal", "--from", "g")["recordings"]:
        winner, loser = map(int, each["recorded"].removeprefix("Hard won ").split("-"))
        assert winner >= 100 > loser
