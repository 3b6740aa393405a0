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
    Path(file).parent.mkdir(parents=True, exist_ok=True)
    Path(file).write_text(PLAIN_BOT)
    return f"{file}:Bot"
