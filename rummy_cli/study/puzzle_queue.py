"""Which puzzle comes next: one that is due back, then a new mistake, then one from bots' games.

New puzzles are mixed with as many look-alikes that have the opposite answer.
"""

import os
from collections.abc import Callable, Iterator
from datetime import date
from itertools import chain, starmap, takewhile
from pathlib import Path
from random import Random

from rummy_cli.coach.coach import Against, fits_table
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.coach.mistakes import grade_of, mistake_kind
from rummy_cli.storage.record import PuzzleEntry, Record
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.study.bot_puzzles import bot_entries, bot_puzzle
from rummy_cli.study.look_alikes import clear_answer, look_alike
from rummy_cli.study.own_mistakes import MistakeBook
from rummy_cli.study.puzzles import Puzzle, is_missed, puzzle_in, rescheduled, retired
from rummy_cli.support.errors import RummyError
from rummy_cli.transcript.reader import read_file

# How many decisions of saved games are searched before a puzzle is set: with one in hand, and with
# none. The second is about two games, in two seconds.
_GLANCE, _SEARCH = 60, 400
_MIX = 3  # So many puzzles and so many look-alikes are shuffled together at a time.


class PuzzleQueue:
    """Chooses the puzzles of one sitting, and schedules their return.

    With `files`, the user's other games are left out. With a `kind`, so are other kinds of
    mistake. With `missed_only`, there are just the puzzles that were missed at their last try,
    due or not, and then the queue ends. `against` is whom the opponents are taken for.
    """

    def __init__(
        self,
        record: Record,
        files: list[Path],
        kind: MistakeKind | None,
        seed: int,
        missed_only: bool = False,
        against: Against = (),
    ) -> None:
        self._book, self._kind, self._missed_only = MistakeBook(record, against), kind, missed_only
        self._against = against
        self._unread_files = files[::-1]
        # The named file that has each puzzle, by the puzzle's key. None if no file was named.
        self._in_files: dict[str, Path] | None = {} if files else None
        saves = () if files or missed_only else saved_paths(record)
        self._analysis = chain.from_iterable(starmap(self._book.analyse_save, saves))
        supply = () if missed_only else bot_entries(seed, kind, against)
        self._from_bots = (each for each in supply if each.key not in self._book.puzzles)
        self._offered: set[str] = set()  # The keys of those that have had their turn.
        self._rng = Random(f"look-alikes {seed}")
        self._look_alike_turns = _even_coin(self._rng)

    def puzzles(self, on_progress: Callable[[int, int], None]) -> Iterator[Puzzle]:
        """Yield puzzle after puzzle. `on_progress` is told of the analysis of a named file."""
        is_first = True  # A sitting begins with the player's own mistake, if there is one.
        while puzzle := self._next_puzzle(on_progress):
            if not puzzle.entry.due and not is_first:  # Those that come back are mixed already.
                yield from self._look_alikes(puzzle)
            is_first = False
            yield puzzle

    def mark(self, puzzle: Puzzle, is_solved: bool) -> int:
        """Record an attempt, and return the days until the puzzle comes back."""
        today = date.today().toordinal()
        entry = rescheduled(puzzle.entry, is_solved, today)
        self._book.keep(entry)
        return entry.due - today

    def _next_puzzle(self, on_progress: Callable[[int, int], None]) -> Puzzle | None:
        """Return the most urgent puzzle whose position can still be found."""
        self._look_for_mistakes(on_progress)
        for entry in chain(sorted(self._waiting(), key=_urgency), self._from_bots):
            self._offered.add(entry.key)
            puzzle = _load(entry, (self._in_files or {}).get(entry.key))
            if puzzle := puzzle and self._judged_again(puzzle):
                return puzzle
        return None

    def _judged_again(self, puzzle: Puzzle) -> Puzzle | None:
        """Return a stored puzzle as the coach sees it now, or None if it sees no mistake there.

        Such a puzzle is retired, unless it is only `against` that makes the difference.
        """
        if not fits_table(self._against, puzzle.game):
            return None
        puzzle = puzzle._replace(against=self._against)
        weighing = puzzle.coach.weigh(puzzle.view)
        wrong = (
            [weighing.gap_to(puzzle.played)]
            if puzzle.entry.path
            else map(weighing.gap, weighing.plays)
        )
        gap = next((each for each in wrong if grade_of(weighing, each)), None)
        if gap is None:
            if not self._against:
                self._book.keep(retired(puzzle.entry))
            return None
        if not puzzle.entry.path:
            return puzzle
        return puzzle._replace(entry=puzzle.entry._replace(lesson=mistake_kind(weighing, gap)))

    def _look_alikes(self, puzzle: Puzzle) -> Iterator[Puzzle]:
        """Yield the look-alikes to set before a puzzle: one on average, and often none."""
        answer = clear_answer(puzzle.coach.weigh(puzzle.view))
        if answer is None:
            return
        for _ in takewhile(bool, self._look_alike_turns):
            twin = look_alike(puzzle, answer, self._rng)
            if twin is None:
                return
            if twin.entry.key not in self._book.puzzles:
                self._offered.add(twin.entry.key)
                yield twin

    def _waiting(self) -> Iterator[PuzzleEntry]:
        """Yield the known puzzles that this sitting wants, and has not offered yet."""
        today, keys = date.today().toordinal(), self._in_files
        for key, entry in self._book.puzzles.items():
            is_wanted = self._kind in (None, entry.lesson) and (keys is None or key in keys)
            is_ready = is_missed(entry) if self._missed_only else entry.due <= today
            if is_wanted and is_ready and key not in self._offered:
                yield entry

    def _look_for_mistakes(self, on_progress: Callable[[int, int], None]) -> None:
        """Analyse named files until a puzzle is waiting, or else saved games for a moment."""
        while self._in_files is not None and self._unread_files and not any(self._waiting()):
            file = self._unread_files.pop()
            self._in_files |= dict.fromkeys(self._book.mistakes_in(file, on_progress), file)
        for searched, _ in enumerate(self._analysis):
            if searched > _SEARCH or (searched > _GLANCE and any(self._waiting())):
                break


def _even_coin(rng: Random) -> Iterator[bool]:
    """Yield True and False without end, in shuffled batches that have as many of each."""
    while True:
        yield from rng.sample([True, False] * _MIX, 2 * _MIX)


def _urgency(entry: PuzzleEntry) -> tuple[bool, int, float, float, str]:
    """Sort first the puzzles that have waited longest, then the latest game's worst mistakes."""
    if entry.due:  # A key is a digest, so it shuffles one day's puzzles with their look-alikes.
        return False, entry.due, 0, 0, entry.key
    return True, 0, -entry.changed_at, -entry.cost, entry.key


def _load(entry: PuzzleEntry, named_file: Path | None) -> Puzzle | None:
    """Load an entry's puzzle, from `named_file` if given. None if its position has gone."""
    if not entry.path:
        return bot_puzzle(entry)
    try:
        return puzzle_in(read_file(named_file or os.fsdecode(entry.path)).game, entry)
    except RummyError:
        return None
