"""The values that a record may hold, and the opening and migration of earlier schemas."""

import os
import sqlite3
import sys
from contextlib import closing

import pytest

from helpers import ROOT, rummy, rummy_json
from helpers.rated import add_result
from rummy_cli.storage import record_schema
from rummy_cli.storage.rating import rated_games
from rummy_cli.storage.record import PlayRecord, Record, Result, Terms
from rummy_cli.storage.record_schema import TABLES
from rummy_cli.study.bot_puzzles import bot_puzzle

OLDER = range(1, 4)  # Schema 4 has tests of its own.


def frozen_record(home, schema):
    home.mkdir()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.executescript((ROOT / f"tests/frozen/record-{schema}.sql").read_text())
    return home / "record.db"


def contents(path):
    """The schema's number, and the rows of each table."""
    with closing(sqlite3.connect(path)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        rows = {name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}
        return database.execute("PRAGMA user_version").fetchone()[0], rows


@pytest.mark.parametrize("schema", OLDER)
def test_an_older_record_is_read_whole_and_left_as_it_is(home, schema):
    path, record = frozen_record(home, schema), Record(pytest.fail)
    before = path.read_bytes()
    assert [entry.terms for entry in record.entries()][:3] == [None] * 3
    assert record.settings()["rules"] == "club target=250" and len(record.save_stamps()) == 1
    assert len(record.reviews()) == len(record.puzzles()) == (schema > 1)
    assert record.habits() == record.dailies() == []
    assert [round(game.after.value) for game in rated_games(record.entries())][:2] == [1705, 1606]
    assert path.read_bytes() == before


@pytest.mark.parametrize("schema", OLDER)
def test_the_first_write_migrates_it_with_every_row_kept(home, schema):
    path = frozen_record(home, schema)
    _, expected = contents(path)
    expected = {table.name: [] for table in TABLES} | expected
    (named,) = expected.pop("saves")
    expected["known_saves"] = [(os.fsencode(named[0]), 0, "", "open")]
    expected["settings"].append(("casual", "yes"))
    Record(pytest.fail).remember("casual", "yes")
    assert contents(path) == (5, expected)


@pytest.mark.parametrize("schema", OLDER)
def test_a_read_only_record_is_still_read_after_a_write_has_failed(home, monkeypatch, schema):
    path, connect = frozen_record(home, schema), sqlite3.connect
    before = path.read_bytes()
    monkeypatch.setattr("os.access", lambda *_: False)  # A file's mode would not stop root.
    read_only = f"{path.as_uri()}?mode=ro"
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: connect(read_only, uri=True))
    record = PlayRecord()
    assert not add_result(record, "new", Result("hard", True, 0, False), Terms(1800, 1))
    assert len(record.results()) == (5 if schema == 3 else 3) and not record.is_unreadable
    assert "cannot be written" in record.warnings[0] and path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
@pytest.mark.parametrize("schema", OLDER)
def test_stats_read_an_older_record_on_a_full_disk(home, schema):
    import resource

    path = frozen_record(home, schema)
    before = path.read_bytes()
    done = rummy("stats", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
    assert (done.returncode, done.stderr) == (0, "") and path.read_bytes() == before
    assert f"from {3 if schema == 3 else 2} rated games" in done.stdout


def test_a_schema_4_record_opens_whole(home):
    frozen_record(home, 4)
    stats, record = rummy_json("stats"), Record(pytest.fail)
    assert (stats["played"], stats["rating"]["games"]) == (4, 2)
    assert stats["daily"]["days"] == [{"date": "2026-12-25", "given_away": 7.4}]
    assert [stats["habits"][0][key] for key in ("chances", "mistakes")] == [31, 12]
    assert stats["puzzles"] == {"solved": 1, "missed": 1}
    assert [each.place[-7:] for each in record.open_saves()] == [b"a.rummy", b"b.rummy"]
    look_alike = bot_puzzle(record.puzzles()[1])
    assert " ".join(map(str, look_alike.view.hand)) == "3c 5c 8d 2h 8h 4s 8s 9s 10s Js Qs"


@pytest.mark.parametrize(
    ("table", "row", "column", "sound", "damaged"),
    [
        ("HABITS", ("id", "kind", 1, 1), 2, [0, 10**6], [-1, 1.5, "1", None]),
        ("TERMS", ("id", 1400, 1), 1, [None, 1, 9999], [0, 10_000, 1400.5, "1400"]),
        ("TERMS", ("id", 1400, 1), 2, [0.01, 9999], [0, 10_000, None, "1"]),
        ("DAILIES", ("2026-12-29", "id", 0), 0, ["2028-02-29"], ["2026-02-29", "20261229", 7]),
        ("DAILIES", ("2026-12-29", "id", 0), 2, [None, -9999, 7.5], [-10_000, 10_000, "7"]),
        ("SAVES", (b"a", 0, "id", "open"), 0, [b"caf\xe9.rummy", "a.rummy"], [b"a\0b", 7, None]),
    ],
)
def test_the_values_that_count_as_damage(table, row, column, sound, damaged):
    def is_sound(value):
        return getattr(record_schema, table).is_sound((*row[:column], value, *row[column + 1 :]))

    assert list(filter(is_sound, [*sound, *damaged])) == sound
