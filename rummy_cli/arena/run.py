"""Running a match or a tournament, with its files, to its end or until something stops it."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rummy_cli.arena.game_files import CsvMark, CsvTable, save_failure, save_transcript, set_aside
from rummy_cli.arena.match import GameResult, Match, withdrawn_players
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.scheduling import Rotation, Workers, play_rotations
from rummy_cli.support.errors import BotError, RummyError
from rummy_cli.support.wording import listed

if TYPE_CHECKING:
    from rummy_cli.arena.checkpoint import Checkpoint

# A listener is told of each rotation, and of its match's result so far.
Listener = Callable[[Rotation, MatchResult], None]
# A progress display is made from the results that a run starts with, and its total of games.
Progress = Callable[[list[MatchResult], int], AbstractContextManager[Listener]]
STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Outputs(NamedTuple):
    """Where a run writes."""

    save: Path | None  # A folder, for a transcript a game.
    csv: Path | None
    checkpoint: Path | None
    failures: Callable[[], Path] | None = None  # Gives a folder for games in which a bot failed.


class Run(NamedTuple):
    results: list[MatchResult]  # One for each match, with every rotation that was finished.
    stop: BaseException | None  # The error or Ctrl-C that ended the run early.


def no_progress(results: list[MatchResult], total: int) -> AbstractContextManager[Listener]:
    return nullcontext(lambda *_: None)


def run_matches(matches: list[Match], where: Workers, outputs: Outputs, progress: Progress) -> Run:
    """Play the matches in turn, going on from the checkpoint if there is one.

    A file that cannot be used raises before any game. Whatever stops the games is returned.
    """
    results = list(map(MatchResult, matches))
    files = _RunFiles(matches, results, outputs, where.warn)
    stop: BaseException | None = None
    has_failed = True
    try:
        files.open()
        total = sum(match.rotations * len(match.seats) for match in matches)
        with progress(results, total) as show:
            for index, (match, result) in enumerate(zip(matches, results, strict=True)):
                try:
                    play_match(match, result, where, [partial(files.add, index), show])
                except (KeyboardInterrupt, RummyError, OSError) as error:
                    stop, result.interrupted = error, isinstance(error, KeyboardInterrupt)
                    if isinstance(error, BotError):
                        files.explain(match, error)
                    break
        try:
            files.finish()
        except (RummyError, OSError) as error:
            stop = stop or error
        has_failed = isinstance(stop, Exception)
    finally:
        files.close(has_failed)
    return Run(results, stop)


def play_match(
    match: Match, result: MatchResult, where: Workers, listeners: Sequence[Listener] = ()
) -> None:
    """Add to `result` the rotations that it lacks, and tell the listeners of each.

    Whatever is raised, `result` holds every rotation that was finished before it.
    """
    while not result.is_complete:
        withdrawn = withdrawn_players(result.timeouts_in_a_row)
        _play_until_a_withdrawal(replace(match, withdrawn=withdrawn), result, where, listeners)


def _play_until_a_withdrawal(
    match: Match, result: MatchResult, where: Workers, listeners: Sequence[Listener]
) -> None:
    """Withdrawals are decided here, in the order of the games, so that `jobs` changes nothing."""
    started, first = time.perf_counter(), result.games // len(match.seats)
    try:
        with _interrupt_gate() as gate, closing(play_rotations(match, first, where)) as rotations:
            for rotation in rotations:
                gate.closed = True  # A rotation is counted and written whole, or not at all.
                result.add(rotation)
                for listener in listeners:
                    listener(rotation, result)
                gate.open()
                if result.verdict or withdrawn_players(result.timeouts_in_a_row) != match.withdrawn:
                    break
    finally:
        result.seconds += time.perf_counter() - started


class _RunFiles:
    def __init__(
        self,
        matches: list[Match],
        results: list[MatchResult],
        outputs: Outputs,
        warn: Callable[[str], None],
    ) -> None:
        self._matches, self._results, self._outputs, self._warn = matches, results, outputs, warn
        self._csv: CsvTable | None = None
        self._checkpoint: Checkpoint | None = None
        self._is_resumed = False
        self._needs_sorting = False  # A tournament that goes on adds rows to its earlier matches.
        self._is_written = True  # Whether the files have all that the results have.
        self._earlier_failures: list[Path] = []
        self._forfeits_told: set[tuple[str, str]] = set()

    def open(self) -> None:
        outputs, resumed = self._outputs, None
        if outputs.save:
            outputs.save.mkdir(parents=True, exist_ok=True)
            self._earlier_failures = sorted(outputs.save.glob("*-failed*.rummy"))
        if outputs.checkpoint:
            from rummy_cli.arena.checkpoint import Checkpoint

            self._checkpoint = Checkpoint(outputs.checkpoint, self._results)
            others = {"--save": str(outputs.save), "--csv": str(outputs.csv)}
            resumed = self._checkpoint.resume(self._matches, others)
        self._is_resumed = resumed is not None
        if outputs.csv:
            mark = resumed.csv_mark if resumed else CsvMark()
            self._csv = CsvTable(outputs.csv, mark, self._warn)
            self._needs_sorting = mark.size > 0 and len(self._matches) > 1
        if resumed:
            self._sort_csv(resumed.match_numbers)
        self.save_checkpoint()

    def finish(self) -> None:
        self.save_checkpoint()
        self._sort_csv({})

    def add(self, index: int, rotation: Rotation, result: MatchResult) -> None:
        match, folder = self._matches[index], self._outputs.save
        self._is_written = False
        if folder:
            for game in (game for game in rotation if game.transcript):
                path = folder / f"{match.file_stem(game.number)}.rummy"
                save_transcript(path, game.transcript, self._is_resumed, self._warn)
                for failure in self._earlier_failures:
                    if failure.name.startswith(f"{path.stem}-"):  # It would count as another game.
                        set_aside(failure, ".txt", self._warn)
        if self._csv:
            self._csv.add(match, index + 1, rotation)
        for reason in result.forfeit_reasons:
            if (place := reason.first_game - rotation[0].number) >= 0:
                self._tell_forfeit(match, rotation[place])
        self._is_written = True
        if self._checkpoint and self._checkpoint.is_due():
            self.save_checkpoint()

    def save_checkpoint(self) -> None:
        if self._checkpoint and self._is_written:
            self._checkpoint.save(self._csv.mark if self._csv else CsvMark())

    def _sort_csv(self, match_numbers: dict[int, int]) -> None:
        if self._csv and self._checkpoint and self._needs_sorting and self._is_written:
            self._csv.sort(match_numbers, self._checkpoint.save)

    def close(self, has_failed: bool) -> None:
        if self._csv:
            self._csv.close()
        if self._checkpoint:
            self._checkpoint.close(has_failed)

    def explain(self, match: Match, error: BotError) -> None:
        """Keep the game that a bot failed in, and add to the error how to reproduce it."""
        if error.game is not None and (error.transcript or error.game > 1):  # It has loaded.
            players = listed(kind.label for kind in match.seats)
            between = f" between {players}" if match.label else ""
            again = f"--seed {match.seed} --games {error.game}"
            if self._checkpoint:
                again += ", and no --checkpoint or --csv" if self._csv else ", and no --checkpoint"
            error.add_note(
                f"It was game {error.game}{between}. To reproduce it, run again with {again}"
            )
            for note in self._keep_failure(match, error.game, error.transcript):
                error.add_note(note)
            option = "--recover and a new --checkpoint" if self._checkpoint else "--recover"
            error.add_note(f"With {option}, a failure forfeits that game and the run goes on.")

    def _tell_forfeit(self, match: Match, game: GameResult) -> None:
        """A bot's cause is told once, however many opponents it comes up against."""
        assert game.forfeit is not None
        bot, cause = match.seats[game.forfeit.player].label, game.forfeit.cause
        if (bot, cause) not in self._forfeits_told:
            self._forfeits_told.add((bot, cause))
            kept = self._keep_failure(match, game.number, game.forfeit.transcript)
            self._warn(". ".join([f"bot {bot} forfeits game {game.number}: it {cause}", *kept]))
            for line in game.forfeit.traceback.splitlines():
                self._warn(line)

    def _keep_failure(self, match: Match, number: int, transcript: str) -> list[str]:
        """Returns the sentence that says where the game is kept, if it is."""
        save, failures = self._outputs.save, self._outputs.failures
        folder = save if save and not match.recover else failures() if failures else None
        with suppress(OSError):  # The seed reproduces the game all the same.
            if folder and transcript:
                path = save_failure(folder / f"{match.file_stem(number)}-failed.rummy", transcript)
                return [f"The game up to that move is in {path}"]
        return []


class _InterruptGate:
    """A gate holds Ctrl-C back while it is closed."""

    closed = False
    _waiting = False

    def interrupt(self, *_: object) -> None:
        self._waiting = True
        if not self.closed:
            self.open()

    def open(self) -> None:
        # After an interrupt the gate stays closed, so that a second one cannot spoil the clean-up.
        self.closed = self._waiting
        if self._waiting:
            raise KeyboardInterrupt


@contextmanager
def _interrupt_gate() -> Iterator[_InterruptGate]:
    gate = _InterruptGate()
    is_main = threading.current_thread() is threading.main_thread()
    # The command line makes SIGTERM and SIGHUP interrupt too.
    numbers = [
        n for n in STOP_SIGNALS if is_main and signal.getsignal(n) is signal.default_int_handler
    ]
    for number in numbers:
        signal.signal(number, gate.interrupt)
    try:
        yield gate
    finally:
        for number in numbers:
            signal.signal(number, signal.default_int_handler)
