"""`rummy analyze`."""

import click

from rummy_cli.cli import options
from rummy_cli.coach.review import review
from rummy_cli.engine.build_info import COMPILED, HOW_TO_COMPILE
from rummy_cli.host_info import usable_cores
from rummy_cli.transcript.reader import read_file
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.reports.progress import ProgressBar
from rummy_cli.ui.reports.review import review_json, review_report


@click.command()
@click.argument("file", type=click.Path(readable=False))
@options.jobs_option
@options.json_option
@options.ascii_option
def analyze(file: str, jobs: int | None, as_json: bool, ascii_only: bool) -> None:
    """Judge each decision of a saved game by what that seat knew then.

    FILE may be the word last, for your latest game.
    """
    file = options.transcript_path(file)
    transcript = read_file(file)
    if not COMPILED:
        warn(f"this build is not compiled, so it finds only big mistakes. {HOW_TO_COMPILE}")
    with ProgressBar() as bar:
        found = review(transcript, jobs or usable_cores(), progress=bar.update)
    if as_json:
        options.print_json(review_json(file, transcript.game, found))
    else:
        console = Console(ascii_only)
        console.show(review_report(transcript.game, found, console.width))
