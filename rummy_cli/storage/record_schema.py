"""The tables of `record.db`, the check for damage, and the rescue of a damaged file's rows.

A new schema adds tables, and changes none. So the one script that makes a new file also migrates
any older one, and an older file can be read as it is, beside stand-ins for what it lacks.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from rummy_cli.storage.data_folder import is_automatic_save, place_of
from rummy_cli.support.files import free_path

SCHEMA_VERSION = 5

# Damaged bytes can reach Python as text that is not UTF-8, or as a length too big to allocate.
READING_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)

Row = tuple[Any, ...]


class ColumnType(NamedTuple):
    """How a column is declared in SQL, and the test that its values pass in an undamaged file."""

    sql: str
    accepts: Callable[[object], bool]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _is_rating_or_none(value: object) -> bool:
    return value is None or (isinstance(value, int) and 0 < value < 10_000)


def _is_game_length(value: object) -> bool:
    return isinstance(value, int | float) and 0 < value < 10_000


def _is_points_or_none(value: object) -> bool:
    return value is None or (isinstance(value, int | float) and abs(value) < 10_000)


def _is_date(value: object) -> bool:
    with suppress(ValueError):
        return date.fromisoformat(str(value)).isoformat() == value
    return False


def _is_path(value: object) -> bool:
    return isinstance(value, bytes | str) and b"\0" not in os.fsencode(value)


_TEXT = ColumnType("TEXT NOT NULL", lambda value: isinstance(value, str))
_REAL = ColumnType("REAL NOT NULL", _is_number)
_INTEGER = ColumnType("INTEGER NOT NULL", _is_number)
_COUNT = ColumnType("INTEGER NOT NULL", _is_count)
_PATH = ColumnType("BLOB NOT NULL", _is_path)


class RecordTable:
    """One table of the record. Its SQL names every column, so one that a user adds is harmless."""

    def __init__(self, name: str, primary_key: str, /, **columns: ColumnType) -> None:
        self.name, self._primary_key, self._columns = name, primary_key, columns

    @property
    def definition(self) -> str:
        """What follows CREATE TABLE in the statement that makes this table."""
        columns = ", ".join(f"{name} {kind.sql}" for name, kind in self._columns.items())
        return f"{self.name} ({columns}, PRIMARY KEY ({self._primary_key}))"

    @property
    def select(self) -> str:
        """The query for all of the table's rows."""
        return f"SELECT {', '.join(self._columns)} FROM {self.name}"

    def insert(self, database: sqlite3.Connection, rows: list[Row], on_conflict: str) -> int:
        """Insert rows without committing, and return how many went in.

        `on_conflict` is IGNORE or REPLACE, for a row whose key is there already.
        """
        names, blanks = ", ".join(self._columns), ", ".join("?" * len(self._columns))
        statement = f"INSERT OR {on_conflict} INTO {self.name} ({names}) VALUES ({blanks})"
        return database.executemany(statement, rows).rowcount

    def are_sound(self, rows: list[Row]) -> bool:
        """Whether every one of many rows `is_sound`. Each distinct value is tested once."""
        columns = zip(self._columns.values(), zip(*rows, strict=True), strict=False)
        return all(all(map(kind.accepts, set(values))) for kind, values in columns)

    def is_sound(self, row: Row) -> bool:
        """Whether each of the row's values is of the kind that its column holds."""
        kinds = self._columns.values()
        return all(kind.accepts(value) for kind, value in zip(kinds, row, strict=True))


RESULTS = RecordTable(
    "results",
    "game_id",
    game_id=_TEXT,
    finished_at=_REAL,
    level=_TEXT,
    won=_INTEGER,
    rummies=_INTEGER,
    assisted=_INTEGER,
)
SETTINGS = RecordTable("settings", "name", name=_TEXT, value=_TEXT)
# Schema 2 added these two.
REVIEWS = RecordTable(
    "game_reviews",
    "game_id",
    game_id=_TEXT,
    path=_PATH,
    changed_at=_REAL,
    level=_TEXT,
    decisions=_COUNT,
    lost=_REAL,
)
PUZZLES = RecordTable(
    "practice_puzzles",
    "key",
    key=_TEXT,
    game_id=_TEXT,
    path=_PATH,
    changed_at=_REAL,
    round_index=_COUNT,
    move_index=_COUNT,
    lesson=_TEXT,
    loss=_REAL,
    streak=_COUNT,
    due=_COUNT,
)
# Schema 3 added this one.
TERMS = RecordTable(
    "rating_terms",
    "game_id",
    game_id=_TEXT,
    opponent=ColumnType("INTEGER", _is_rating_or_none),
    length=ColumnType("REAL NOT NULL", _is_game_length),
)
# Schema 4 added these two.
HABITS = RecordTable(
    "game_habits", "game_id, lesson", game_id=_TEXT, lesson=_TEXT, chances=_COUNT, mistakes=_COUNT
)
DAILIES = RecordTable(
    "dailies",
    "day",
    day=ColumnType("TEXT NOT NULL", _is_date),
    game_id=_TEXT,
    given_away=ColumnType("REAL", _is_points_or_none),
)
# Schema 5 added these two. The first replaces `saves` and `committed_saves`.
SAVES = RecordTable("known_saves", "place", place=_PATH, stamp=_INTEGER, game_id=_TEXT, stage=_TEXT)
# This one says which coach gave a game's review, or its daily's figure.
JUDGED = RecordTable("judged", "game_id, subject", game_id=_TEXT, subject=_TEXT, coach=_COUNT)
TABLES = (
    RESULTS,
    SETTINGS,
    SAVES,
    REVIEWS,
    PUZZLES,
    TERMS,
    HABITS,
    DAILIES,
    JUDGED,
)


