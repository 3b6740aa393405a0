"""`rummy stats` and `rummy games`: a player's record, and their saved games."""

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.sitting.farewell import shell_command
from rummy_cli.storage.catch_up import catch_up
from rummy_cli.storage.record import Record
from rummy_cli.storage.saved_games import listing
from rummy_cli.study.overview import overview_of
from rummy_cli.support.wording import listed
from rummy_cli.ui.drawing.console import Console, is_full_terminal, warn
from rummy_cli.ui.reports.games import games_report
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.reports.stats import stats_json, stats_report


@click.command()
@options.json_option
@options.player_option
@display_options
def stats(as_json: bool) -> int:
    """Show your wins by level, your rating, your dailies, your habits and your puzzles."""
    record = Record(warn)
    console = open_console(record if is_full_terminal() else None)
    with ProgressBar(plain=console.plain) as bar:
        overview = overview_of(record, bar.update)
    if overview is None:
        return 1
    if as_json:
        options.print_json(stats_json(overview))
    else:
        console.show(stats_report(overview, console.width, console.plain))
    return 0


@click.command()
@click.option("--all", "everything", is_flag=True, help="Older games too, and unplayed deals.")
@click.option("--files", "with_files", is_flag=True, help="Show where each game is saved.")
@options.player_option
def games(everything: bool, with_files: bool) -> None:
    """List your saved games, newest first.

    A game's number stands for its file in any command, as in: rummy analyze 2
    """
    record, console = Record(warn), Console()
    catch_up(record)
    uses = [shell_command(*words, "1") for words in (["analyze"], ["replay"], ["--resume"])]
    advice = f"Name a game by its number: {listed(uses, 'or')}"
    console.show(games_report(listing(record, everything), advice, with_files, console.width))
