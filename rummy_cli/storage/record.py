"""A player's record: the SQLite file of results, settings, puzzles and the places of saves.

A fault in it never stops play.
"""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, TypeVar

from rummy_cli.storage import record_schema as schema
from rummy_cli.storage.data_folder import player_folder
from rummy_cli.storage.record_schema import READING_ERRORS, SCHEMA_VERSION, RecordTable, Row
from rummy_cli.support.wording import counted

_HIGHEST_LIKELY_VERSION = 999  # A higher number is damage, not a newer release.

# Raise this when the coach's figures change. What an earlier coach judged is then judged again.
_COACH_VERSION = 1
REVIEW, DAILY = "review", "daily"  # The two things that the coach judges of a game.

_Answer = TypeVar("_Answer")


class Result(NamedTuple):
    """A finished game, from the side of its first human seat."""

    level: str  # The strongest opponent's level, or else "custom", "random" or "human".
    won: bool
    rummies: int  # How many rounds the person won by going rummy.
    assisted: bool  # Whether the person had a hint, the tutor or a take-back.


class Terms(NamedTuple):
    """The conditions of a game that its rating depends on: the opponent, and the length."""

    opponent: int | None  # The bot's rating on the day. None for a game that is not rated.
    length: float  # How long the game was set to be, where a game to 100 is 1.


class Entry(NamedTuple):
    """A result as the record has it, with its game's id and when it was finished."""

    game_id: str
    finished_at: float  # In seconds, as `time.time` counts them.
    result: Result
    terms: Terms | None  # None for a result from before schema 3.


class GameReview(NamedTuple):
    """The totals of the coach's analysis of one saved game, for its first human seat."""

    game_id: str
    path: bytes  # The save's path, as bytes, since not every file name is valid text.
    changed_at: float  # When the file had last been changed, as of the analysis.
    level: str  # As in a `Result`. Empty for a game that has none, such as an unfinished one.
    decisions: int  # How many decisions the person made.
    lost: float  # The sum of the winning chances that those decisions gave up.


class GameHabit(NamedTuple):
    """How often one game gave the chance of one kind of mistake, and how often it was made."""

    game_id: str
    kind: str  # The text of a `MistakeKind`.
    chances: int  # How many decisions gave the opportunity to make it.
    mistakes: int


class PuzzleEntry(NamedTuple):
    """A puzzle as the record has it: where to find its position, and when to set it again."""

    key: str  # Identifies the position, and changes if an edit changes the position.
    game_id: str  # The id of the game that it is from. For a game between bots, its seed.
    path: bytes  # That game's file. Empty for a game between bots.
    changed_at: float  # When that file had last been changed, as of the analysis.
    round_index: int
    move_index: int  # How many moves of the round come before the position.
    lesson: str  # The kind of mistake that the puzzle is about, named as its column is.
    cost: float  # What the mistake cost in points, with its repeats in that round.
    streak: int = 0  # How many times running it has been solved.
    due: int = 0  # The day when it comes back, as `date.toordinal` counts; 0 until it is tried.


class DailyEntry(NamedTuple):
    """The attempt that counts at one day's deals."""

    day: str  # As YYYY-MM-DD.
    game_id: str
    given_away: float | None  # In points a deal. None if it was resigned, or is not judged yet.


class _NewerSchemaError(Exception):
    """The file was written by a later release, and must be left alone."""


