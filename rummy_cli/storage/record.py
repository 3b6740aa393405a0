"""The SQLite file of results, settings, progress and saves. Its faults never stop play."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from rummy_cli.storage.data_folder import data_folder
from rummy_cli.storage.record_schema import (
    PUZZLES,
    READING_ERRORS,
    RESULTS,
    REVIEWS,
    SAVES,
    SCHEMA,
    SCHEMA_VERSION,
    SETTINGS,
    TERMS,
    RecordTable,
    Row,
    check_soundness,
    is_damage,
    read_only_migration,
    set_aside,
)
from rummy_cli.support.wording import counted

_HIGHEST_LIKELY_VERSION = 999  # A higher number is damage, not a newer release.

_Answer = TypeVar("_Answer")


class Result(NamedTuple):
    """A finished game, from the side of its first human seat."""

    level: str
    won: bool
    rummies: int
    assisted: bool


class Terms(NamedTuple):
    """What a result is worth to the rating."""

    opponent: int | None  # The bot's rating on the day. None for a game that is not rated.
    length: float  # In games to 100.


class Entry(NamedTuple):
    """A result as the record has it."""

    game_id: str
    finished_at: float
    result: Result
    terms: Terms | None  # None for a result from before schema 3.


class GameReview(NamedTuple):
    """A saved game that has been analysed, from the side of its first human seat."""

    game_id: str
    path: bytes
    changed_at: float  # The file's time when it was analysed.
    level: str  # As in a `Result`. Empty for a game that has none, such as an unfinished one.
    decisions: int
    lost: float  # The sum of the winning chances given up.


class PuzzleEntry(NamedTuple):
    """Where to find a position, and when to set it again."""

    key: str  # Identifies the position, and changes if an edit changes the position.
    game_id: str  # For a game between bots, its seed.
    path: bytes  # Empty for a game between bots.
    changed_at: float
    round_index: int
    move_index: int
    lesson: str
    loss: float
    streak: int = 0  # How many times running it has been solved.
    due: int = 0  # A day, as `date.toordinal` counts them; 0 until it has been tried.


class _NewerSchemaError(Exception):
    pass


class Record:
    """During a fault, writes are dropped and reads come back empty. `warn` is told why, once."""

    lock_wait_seconds = 3.0

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._is_checked = False
        self.failed = False

    @property
    def path(self) -> Path:
        return data_folder() / "record.db"

    def add_result(
        self, game_id: str, result: Result, terms: Terms, finished_at: float | None = None
    ) -> bool:
        """Whether the result is in the record now. A game counts once."""

        def add(database: sqlite3.Connection) -> bool:
            if RESULTS.insert(database, [(game_id, finished_at or time.time(), *result)], "IGNORE"):
                TERMS.insert(database, [(game_id, *terms)], "REPLACE")
            return True

        return bool(self._run(add))

    def entries(self) -> list[Entry]:
        """Oldest first."""
        rows = self._read(f"{RESULTS.select} ORDER BY finished_at")
        terms = {game_id: Terms(*rest) for game_id, *rest in self._read(TERMS.select)}
        return [
            Entry(game_id, at, Result(level, bool(won), rummies, bool(helped)), terms.get(game_id))
            for game_id, at, level, won, rummies, helped in rows
        ]

    def results(self) -> list[Result]:
        return [entry.result for entry in self.entries()]

    def settings(self) -> dict[str, str]:
        return dict(self._read(SETTINGS.select))

    def remember(self, name: str, value: str) -> None:
        self._write(SETTINGS, [(name, value)], "REPLACE")

    def note_saves(self, paths: list[Path], finished: bool) -> None:
        self._write(SAVES, [(bytes(path.absolute()), finished) for path in paths], "REPLACE")

    def saves(self) -> dict[Path, bool]:
        """Each known save, and whether it is finished."""
        rows = self._read(SAVES.select)
        return {Path(os.fsdecode(path)): bool(finished) for path, finished in rows}

    def latest_unfinished_saves(self, limit: int) -> list[Path]:
        rows = self._read(f"{SAVES.select} WHERE NOT finished ORDER BY rowid DESC LIMIT {limit}")
        return [Path(os.fsdecode(path)) for path, _ in rows]

    def reviews(self) -> list[GameReview]:
        return list(map(GameReview._make, self._read(f"{REVIEWS.select} ORDER BY changed_at")))

    def add_review(self, review: GameReview) -> None:
        self._write(REVIEWS, [review], "REPLACE")

    def puzzles(self) -> list[PuzzleEntry]:
        return list(map(PuzzleEntry._make, self._read(PUZZLES.select)))

    def keep_puzzles(self, puzzles: list[PuzzleEntry]) -> None:
        self._write(PUZZLES, [*puzzles], "REPLACE")

    def _read(self, query: str) -> list[Row]:
        if not os.path.exists(self.path):  # noqa: PTH110 - `Path.exists` may raise.
            return []
        return self._run(lambda database: database.execute(query).fetchall()) or []

    def _write(self, table: RecordTable, rows: list[Row], on_conflict: str) -> None:
        self._run(lambda database: table.insert(database, rows, on_conflict))

    def _run(self, work: Callable[[sqlite3.Connection], _Answer]) -> _Answer | None:
        try:
            try:
                return self._attempt(work)
            except READING_ERRORS as error:
                if not is_damage(error, self.path, was_sound=self._is_checked):
                    raise
            aside, results = set_aside(self.path)
            self._warn(
                f"the win record was damaged, and is set aside as {aside}. "
                f"The new one has the {counted(results, 'result')} that could be read"
            )
            return self._attempt(work)
        except _NewerSchemaError:
            self._fail("it was made by a newer rummy, so upgrade")
        except (*READING_ERRORS, OSError) as error:
            self._fail(getattr(error, "strerror", None) or str(error))
        return None

    def _attempt(self, work: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        timeout = 0 if self.failed else self.lock_wait_seconds
        with closing(sqlite3.connect(self.path, timeout=timeout)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if not 0 <= version <= _HIGHEST_LIKELY_VERSION:
                raise sqlite3.DatabaseError("it is damaged")
            if version > SCHEMA_VERSION:
                raise _NewerSchemaError
            if version < SCHEMA_VERSION:
                database.executescript(
                    SCHEMA if os.access(self.path, os.W_OK) else read_only_migration(version)
                )
            if not self._is_checked:
                check_soundness(database)
                self._is_checked = True
            with database:  # One transaction.
                return work(database)

    def _fail(self, cause: str) -> None:
        if not self.failed:
            self.failed = True
            self._warn(f"the win record {self.path} cannot be used: {cause}")


class PlayRecord(Record):
    """The record during a game: it hardly waits, and keeps its `warnings` for the screen."""

    lock_wait_seconds = 0.1

    def __init__(self) -> None:
        self.warnings: list[str] = []
        super().__init__(self.warnings.append)


class NullRecord(PlayRecord):
    """A script's record, which has nothing and keeps nothing."""

    def _read(self, query: str) -> list[Row]:
        return []

    def _run(self, work: Callable[[sqlite3.Connection], _Answer]) -> None:
        return None
