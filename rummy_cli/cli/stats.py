"""`rummy stats`."""

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.storage.profile import Profile
from rummy_cli.storage.win_record import count_waiting
from rummy_cli.study.progress import recent_progress
from rummy_cli.ui.drawing.console import warn
from rummy_cli.ui.reports.error_rates import progress_json, progress_report
from rummy_cli.ui.reports.profile import stats_json, stats_report
from rummy_cli.ui.reports.progress_bar import ProgressBar


@click.command()
@options.json_option
@display_options
def stats(as_json: bool) -> int:
    """Show your wins at a terminal by level, and your error rate over recent games."""
    profile = Profile(warn)
    count_waiting(profile)
    results = profile.results()
    if profile.failed:
        return 1
    with ProgressBar() as bar:
        progress = recent_progress(profile, bar.update)
    if as_json:
        options.print_json(stats_json(results) | progress_json(progress))
    else:
        console = open_console()
        console.show(stats_report(results, console.width))
        console.show(progress_report(progress, console.width, console.plain))
    return 0
