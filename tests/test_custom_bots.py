import re
from pathlib import Path

import pytest

from helpers import POOR_HAND, WINNING_HAND, deal_file, rummy, rummy_json
from rummy_cli.transcript.reader import read_file

BOT = """
import os, re, sys, time
from rummy_cli import parse_move

class Bot:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        if len(view.history) > 4:
            {fault}
        return self.rng.choice(view.legal_moves())
"""


def write_bot(fault="pass", name="mybot.py"):
    Path(name).write_text(BOT.format(fault=fault))
    return f"{name}:Bot"


def test_a_bot_plays_the_same_from_a_file_or_a_module_with_any_jobs():
    write_bot('print("thinking")')
    match = ("simulate", "--games", 6, "--seed", 1, "--target", 20, "hard")
    reports = [rummy_json(*match, "mybot.py:Bot", "--jobs", 1), rummy_json(*match, "mybot:Bot")]
    assert reports[0]["turns"] == reports[1]["turns"]
    assert reports[0]["players"][1]["name"] == "mybot.py:Bot"


@pytest.mark.parametrize(
    ("fault", "cause", "has_traceback", "has_transcript"),
    [
        ("1 / 0", "failed: ZeroDivisionError", True, True),
        ("sys.exit(0)", "failed: SystemExit", True, True),
        ("return 'draw'", "returned 'draw', not a move", False, True),
        ("return parse_move('meld 2c 9d Kh')", "illegal move", False, True),
        ("time.sleep(99)", "timed out", True, False),
        ("re.match('(a*)*b', 'a' * 99)", "timed out", True, False),
        ("os._exit(0)", "killed its worker", False, False),
    ],
)
def test_a_failing_bot_stops_the_run(fault, cause, has_traceback, has_transcript):
    good, bad = write_bot(name="good.py"), write_bot(fault)
    done = rummy("simulate", good, "vs", bad, "--seed", 77, "--move-timeout", 1, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(f"bot mybot.py:Bot .*{cause}", done.stderr) and "--seed 77" in done.stderr
    assert ('File "mybot.py", line 11' in done.stderr) == has_traceback
    saved = re.findall(r"is in (\S+\.rummy)", done.stderr)
    assert [read_file(path).game.winner for path in saved] == [None] * has_transcript


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "No such file"),
        ("class Bot(:", "line 1"),
        ("import no_such_module", "ModuleNotFoundError"),
        ("class Other: pass", "no class Bot"),
        ("class Bot: pass", "choose method"),
        ("class Bot:\n def choose(self, view): pass", "could not be made: TypeError"),
    ],
)
@pytest.mark.parametrize("command", [("simulate", "hard"), ("play",)])
def test_a_bot_that_cannot_start(command, source, cause):
    if source is not None:
        Path("mybot.py").write_text(source)
    done = rummy(*command, "mybot.py:Bot")
    assert done.returncode == 1 and cause in done.stderr


def test_a_failure_in_play_keeps_the_game():
    deal = deal_file(WINNING_HAND, POOR_HAND)
    script = "d; x 2s\nd; x 3s\n"
    done = rummy(write_bot("1 / 0"), "--from", deal, "--save", "g.rummy", "--seed", 1, input=script)
    assert done.returncode == 1 and "ZeroDivisionError" in done.stderr
    assert "discard 3s" in Path("g.rummy").read_text()


def test_a_transcript_never_chooses_code_to_run():
    Path("mybot.py").write_text("open('ran', 'w').close()\n" + BOT.format(fault="pass"))
    deal = deal_file(WINNING_HAND, POOR_HAND, kinds=["human", "mybot.py:Bot"])
    assert rummy("replay", deal, "--compare", "hard").returncode == 0
    for option in ("--resume", "--from"):
        done = rummy("play", option, deal)
        assert done.returncode == 1 and "Name the bot yourself" in done.stderr
    assert not Path("ran").exists()
    assert rummy("play", "mybot.py:Bot", "--resume", deal, input="d; x 8h").returncode == 0
    assert "\n2: " in Path(deal).read_text()
