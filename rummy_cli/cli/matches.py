"""`rummy simulate` and `rummy tournament`, which share their options and their way of running."""

import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click

from rummy_cli.arena.competition import Competition
from rummy_cli.arena.match import LEAST_MOVE_TIMEOUT, MAX_GAMES, MOST_MOVE_TIMEOUT, read_recordings
from rummy_cli.arena.run import STOP_SIGNALS, Outputs, Run
from rummy_cli.arena.scheduling import Workers
from rummy_cli.cli import options
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.seats import DEFAULT_MOVE_TIMEOUT
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.support.machine import COMPILED
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.styled_text import Line, paragraphs, safe
from rummy_cli.ui.reports.match import match_progress, match_report, timing_report

_SLOW_RUN_SECONDS = 2
_NOT_COMPILED = (
    "this build is not compiled, which makes it many times slower. For the fast build, install a C "
    "compiler and Python's headers (on Debian: apt install gcc python3-dev), "
    "then install rummy again"
)

_shared_options = options.combined(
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
        type=options.FiniteRange(LEAST_MOVE_TIMEOUT, MOST_MOVE_TIMEOUT),
        default=DEFAULT_MOVE_TIMEOUT,
        help=f"The limit on a custom bot's move. Default: {DEFAULT_MOVE_TIMEOUT:g}.",
    ),
    click.option("--recover", is_flag=True, help="A bot's failure forfeits only that game."),
    click.option(
        "--checkpoint",
        metavar="FILE",
        type=options.FILE,
        help="Keep the totals here, to continue or to add games later.",
    ),
    click.option("--save", metavar="DIR", type=options.FILE, help="Write a transcript a game."),
    click.option("--csv", metavar="FILE", type=options.FILE, help="Write a row a game."),
    options.json_option,
    click.option("--timing", is_flag=True, help="Add thinking times to the JSON."),
)
_GAMES_UNTIL_SURE = 100_000


@dataclass
class _MatchOptions:
    """The values of `_shared_options`."""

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

    def competition(self) -> Competition:
        """From here on, SIGTERM and SIGHUP stop the run as Ctrl-C does."""
        for number in STOP_SIGNALS:
            if signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
        return Competition(
            self.games,
            options.rules_in_force(self.rules, self.target, Rules()),
            self.seed,
            self.move_timeout,
            self.recover,
            Outputs(self.save, self.csv, self.checkpoint, lambda: data_folder() / "failures"),
            Workers(self.jobs, self.scheduler, warn),
            match_progress,
        )

    def show(self, run: Run, report: Callable[[int], list[Line]]) -> None:
        """With a checkpoint the times go to standard error, so that reports compare equal."""
        console, timing = Console(), timing_report(run.results)
        console.show(report(console.width))
        if self.checkpoint:
            print(*map(safe, timing), sep="\n", file=sys.stderr)
        else:
            console.show(paragraphs(timing, console.width))


def _check_run(run: Run) -> None:
    """A run that fails before any game has finished raises, since it has nothing to report."""
    if not COMPILED and sum(result.seconds for result in run.results) > _SLOW_RUN_SECONDS:
        warn(_NOT_COMPILED)
    if isinstance(run.stop, Exception) and not any(result.games for result in run.results):
        raise run.stop


_SIMULATE_HELP = f"""Compare 2 to 6 bots: rummy simulate --hard vs --normal

A SEAT is {options.LEVEL_NAMES}, rival@RATING, expert@BUDGET, random, or your own bot:
file.py:Class, module:Class, either with @key=value options, or "cmd:COMMAND". NAME=SEAT names it.
Each sequence of deals is played once with each bot in each seat.
"""


@click.command(context_settings=options.SEAT_WORDS, help=_SIMULATE_HELP)
@_shared_options
@click.option("--until-sure", is_flag=True, help="Stop when a sequential test has decided.")
@click.option(
    "--margin",
    metavar="POINTS",
    type=options.FiniteRange(0.1, 40),
    default=2.0,
    help="The edge over 50% that --until-sure looks for. Default: 2.",
)
@click.option("--from", "source", metavar="PATH", type=options.FILE, help="Play recorded deals.")
def simulate(until_sure: bool, margin: float, source: Path | None, **shared: Any) -> None:
    asked = _MatchOptions(**shared)
    seats = options.read_seats(asked.words)
    if len(seats) < 2:
        raise click.UsageError("name two or more seats, as in: rummy simulate --hard vs --normal")
    if until_sure and len(seats) != 2:
        raise click.UsageError("--until-sure compares exactly two seats")
    with options.usage_errors():
        rules_for = partial(options.rules_in_force, asked.rules, asked.target)
        recordings = read_recordings(source, len(seats), rules_for) if source else ()
    limit = _GAMES_UNTIL_SURE if until_sure else None
    asked.games = asked.games or len(recordings) * len(seats) or limit
    with options.usage_errors():
        competition, edge = asked.competition(), margin / 100 if until_sure else None
        match = competition.match(seats, recordings=recordings, margin=edge)
    run = competition.play([match])
    _check_run(run)
    (result,) = run.results
    if asked.as_json:
        if result.games > match.games:
            warn(f"rounded up from {match.games} to {result.games} games: whole rotations")
        options.print_json(result.as_json(asked.timing))
    else:
        asked.show(run, partial(match_report, match, result))
    if run.stop:
        raise run.stop


@click.command(context_settings=options.SEAT_WORDS)
@_shared_options
@click.option("--gauntlet", is_flag=True, help="Only the first seat against each of the others.")
def tournament(gauntlet: bool, **shared: Any) -> None:
    """Play every pair of 2 to 100 SEATs, all on the same deals, and rank them by Elo.

    A SEAT is as for simulate, and --games counts for each pair. With --checkpoint, a late entrant
    can be added after the last SEAT.
    """
    from rummy_cli.ui.reports.tournament import tournament_report  # It loads numpy.

    asked = _MatchOptions(**shared)
    seats = options.read_seats(asked.words)
    with options.usage_errors():
        result, run = asked.competition().play_tournament(seats, gauntlet)
    _check_run(run)
    if asked.as_json:
        options.print_json(result.as_json(asked.timing))
    else:
        asked.show(run, partial(tournament_report, result))
    if run.stop:
        raise run.stop
