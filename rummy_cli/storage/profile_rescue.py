"""Telling a damaged `record.db` from one that is only out of reach, and rescuing its rows."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from rummy_cli.storage.profile_schema import SCHEMA, TABLES, ProfileTable, Row

# Damaged bytes can reach Python as text that is not UTF-8, or as a length too big to allocate.
READING_ERRORS = (sqlite3.Error, UnicodeDecodeError, MemoryError)

_PAGE_COUNT = slice(28, 32)  # In SQLite's header. Zero means "as many as the file holds".
_BYTES_PER_ROW_ID = 16  # A replaced row uses up an id, but no file has more ids than this allows.


def check_soundness(database: sqlite3.Connection) -> None:
    is_whole = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_whole or not all(
        table.is_sound(row) for table in TABLES for row in database.execute(table.select).fetchall()
    ):
        raise sqlite3.DatabaseError("it is damaged")


def is_damage(error: Exception, path: Path, was_sound: bool) -> bool:
    """`was_sound` says that the file has passed `check_soundness`."""
    code = getattr(error, "sqlite_errorcode", None)  # None if Python raised it, and not SQLite.
    if code == sqlite3.SQLITE_READONLY:  # One byte of the header can say that too.
        return os.access(path, os.W_OK)
    if code is None or code == sqlite3.SQLITE_ERROR:  # A user's own trigger can cause these too.
        return not was_sound
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(path: Path) -> tuple[Path, int]:
    """Put the readable rows in a new file. Returns the old one's new path, and the results kept."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    aside = path.rename(next(name for name in names if not name.exists()))
    damaged = aside.read_bytes()
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SCHEMA)
        # The first page only says where the tables are, so a new file's can stand in for it.
        (page_size,) = database.execute("PRAGMA page_size").fetchone()
        first_page = bytearray(database.serialize()[:page_size])
        first_page[_PAGE_COUNT] = bytes(4)
        for data in (damaged, bytes(first_page) + damaged[page_size:]):
            for table in TABLES:
                table.insert(database, list(_readable_rows(data, table)), "IGNORE")
        (results,) = database.execute("SELECT count(*) FROM results").fetchone()
    return aside, results


def _readable_rows(data: bytes, table: ProfileTable) -> Iterator[Row]:
    """A scan stops at the first bad page, and a bad id misleads a search, so both are tried."""
    with closing(sqlite3.connect(":memory:")) as database, suppress(*READING_ERRORS):
        database.deserialize(data)
        database.execute("PRAGMA writable_schema = ON")  # Reads on in a file that was cut short.
        database.execute(f"{table.select} LIMIT 0")
        with suppress(*READING_ERRORS):
            yield from filter(table.is_sound, database.execute(table.select))
        for row_id in range(len(data) // _BYTES_PER_ROW_ID):
            with suppress(*READING_ERRORS):
                found = database.execute(f"{table.select} WHERE rowid = ?", (row_id,)).fetchall()
                yield from filter(table.is_sound, found)
