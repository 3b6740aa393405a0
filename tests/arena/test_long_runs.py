"""No finished game is lost: failures, signals, forfeits and checkpoints."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import COMMAND, UNSEEDED_COMMAND, rows, rummy, rummy_json, wait_until, waiting_bot
from helpers.custom_bots import command_bot

FLAKY = """
class Bot:
    games = 0

    def __init__(self, rng, fails_in=()):
        Bot.games += 1
        self.fails = Bot.games in fails_in

    def choose(self, view):
        assert not self.fails, "tired"
        return view.legal_moves()[0]
"""
SHORT = ("--seed", 1, "--target", 1, "--jobs", 1)


def flaky(*games):
    Path("flaky.py").write_text(FLAKY)
    return f"flaky.py:Bot@fails_in={list(games)}"


def test_a_failure_keeps_every_rotation_before_it():
    done = rummy("simulate", flaky(7), "hard", *SHORT, "--csv", "g.csv", "--save", "g", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["games"], report["complete"], len(rows())) == (1, 6, False, 6)
    assert sorted(path.name for path in Path("g").iterdir())[-2:] == [
        "seed1-game000006.rummy",
        "seed1-game000007-failed.rummy",
    ]


def test_a_game_that_failed_is_counted_once_when_it_is_finished():
    rummy("simulate", flaky(1), "easy", *SHORT, "--games", 4, "--save", "g")
    failed = Path("g/seed1-game000001-failed.rummy").read_text()
    assert rummy("simulate", flaky(), "easy", *SHORT, "--games", 4, "--save", "g").returncode == 0
    assert len(list(Path("g").glob("*.rummy"))) == 4
    assert Path("g/seed1-game000001-failed-old1.txt").read_text() == failed


def test_a_failure_can_be_reproduced_beside_a_checkpoint():
    done = rummy("simulate", flaky(3), "easy", *SHORT, "--checkpoint", "c.json", "--csv", "g.csv")
    assert "run again with --seed 1 --games 3, and no --checkpoint or --csv\n" in done.stderr


@pytest.mark.parametrize(
    ("seat", "error"),
    [
        (
            "typo:Bot",
            "bot typo:Bot could not be loaded: ModuleNotFoundError: No module named 'typo'",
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
    rummy("simulate", flaky(2), "hard", *SHORT, "--games", 2, "--recover", "--save", "g")
    report = rummy_json("analyze", "g", "--jobs", 1)
    assert (report["unfinished"], sum(each["won"] for each in report["players"])) == (1, 1)
    assert "winner of 1 unfinished or forfeited game." in rummy("analyze", "g", "--jobs", 1).stdout


def test_a_tournament_that_fails_has_its_table_and_names_the_opponent():
    done = rummy("tournament", "hard", "normal", flaky(3), "easy", *SHORT, "--games", 4)
    assert done.returncode == 1 and "game 3 between hard and flaky.py:Bot" in done.stderr
    assert "Stopped by an error" in done.stdout and "\n4  easy\n" in done.stdout


def test_recover_turns_failures_into_forfeits():
    match = ("simulate", flaky(2, 5), "hard", *SHORT, "--games", 6, "--recover")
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
    assert saved.read_text().endswith(f"# Here bot {flaky(2, 5)} {reason}\n")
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


def test_an_earlier_csv_is_untouched_until_a_game_is_played_and_then_kept():
    match = ("simulate", "hard", "easy", *SHORT, "--csv", "g.csv", "--games")
    rummy(*match, 2)
    before = Path("g.csv").read_bytes()
    flaky()
    assert rummy("simulate", "flaky.py:Typo", "easy", *SHORT, "--csv", "g.csv").returncode == 1
    assert Path("g.csv").read_bytes() == before
    assert "kept as g-old1.csv" in rummy(*match, 4).stderr
    assert (Path("g-old1.csv").read_bytes(), len(rows())) == (before, 4)


def start(*args):
    return subprocess.Popen([*COMMAND, *map(str, args)], stdout=subprocess.PIPE)


@pytest.mark.skipif(os.name != "posix", reason="sends signals")
def test_sigterm_is_as_ctrl_c():
    run = start("tournament", "hard", "easy", "normal", *SHORT, "--games", 10**7, "--csv", "g.csv")
    wait_until(Path("g.csv").exists)
    run.send_signal(signal.SIGTERM)
    report = run.communicate(timeout=30)[0].decode()
    assert run.returncode == 130 and "Interrupted" in report and "\n3  normal\n" in report
    assert f"{len(rows()):,} games." in report


WAITING = """
import os, time
class Bot:
    games = 0

    def __init__(self, rng):
        self.rng = rng
        Bot.games += 1
        while os.path.exists("slow") and Bot.games > 4:
            time.sleep(0.2)
            if Bot.games < 30:
                break

    def choose(self, view):
        return self.rng.choice(view.legal_moves())
