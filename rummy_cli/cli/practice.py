"""The command `rummy practice`, which sets a person's own mistakes as puzzles."""

import sys
from functools import partial
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import table_options
from rummy_cli.cli.play import sit_down
from rummy_cli.coach.coach import Against
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.sitting.practice import practise
from rummy_cli.storage.record import NullRecord, Record
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.support.machine import fresh_seed
from rummy_cli.transcript.reader import transcripts_in
from rummy_cli.ui.drawing.console import is_terminal, warn

_LESSONS = {lesson.replace(" ", "-"): lesson for lesson in MistakeKind}


@click.command()
@click.argument("words", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--lesson",
    metavar="KIND",
    type=click.Choice(list(_LESSONS), case_sensitive=False),
    help=f"Only one kind of mistake: {', '.join(_LESSONS)}.",
)
@click.option("--missed", is_flag=True, help="Only the puzzles that you missed last time.")
@options.against_option
@options.seed_option
@table_options
def practice(
    words: tuple[str, ...], lesson: str | None, missed: bool, against: Against, seed: int | None
) -> None:
    """Solve your own mistakes as puzzles, from your saved games or from the FILEs named.

    A FILE may be a folder, or the word last. When the mistakes run out, puzzles come from games
    between bots. Missed ones come back the next day, and solved ones less and less often.
    """
    paths = [Path(options.transcript_path(word)) for word in words]
    files = [file for path in paths for file in (transcripts_in(path) if path.is_dir() else [path])]
    for file in files:  # They are read as their turn comes, which is too late to tell of a typo.
        file.stat()
    record = Record(warn) if is_terminal(sys.stdin) else NullRecord()
    seed = fresh_seed() if seed is None else seed
    queue = PuzzleQueue(record, files, _LESSONS.get(lesson or ""), seed, missed, against)
    sit_down(partial(practise, queue), record)
