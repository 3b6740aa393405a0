"""`rummy stats`."""

import click

from rummy_cli.cli import options
from rummy_cli.storage.profile import Profile
from rummy_cli.storage.win_record import count_waiting
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.reports.profile import stats_json, stats_report


@click.command()
@options.json_option
def stats(as_json: bool) -> int:
    """Show the games you have played and won at a terminal, by level."""
    profile = Profile(warn)
    count_waiting(profile)
    results = profile.results()
    if profile.failed:
        return 1
    if as_json:
        options.print_json(stats_json(results))
    else:
        console = Console()
        console.show(stats_report(results, console.width))
    return 0
