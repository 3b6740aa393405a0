"""`rummy stats` and `rummy games`: the user's record and saved games."""

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.storage.data_folder import other_players, player_name
from rummy_cli.storage.rating import rated_games
from rummy_cli.storage.record import Record
from rummy_cli.storage.results import count_waiting
from rummy_cli.storage.saved_games import saved_paths
from rummy_cli.study.own_mistakes import recent_progress
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.reports.games import games_report
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.reports.rating import rating_json, rating_report
from rummy_cli.ui.reports.stats import (
    players_report,
    progress_json,
    progress_report,
    stats_json,
    stats_report,
)

_A_SCREENFUL = 10  # How many games are listed without --all.


@click.command()
@options.json_option
@options.player_option
@display_options
def stats(as_json: bool) -> int:
    """Show your wins at a terminal by level, your rating, and your recent error rate."""
    record = Record(warn)
    count_waiting(record)
    entries = record.entries()
    results, rated = [entry.result for entry in entries], rated_games(entries)
    if record.is_unreadable:
        return 1
    with ProgressBar() as bar:
        progress = recent_progress(record, bar.update)
    if as_json:
        options.print_json(
            stats_json(results) | {"rating": rating_json(rated)} | progress_json(progress)
        )
    else:
        console = open_console()
        console.show(players_report(player_name(), other_players(), console.width))
        console.show(stats_report(results, console.width))
        if results:
            console.show([[], *rating_report(rated, console.width, console.plain)])
        console.show(progress_report(progress, console.width, console.plain))
    return 0


@click.command()
@click.option("--all", "everything", is_flag=True, help=f"More than the latest {_A_SCREENFUL}.")
@click.option("--files", "with_files", is_flag=True, help="Show where each game is saved.")
@options.player_option
def games(everything: bool, with_files: bool) -> None:
    """List your saved games, newest first.

    A game's number stands for its file in any command, as in: rummy analyze 2
    """
    record, console = Record(warn), Console()
    count_waiting(record)
    paths = saved_paths(record)
    limit = len(paths) if everything else _A_SCREENFUL
    rated = rated_games(record.entries())
    console.show(games_report(paths, rated, limit, with_files, console.width))
