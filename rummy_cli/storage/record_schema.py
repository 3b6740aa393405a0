"""The tables of `record.db`, the check for damage, and the rescue of a damaged file's rows."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from rummy_cli.support.files import free_path

# Damaged bytes can reach Python as text that is not UTF-8, or as a length too big to allocate.
READING_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)

SCHEMA_VERSION = 3
# Later schemas only add tables, so the script that makes a new file also migrates an older one.
_ADDED_IN_2 = """
CREATE TABLE IF NOT EXISTS game_reviews (
    game_id TEXT PRIMARY KEY,
    path BLOB NOT NULL,
    changed_at REAL NOT NULL,
    level TEXT NOT NULL,
    decisions INTEGER NOT NULL,
    lost REAL NOT NULL
);
CREATE TABLE IF NOT EXISTS practice_puzzles (
    key TEXT PRIMARY KEY,
    game_id TEXT NOT NULL,
    path BLOB NOT NULL,
    changed_at REAL NOT NULL,
    round_index INTEGER NOT NULL,
    move_index INTEGER NOT NULL,
    lesson TEXT NOT NULL,
    loss REAL NOT NULL,
    streak INTEGER NOT NULL,
    due INTEGER NOT NULL
);
"""
_ADDED_IN_3 = """
CREATE TABLE IF NOT EXISTS rating_terms (
    game_id TEXT PRIMARY KEY,
    opponent INTEGER,
    length REAL NOT NULL
);
"""
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS results (
    game_id TEXT PRIMARY KEY,
    finished_at REAL NOT NULL,
    level TEXT NOT NULL,
    won INTEGER NOT NULL,
    rummies INTEGER NOT NULL,
    assisted INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS saves (path BLOB PRIMARY KEY, finished INTEGER NOT NULL);
{_ADDED_IN_2}{_ADDED_IN_3}
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""

Row = tuple[Any, ...]


def read_only_migration(version: int) -> str:
    """An older file that cannot be written is still read whole, beside empty temporary tables."""
    missing = _ADDED_IN_3 if version == 2 else _ADDED_IN_2 + _ADDED_IN_3
    return missing.replace("CREATE TABLE", "CREATE TEMP TABLE")


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _is_rating(value: object) -> bool:
    return value is None or (isinstance(value, int) and 0 < value < 10_000)


def _is_length(value: object) -> bool:
    return isinstance(value, int | float) and 0 < value < 10_000


def _is_path(value: object) -> bool:
    return isinstance(value, bytes | str) and "\0" not in os.fsdecode(value)


class RecordTable(NamedTuple):
    """Columns are always named, so that one which a user has added does no harm."""

    name: str
    columns: dict[str, Callable[[object], bool]]

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"

    def insert(self, database: sqlite3.Connection, rows: list[Row], on_conflict: str) -> int:
        """Returns how many rows were added. The caller commits."""
        names, blanks = ", ".join(self.columns), ", ".join("?" * len(self.columns))
        statement = f"INSERT OR {on_conflict} INTO {self.name} ({names}) VALUES ({blanks})"
        return database.executemany(statement, rows).rowcount

    def is_sound(self, row: Row) -> bool:
        return all(fits(value) for fits, value in zip(self.columns.values(), row, strict=True))


RESULTS = RecordTable(
    "results",
    {"game_id": _is_text, "finished_at": _is_number, "level": _is_text}
    | dict.fromkeys(("won", "rummies", "assisted"), _is_number),
)
TERMS = RecordTable(
    "rating_terms", {"game_id": _is_text, "opponent": _is_rating, "length": _is_length}
)
SETTINGS = RecordTable("settings", {"name": _is_text, "value": _is_text})
SAVES = RecordTable("saves", {"path": _is_path, "finished": _is_number})
_GAME_COLUMNS = {"game_id": _is_text, "path": _is_path, "changed_at": _is_number}
REVIEWS = RecordTable(
    "game_reviews",
    _GAME_COLUMNS | {"level": _is_text, "decisions": _is_whole, "lost": _is_number},
)
PUZZLES = RecordTable(
    "practice_puzzles",
    {"key": _is_text}
    | _GAME_COLUMNS
    | {"round_index": _is_whole, "move_index": _is_whole, "lesson": _is_text, "loss": _is_number}
    | {"streak": _is_whole, "due": _is_whole},
)
TABLES = (RESULTS, TERMS, SETTINGS, SAVES, REVIEWS, PUZZLES)


def check_soundness(database: sqlite3.Connection) -> None:
    is_whole = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_whole or not all(
        table.is_sound(row) for table in TABLES for row in database.execute(table.select).fetchall()
    ):
        raise sqlite3.DatabaseError("it is damaged")


def is_damage(error: Exception, path: Path, was_sound: bool) -> bool:
    """Whether the file is damaged, and not merely out of reach.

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
        database.executescript(SCHEMA)
        for table in TABLES:
            table.insert(database, list(_readable_rows(aside, table)), "IGNORE")
        (results,) = database.execute("SELECT count(*) FROM results").fetchone()
    return aside, results


def _readable_rows(path: Path, table: RecordTable) -> Iterator[Row]:
    with closing(sqlite3.connect(":memory:")) as copy, suppress(*READING_ERRORS):
        copy.deserialize(path.read_bytes())
        copy.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that was cut short.
        yield from filter(table.is_sound, copy.execute(table.select))
