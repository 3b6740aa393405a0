"""The transcripts that a run saves, one for each game. None of them destroys an earlier file."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rummy_cli.arena.match import Match
from rummy_cli.support.errors import RummyError
from rummy_cli.support.files import free_path, set_aside, write_new

_GAME_FILE_STEM = re.compile(
    r"seed(?P<seed>\d+)(?:-(?P<label>\d+v\d+))?-game(?P<number>\d+)(?P<failed>-failed(?:-\d+)?)?"
)


class GameFile(NamedTuple):
    """A transcript that a run saved, with what its name says of it."""

    path: Path
    label: str  # Its match in a tournament, such as 1v3. Empty for a single match.
    number: int  # The game's number in that match, from 1.
    is_failure: bool  # Whether it stops where a bot failed.


def game_file_name(match: Match, number: int, is_failure: bool = False) -> str:
    """Return the name under which a game is saved, such as seed7-1v3-game000012.rummy."""
    label = f"-{match.label}" if match.is_in_tournament else ""
    return f"seed{match.seed}{label}-game{number:06}{'-failed' if is_failure else ''}.rummy"


def game_files_in(folder: Path, seed: int) -> list[GameFile]:
    """Return the transcripts in a folder that `game_file_name` named for a run with this seed."""
    from rummy_cli.transcript.reader import transcripts_in  # Few matches need the reader.

    files = []
    with suppress(RummyError):  # The folder has no transcripts.
        for path in transcripts_in(folder):
            name = _GAME_FILE_STEM.fullmatch(path.stem)
            if name and int(name["seed"]) == seed:
                label, number = name["label"] or "", int(name["number"])
                files.append(GameFile(path, label, number, bool(name["failed"])))
    return files


def save_transcript(
    path: Path, transcript: str, is_resumed: bool, warn: Callable[[str], None]
) -> None:
    """Write a finished game. A file that has the same text, or its start, may be replaced.

    Any other file at the path is refused, unless the run `is_resumed` from a checkpoint. It is
    then set aside, since a bot that is not repeatable may have played the game differently before.
    """
    text = transcript.encode()
    if path.exists():
        earlier = path.read_bytes()
        if earlier == text:
            return
        if text.startswith(earlier):  # A kill cut it short.
            path.unlink()
        elif is_resumed:
            set_aside(path, ".txt", warn)
        else:
            raise RummyError(f"{path} already holds another game: save to a new folder")
    write_new(path, text)


def save_failure(path: Path, transcript: str) -> Path:
    """Write a game in which a bot failed, and return its path: a new one if `path` is taken."""
    text = transcript.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():
        if path.read_bytes() == text:
            return path
        path = free_path(f"{path.with_suffix('')}-", path.suffix)
    write_new(path, text)
    return path
