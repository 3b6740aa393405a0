"""A bot that fails: the run keeps its finished games, or with `--recover` goes on."""

import json
import os
from pathlib import Path

import pytest

from helpers import rows, rummy, rummy_json
from helpers.custom_bots import flaky_bot
from helpers.matches import SHORT


def test_a_failure_keeps_every_rotation_before_it():
    done = rummy(
        "simulate", flaky_bot(7), "hard", *SHORT, "--csv", "g.csv", "--save", "g", "--json"
    )
    report = json.loads(done.stdout)
    assert (done.returncode, report["games"], report["complete"], len(rows())) == (1, 6, False, 6)
    assert sorted(path.name for path in Path("g").iterdir())[-2:] == [
        "seed1-game000006.rummy",
        "seed1-game000007-failed.rummy",
    ]


def test_a_game_that_failed_is_counted_once_when_it_is_finished():
    rummy("simulate", flaky_bot(1), "easy", *SHORT, "--games", 4, "--save", "g")
    failed = Path("g/seed1-game000001-failed.rummy").read_text()
    assert (
        rummy("simulate", flaky_bot(), "easy", *SHORT, "--games", 4, "--save", "g").returncode == 0
    )
    assert len(list(Path("g").glob("*.rummy"))) == 4
    assert Path("g/seed1-game000001-failed-old1.txt").read_text() == failed


def test_a_failure_can_be_reproduced_beside_a_checkpoint():
    done = rummy(
        "simulate", flaky_bot(3), "easy", *SHORT, "--checkpoint", "c.json", "--csv", "g.csv"
    )
    assert "run again with --seed 1 --games 3, and no --checkpoint or --csv\n" in done.stderr


@pytest.mark.parametrize(
    ("seat", "error"),
    [
        (
            "mybto:Bot",
            "bot mybto:Bot could not be loaded: ModuleNotFoundError: No module named 'mybto'",
        ),
        (
            "python c.py",
            'a command follows cmd:, as in "cmd:python c.py"\nSee rummy simulate --help.',
        ),
    ],
)
def test_a_mistyped_bot_gets_only_its_cause(seat, error):
    assert rummy("simulate", seat, "easy", *SHORT).stderr == f"error: {error}\n"


def test_analyze_says_how_many_games_nobody_won():
    rummy("simulate", flaky_bot(2), "hard", *SHORT, "--games", 2, "--recover", "--save", "g")
    report = rummy_json("analyze", "g", "--jobs", 1)
    assert (report["unfinished"], sum(each["won"] for each in report["players"])) == (1, 1)
    assert "winner of 1 unfinished or forfeited game." in rummy("analyze", "g", "--jobs", 1).stdout


def test_a_tournament_that_fails_has_its_table_and_names_the_opponent():
    done = rummy("tournament", "hard", "normal", flaky_bot(3), "easy", *SHORT, "--games", 4)
    assert done.returncode == 1 and "game 3 between hard and flaky.py:Bot" in done.stderr
    assert "Stopped by an error" in done.stdout and "\n4  easy\n" in done.stdout


def test_recover_turns_failures_into_forfeits():
    match = ("simulate", flaky_bot(2, 5), "hard", *SHORT, "--games", 6, "--recover")
    bot, hard = rummy_json(*match, "--csv", "g.csv")["players"]
    assert (bot["forfeits"], hard["forfeits"], bot["wins"] + hard["wins"]) == (2, 0, 6)
    reason = "failed: AssertionError: tired"
    assert bot["forfeit_reasons"] == [{"reason": reason, "games": 2, "first_game": 2}]
    assert [(row["game"], row["winner"]) for row in rows() if row["forfeit"] == "1"] == [
        ("2", "2"),
        ("5", "2"),
    ]
    report = rummy(*match, "--save", "g").stdout
    assert "A forfeit decided 2 of them." in report and "forfeited 2 games to hard" in report
    saved = Path("g/seed1-game000002.rummy")
    assert saved.read_text().endswith(f"# Here bot {flaky_bot(2, 5)} {reason}\n")
    assert rummy_json("replay", saved)["winner"] is None


def test_a_tournament_tells_each_cause_of_forfeit_once():
    Path("broken.py").write_text("class Bot(:")
    done = rummy("tournament", "hard", "broken.py:Bot", "easy", *SHORT, "--games", 4, "--recover")
    assert done.stderr.count("forfeits game") == done.stdout.count("forfeited") == 1
    assert "broken.py:Bot forfeited 8 games, first game 1 against hard" in done.stdout
    heads, *ranking = [line.split() for line in done.stdout.splitlines()[:4]]
    forfeits = {row[1]: row[-1] for row in ranking}
    assert (heads[-1], forfeits) == ("Forfeits", {"hard": "0", "easy": "0", "broken.py:Bot": "8"})


def test_an_entrant_that_cannot_load_forfeits_all_its_games():
    Path("broken.py").write_text("class Bot(:")
    report = rummy_json(
        "simulate", "broken.py:Bot", "hard", "easy", *SHORT, "--games", 60, "--recover"
    )
    broken, hard, easy = report["players"]
    assert (broken["forfeits"], broken["wins"], hard["wins"] + easy["wins"]) == (60, 0, 60)
    assert hard["wins"] > 0 < easy["wins"]  # By lot.


HANGING = """
import time
print("started", file=open("log", "a"), flush=True)

class Bot:
    def __init__(self, rng):
        pass

    def choose(self, view):
        time.sleep(99)
"""


def test_a_bot_that_never_answers_is_withdrawn_at_the_same_game_with_any_jobs():
    Path("hung.py").write_text(HANGING)
    match = ("simulate", "Zed=hung.py:Bot", "hard", "--seed", 1, "--recover", "--json")
    match += ("--move-timeout", 0.5, "--games")
    first = rummy(*match, 100, "--jobs", 1)
    assert Path("log").read_text().count("started") == 4
    late, withdrawn = json.loads(first.stdout)["players"][0]["forfeit_reasons"]
    assert (late["games"], withdrawn["first_game"], withdrawn["games"]) == (4, 5, 96)
    assert "Zed forfeits game 5: it was withdrawn from the match after 4 timeouts" in first.stderr
    assert first.stderr.count("time.sleep(99)") == (os.name == "posix")
    rummy(*match, 2, "--checkpoint", "c.json")
    assert rummy(*match, 100, "--checkpoint", "c.json", "--jobs", 2).stdout == first.stdout
