"""`rummy simulate`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from rummy_cli.arena.match import read_recordings
from rummy_cli.cli import options
from rummy_cli.cli.match_options import MatchOptions, match_options
from rummy_cli.ui.drawing.console import warn
from rummy_cli.ui.reports.match import match_report

_GAMES_UNTIL_SURE = 100_000


@click.command(context_settings=options.SEAT_WORDS)
@match_options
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
    """Compare 2 to 6 bots: rummy simulate --hard vs --normal

    A SEAT is easy, normal, hard, expert, expert@BUDGET, random, or your own bot: file.py:Class,
    module:Class, either with @key=value options, or "cmd:COMMAND". Each sequence of deals is
    played once with each bot in each seat.
    """
    asked = MatchOptions(**shared)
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
    match = asked.match(seats, recordings=recordings, margin=margin / 100 if until_sure else None)
    run = asked.run([match])
    (result,) = run.results
    if asked.as_json:
        if result.games > match.games:
            warn(f"rounded up from {match.games} to {result.games} games: whole rotations")
        options.print_json(result.as_json(asked.timing))
    else:
        asked.show(run, partial(match_report, match, result))
    if run.stop:
        raise run.stop
