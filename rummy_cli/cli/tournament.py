"""`rummy tournament`."""

from functools import partial
from typing import Any

import click

from rummy_cli.arena.standings import Standings, pairings
from rummy_cli.cli import options
from rummy_cli.cli.match_options import MatchOptions, match_options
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
    pairs = pairings(len(seats), gauntlet)
    run = asked.run([asked.match([seats[a], seats[b]], label=f"{a + 1}v{b + 1}") for a, b in pairs])
    standings = Standings(seats, asked.seed_in_force, dict(zip(pairs, run.results, strict=True)))
    if asked.as_json:
        options.print_json(tournament_json(standings, asked.timing))
    else:
        asked.show(run, partial(tournament_report, standings))
    if run.stop:
        raise run.stop
