"""A player's record: the SQLite file of results, settings, puzzles and the places of saves.

A fault in it never stops play.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple, TypeVar

from rummy_cli.storage import record_schema as schema
from rummy_cli.storage.data_folder import path_at, place_of, player_folder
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
    """The first attempt at one day's deals, which uses the day up."""

    day: str  # As YYYY-MM-DD.
    game_id: str
    given_away: float | None  # In points a deal. None unless it counts and has been judged.


_Filed = TypeVar("_Filed", GameReview, PuzzleEntry)


class Stage(StrEnum):
    """How far the game in a save has come."""

    OPEN = auto()
    COMMITTED = auto()  # It is rated, and must be finished or resigned before the next such game.
    DAILY = auto()  # It is an unfinished attempt at a day's deals.
    OVER = auto()  # It is finished here, or has been in a copy.


class KnownSave(NamedTuple):
    """What the record has learned of one save, so that it need not be read at every start."""

    place: bytes  # Its path, as `data_folder.place_of` gives it.
    stamp: int  # It changes with the file, and is larger for a newer one.
    game_id: str
    stage: str


class News(NamedTuple):
    """What has been learned from some saves, for the record to store in one transaction."""

    saves: list[KnownSave]
    gone: list[bytes]  # The places of saves that no longer exist.
    results: list[Entry]
    attempts: list[DailyEntry]  # At the daily deals, the earliest first.

    @classmethod
    def empty(cls) -> "News":
        return cls([], [], [], [])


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
        self.is_unreadable = False  # Whether the latest read failed.
        self._settings: dict[str, str] | None = None  # As they were read. None until then.
        self._chosen: dict[str, str] = {}  # The settings that have been chosen since the start.
        self._unstored: dict[str, str] = {}  # Those of them that could not be written yet.

    @property
    def path(self) -> Path:
        return player_folder() / "record.db"

    def learn(self, news: News) -> bool:
        """Store what some saves have told. Return False if it cannot be written.

        A game that has a result keeps it, and a day that has an attempt keeps that.
        """

        def store(database: sqlite3.Connection) -> bool:
            schema.SAVES.insert(database, [*news.saves], "REPLACE")
            database.executemany("DELETE FROM known_saves WHERE place = ?", zip(news.gone))
            for game_id, finished_at, result, terms in news.results:
                is_new = schema.RESULTS.insert(
                    database, [(game_id, finished_at, *result)], "IGNORE"
                )
                if is_new and terms:
                    schema.TERMS.insert(database, [(game_id, *terms)], "REPLACE")
            schema.DAILIES.insert(database, [*news.attempts], "IGNORE")
            return True

        return bool(self._run(store, writes=True))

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
        """Return the stored settings, by name. They are read once, or until a read succeeds."""
        if self._settings is None:
            stored: dict[str, str] = dict(self._read(schema.SETTINGS.select))
            self._settings = None if self.is_unreadable else stored
        if self._unstored and self._write(schema.SETTINGS, list(self._unstored.items())):
            self._unstored.clear()
        return (self._settings or {}) | self._chosen

    def knows_setting(self, name: str) -> bool:
        """Whether `settings` can be trusted on this one: it was just chosen, or they were read."""
        return name in self.settings() or self._settings is not None

    def remember(self, name: str, value: str) -> None:
        """Store a setting. If that fails, it holds for now and is stored when next asked for."""
        if self.settings().get(name) != value:
            self._chosen[name] = self._unstored[name] = value
            self.settings()

    def save_stamps(self) -> dict[bytes, int | None] | None:
        """Return each known save's stamp, by its place. None if the record cannot be read.

        A save in the player's folder whose game is over has None for a stamp, as it never changes.
        """
        is_settled = f"stage = '{Stage.OVER}' AND substr(place, 1, 6) = CAST('games/' AS BLOB)"
        rows = self._read(f"SELECT place, iif({is_settled}, NULL, stamp) FROM known_saves")
        return None if self.is_unreadable else dict(rows)

    def open_saves(self) -> list[KnownSave]:
        """Return the saves whose games are not over, newest first."""
        query = f"{schema.SAVES.select} WHERE stage != '{Stage.OVER}' ORDER BY stamp DESC"
        return [KnownSave(*row) for row in self._read(query)]

    def places_by_game(self, game_ids: set[str]) -> dict[str, bytes]:
        """Return where each of these games is saved. One whose save is gone is left out."""
        rows = (
            self._read("SELECT game_id, place FROM known_saves ORDER BY stamp") if game_ids else []
        )
        return {game_id: place for game_id, place in rows if game_id in game_ids}

    def reviews(self) -> list[GameReview]:
        """Return the review of each game that has been analysed, oldest first."""
        rows = self._read(f"{schema.REVIEWS.select} ORDER BY changed_at")
        return [_with_path(GameReview(*row), path_at) for row in rows]

    def habits(self) -> list[GameHabit]:
        """Return the habits of each game that has been analysed since schema 4."""
        return [GameHabit(*row) for row in self._read(schema.HABITS.select)]

    def add_review(self, review: GameReview, habits: list[GameHabit]) -> None:
        """Store a game's review and its habits together, in place of any earlier ones."""

        def add(database: sqlite3.Connection) -> None:
            schema.REVIEWS.insert(database, [_with_path(review, _stored)], "REPLACE")
            schema.HABITS.insert(database, [*habits], "REPLACE")
            schema.JUDGED.insert(database, [(review.game_id, REVIEW, _COACH_VERSION)], "REPLACE")

        self._run(add, writes=True)

    def puzzles(self) -> list[PuzzleEntry]:
        """Return every stored puzzle, tried or not."""
        return [_with_path(PuzzleEntry(*row), path_at) for row in self._read(schema.PUZZLES.select)]

    def keep_puzzles(self, puzzles: list[PuzzleEntry]) -> None:
        """Store these puzzles, in place of any with the same keys."""
        self._write(schema.PUZZLES, [_with_path(each, _stored) for each in puzzles])

    def puzzles_due(self, day: int) -> int:
        """Count the puzzles that have been tried, and are due back by that day."""
        return len(self._read(f"SELECT key FROM practice_puzzles WHERE due BETWEEN 1 AND {day}"))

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
            self.is_unreadable = False
            return []
        rows = self._run(lambda database: database.execute(query).fetchall(), writes=False)
        self.is_unreadable = rows is None
        return rows or []

    def _write(self, table: RecordTable, rows: list[Row]) -> bool:
        """Put rows into a table, in place of any with the same keys. Return whether it worked."""
        written = self._run(lambda database: table.insert(database, rows, "REPLACE"), writes=True)
        return written is not None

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


def _with_path(entry: _Filed, convert: Callable[[bytes], Path | bytes]) -> _Filed:
    """Return an entry with its path converted to or from the stored form, if it has a path."""
    return (
        entry._replace(path=os.fsencode(convert(os.fsencode(entry.path)))) if entry.path else entry
    )


def _stored(path: bytes) -> bytes:
    return place_of(Path(os.fsdecode(path)))


class PlayRecord(Record):
    """The record during a game: it hardly waits for a lock, and keeps `warnings` for the screen."""

    lock_wait_seconds = 0.1

    def __init__(self) -> None:
        self.warnings: list[str] = []
        super().__init__(self.warnings.append)


class NullRecord(PlayRecord):
    """A script's record, which has nothing and keeps nothing."""

    def remember(self, name: str, value: str) -> None:
        """Keep nothing, so that a script's next game is set up as its first was."""

    def _read(self, query: str) -> list[Row]:
        return []

    def _run(self, work: Callable[[sqlite3.Connection], _Answer], writes: bool) -> None:
        return None