"""


@pytest.mark.parametrize("command", [("simulate", "--json"), ("tournament", "normal")])
def test_a_checkpoint_continues_after_a_kill_with_the_same_result(command):
    Path("bot.py").write_text(WAITING)
    name, *more = command
    match = (name, "bot.py:Bot", "hard", *more, "--games", 32, "--target", 1, "--jobs", 1)

    def files(name):
        return ("--csv", f"{name}.csv", "--save", name, "--checkpoint", f"{name}.json")

    def is_part_way():
        saved = Path("a.json").exists() and json.loads(Path("a.json").read_text() or "{}")
        return saved and 0 < saved["csv"][0] < Path("a.csv").stat().st_size

    Path("slow").touch()
    run = start(*match, *files("a"))
    wait_until(is_part_way)
    run.kill()
    run.communicate()
    Path("slow").unlink()
    seed = json.loads(Path("a.json").read_text())["command"]["seed"]
    resumed = rummy(*match, *files("a"), command=UNSEEDED_COMMAND)
    unbroken = rummy(*match, "--seed", seed, *files("b"))
    assert (resumed.returncode, resumed.stdout) == (0, unbroken.stdout)
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes()
    for path in Path("b").iterdir():
        assert path.read_bytes() == Path("a", path.name).read_bytes()


def test_a_checkpoint_refuses_another_command_and_another_file():
    match = ("simulate", "hard", "easy", "--games", 4, "--target", 1, "--checkpoint")
    first = rummy(*match, "c.json", "--json")
    again = rummy(*match, "c.json", "--json", "--jobs", 2, command=UNSEEDED_COMMAND)
    assert again.stdout == first.stdout
    before = Path("c.json").read_bytes()
    other = rummy(*match, "c.json", "--rules", "club")
    assert other.returncode == 1 and "differs in its rules" in other.stderr
    assert Path("c.json").read_bytes() == before
    Path("notes.txt").write_text("mine")
    assert "is not a checkpoint" in rummy(*match, "notes.txt").stderr
    assert Path("notes.txt").read_text() == "mine"


def test_a_checkpoint_refuses_a_command_whose_file_has_changed():
    seat = command_bot().replace(shlex.quote(sys.executable), Path(sys.executable).name)
    match = ("simulate", seat, "hard", *SHORT, "--games", 2, "--checkpoint", "c.json", "--recover")
    assert rummy(*match).returncode == rummy(*match).returncode == 0
    command_bot("pass  # Edited.")
    assert "differs in its bots' code" in rummy(*match).stderr


def test_a_checkpoint_never_cuts_off_what_was_added_to_its_csv():
    files = ("--save", "out", "--csv", "out/g.csv", "--checkpoint", "out/c.json")
    match = ("simulate", "hard", "easy", *SHORT, "--games", 4, *files)
    assert rummy(*match).returncode == 0
    with_notes = Path("out/g.csv").read_bytes() + b"Ann was late,,\r\n"
    Path("out/g.csv").write_bytes(with_notes)
    assert "has changed since the checkpoint" in rummy(*match).stderr
    assert Path("out/g.csv").read_bytes() == with_notes


def test_a_false_start_leaves_no_checkpoint():
    rest = (*SHORT, "--games", 2, "--save", "g")
    rummy("simulate", "hard", "easy", *rest)
    flaky()
    for seat, cause in (("normal", "already holds another game"), ("flaky.py:Typo", "no class")):
        assert cause in rummy("simulate", "hard", seat, *rest, "--checkpoint", "c.json").stderr
        assert not Path("c.json").exists()


@pytest.mark.skipif(os.name != "posix", reason="removes an open file")
def test_a_checkpoint_that_can_no_longer_be_written_still_leaves_the_result():
    in_the_way = command_bot("os.path.isdir('c.json') or (os.remove('c.json'), os.mkdir('c.json'))")
    match = ("simulate", in_the_way, "hard", *SHORT, "--games", 2, "--checkpoint", "c.json")
    done = rummy(*match, "--json")
    assert (done.returncode, json.loads(done.stdout)["games"]) == (1, 2)
    assert "c.json: it is not an ordinary file" in done.stderr


def test_a_checkpoint_touches_no_other_file():
    Path("c.json.tmp").write_text("mine")
    assert rummy_json("simulate", "hard", "easy", *SHORT, "--games", 2, "--checkpoint", "c.json")
    assert sorted(map(str, Path().iterdir())) == ["c.json", "c.json.tmp"]
    assert Path("c.json.tmp").read_text() == "mine"


def test_the_same_command_cannot_run_twice_at_once():
    files = ("--checkpoint", "c.json", "--csv", "g.csv")
    match = ("simulate", waiting_bot(), "hard", *SHORT, "--games", 4, *files)
    first = start(*match)
    wait_until(Path("thinking").exists)
    second = rummy(*match)
    Path("go").touch()
    first.communicate()
    assert (first.returncode, second.returncode) == (0, 1) and "c.json is in use" in second.stderr
    assert [row["game"] for row in rows()] == ["1", "2", "3", "4"] and Path("c.json").exists()


def test_a_csv_that_another_run_is_writing_is_refused():
    match = ("simulate", "hard", "easy", *SHORT, "--csv", "g.csv", "--games")
    first = start(*match, 10**7)
    try:
        wait_until(lambda: Path("g.csv").exists() and rows())
        assert "g.csv is in use" in rummy(*match, 2).stderr and not Path("g-old1.csv").exists()
    finally:
        first.kill()
        first.communicate()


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
