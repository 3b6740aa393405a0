"""Bots as a user would write them, each with a place for a fault."""

import shlex
import sys
from pathlib import Path

PYTHON_BOT = """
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
    """Write a Python bot that runs `fault` in mid-round, and return its SEAT word."""
    Path(name).write_text(PYTHON_BOT.format(fault=fault))
    return f"{name}:Bot"


COMMAND_BOT = """
import json, os, subprocess, sys, time
log = open("log", "a")
for line in sys.stdin:
    log.write(line)
    message = json.loads(line)
    if message["type"] == "choose":
        view = message["view"]
        if len(view["history"]) > 2:
            {fault}
        print(view["legal_moves"][0], flush=True)
"""


def command_bot(fault="pass"):
    """Write a `cmd:` bot that logs its input and runs `fault`, and return its SEAT word."""
    Path("my bot.py").write_text(COMMAND_BOT.replace("{fault}", fault))
    return f"cmd:{shlex.quote(sys.executable)} -S 'my bot.py'"


PLAIN_BOT = """
from rummy_cli import new_bot

class Bot:
    def __init__(self, rng, level="normal"):
        self.bot = new_bot(level, rng)

    def choose(self, view):
        return self.bot.choose(view)
"""


def bot_in(file):
    """Write a Python bot that plays as a level does, and return its SEAT word."""
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(PLAIN_BOT)
    return f"{file}:Bot"


FLAKY_BOT = """
class Bot:
    games = 0

    def __init__(self, rng, fails_in=()):
        Bot.games += 1
        self.fails = Bot.games in fails_in

    def choose(self, view):
        assert not self.fails, "tired"
        return view.legal_moves()[0]
"""


def flaky_bot(*games):
    """Write a bot that raises in these of its games, and return its SEAT word."""
    Path("flaky.py").write_text(FLAKY_BOT)
    return f"flaky.py:Bot@fails_in={list(games)}"
