"""Running a match or a tournament, with its files, to its end or until something stops it."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rummy_cli.arena.match import Match, Rotation, withdrawn_players
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run_files import Outputs, RunFiles
from rummy_cli.arena.scheduling import Workers, play_rotations
from rummy_cli.support.errors import BotError, RummyError
from rummy_cli.support.interrupts import interrupt_gate

# A function that is told of each finished rotation, and of its match's result so far.
RotationListener = Callable[[Rotation, MatchResult], None]
# A function that opens a display of a run's progress. It is given the results that the run starts
# with and its total number of games, and yields the listener that updates the display.
ProgressDisplay = Callable[[list[MatchResult], int], AbstractContextManager[RotationListener]]


class Run(NamedTuple):
    """What came of playing a list of matches."""

    results: list[MatchResult]  # One for each match, with every rotation that was finished.
    stopped_by: BaseException | None  # The error or Ctrl-C that ended the run early.


def no_progress(results: list[MatchResult], total: int) -> AbstractContextManager[RotationListener]:
    """Open a progress display that shows nothing."""
    return nullcontext(lambda *_: None)


def run_matches(
    matches: list[Match], workers: Workers, outputs: Outputs, progress: ProgressDisplay
) -> Run:
    """Play the matches in turn and write their files, going on from any checkpoint.

    A file that cannot be used raises before any game. An error or a Ctrl-C during the games is not
    raised, but returned in `Run.stopped_by`.
    """
    results = [MatchResult(match) for match in matches]
    files = RunFiles(matches, results, outputs, workers.warn)
    stopped_by: BaseException | None = None
    has_failed = True
    try:
        files.open()
        with progress(results, sum(match.games_to_play for match in matches)) as show_progress:
            for index, (match, result) in enumerate(zip(matches, results, strict=True)):
                try:
                    play_match(match, result, workers, [partial(files.add, index), show_progress])
                except (KeyboardInterrupt, RummyError, OSError) as error:
                    stopped_by = error
                    result.interrupted = isinstance(error, KeyboardInterrupt)
                    if isinstance(error, BotError):
                        files.explain_failure(match, error)
                    break
        try:
            files.finish()
        except (RummyError, OSError) as error:
            stopped_by = stopped_by or error
        has_failed = isinstance(stopped_by, Exception)  # Ctrl-C is no failure.
    finally:
        files.close(has_failed)
    return Run(results, stopped_by)


def play_match(
    match: Match, result: MatchResult, workers: Workers, listeners: Sequence[RotationListener] = ()
) -> None:
    """Play the rest of a match, adding each rotation to `result` and telling the listeners of it.

    Whatever is raised, `result` holds every rotation that was finished before it.
    """
    while not result.is_complete:
        withdrawn = withdrawn_players(result.timeouts_in_a_row)
        _play_until_a_withdrawal(replace(match, withdrawn=withdrawn), result, workers, listeners)


def _play_until_a_withdrawal(
    match: Match, result: MatchResult, workers: Workers, listeners: Sequence[RotationListener]
) -> None:
    """Play on until the match is complete, or one more player has timed out too often.

    Withdrawals are decided here, in the order of the games, so that `--jobs` changes nothing.
    """
    started = time.perf_counter()
    rotations = play_rotations(match, result.games // len(match.seats), workers)
    try:
        with interrupt_gate() as gate, closing(rotations):
            for rotation in rotations:
                gate.close()  # A rotation is counted and written whole, or not at all.
                result.add(rotation)
                for listener in listeners:
                    listener(rotation, result)
                gate.open()
                if result.verdict or withdrawn_players(result.timeouts_in_a_row) != match.withdrawn:
                    break
    finally:
        result.seconds += time.perf_counter() - started