def migrate(database: sqlite3.Connection) -> None:
    """Bring an empty or older file up to this schema, in one transaction."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        for table in TABLES:
            database.execute(f"CREATE TABLE IF NOT EXISTS {table.definition}")
        _carry_over_saves(database, database)
        database.execute("DROP TABLE IF EXISTS saves")
        database.execute("DROP TABLE IF EXISTS committed_saves")
        database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def stand_in_for_missing_tables(database: sqlite3.Connection) -> None:
    """Give this connection a table, in memory, for each that an older file lacks."""
    present = _table_names(database)
    database.execute("PRAGMA temp_store = MEMORY")
    for table in TABLES:
        if table.name not in present:
            database.execute(f"CREATE TEMP TABLE {table.definition}")
    if SAVES.name not in present:
        _carry_over_saves(database, database)


def _carry_over_saves(older: sqlite3.Connection, database: sqlite3.Connection) -> None:
    """Note the saves that an older schema knew by name, as yet to be read.

    The automatic ones are found in the games folder, wherever that is now.
    """
    if "saves" in _table_names(older):
        paths = [
            os.fsencode(path)
            for (path,) in older.execute("SELECT path FROM saves")
            if _is_path(path)
        ]
        named = [Path(os.fsdecode(path)) for path in paths if not is_automatic_save(path)]
        SAVES.insert(database, [(place_of(path), 0, "", "open") for path in named], "IGNORE")


def _table_names(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def check_soundness(database: sqlite3.Connection) -> None:
    """Raise a DatabaseError if SQLite finds damage, or if any value is of the wrong kind."""
    is_whole = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_whole or not all(
        table.are_sound(database.execute(table.select).fetchall()) for table in TABLES
    ):
        raise sqlite3.DatabaseError("it is damaged")


def is_damage(error: Exception, path: Path, was_sound: bool) -> bool:
    """Whether an error means that the file is damaged, and not merely out of reach.

    `was_sound` says that it has passed `check_soundness`.
    """
    code = getattr(error, "sqlite_errorcode", None)  # None if Python raised it, and not SQLite.
    if code == sqlite3.SQLITE_READONLY:  # A damaged header can claim that the file is read-only.
        return os.access(path, os.W_OK)
    if code is None or code == sqlite3.SQLITE_ERROR:  # A user's own trigger can cause these too.
        return not was_sound
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(path: Path) -> tuple[Path, int]:
    """Rename a damaged file, and put the rows that SQLite will read from it in a new one.

    Returns the damaged file's new path, and the number of results kept.
    """
    aside = path.rename(free_path(f"{path}.damaged-"))
    with closing(sqlite3.connect(path)) as database, database:
        migrate(database)
        with closing(sqlite3.connect(":memory:")) as damaged:
            _load_damaged(damaged, aside)
            for table in TABLES:
                table.insert(database, list(_readable_rows(damaged, table)), "IGNORE")
            with suppress(*READING_ERRORS):
                _carry_over_saves(damaged, database)
        (results,) = database.execute("SELECT count(*) FROM results").fetchone()
    return aside, results


def _load_damaged(copy: sqlite3.Connection, path: Path) -> None:
    """Load a damaged file into a database in memory, as far as SQLite can take it."""
    data = bytearray(path.read_bytes())
    # These bytes of the header say WAL if another tool chose that mode, which memory cannot have.
    data[18:20] = b"\1\1"
    with suppress(*READING_ERRORS):
        copy.deserialize(bytes(data))
        copy.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that was cut short.


def _readable_rows(damaged: sqlite3.Connection, table: RecordTable) -> Iterator[Row]:
    """Yield the sound rows of one table of a damaged file, as far as SQLite can read it."""
    with suppress(*READING_ERRORS):
        yield from filter(table.is_sound, damaged.execute(table.select))
