"""The shape of the package, and which build of it is under test."""

import ast
import os
import subprocess
import sys

import pytest

from helpers import ROOT, rummy
from rummy_cli.support.machine import BUILD_NAME

FLOORS = [
    {"__init__", "__main__"},
    {"cli", "api", "pettingzoo"},
    {"ui"},
    {"sitting"},
    {"study"},
    {"arena", "coach", "storage", "training"},
    {"public"},
    {"seating"},
    {"bots"},
    {"transcript"},
    {"notation"},
    {"engine"},
    {"support"},
]
UI_FLOORS = ["host", "front_ends", "screen", "prompt", "reports", "drawing", "terminal"]
TERMINAL_LIBRARIES = {"click": "cli", "prompt_toolkit": "ui"}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def floor(part):
    return next(number for number, parts in enumerate(FLOORS) if part in parts)


def test_imports_run_one_way():
    upward = set()
    for path in (ROOT / "rummy_cli").rglob("*.py"):
        part = path.relative_to(ROOT).parts[1].removesuffix(".py")
        for package, *inner in imports(path):
            assert TERMINAL_LIBRARIES.get(package, part) == part, path
            is_outside = package == "rummy_cli" and inner[:1] not in ([], [part], ["__version__"])
            if is_outside and floor(inner[0]) <= floor(part):
                upward.add((path.name, *inner[:2]))
    # A bot gets a View, which samples a Game, which seats bots. So one import must run upward.
    assert upward == {("custom.py", "public", "view")}


def test_imports_run_one_way_inside_the_ui():
    for path in (ROOT / "rummy_cli/ui").rglob("[!_]*.py"):
        own = path.relative_to(ROOT).parts[2].removesuffix(".py")
        for names in imports(path):
            if names[:2] == ["rummy_cli", "ui"]:
                assert UI_FLOORS.index(names[2]) >= UI_FLOORS.index(own), path


def test_bots_advice_and_the_table_drawing_never_import_hidden_cards():
    package = ROOT / "rummy_cli"
    paths = [
        "bots/levels.py",
        "bots/expert/search.py",
        "coach/advice.py",
        "coach/reasons/finding.py",
        "ui/drawing/frame.py",
    ]
    for path in paths:
        assert {"Round", "GameState", "Stock"}.isdisjoint(n[-1] for n in imports(package / path))


def modules_loaded_by(*args):
    command = [sys.executable, "-P", "-X", "importtime", *args]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


@pytest.mark.parametrize(
    ("names", "unwanted"),
    [("best_melds, Card", "rummy_cli.bots"), ("new_bot, View, Game", "rummy_cli.arena")],
)
def test_a_bot_loads_only_what_it_needs(names, unwanted):
    loaded = modules_loaded_by("-c", f"from rummy_cli import {names}")
    assert "rummy_cli.notation" in loaded and loaded.isdisjoint({unwanted, "numpy"})


@pytest.mark.parametrize(
    ("args", "unwanted"),
    [
        (["--help"], "rummy_cli.engine"),
        (["simulate", "easy", "easy", "--games", "2"], "sqlite3"),
        (["simulate", "easy", "easy", "--games", "2"], "rummy_cli.notation.parser"),
    ],
)
def test_a_command_loads_only_what_it_needs(args, unwanted):
    loaded = modules_loaded_by("-m", "rummy_cli", *args)
    assert "click" in loaded and loaded.isdisjoint({unwanted, "prompt_toolkit", "chardet"})


def test_the_build_under_test_is_the_one_intended():
    assert os.environ.get("RUMMY_TEST_BUILD", BUILD_NAME) == BUILD_NAME
    assert f"({BUILD_NAME})" in rummy("--version").stdout
