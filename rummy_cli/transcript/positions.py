"""The name of a position in a file.

`FILE:LINE` is before that line's first move, and `FILE:LINE+` is after its draw or take.
"""

import os
import re
from typing import NamedTuple

from rummy_cli.engine.moves import DRAW, TAKE
from rummy_cli.support.errors import TranscriptError
from rummy_cli.transcript.reader import Transcript

_POSITION = re.compile(r"(?P<file>.+):(?P<line>[0-9]{1,9})(?P<plus>\+?)", re.DOTALL)


class Place(NamedTuple):
    """A position in a game: its round, and how many of that round's moves have been made."""

    round_index: int
    move_count: int


class LinePosition(NamedTuple):
    """A position by its line in a file."""

    line: int
    has_drawn: bool  # Whether it comes after the line's draw or take.

    def __str__(self) -> str:
        return f"{self.line}{'+' * self.has_drawn}"

    def place_in(self, transcript: Transcript, file: str) -> Place:
        """Find the position in a file's game. Raise TranscriptError if the line has none."""
        for index, lines in enumerate(transcript.move_lines):
            if self.line in lines:
                count = lines.index(self.line)
                begins_turn = transcript.game.rounds[index].table.moves[count].kind in (DRAW, TAKE)
                return Place(index, count + (self.has_drawn and begins_turn))
        lines = [line for each in transcript.move_lines for line in each]
        nearest = min(lines, key=lambda line: abs(line - self.line), default=None)
        hint = f": the nearest is on line {nearest}" if nearest else ""
        raise TranscriptError(file, self.line, f"there is no move on this line{hint}")


def split_position(word: str) -> tuple[str, LinePosition | None]:
    """Split a word into a file's name and any position in it. A file of that very name wins."""
    found = _POSITION.fullmatch(word)
    if found is None or os.path.lexists(word):
        return word, None
    return found["file"], LinePosition(int(found["line"]), bool(found["plus"]))