class Record:
    """Reads and writes the chosen player's `record.db`, which is opened afresh for each call.

    During a fault, writes are dropped and reads come back empty. `warn` is told why, once.
    """

    lock_wait_seconds = 3.0  # How long to wait for another process that has the file locked.

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._is_checked = False  # Whether the file has passed the check for damage.
        self.failed = False  # Whether any read or write has failed.
        self.is_unreadable = False  # Whether a read has failed.

    @property
    def path(self) -> Path:
        return player_folder() / "record.db"

    def add_result(
        self,
        game_id: str,
        result: Result,
        terms: Terms,
        finished_at: float | None = None,
        daily: str | None = None,
    ) -> bool:
        """Add a game's result unless it is there already. Return False if it cannot be written.

        With a `daily` date, the game also becomes that day's attempt, unless the day has one.
        """

        def add(database: sqlite3.Connection) -> bool:
            row = (game_id, finished_at or time.time(), *result)
            if schema.RESULTS.insert(database, [row], "IGNORE"):
                schema.TERMS.insert(database, [(game_id, *terms)], "REPLACE")
                if daily:
                    schema.DAILIES.insert(database, [DailyEntry(daily, game_id, None)], "IGNORE")
            return True

        return bool(self._run(add, writes=True))

    def entries(self) -> list[Entry]:
        """Return every result with its terms, oldest first."""
        rows = self._read(f"{schema.RESULTS.select} ORDER BY finished_at")
        terms = {game_id: Terms(*rest) for game_id, *rest in self._read(schema.TERMS.select)}
        return [
            Entry(game_id, at, Result(level, bool(won), rummies, bool(helped)), terms.get(game_id))
            for game_id, at, level, won, rummies, helped in rows
        ]

    def results(self) -> list[Result]:
        """Return every result, oldest first."""
        return [entry.result for entry in self.entries()]

    def counted_ids(self) -> set[str]:
        """Return the ids of the games that have a result."""
        return {game_id for (game_id,) in self._read("SELECT game_id FROM results")}

    def settings(self) -> dict[str, str]:
        """Return the remembered settings, by name."""
        return dict(self._read(schema.SETTINGS.select))

    def remember(self, name: str, value: str) -> None:
        """Store a setting for later sittings."""
        self._write(schema.SETTINGS, [(name, value)])

    def note_saves(self, paths: list[Path], finished: bool) -> None:
        """Store where these saves are, and whether their games are finished."""
        self._write(schema.SAVES, [(bytes(path.absolute()), finished) for path in paths])

    def saves(self) -> dict[Path, bool]:
        """Return each known save, and whether it is finished."""
        rows = self._read(schema.SAVES.select)
        return {Path(os.fsdecode(path)): bool(finished) for path, finished in rows}

    def latest_unfinished_saves(self, limit: int) -> list[Path]:
        """Return at most `limit` unfinished saves, the one that was last sat down to first."""
        query = f"{schema.SAVES.select} WHERE NOT finished ORDER BY rowid DESC LIMIT {limit}"
        return [Path(os.fsdecode(path)) for path, _ in self._read(query)]

    def note_committed_save(self, path: Path, game_id: str) -> None:
        """Store that this save holds a rated game that must be finished or resigned."""
        self._write(schema.COMMITTED_SAVES, [(bytes(path.absolute()), game_id)])

    def committed_saves(self) -> list[Path]:
        """Return the saves that `note_committed_save` stored, of games that have no result yet."""
        has_no_result = "game_id NOT IN (SELECT game_id FROM results)"
        rows = self._read(f"{schema.COMMITTED_SAVES.select} WHERE {has_no_result}")
        return [Path(os.fsdecode(path)) for path, _ in rows]

    def reviews(self) -> list[GameReview]:
        """Return the review of each game that has been analysed, oldest first."""
        rows = self._read(f"{schema.REVIEWS.select} ORDER BY changed_at")
        return [GameReview(*row) for row in rows]

    def habits(self) -> list[GameHabit]:
        """Return the habits of each game that has been analysed since schema 4."""
        return [GameHabit(*row) for row in self._read(schema.HABITS.select)]

    def add_review(self, review: GameReview, habits: list[GameHabit]) -> None:
        """Store a game's review and its habits together, in place of any earlier ones."""

        def add(database: sqlite3.Connection) -> None:
            schema.REVIEWS.insert(database, [review], "REPLACE")
            schema.HABITS.insert(database, [*habits], "REPLACE")
            schema.JUDGED.insert(database, [(review.game_id, REVIEW, _COACH_VERSION)], "REPLACE")

        self._run(add, writes=True)

    def puzzles(self) -> list[PuzzleEntry]:
        """Return every stored puzzle, tried or not."""
        return [PuzzleEntry(*row) for row in self._read(schema.PUZZLES.select)]

    def keep_puzzles(self, puzzles: list[PuzzleEntry]) -> None:
        """Store these puzzles, in place of any with the same keys."""
        self._write(schema.PUZZLES, [*puzzles])

    def dailies(self) -> list[DailyEntry]:
        """Return each day's counted attempt at the daily deals, oldest first."""
        return [DailyEntry(*row) for row in self._read(f"{schema.DAILIES.select} ORDER BY day")]

    def keep_daily(self, daily: DailyEntry) -> None:
        """Store a day's attempt again, now that the present coach has judged it."""

        def keep(database: sqlite3.Connection) -> None:
            schema.DAILIES.insert(database, [daily], "REPLACE")
            schema.JUDGED.insert(database, [(daily.game_id, DAILY, _COACH_VERSION)], "REPLACE")

        self._run(keep, writes=True)

    def judged_ids(self, subject: str) -> set[str]:
        """Return the games whose REVIEW, or whose DAILY figure, is by the present coach."""
        rows = self._read(f"{schema.JUDGED.select} WHERE coach = {_COACH_VERSION}")
        return {game_id for game_id, judged, _ in rows if judged == subject}

    def _read(self, query: str) -> list[Row]:
        """Return the rows of a query. There are none if the file is missing or cannot be read."""
        if not os.path.exists(self.path):  # noqa: PTH110 - `Path.exists` may raise.
            return []
        rows = self._run(lambda database: database.execute(query).fetchall(), writes=False)
        self.is_unreadable |= rows is None
        return rows or []

    def _write(self, table: RecordTable, rows: list[Row]) -> None:
        """Put rows into a table, in place of any with the same keys."""
        self._run(lambda database: table.insert(database, rows, "REPLACE"), writes=True)

    def _run(self, work: Callable[[sqlite3.Connection], _Answer], writes: bool) -> _Answer | None:
        """Return what `work` makes of the database, or warn and return None if that fails.

        A damaged file is set aside, and the work is tried again on what could be rescued.
        """
        try:
            try:
                return self._in_transaction(work, writes)
            except READING_ERRORS as error:
                if not schema.is_damage(error, self.path, was_sound=self._is_checked):
                    raise
            aside, results = schema.set_aside(self.path)
            self._warn(
                f"the record was damaged, and is set aside as {aside}. "
                f"The new one has the {counted(results, 'result')} that could be read"
            )
            return self._in_transaction(work, writes)
        except _NewerSchemaError:
            self._warn_once("cannot be used: it was made by a newer rummy, so upgrade")
        except (*READING_ERRORS, OSError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            self._warn_once(f"cannot be {'written' if writes else 'read'}: {cause}")
        return None

    def _in_transaction(
        self, work: Callable[[sqlite3.Connection], _Answer], writes: bool
    ) -> _Answer:
        """Open and check the file, and do `work` in one transaction.

        Only work that `writes` migrates an older file, so reading needs no room on the disk.
        """
        path = self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        timeout = 0 if self.failed else self.lock_wait_seconds
        with closing(sqlite3.connect(path, timeout=timeout)) as database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if not 0 <= version <= _HIGHEST_LIKELY_VERSION:
                raise sqlite3.DatabaseError("it is damaged")
            if version > SCHEMA_VERSION:
                raise _NewerSchemaError
            if version < SCHEMA_VERSION and writes:
                schema.migrate(database)
            elif version < SCHEMA_VERSION:
                schema.stand_in_for_missing_tables(database)
            if not self._is_checked:
                schema.check_soundness(database)
                self._is_checked = True
            with database:
                return work(database)

    def _warn_once(self, trouble: str) -> None:
        """Mark the record as failed, and tell the user if this is its first failure."""
        if not self.failed:
            self.failed = True
            self._warn(f"the record {self.path} {trouble}")


class PlayRecord(Record):
    """The record during a game: it hardly waits for a lock, and keeps `warnings` for the screen."""

    lock_wait_seconds = 0.1

    def __init__(self) -> None:
        self.warnings: list[str] = []
        super().__init__(self.warnings.append)


class NullRecord(PlayRecord):
    """A script's record, which has nothing and keeps nothing."""

    def _read(self, query: str) -> list[Row]:
        return []

    def _run(self, work: Callable[[sqlite3.Connection], _Answer], writes: bool) -> None:
        return None
