"""`rummy tournament`."""

from itertools import combinations
from typing import Any

import click

from rummy_cli.arena.standings import Standings
from rummy_cli.cli import options
from rummy_cli.cli.match_options import MatchOptions, match_options
from rummy_cli.cli.match_run import MatchRun
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.reports.tournament import tournament_json, tournament_report

_MOST_SEATS = 100


@click.command(context_settings=options.SEAT_WORDS)
@match_options
@click.option("--gauntlet", is_flag=True, help="Only the first seat against each of the others.")
def tournament(gauntlet: bool, **shared: Any) -> None:
    """Play every pair of 2 to 100 SEATs, all on the same deals, and rank them by Elo.

    A SEAT is as for simulate, and --games counts for each pair.
    """
    asked = MatchOptions(**shared)
    seats = options.read_seats(asked.words)
    if not 2 <= len(seats) <= _MOST_SEATS:
        raise click.UsageError(f"name 2 to {_MOST_SEATS} seats, as in: tournament easy normal hard")
    pairs = [pair for pair in combinations(range(len(seats)), 2) if not gauntlet or pair[0] == 0]
    matches = [asked.match([seats[first], seats[second]]) for first, second in pairs]
    run = MatchRun(matches, asked, [f"{first + 1}v{second + 1}" for first, second in pairs])
    run.play()
    standings = Standings(seats, asked.seed_in_force, dict(zip(pairs, run.results, strict=True)))
    if run.has_report and asked.as_json:
        options.print_json(tournament_json(standings, asked.timing))
    elif run.has_report:
        console = Console()
        run.show(tournament_report(standings, console.width), console)
    run.finish()
