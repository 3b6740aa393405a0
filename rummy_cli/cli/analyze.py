"""The command `rummy analyze`, which reviews one saved game or a folder of them."""

from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.cli.error_messages import report
from rummy_cli.cli.peeking import count_as_help
from rummy_cli.coach.coach import Against
from rummy_cli.coach.grades import STRICTNESS, Grade
from rummy_cli.coach.review import review
from rummy_cli.coach.summary import summarise
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import write_new
from rummy_cli.support.machine import usable_cores
from rummy_cli.transcript.reader import read_file_text, read_text, transcripts_in
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.reports.annotation import annotated
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.reports.review import review_json, review_report
from rummy_cli.ui.reports.summary import summary_json, summary_report


@click.command()
@click.argument("file", default="last", type=click.Path(readable=False))
@click.option("--all", "every_mistake", is_flag=True, help="List every mistake.")
@click.option(
    "--strictness",
    type=click.Choice(list(STRICTNESS), case_sensitive=False),
    default="strict",
    help="Count only blunders (mild), big mistakes too (usual), or all (strict, the default).",
)
@click.option("--annotate", metavar="FILE", type=options.FILE, help="Write the game with comments.")
@options.against_option
@options.jobs_option
@options.player_option
@options.json_option
@display_options
def analyze(
    file: str,
    every_mistake: bool,
    strictness: str,
    annotate: Path | None,
    against: Against,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Judge each decision of a saved game by what that seat knew then.

    FILE is your latest game by default, or may be a game's number in rummy games. A folder
    gets one summary of its games.
    """
    file, console, least = options.transcript_path(file), open_console(), STRICTNESS[strictness]
    if Path(file).is_dir():
        if annotate is not None:
            raise click.UsageError("--annotate takes one game, not a folder")
        return _report_folder(Path(file), least, against, jobs or usable_cores(), as_json, console)
    if annotate is not None and annotate.exists():
        raise RummyError(f"{annotate} already exists: choose another name")
    text = read_file_text(file)
    transcript = read_text(text, file)
    count_as_help(transcript.game)
    with ProgressBar(plain=console.plain) as bar, options.usage_errors():
        found = review(transcript, bar.update, least, against)
    if annotate is not None:
        write_new(annotate, annotated(text, found).encode())
    if as_json:
        options.print_json(review_json(file, transcript.game, found))
    else:
        console.show(
            review_report(transcript.game, found, console.width, every_mistake, console.plain)
        )
    return 0


def _report_folder(
    folder: Path, least: Grade, against: Against, jobs: int, as_json: bool, console: Console
) -> int:
    """Print the summary of a folder's games, and return the exit status: not 0 if a file is bad."""
    with ProgressBar(plain=console.plain) as bar:
        summary = summarise(transcripts_in(folder), jobs, bar.update, least, against)
    status = max(map(report, summary.errors), default=0)
    if as_json:
        options.print_json(summary_json(str(folder), summary))
    elif summary.games:
        console.show(summary_report(summary, console.width, least))
    return status
