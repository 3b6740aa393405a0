"""The record's file: several writers, locks and damage."""

import random
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from helpers import rummy, rummy_json
from helpers.rated import add_result, add_results
from rummy_cli.storage.data_folder import place_of
from rummy_cli.storage.record import KnownSave, News, PlayRecord, Record, Result, Stage, Terms

WIN = Result("hard", True, 1, False)
TERMS = Terms(1800, 1)


def note_save(record, name):
    record.learn(News([KnownSave(place_of(Path(name)), 1, name, Stage.OPEN)], [], [], []))


def filled_record(results):
    record = Record(pytest.fail)
    record.remember("rules", "club")
    note_save(record, "a.rummy")
    with closing(sqlite3.connect(record.path)) as database, database:
        rows = [(f"{number:016x}", float(number), *WIN) for number in range(results)]
        database.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)", rows)
    return record.path


def test_each_game_counts_once_with_several_writers():
    def add_all(_):
        for number in range(10):
            add_result(
                Record(pytest.fail), str(number), Result("hard", number > 3, 1, number == 0), TERMS
            )

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_all, range(4)))
    stats = rummy_json("stats")
    assert (stats["played"], stats["won"], stats["streak"], stats["rummies"]) == (10, 6, 6, 10)
    assert stats["unassisted"]["levels"]["hard"]["played"] == 9
    assert "hard, with hints" in rummy("stats").stdout


def test_a_damaged_record_is_set_aside(home):
    home.mkdir()
    for number in (1, 2):
        (home / "record.db").write_bytes(b"not a database, %d" % number * 50)
        done = rummy("stats")
        assert done.returncode == 0 and "set aside" in done.stderr
        assert (home / f"record.db.damaged-{number}").read_bytes().endswith(b"%d" % number)


def test_a_flipped_bit_gives_at_most_one_warning_and_a_record_that_works(home):
    path, rng = filled_record(5), random.Random(1)
    sound = path.read_bytes()
    in_use = [place for place, byte in enumerate(sound) if byte]
    rescues = 0
    for place in [18, 19, 60, *rng.sample(in_use, 60)]:
        damaged = bytearray(sound)
        damaged[place] ^= 1 << rng.randrange(2, 8)
        path.write_bytes(damaged)
        first, second = PlayRecord(), PlayRecord()
        results, settings, saves = first.results(), first.settings(), first.open_saves()
        assert add_result(first, "new", WIN, TERMS) and not first.failed, place
        assert len(second.results()) == len(results) + 1 and not second.warnings, place
        if place >= 4096:  # The first page says where every table is.
            assert (len(results) == 5) + len(settings) + len(saves) >= 2, place
        asides = list(home.glob("*.damaged-*"))
        assert len(first.warnings) == len(asides) <= 1, place
        for aside in asides:
            assert aside.read_bytes() == damaged
            aside.unlink()
            rescues += 1
    assert rescues > 30


def test_rows_are_rescued_from_behind_a_ruined_page():
    path = filled_record(400)
    damaged = bytearray(path.read_bytes())
    damaged[3 * 4096 + 1 : 3 * 4096 + 5] = b"\xaa" * 4
    path.write_bytes(damaged)
    record = PlayRecord()
    assert record.results() == [WIN] * 400 and record.open_saves()[0].game_id == "a.rummy"
    assert len(record.warnings) == 1 and "400 results" in record.warnings[0]


def test_rows_are_rescued_from_around_one_whose_id_is_wrong():
    path = filled_record(20)
    damaged = bytearray(path.read_bytes())
    damaged[damaged.index(b"%016x" % 9) - 8] = 100  # Just before the row's seven-byte header.
    path.write_bytes(damaged)
    record = PlayRecord()
    assert record.results() == [WIN] * 20 and len(record.warnings) == 1


def test_a_record_that_was_cut_short_keeps_its_whole_pages():
    path = filled_record(5)
    path.write_bytes(path.read_bytes()[: 2 * 4096])
    assert PlayRecord().results() == [WIN] * 5


def test_added_columns_and_tables_are_not_damage():
    with closing(sqlite3.connect(filled_record(2))) as database:
        for table in ("results", "settings", "known_saves"):
            database.execute(f"ALTER TABLE {table} ADD COLUMN remark TEXT")
        database.execute("CREATE TABLE mine (anything)")
    record = Record(pytest.fail)
    add_result(record, "new", WIN, TERMS)
    record.remember("welcomed", "yes")
    note_save(record, "b.rummy")
    assert (len(record.results()), len(record.settings()), len(record.open_saves())) == (3, 2, 2)


def test_a_broken_trigger_stops_a_write_but_is_not_damage(home):
    with closing(sqlite3.connect(filled_record(2))) as database:
        database.execute("CREATE TRIGGER mine AFTER INSERT ON results BEGIN DELETE FROM gone; END")
    record = PlayRecord()
    assert not add_result(record, "new", WIN, TERMS) and "no such table" in record.warnings[0]
    assert record.results() == [WIN] * 2 and not list(home.glob("*.damaged-*"))


def test_a_damaged_record_in_wal_mode_is_rescued_as_well():
    path = filled_record(400)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode = WAL")
    damaged = bytearray(path.read_bytes())
    damaged[3 * 4096 + 1 : 3 * 4096 + 5] = b"\xaa" * 4
    path.write_bytes(damaged)
    assert PlayRecord().results() == [WIN] * 400


def test_a_newer_record_is_left_alone(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "record.db")) as database:
        database.execute("PRAGMA user_version = 99")
    before, warnings = (home / "record.db").read_bytes(), []
    add_result(Record(warnings.append), "a", WIN, TERMS)
    assert "newer" in warnings[0] and (home / "record.db").read_bytes() == before


def test_an_empty_home(home):
    assert rummy_json("stats")["played"] == 0
    assert "No saved games" in rummy("games").stdout
    assert "no saved game" in rummy("replay", "last").stderr
    assert not home.exists()


def test_a_result_and_its_terms_are_written_together_or_not_at_all():
    add_results([True])
    with closing(sqlite3.connect(Record(pytest.fail).path)) as database:
        database.execute("CREATE TRIGGER t AFTER INSERT ON rating_terms BEGIN DELETE FROM no; END")
    record = PlayRecord()
    assert not add_result(record, "new", Result("hard", True, 0, False), Terms(None, 1))
    assert len(record.entries()) == 1


@pytest.mark.parametrize(("version", "cause"), [(999, "newer"), (1000, "damaged"), (-1, "damaged")])
def test_a_version_that_no_release_could_have_is_damage(version, cause):
    with closing(sqlite3.connect(filled_record(1))) as database:
        database.execute(f"PRAGMA user_version = {version}")
    record = PlayRecord()
    assert record.results() == [WIN] * (cause == "damaged") and cause in record.warnings[0]
