"""The tables of `record.db`, and what a sound row of each looks like."""

import os
import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple

SCHEMA_VERSION = 2
# Schema 2 only adds tables, so the script that makes a new file also migrates one of schema 1.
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
{_ADDED_IN_2}
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
# An older file that cannot be written is still read whole.
READ_ONLY_MIGRATION = _ADDED_IN_2.replace("CREATE TABLE", "CREATE TEMP TABLE")

Row = tuple[Any, ...]


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _is_path(value: object) -> bool:
    return isinstance(value, bytes | str) and "\0" not in os.fsdecode(value)


class ProfileTable(NamedTuple):
    """Columns are always named, so that one which a user has added does no harm."""

    name: str
    columns: dict[str, Callable[[object], bool]]

    @property
    def select(self) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.name}"

    def insert(self, database: sqlite3.Connection, rows: list[Row], on_conflict: str) -> None:
        names, blanks = ", ".join(self.columns), ", ".join("?" * len(self.columns))
        with database:
            statement = f"INSERT OR {on_conflict} INTO {self.name} ({names}) VALUES ({blanks})"
            database.executemany(statement, rows)

    def is_sound(self, row: Row) -> bool:
        return all(fits(value) for fits, value in zip(self.columns.values(), row, strict=True))


RESULTS = ProfileTable(
    "results",
    {"game_id": _is_text, "finished_at": _is_number, "level": _is_text}
    | dict.fromkeys(("won", "rummies", "assisted"), _is_number),
)
SETTINGS = ProfileTable("settings", {"name": _is_text, "value": _is_text})
SAVES = ProfileTable("saves", {"path": _is_path, "finished": _is_number})
_GAME_COLUMNS = {"game_id": _is_text, "path": _is_path, "changed_at": _is_number}
REVIEWS = ProfileTable(
    "game_reviews",
    _GAME_COLUMNS | {"level": _is_text, "decisions": _is_whole, "lost": _is_number},
)
PUZZLES = ProfileTable(
    "practice_puzzles",
    {"key": _is_text}
    | _GAME_COLUMNS
    | {"round_index": _is_whole, "move_index": _is_whole, "lesson": _is_text, "loss": _is_number}
    | {"streak": _is_whole, "due": _is_whole},
)
TABLES = (RESULTS, SETTINGS, SAVES, REVIEWS, PUZZLES)
