"""Where data lives, and the folder that `--player` gives each person."""

import re
import sys

import pytest

from helpers import CASES, rummy, rummy_json
from helpers.rated import add_result
from rummy_cli.storage.data_folder import (
    data_folder,
    new_save_path,
    other_players,
    player_folder,
    player_name,
)
from rummy_cli.storage.record import Record, Result, Terms

RESERVED_ON_WINDOWS = re.compile(
    r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *([.:].*)?"
)


@pytest.fixture
def become(monkeypatch):
    return lambda name: monkeypatch.setenv("RUMMY_PLAYER", name)


def add_wins(count):
    for number in range(count):
        add_result(Record(pytest.fail), str(number), Result("hard", True, 0, False), Terms(1800, 1))


@pytest.mark.skipif(sys.platform != "linux", reason="each system has its own place")
def test_the_usual_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("RUMMY_HOME")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert re.fullmatch(
        r"rummy/games/[-0-9]{15}-\w{4}\.rummy", str(new_save_path().relative_to(tmp_path))
    )


def test_each_player_has_their_own_record_and_the_unnamed_one_stays_put(home, become):
    for name, wins in ("Ann", 1), ("Bo", 2), ("", 3):
        become(name)
        add_wins(wins)
    assert [rummy_json("stats", "--player", name)["played"] for name in ("ANN", "bo")] == [1, 2]
    assert rummy_json("stats")["played"] == 3 and (home / "record.db").exists()
    become("bo")
    assert rummy_json("stats")["played"] == 2 and data_folder() == home
    assert rummy_json("stats", "--player", "Ann")["played"] == 1


def test_each_player_has_their_own_saves(become):
    become("Ann")
    path = new_save_path()
    path.parent.mkdir(parents=True)
    path.write_bytes((CASES / "legal/rummy-doubles.rummy").read_bytes())
    become("")
    assert "No saved games" in rummy("games").stdout
    assert "won" in rummy("games", "--player", "ann").stdout


def test_a_new_name_is_announced_and_stats_say_who_else_has_played(home, become):
    assert rummy("stats", "--player", "Ann").stderr == "Ann is a new player here.\n"
    assert not home.exists()
    for name in "Ann", "McBo":
        become(name)
        add_wins(1)
    become("")
    typo = rummy("stats", "--player", "Anm")
    assert typo.stderr == "Anm is a new player here. So far there are Ann and McBo.\n"
    known = rummy("stats", "--player", "ann")
    assert known.stderr == "" and known.stdout.startswith("This is ann's record.")
    assert known.stdout.splitlines()[1].startswith("Also here: McBo.")
    assert rummy("stats").stdout.startswith("Also here: Ann and McBo.")


@pytest.mark.parametrize(
    "name",
    [
        "Con",
        "nul.txt",
        "Jr.",
        "../up",
        "a\\b",
        "C:x",
        'Al "B" C',
        "who?*",
        "%2E",
        "O’Neil",
        "सुरेश",
        "علی\u200cرضا",
        "𠮷" * 40,
    ],
)
def test_any_name_is_one_safe_folder(home, become, name):
    become(name)
    folder = player_folder()
    assert folder.parent == home and not RESERVED_ON_WINDOWS.fullmatch(folder.name)
    assert not re.search(r'[<>:"/\\|?*]|[. ]$', folder.name) and len(folder.name.encode()) < 255
    add_wins(1)
    become("")
    assert other_players() == [name]


@pytest.mark.parametrize(
    ("first", "again"), [("José", "JOSE\u0301"), ("Straße", "STRASSE"), ("Mary Ann", " mary  ann ")]
)
def test_case_spacing_and_the_encoding_of_accents_do_not_matter(become, first, again):
    become(first)
    add_wins(1)
    become(again)
    assert len(Record(pytest.fail).results()) == 1 and other_players() == []
    assert player_name().casefold() == first.casefold()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "needs a letter or a digit"),
        ("..", "needs a letter or a digit"),
        ("A\x1b[2J", "cannot be shown"),
        ("A\u202eB", "cannot be shown"),
        ("\u3164", "cannot be shown"),
        ("x" * 41, "40 characters at most, not 41"),
    ],
)
def test_a_name_that_will_not_do_is_refused_with_the_cause(home, name, cause):
    done = rummy("stats", "--player", name)
    assert done.returncode == 2 and cause in done.stderr and not home.exists()
