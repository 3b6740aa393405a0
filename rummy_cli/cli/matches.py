"""`rummy simulate` and `rummy tournament`, which share their options and their way of running."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from rummy_cli.arena.competition import (
    LEAST_MARGIN,
    MOST_MARGIN,
    USUAL_MARGIN,
    Competition,
    check_has_two_bots,
)
from rummy_cli.arena.match import LEAST_MOVE_TIMEOUT, MAX_GAMES, MOST_MOVE_TIMEOUT, read_recordings
from rummy_cli.arena.run import Run
from rummy_cli.cli import options
from rummy_cli.engine.rules import Rules
from rummy_cli.seating.seats import DEFAULT_MOVE_TIMEOUT
from rummy_cli.storage.data_folder import data_folder
from rummy_cli.support.interrupts import treat_stop_signals_as_ctrl_c
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.styled_text import Line, paragraphs
from rummy_cli.ui.reports.match import match_progress, match_report, timing_report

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
    click.option(
        "--csv", metavar="FILE", type=options.FILE, help="Write a row a game. - is the output."
    ),
    options.json_option,
    click.option("--by-seat", is_flag=True, help="Add the win rates in each seat."),
    click.option("--timing", is_flag=True, help="Add the thinking times and the speed."),
)


def _competition(rules: Rules | None, target: int | None, **shared: Any) -> Competition:
    """Build the `Competition` from the options, and make SIGTERM and SIGHUP act as Ctrl-C."""
    treat_stop_signals_as_ctrl_c()
    return Competition(
        rules=options.rules_in_force(rules, target, Rules()),
        warn=warn,
        progress=match_progress,
        failures_folder=lambda: data_folder() / "failures",
        **shared,
    )


def _check_before_reporting(run: Run) -> None:
    """Raise the error of a run that failed with no game to report."""
    if isinstance(run.stopped_by, Exception) and not any(result.games for result in run.results):
        raise run.stopped_by


def _show_report(run: Run, report: Callable[[int], list[Line]], timing: bool) -> None:
    """Print the lines that `report` gives for the terminal's width, and with `timing` the times."""
    console = Console()
    console.show(report(console.width))
    if timing:
        console.show(paragraphs(timing_report(run.results), console.width))


_SIMULATE_HELP = f"""Compare 2 to 6 bots: rummy simulate --hard vs --normal

A SEAT is {options.LEVEL_NAMES}, rival@RATING, expert@BUDGET, random, or your own bot:
file.py:Class, module:Class, either with @key=value options, or "cmd:COMMAND". NAME=SEAT names it.
Each sequence of deals is played once with each bot in each seat.
"""


@click.command(context_settings=options.SEAT_WORDS, help=_SIMULATE_HELP)
@_shared_options
@click.option("--why", is_flag=True, help="Find which kind of decision earns the first its lead.")
@click.option("--until-sure", is_flag=True, help="Stop when a sequential test has decided.")
@click.option(
    "--margin",
    metavar="POINTS",
    type=options.FiniteRange(LEAST_MARGIN, MOST_MARGIN),
    default=USUAL_MARGIN,
    help="The edge over 50% that --until-sure looks for. Default: 2.",
)
@click.option(
    "--from",
    "source",
    metavar="PATH",
    type=click.Path(readable=False),
    help="Play the deals of a transcript, a folder or last.",
)
@options.player_option
def simulate(
    words: tuple[str, ...],
    why: bool,
    by_seat: bool,
    until_sure: bool,
    margin: float,
    source: str | None,
    as_json: bool,
    timing: bool,
    **shared: Any,
) -> None:
    """Play one match between bots, and print its report."""
    seats = options.read_seats(words)
    if len(seats) < 2:
        raise click.UsageError("name two or more seats, as in: rummy simulate --hard vs --normal")
    is_printed = options.is_report_printed(shared["csv"], as_json)
    with options.usage_errors():
        rules_for = partial(options.rules_in_force, shared["rules"], shared["target"])
        path = None if source is None else Path(options.transcript_path(source))
        recordings = read_recordings(path, len(seats), rules_for) if path else ()
        competition = _competition(**shared)
        match = competition.simulation(seats, recordings, margin if until_sure else None)
        if why:
            check_has_two_bots(seats)
    run = competition.play_simulation(match, why)
    _check_before_reporting(run)
    (result,) = run.results
    if as_json:
        if result.games > match.games:
            warn(f"rounded up from {match.games} to {result.games} games: whole rotations")
        options.print_json(result.as_json(timing))
    elif is_printed:
        _show_report(run, partial(match_report, match, result, by_seat), timing)
    if run.stopped_by:
        raise run.stopped_by


@click.command(context_settings=options.SEAT_WORDS)
@_shared_options
@click.option("--gauntlet", is_flag=True, help="Only the first seat against each of the others.")
def tournament(
    words: tuple[str, ...],
    gauntlet: bool,
    by_seat: bool,
    as_json: bool,
    timing: bool,
    **shared: Any,
) -> None:
    """Play every pair of 2 to 100 SEATs, all on the same deals, and rank them by Elo.

    A SEAT is as for simulate, and --games counts for each pair. With --checkpoint, SEATs can be
    added at the end, or dropped from it, and the others keep their games.
    """
    from rummy_cli.ui.reports.tournament import tournament_report  # It loads numpy.

    seats, is_printed = options.read_seats(words), options.is_report_printed(shared["csv"], as_json)
    with options.usage_errors():
        competition = _competition(**shared)
        result, run = competition.play_tournament(seats, gauntlet)
    _check_before_reporting(run)
    if as_json:
        options.print_json(result.as_json(timing))
    elif is_printed:
        _show_report(run, partial(tournament_report, result, by_seat), timing)
    if run.stopped_by:
        raise run.stopped_by
