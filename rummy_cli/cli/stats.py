"""`rummy stats` and `rummy games`: a player's record, and their saved games."""

from itertools import islice

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.sitting.rated_play import is_casual
from rummy_cli.storage.data_folder import other_players, player_name
from rummy_cli.storage.rating import rated_games
from rummy_cli.storage.record import Record
from rummy_cli.storage.results import count_waiting
from rummy_cli.storage.saved_games import in_listing_order, saved_paths
from rummy_cli.study.daily import daily_history
from rummy_cli.study.recent_games import count_puzzles, recent_play
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.reports.daily import history_json, history_report
from rummy_cli.ui.reports.games import games_report
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.reports.rating import rating_json, rating_report
from rummy_cli.ui.reports.stats import (
    habits_report,
    players_report,
    puzzles_report,
    recent_json,
    results_json,
    results_report,
)

_A_SCREENFUL = 10  # How many games are listed without --all.


@click.command()
@options.json_option
@options.player_option
@display_options
def stats(as_json: bool) -> int:
    """Show your wins by level, your rating, your dailies, your habits and your puzzles."""
    record = Record(warn)
    count_waiting(record)
    entries = record.entries()
    if record.is_unreadable:
        return 1
    results, rated = [entry.result for entry in entries], rated_games(entries)
    with ProgressBar() as bar:
        recent = recent_play(record, bar.update)
    dailies, puzzles = daily_history(record), count_puzzles(record)
    if as_json:
        report = results_json(results) | {"rating": rating_json(rated)} | recent_json(recent)
        options.print_json(report | {"daily": history_json(dailies), "puzzles": puzzles._asdict()})
        return 0
    console = open_console()
    width, plain = console.width, console.plain
    parts = [
        players_report(player_name(), other_players(), width),
        results_report(results, width),
        rating_report(rated, is_casual(record), width, plain) if results else [],
        history_report(dailies, width, plain),
        habits_report(recent, width) + puzzles_report(puzzles, width),
    ]
    lines = [line for part in parts if part for line in [[], *part]]
    console.show(lines[1:])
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
    count_waiting(record)
    paths = saved_paths(record)
    limit = None if everything else _A_SCREENFUL
    shown = list(islice(in_listing_order(paths, with_untouched=everything), limit))
    rated = rated_games(record.entries())
    console.show(games_report(paths, shown, rated, with_files, console.width))
