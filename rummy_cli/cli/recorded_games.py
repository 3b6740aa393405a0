"""What `replay`, `analyze` and `hint` share: their paths and positions, and the option `--csv`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from rummy_cli.cli import options
from rummy_cli.cli.peeking import without_games_in_play
from rummy_cli.support.files import STANDARD_STREAM
from rummy_cli.support.machine import usable_cores
from rummy_cli.transcript.positions import Place, split_position
from rummy_cli.transcript.reader import Transcript, read_file, transcripts_in
from rummy_cli.ui.drawing.console import warn

WriteRows = Callable[[list[dict[str, object]]], None]

csv_option = click.option(
    "--csv", metavar="FILE", type=options.FILE, help="Write a row a decision. - is the output."
)


class Opened(NamedTuple):
    """The game that a word of the command line names, and the position in it, if that names one."""

    name: str  # As the word has it, which may be `last` or a number.
    file: str
    transcript: Transcript
    place: Place | None


class Group(NamedTuple):
    """The games that get one report."""

    word: str  # What named them, or the first of them.
    files: list[str] | None  # None for a single game, which gets a report of its own kind.

    def jobs(self, asked: int | None) -> int:
        """Return how many processes may read the files. Only this one has the standard input."""
        return 1 if STANDARD_STREAM in (self.files or []) else asked or usable_cores()


def open_recorded(word: str) -> Opened:
    """Read the game that a word names: a file, `last` or a number, with `:LINE` or without."""
    name, position = split_position(word)
    file = options.transcript_path(name)
    transcript = read_file(file)
    return Opened(name, file, transcript, position and position.place_in(transcript, file))


def files_named(word: str) -> list[str]:
    """List the transcripts in the folder that a word names, or else just that word."""
    is_folder = word != STANDARD_STREAM and Path(word).is_dir()
    return list(map(str, transcripts_in(Path(word)))) if is_folder else [word]


def groups_of(words: tuple[str, ...], is_each_apart: bool) -> Iterator[Group]:
    """Yield the games of each PATH by themselves, or else those of all the paths together."""
    for some in [(word,) for word in words] if is_each_apart else [words]:
        files = [file for word in some for file in files_named(word)]
        if len(some) == 1 and files == list(some):
            yield Group(some[0], None)
        else:
            yield Group(some[0], without_games_in_play(map(options.transcript_path, files)))


@contextmanager
def csv_rows(path: Path | None) -> Iterator[WriteRows | None]:
    """Open the `--csv` file, and yield the function that writes rows to it. None for no file."""
    if path is None:
        yield None
        return
    from rummy_cli.support.csv_file import CsvFile

    with closing(CsvFile(path, b"position,round,", warn)) as file:
        yield file.write
