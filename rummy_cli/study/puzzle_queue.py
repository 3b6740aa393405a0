"""Which puzzle comes next: one that is due back, then a new mistake, then one from bots' games."""

import os
import time
from collections.abc import Callable, Iterator
from datetime import date
from itertools import chain
from pathlib import Path

from rummy_cli.coach.mistakes import MistakeKind
from rummy_cli.storage.record import PuzzleEntry, Record
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.study.bot_puzzles import bot_puzzle, bot_records
from rummy_cli.study.own_mistakes import MistakeBook
from rummy_cli.study.puzzles import Puzzle, puzzle_in, rescheduled
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import read_file

# How long saved games are searched before a puzzle is set: with one in hand, and with none.
_GLANCE_SECONDS, _SEARCH_SECONDS = 0.3, 0.8


class PuzzleQueue:
    """With `files`, the user's other games are left out. With a `kind`, so are other kinds."""

    def __init__(
        self, record: Record, files: list[Path], kind: MistakeKind | None, seed: int
    ) -> None:
        self._book, self._kind = MistakeBook(record), kind
        self._unread_files = files[::-1]
        # The named file that has each puzzle, by the puzzle's key.
        self._in_files: dict[str, Path] | None = {} if files else None
        saves = {} if files else saved_paths(record)
        self._search = (step for save in saves.items() for step in self._book.analyse_save(*save))
        supply = bot_records(seed, kind)
        self._from_bots = (each for each in supply if each.key not in self._book.puzzles)
        self._passed: set[str] = set()

    def puzzles(self, on_progress: Callable[[int, int], None]) -> Iterator[Puzzle]:
        while True:
            self._look_for_mistakes(on_progress)
            for entry in chain(sorted(self._due(), key=_urgency), self._from_bots):
                self._passed.add(entry.key)
                if puzzle := _load(entry, (self._in_files or {}).get(entry.key)):
                    yield puzzle
                    break
            else:
                return

    def mark(self, puzzle: Puzzle, is_solved: bool) -> int:
        """Record an attempt, and return the days until the puzzle comes back."""
        today = date.today().toordinal()
        entry = rescheduled(puzzle.entry, is_solved, today)
        self._book.keep(entry)
        return entry.due - today

    def _due(self) -> Iterator[PuzzleEntry]:
        today, keys = date.today().toordinal(), self._in_files
        for key, entry in self._book.puzzles.items():
            is_wanted = self._kind in (None, entry.lesson) and (keys is None or key in keys)
            if is_wanted and entry.due <= today and key not in self._passed:
                yield entry

    def _look_for_mistakes(self, on_progress: Callable[[int, int], None]) -> None:
        while self._in_files is not None and self._unread_files and not any(self._due()):
            file = self._unread_files.pop()
            self._in_files |= dict.fromkeys(self._book.mistakes_in(file, on_progress), file)
        started = time.monotonic()
        for _ in self._search:
            seconds = time.monotonic() - started
            if seconds > _SEARCH_SECONDS or (seconds > _GLANCE_SECONDS and any(self._due())):
                break


def _urgency(entry: PuzzleEntry) -> tuple[float, ...]:
    """The puzzles that have waited longest come first, then the latest game's worst mistakes."""
    return not entry.due, entry.due, -entry.changed_at, -entry.loss


def _load(entry: PuzzleEntry, named_file: Path | None) -> Puzzle | None:
    if not entry.path:
        return bot_puzzle(entry)
    try:
        return puzzle_in(read_file(named_file or os.fsdecode(entry.path)).game, entry)
    except RummyError:  # The file has gone, or no longer reads.
        return None
