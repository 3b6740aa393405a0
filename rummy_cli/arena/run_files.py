"""Keeping a run's files in step with its results: the transcripts, the CSV and the checkpoint."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rummy_cli.arena.csv_rows import START_OF_HEADING, game_row
from rummy_cli.arena.game_files import (
    GameFile,
    game_file_name,
    game_files_in,
    save_failure,
    save_transcript,
)
from rummy_cli.arena.match import GameResult, Match, Rotation
from rummy_cli.arena.results import MatchResult
from rummy_cli.support.csv_file import CsvFile, CsvState
from rummy_cli.support.errors import BotError
from rummy_cli.support.files import set_aside
from rummy_cli.support.wording import counted, listed

if TYPE_CHECKING:
    from rummy_cli.arena.checkpoint import Checkpoint, Resumption

_MOST_UNWRITTEN_BYTES = 1_000_000  # With this much of the CSV waiting, a checkpoint is saved early.


class Outputs(NamedTuple):
    """The files that a run is asked to write."""

    save: Path | None  # A folder, for a transcript of each game.
    csv: Path | None  # A file for a row of results for each game.
    checkpoint: Path | None  # A file of the totals so far, from which a stopped run goes on.
    # Returns the folder for games in which a bot failed, where `save` does not take them.
    failures_folder: Callable[[], Path] | None


class RunFiles:
    """The open files of one run. Call `open`, `add` for each rotation, `finish`, then `close`."""

    def __init__(
        self,
        matches: list[Match],
        results: list[MatchResult],
        outputs: Outputs,
        warn: Callable[[str], None],
    ) -> None:
        self._matches, self._results, self._outputs, self._warn = matches, results, outputs, warn
        self._csv: CsvFile | None = None
        self._checkpoint: Checkpoint | None = None
        self._is_resumed = False
        # Whether the CSV's rows may be out of order, as a resumed tournament adds to earlier
        # matches.
        self._needs_reordering = False
        self._has_every_game = True  # False after a rotation was counted but could not be written.
        self._earlier_failures: list[GameFile] = []  # The failed games that were in `save` already.
        self._forfeits_told: set[tuple[str, str]] = set()  # Each bot and cause already warned of.

    def open(self) -> None:
        """Check and lock the files, and bring the results up to the checkpoint if there is one."""
        outputs, resumption = self._outputs, None
        if outputs.save:
            outputs.save.mkdir(parents=True, exist_ok=True)
        if outputs.checkpoint:
            from rummy_cli.arena.checkpoint import Checkpoint  # Few runs need all that it loads.

            self._checkpoint = Checkpoint(outputs.checkpoint, self._matches, self._results)
            other_files = {"--save": str(outputs.save), "--csv": str(outputs.csv)}
            resumption = self._checkpoint.resume(other_files)
        if outputs.csv:
            saved = resumption.csv if resumption else CsvState()
            self._csv = CsvFile(outputs.csv, START_OF_HEADING, self._warn, saved)
            self._needs_reordering = saved.has_rows and self._matches[0].is_in_tournament
        if resumption:
            self._is_resumed = True
            self._set_cancelled_games_aside(resumption)
        self._earlier_failures = [file for file in self._saved_games() if file.is_failure]
        self._save_progress()

    def add(self, match_index: int, rotation: Rotation, result: MatchResult) -> None:
        """Write a rotation that `result` has just counted, and warn of any new kind of forfeit."""
        match = self._matches[match_index]
        self._has_every_game = False
        for game in rotation:
            if self._outputs.save and game.transcript:
                self._save_game(self._outputs.save, match, game)
        if self._csv:
            self._csv.add([game_row(match, match_index + 1, game) for game in rotation])
        for reason in result.forfeit_reasons:
            place_in_rotation = reason.first_game - rotation[0].number
            if place_in_rotation >= 0:
                self._report_forfeit(match, rotation[place_in_rotation])
        self._has_every_game = True
        is_backed_up = self._csv and self._csv.unwritten_bytes > _MOST_UNWRITTEN_BYTES
        if self._checkpoint is None or self._checkpoint.is_due() or is_backed_up:
            self._save_progress()

    def finish(self) -> None:
        """Save the last checkpoint and rows, and sort the CSV, however the games ended."""
        if not self._has_every_game:
            return  # The last checkpoint stands, and the games after it will be played again.
        if self._csv and self._csv.unwritten_bytes:
            self._save_progress()
        self._save_progress()  # This checkpoint holds no rows, since the CSV has them all.
        self._reorder_csv({number: number for number in range(1, len(self._matches) + 1)})

    def close(self, has_failed: bool) -> None:
        """Close the files. If the run `has_failed` before any game, delete its checkpoint."""
        if self._csv:
            self._csv.close()
        if self._checkpoint:
            self._checkpoint.close(has_failed)

    def explain_failure(self, match: Match, error: BotError) -> None:
        """Save the game that a bot failed in, and add notes to the error on what to do next."""
        could_not_load = error.game == 1 and not error.transcript
        if error.game is None or could_not_load:
            return
        players = listed(kind.label for kind in match.seats)
        between = f" between {players}" if match.is_in_tournament else ""
        again = f"--seed {match.seed} --games {error.game}"
        if self._checkpoint:
            again += ", and no --checkpoint or --csv" if self._csv else ", and no --checkpoint"
        error.add_note(
            f"It was game {error.game}{between}. To reproduce it, run again with {again}"
        )
        if where_kept := self._keep_failure(match, error.game, error.transcript):
            error.add_note(where_kept)
        option = "--recover and a new --checkpoint" if self._checkpoint else "--recover"
        error.add_note(f"With {option}, a failure forfeits that game and the run goes on.")
        if self._checkpoint and all(kind.text != error.bot for kind in self._matches[0].seats):
            error.add_note(
                "To keep the other games, run again without that bot and any seats after it. "
                "It can then be mended and entered again."
            )

    def _save_progress(self) -> None:
        """Save the checkpoint, and then write to the CSV the rows that the checkpoint now holds."""
        if self._checkpoint:
            self._checkpoint.save(self._csv.state() if self._csv else CsvState())
        if self._csv:
            self._csv.flush()

    def _saved_games(self) -> list[GameFile]:
        """Return the transcripts in the `save` folder that have this run's seed."""
        folder = self._outputs.save
        return game_files_in(folder, self._matches[0].seed) if folder else []

    def _save_game(self, folder: Path, match: Match, game: GameResult) -> None:
        """Write a game's transcript, and set aside any earlier, failed try at the same game."""
        path = folder / game_file_name(match, game.number)
        save_transcript(path, game.transcript, self._is_resumed, self._warn)
        for failure in self._earlier_failures:
            if (failure.label, failure.number) == (match.label, game.number):
                set_aside(failure.path, ".txt", self._warn)  # It would count as another game.

    def _set_cancelled_games_aside(self, resumption: "Resumption") -> None:
        """Drop from the CSV the games that are no longer asked for, and rename their transcripts.

        They leave the checkpoint first, so that it never counts a game whose transcript is gone.
        """
        assert self._checkpoint is not None
        self._reorder_csv(resumption.match_numbers)
        self._save_progress()
        if resumption.discarded_games:
            games = counted(resumption.discarded_games, "game")
            self._warn(f"the results leave out {games} of the seats that were dropped")
        paths = [
            file.path
            for file in self._saved_games()
            if any(
                file.label == label and first <= file.number <= last
                for label, first, last in self._checkpoint.cancelled
            )
        ]
        for path in paths:
            set_aside(path, ".txt")
        self._checkpoint.cancelled.clear()
        if paths:
            transcripts, folder = counted(len(paths), "transcript"), self._outputs.save
            self._warn(f"set aside {transcripts} in {folder} as .txt: no longer part of this run")

    def _reorder_csv(self, match_numbers: dict[int, int]) -> None:
        """Put a resumed tournament's rows in the order that one unbroken run would give them."""
        if self._csv and self._checkpoint and self._needs_reordering:
            self._csv.reorder(match_numbers, self._checkpoint.save)

    def _report_forfeit(self, match: Match, game: GameResult) -> None:
        """Warn of a forfeit and save its game, but only once in a run for each bot and cause."""
        assert game.forfeit is not None
        bot, cause = match.seats[game.forfeit.player].label, game.forfeit.cause
        if (bot, cause) in self._forfeits_told:
            return
        self._forfeits_told.add((bot, cause))
        warning = f"bot {bot} forfeits game {game.number}: it {cause}"
        where_kept = self._keep_failure(match, game.number, game.forfeit.transcript)
        self._warn(f"{warning}. {where_kept}" if where_kept else warning)
        for line in game.forfeit.traceback.splitlines():
            self._warn(line)

    def _keep_failure(self, match: Match, number: int, transcript: str) -> str:
        """Save a game in which a bot failed. Return a sentence on where it is, or "" if unsaved."""
        save, failures_folder = self._outputs.save, self._outputs.failures_folder
        if save and not match.recover:  # With --recover, `save` has it as a forfeited game.
            folder = save
        elif failures_folder:
            folder = failures_folder()
        else:
            return ""
        if transcript:
            with suppress(OSError):  # The seed reproduces the game all the same.
                path = folder / game_file_name(match, number, is_failure=True)
                return f"The game up to that move is in {save_failure(path, transcript)}"
        return ""
