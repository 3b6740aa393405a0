"""`rummy games`."""

import click

from rummy_cli.storage.profile import Profile
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.reports.profile import games_report

_A_SCREENFUL = 10


@click.command()
@click.option("--all", "everything", is_flag=True, help=f"More than the latest {_A_SCREENFUL}.")
def games(everything: bool) -> None:
    """List your saved games, newest first."""
    paths, console = saved_paths(Profile(warn)), Console()
    console.show(games_report(paths, len(paths) if everything else _A_SCREENFUL, console.width))
