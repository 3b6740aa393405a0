"""`rummy practice`."""

import sys
from pathlib import Path

import click

from rummy_cli.cli import options
from rummy_cli.cli.display import display_options, open_console, script_console
from rummy_cli.coach.mistakes import MistakeKind
from rummy_cli.host_info import fresh_seed
from rummy_cli.storage.profile import NullProfile, Profile
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.transcript.reader import transcripts_in
from rummy_cli.ui.drawing.console import is_terminal, warn
from rummy_cli.ui.prompt.practice_loop import practise
from rummy_cli.ui.prompt.script_input import ScriptInput
from rummy_cli.ui.prompt.terminal_input import TerminalInput

_LESSONS = {lesson.replace(" ", "-"): lesson for lesson in MistakeKind}


@click.command()
@click.argument("words", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--lesson",
    metavar="KIND",
    type=click.Choice(list(_LESSONS), case_sensitive=False),
    help=f"Only one kind of mistake: {', '.join(_LESSONS)}.",
)
@options.seed_option
@display_options
def practice(words: tuple[str, ...], lesson: str | None, seed: int | None) -> None:
    """Solve your own mistakes as puzzles, from your saved games or from the FILEs named.

    A FILE may be a folder, or the word last. When the mistakes run out, puzzles come from games
    between bots. Missed ones come back the next day, and solved ones less and less often.
    """
    paths = [Path(options.transcript_path(word)) for word in words]
    files = [file for path in paths for file in (transcripts_in(path) if path.is_dir() else [path])]
    for file in files:  # They are read as their turn comes, which is too late to tell of a typo.
        file.stat()
    at_terminal = is_terminal(sys.stdin)
    profile = Profile(warn) if at_terminal else NullProfile()
    seed = fresh_seed() if seed is None else seed
    queue = PuzzleQueue(profile, files, _LESSONS.get(lesson or ""), seed)
    if at_terminal:
        console = open_console(profile)
        practise(queue, console, lambda session: TerminalInput(session, console), True)
    else:
        script = ScriptInput()
        practise(queue, script_console(), lambda _: script, False)
