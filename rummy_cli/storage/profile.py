"""The SQLite file of results, settings and the places of saves. Its faults never stop play."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from rummy_cli.storage.data_folder import data_folder

SCHEMA_VERSION = 1
_SCHEMA = f"""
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
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Result(NamedTuple):
    """A finished game, from the side of its first human seat."""

    level: str
    won: bool
    rummies: int
    assisted: bool


class _NewerSchemaError(Exception):
    pass


class Profile:
    """After a fault, `warn` is told why, writes are dropped and reads come back empty."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._path = data_folder() / "record.db"
        self._warn = warn
        self.failed = False

    def add_result(self, game_id: str, result: Result) -> None:
        row = (game_id, time.time(), *result)
        self._run("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?)", row)

    def results(self) -> list[Result]:
        rows = self._read("SELECT level, won, rummies, assisted FROM results ORDER BY finished_at")
        return [Result(level, bool(won), made, bool(helped)) for level, won, made, helped in rows]

    def settings(self) -> dict[str, str]:
        return dict(self._read("SELECT name, value FROM settings"))

    def remember(self, name: str, value: str) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def note_save(self, path: Path, finished: bool) -> None:
        row = (bytes(path.absolute()), finished)
        self._run("INSERT OR REPLACE INTO saves VALUES (?, ?)", row)

    def saves(self) -> dict[Path, bool]:
        """Each known save, and whether it is finished."""
        rows = self._read("SELECT path, finished FROM saves")
        return {Path(os.fsdecode(path)): bool(finished) for path, finished in rows}

    def _read(self, query: str) -> list[Any]:
        return self._run(query, ()) if os.path.exists(self._path) else []  # noqa: PTH110

    def _run(self, statement: str, values: tuple[object, ...]) -> list[Any]:
        try:
            try:
                return self._execute(statement, values)
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                    raise
                self._set_aside()
                return self._execute(statement, values)
        except _NewerSchemaError:
            self._fail("it was made by a newer rummy, so upgrade")
        except (sqlite3.Error, OSError) as error:
            self._fail(getattr(error, "strerror", None) or str(error))
        return []

    def _execute(self, statement: str, values: tuple[object, ...]) -> list[Any]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._path, timeout=3, isolation_level=None)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > SCHEMA_VERSION:
                raise _NewerSchemaError
            if version < SCHEMA_VERSION:
                database.executescript(_SCHEMA)
            return database.execute(statement, values).fetchall()

    def _set_aside(self) -> None:
        names = (self._path.with_name(f"record.db.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        self._path.rename(aside)
        self._warn(f"the win record was damaged; it is set aside as {aside} and a new one begun")

    def _fail(self, cause: str) -> None:
        if not self.failed:
            self.failed = True
            self._warn(f"the win record {self._path} cannot be used: {cause}")
