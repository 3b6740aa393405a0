"""`rummy tournament`."""

from itertools import combinations

import click

from rummy_cli.arena.match import Match
from rummy_cli.cli import options
from rummy_cli.cli.match_options import default_games, match_options, run_on_screen
from rummy_cli.engine.rules import Rules
from rummy_cli.host_info import fresh_seed
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.reports.match import cross_table

_MOST_SEATS = 32


@click.command(context_settings=options.SEAT_WORDS)
@match_options
def tournament(
    words: tuple[str, ...],
    games: int | None,
    rules: Rules | None,
    target: int | None,
    seed: int | None,
    jobs: int | None,
    scheduler: str | None,
    move_timeout: float,
    as_json: bool,
) -> None:
    """Play every pair of the SEATs, all on the same deals, and print a cross-table.

    A SEAT is as for simulate, and --games counts for each pair.
    """
    seats = options.read_seats(words)
    if not 2 <= len(seats) <= _MOST_SEATS:
        raise click.UsageError(f"name 2 to {_MOST_SEATS} seats, as in: tournament easy normal hard")
    seed = fresh_seed() if seed is None else seed
    rules = options.rules_in_force(rules, target, Rules())
    matches = {}
    for first, second in combinations(range(len(seats)), 2):
        pair = (seats[first], seats[second])
        with options.usage_errors():
            size = games or default_games(pair)
            matches[first, second] = Match(pair, size, seed, rules, move_timeout=move_timeout)
    results = {}
    for indexes, match in matches.items():
        result = results[indexes] = run_on_screen(match, jobs, scheduler)
        if result.interrupted:
            break
    kinds = [kind.text for kind in seats]
    if as_json:
        played = [each.as_json() for each in results.values()]
        options.print_json({"seed": seed, "players": kinds, "matches": played})
    else:
        console = Console()
        console.show(cross_table(kinds, results, seed, console.width))
    if result.interrupted:
        raise KeyboardInterrupt
