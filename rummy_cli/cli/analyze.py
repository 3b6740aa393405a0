"""The command `rummy analyze`, which reviews one saved game or sums up many."""

from dataclasses import dataclass
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console
from rummy_cli.cli.error_messages import report
from rummy_cli.cli.peeking import count_as_help
from rummy_cli.cli.recorded_games import Group, WriteRows, csv_option, csv_rows, groups_of
from rummy_cli.coach.coach import Against
from rummy_cli.coach.decision_rows import judged_decision
from rummy_cli.coach.grades import STRICTNESS
from rummy_cli.coach.review import Brief, review
from rummy_cli.coach.summary import Summary, summarise
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import write_new
from rummy_cli.transcript.positions import split_position
from rummy_cli.transcript.reader import read_file_text, read_text
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.reports.annotation import annotated
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.reports.review import review_json, review_report
from rummy_cli.ui.reports.summary import summary_json, summary_report


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(readable=False))
@click.option("--all", "every_mistake", is_flag=True, help="List every mistake.")
@click.option("--seat", metavar="SEAT", help="Review only this seat: its number, or a name.")
@click.option(
    "--strictness",
    type=click.Choice(list(STRICTNESS), case_sensitive=False),
    default="strict",
    help="Count only blunders (mild), big mistakes too (usual), or all (strict, the default).",
)
@click.option("--annotate", metavar="FILE", type=options.FILE, help="Write the game with comments.")
@csv_option
@options.against_option
@options.jobs_option
@options.player_option
@options.json_option
@display_options
def analyze(
    paths: tuple[str, ...],
    every_mistake: bool,
    seat: str | None,
    strictness: str,
    annotate: Path | None,
    csv: Path | None,
    against: Against,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Judge each decision of a saved game by what that seat knew then.

    PATH is your latest game by default, or may be a game's number in rummy games. A folder, or
    several paths, get one summary.
    """
    is_printed = options.is_report_printed(csv, as_json)
    groups, status = list(groups_of(paths or ("last",), is_each_apart=as_json)), 0
    if annotate is not None and (len(groups) > 1 or groups[0].files is not None):
        raise click.UsageError("--annotate takes one game, not a folder or several")
    if annotate is not None and annotate.exists():
        raise RummyError(f"{annotate} already exists: choose another name")
    with csv_rows(csv) as write_rows:
        brief = Brief(STRICTNESS[strictness], against, seat)
        analysis = _Analysis(brief, open_console(), write_rows, as_json, is_printed)
        for group in groups:
            try:
                if group.files is None:
                    analysis.of_game(group.word, every_mistake, annotate)
                else:
                    status = analysis.of_many(group, jobs) or status
            except RummyError as error:
                status = report(error)
    return status


@dataclass
class _Analysis:
    """One run of the command: what the coach is asked, and where the answers go."""

    brief: Brief
    console: Console
    write_rows: WriteRows | None
    as_json: bool
    is_printed: bool

    def of_game(self, word: str, every_mistake: bool, annotate: Path | None) -> None:
        """Review one game, and print that."""
        if split_position(word)[1]:
            raise click.UsageError(f"analyze takes a whole game. For one play: rummy hint {word}")
        file, console = options.transcript_path(word), self.console
        text = read_file_text(file)
        transcript = read_text(text, file)
        game = transcript.game
        with options.usage_errors():
            self.brief.check(game)
        count_as_help(game)
        with ProgressBar(console.plain) as bar:
            found = review(transcript, bar.update, self.brief)._replace(file=word)
        if annotate is not None:
            write_new(annotate, annotated(text, found).encode())
        if self.write_rows:
            judged = [judged_decision(file, each) for each in found.findings_asked_for()]
            self.write_rows([each.as_row(game.names()) for each in judged])
        if self.as_json:
            options.print_json(review_json(file, game, found))
        elif self.is_printed:
            console.show(review_report(game, found, console.width, every_mistake, console.plain))

    def of_many(self, group: Group, jobs: int | None) -> int:
        """Print the summary of some games, and return the exit status: not 0 if a file is bad."""
        total, console, write_rows = Summary(), self.console, self.write_rows
        brief = self.brief._replace(in_full=write_rows is not None)
        with ProgressBar(console.plain) as bar:
            for summary, rows in summarise(group.files or [], group.jobs(jobs), bar.update, brief):
                total.merge(summary)
                if write_rows:
                    write_rows(rows)
        status = max(map(report, total.errors), default=0)
        if self.as_json:
            options.print_json(summary_json(group.word, total))
        elif self.is_printed and total.games:
            console.show(summary_report(total, console.width, brief.least))
        return status
