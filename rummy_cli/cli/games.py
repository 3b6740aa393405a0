"""`rummy games`."""

import click

from rummy_cli.storage.library import saved_paths
from rummy_cli.storage.record import Record
from rummy_cli.ui.console import Console, warn
from rummy_cli.ui.reports.record import games_report

_A_SCREENFUL = 10


@click.command()
@click.option("--all", "everything", is_flag=True, help=f"More than the latest {_A_SCREENFUL}.")
def games(everything: bool) -> None:
    """List your saved games, newest first."""
    paths, console = saved_paths(Record(warn)), Console()
    console.show(games_report(paths, len(paths) if everything else _A_SCREENFUL, console.width))
