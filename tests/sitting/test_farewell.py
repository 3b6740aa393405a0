"""The shell command that is given on leaving a game."""

import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from helpers.sittings import WIN
from rummy_cli.sitting import farewell


@pytest.mark.parametrize(
    ("platform", "name", "command"),
    [
        ("linux", "Ann", "rummy daily --player Ann"),
        ("linux", "Ann Lee", "rummy daily --player 'Ann Lee'"),
        ("win32", "Ann Lee", 'rummy daily --player "Ann Lee"'),
    ],
)
def test_a_name_is_quoted_for_the_system_s_shell(monkeypatch, platform, name, command):
    monkeypatch.setattr(farewell, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setenv("RUMMY_PLAYER", name)
    assert farewell.shell_command("daily") == command


@pytest.mark.parametrize(
    ("moves", "command"),
    [("d", "rummy play --resume copy.rummy"), (WIN, "rummy analyze copy.rummy")],
)
def test_the_file_is_named_when_the_record_could_not_find_it(sit, home, moves, command):
    table = sit()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert table.type("save copy.rummy", moves, "quit").endswith(f": {command}")
    assert Path("copy.rummy").is_file()
