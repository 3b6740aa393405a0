"""The tables of `record.db`, and what a sound row of each looks like."""

import os
import sqlite3
from collections.abc import Callable
from typing import Any, NamedTuple

SCHEMA_VERSION = 1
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
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""

Row = tuple[Any, ...]


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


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
TABLES = (RESULTS, SETTINGS, SAVES)
