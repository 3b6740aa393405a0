"""Playing the matches of one command, with their progress and their files, however that ends."""

import contextlib
import signal
import sys
from functools import partial
from pathlib import Path

from rummy_cli.arena.game_files import CsvMark, CsvTable, save_failure, save_transcript
from rummy_cli.arena.match import GameResult, Match
from rummy_cli.arena.results import MatchResult
from rummy_cli.arena.run_match import STOP_SIGNALS, run_match
from rummy_cli.arena.scheduling import Workers
from rummy_cli.cli.match_options import MatchOptions
from rummy_cli.engine.build_info import COMPILED, HOW_TO_COMPILE
from rummy_cli.engine.errors import BotError, RummyError
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.styled_text import Line, paragraphs, safe
from rummy_cli.ui.reports.match import running_score, timing_report
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.wording import listed

_SLOW_RUN_SECONDS = 2


class MatchRun:
    """`labels` tell a tournament's matches apart in the names of files."""

    def __init__(
        self, matches: list[Match], asked: MatchOptions, labels: list[str] | None = None
    ) -> None:
        self._matches, self._asked, self._labels = matches, asked, labels
        self.results = list(map(MatchResult, matches))
        self._stop: BaseException | None = None
        self._is_resumed = False
        self._is_written = True  # Whether the files have all that `results` has.
        self._csv: CsvTable | None = None
        self._forfeits_told: set[tuple[str, str]] = set()
        self._open_files()

    @property
    def has_report(self) -> bool:
        """A failure before any game has finished leaves only its error to tell."""
        return any(result.games for result in self.results) or not isinstance(self._stop, Exception)

    def play(self) -> None:
        """Whatever stops it is kept for `finish`, so that the result so far can be printed."""
        asked = self._asked
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
        where = Workers(asked.jobs, asked.scheduler, warn)
        with ProgressBar(sum(result.games for result in self.results)) as bar:
            for index, (match, result) in enumerate(zip(self._matches, self.results, strict=True)):
                try:
                    run_match(match, result, where, [partial(self._record, index, bar)])
                except (KeyboardInterrupt, RummyError, OSError) as error:
                    self._stop = error
                    result.interrupted = isinstance(error, KeyboardInterrupt)
                    if isinstance(error, BotError):
                        self._explain(index, error)
                    break
        try:
            self._close_files()
        except OSError as error:
            self._stop = self._stop or error
        if not COMPILED and sum(result.seconds for result in self.results) > _SLOW_RUN_SECONDS:
            warn(f"this build is not compiled, which makes it many times slower. {HOW_TO_COMPILE}")

    def show(self, report: list[Line], console: Console) -> None:
        """With a checkpoint the times go to standard error, so that reports compare equal."""
        timing = timing_report(self.results)
        console.show(
            report if self._asked.checkpoint else report + paragraphs(timing, console.width)
        )
        if self._asked.checkpoint:
            print(*map(safe, timing), sep="\n", file=sys.stderr)

    def finish(self) -> None:
        if self._stop is not None:
            raise self._stop

    def _open_files(self) -> None:
        asked, mark = self._asked, CsvMark()
        if asked.save:
            asked.save.mkdir(parents=True, exist_ok=True)
        if asked.checkpoint:
            outputs = {"--save": str(asked.save), "--csv": str(asked.csv_path)}
            self._is_resumed = asked.checkpoint.seed is not None
            mark = asked.checkpoint.resume(self._matches, self.results, outputs)
        if asked.csv_path:
            self._csv = CsvTable(asked.csv_path, mark, self._labels is not None, warn)
        if asked.checkpoint:
            asked.checkpoint.save(mark)

    def _close_files(self) -> None:
        if self._csv is not None:
            self._csv.close()
        if self._is_written:
            self._save_checkpoint()
        if self._asked.checkpoint and isinstance(self._stop, Exception):
            self._asked.checkpoint.remove_if_empty()

    def _save_checkpoint(self) -> None:
        if self._asked.checkpoint:
            self._asked.checkpoint.save(self._csv.mark if self._csv else CsvMark())

    def _record(
        self, index: int, bar: ProgressBar, rotation: list[GameResult], result: MatchResult
    ) -> None:
        asked = self._asked
        self._is_written = False
        if asked.save:
            self._save_games(index, rotation, asked.save)
        if self._csv is not None:
            self._csv.add(self._matches[index], index + 1, rotation)
        for reason in result.forfeit_reasons:
            if (place := reason.first_game - rotation[0].number) >= 0:
                self._tell_forfeit(index, rotation[place])
        self._is_written = True
        if asked.checkpoint and asked.checkpoint.is_due():
            self._save_checkpoint()
        if bar.is_due():
            total = sum(match.rotations * len(match.seats) for match in self._matches)
            bar.update(sum(each.games for each in self.results), total, running_score(result))

    def _save_games(self, index: int, rotation: list[GameResult], folder: Path) -> None:
        for game in rotation:
            if game.transcript:
                path = folder / f"{self._file_stem(index, game.number)}.rummy"
                save_transcript(path, game.transcript, self._is_resumed, warn)

    def _tell_forfeit(self, index: int, game: GameResult) -> None:
        assert game.forfeit is not None
        bot = self._matches[index].seats[game.forfeit.player]
        if (bot.text, game.forfeit.cause) in self._forfeits_told:  # Against another opponent.
            return
        self._forfeits_told.add((bot.text, game.forfeit.cause))
        kept = self._keep_failure(index, game.number, game.forfeit.transcript)
        warn(". ".join([f"bot {bot} forfeits game {game.number}: it {game.forfeit.cause}", *kept]))

    def _explain(self, index: int, error: BotError) -> None:
        match = self._matches[index]
        if error.game is not None:
            between = f" between {listed(map(str, match.seats))}" if self._labels else ""
            again = f"--seed {match.seed} --games {error.game}"
            error.add_note(
                f"It was game {error.game}{between}. To reproduce it, run again with {again}"
            )
            for note in self._keep_failure(index, error.game, error.transcript):
                error.add_note(note)
            option = "--recover and a new --checkpoint" if self._asked.checkpoint else "--recover"
            error.add_note(f"With {option}, a failure forfeits that game and the run goes on.")

    def _keep_failure(self, index: int, number: int, transcript: str) -> list[str]:
        folder = (
            self._asked.save
            if self._asked.save and not self._asked.recover
            else data_folder() / "failures"
        )
        with contextlib.suppress(OSError):  # The seed reproduces it all the same.
            if transcript:
                path = save_failure(
                    folder / f"{self._file_stem(index, number)}-failed.rummy", transcript
                )
                return [f"The game up to that move is in {path}"]
        return []

    def _file_stem(self, index: int, number: int) -> str:
        label = f"-{self._labels[index]}" if self._labels else ""
        return f"seed{self._matches[index].seed}{label}-game{number:06}"
