"""A checkpoint carries a run over a kill, and refuses any other command."""

import json
import os
import shlex
import sys
from pathlib import Path

import pytest

from helpers import UNSEEDED_COMMAND, rows, rummy, rummy_json, wait_until, waiting_bot
from helpers.custom_bots import command_bot, flaky_bot
from helpers.matches import SHORT, start_command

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
    run = start_command(*match, *files("a"))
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


def test_a_false_start_leaves_no_checkpoint():
    rest = (*SHORT, "--games", 2, "--save", "g")
    rummy("simulate", "hard", "easy", *rest)
    flaky_bot()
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
    first = start_command(*match)
    wait_until(Path("thinking").exists)
    second = rummy(*match)
    Path("go").touch()
    first.communicate()
    assert (first.returncode, second.returncode) == (0, 1) and "c.json is in use" in second.stderr
    assert [row["game"] for row in rows()] == ["1", "2", "3", "4"] and Path("c.json").exists()
