"""What `simulate` and `tournament` share: their options, and how a run is started and printed."""

import signal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import click

from rummy_cli.arena.match import MAX_GAMES, Match, usual_games
from rummy_cli.arena.run import STOP_SIGNALS, Outputs, Run, run_matches
from rummy_cli.arena.scheduling import Workers
from rummy_cli.bots.seats import DEFAULT_MOVE_TIMEOUT
from rummy_cli.cli import options
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.host_info import COMPILED, fresh_seed
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.styled_text import Line, paragraphs, safe
from rummy_cli.ui.reports.match import match_progress, timing_report

_SLOW_RUN_SECONDS = 2
_NOT_COMPILED = (
    "this build is not compiled, which makes it many times slower. For the fast build, install a C "
    "compiler and Python's headers (on Debian: apt install gcc python3-dev), "
    "then install rummy again"
)

_Command = TypeVar("_Command", bound=Callable[..., None])

_SHARED_OPTIONS = (
    options.seats_argument,
    click.option(
        "--games",
        metavar="N",
        type=click.IntRange(1, MAX_GAMES),
        help="Default: 1,000, or 100 with an Expert.",
    ),
    options.rules_option,
    options.target_option,
    options.seed_option,
    options.jobs_option,
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    click.option(
        "--move-timeout",
        metavar="SECONDS",
        type=options.FiniteRange(0.01, 86_400),
        default=DEFAULT_MOVE_TIMEOUT,
        help=f"The limit on a custom bot's move. Default: {DEFAULT_MOVE_TIMEOUT:g}.",
    ),
    click.option("--recover", is_flag=True, help="A bot's failure forfeits only that game."),
    click.option(
        "--checkpoint",
        metavar="FILE",
        type=options.FILE,
        help="Keep the totals here. The same command then continues.",
    ),
    click.option("--save", metavar="DIR", type=options.FILE, help="Write a transcript a game."),
    click.option("--csv", metavar="FILE", type=options.FILE, help="Write a row a game."),
    options.json_option,
    click.option("--timing", is_flag=True, help="Add thinking times to the JSON."),
)


def match_options(command: _Command) -> _Command:
    for option in reversed(_SHARED_OPTIONS):
        command = option(command)
    return command


@dataclass
class MatchOptions:
    """The values of `match_options`."""

    words: tuple[str, ...]
    games: int | None
    rules: Rules | None
    target: int | None
    seed: int | None
    jobs: int | None
    scheduler: str | None
    move_timeout: float
    recover: bool
    checkpoint: Path | None
    save: Path | None
    csv: Path | None
    as_json: bool
    timing: bool

    def __post_init__(self) -> None:
        if self.checkpoint and self.checkpoint in (self.csv, self.save):
            raise click.UsageError("--checkpoint needs a file of its own")

    @cached_property
    def seed_in_force(self) -> int:
        seed = self.seed
        if seed is None and self.checkpoint:
            from rummy_cli.arena.checkpoint import seed_in

            seed = seed_in(self.checkpoint)
        return fresh_seed() if seed is None else seed

    def match(self, seats: Sequence[Kind], **fields: Any) -> Match:
        with options.usage_errors():
            return Match(
                tuple(seats),
                self.games or usual_games(seats),
                self.seed_in_force,
                options.rules_in_force(self.rules, self.target, Rules()),
                keep_transcripts=self.save is not None,
                move_timeout=self.move_timeout,
                recover=self.recover,
                **fields,
            )

    def run(self, matches: list[Match]) -> Run:
        """A run that fails before any game has finished raises, since it has nothing to report."""
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
        outputs = Outputs(self.save, self.csv, self.checkpoint, lambda: data_folder() / "failures")
        run = run_matches(
            matches, Workers(self.jobs, self.scheduler, warn), outputs, match_progress
        )
        if not COMPILED and sum(result.seconds for result in run.results) > _SLOW_RUN_SECONDS:
            warn(_NOT_COMPILED)
        if isinstance(run.stop, Exception) and not any(result.games for result in run.results):
            raise run.stop
        return run

    def show(self, run: Run, report: Callable[[int], list[Line]]) -> None:
        """With a checkpoint the times go to standard error, so that reports compare equal."""
        console, timing = Console(), timing_report(run.results)
        console.show(report(console.width))
        if self.checkpoint:
            print(*map(safe, timing), sep="\n", file=sys.stderr)
        else:
            console.show(paragraphs(timing, console.width))
