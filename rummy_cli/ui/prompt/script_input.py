"""Commands from a pipe or a file. A script is never asked a question."""

import io

from rummy_cli.transcript.decoding import text_as_it_comes
from rummy_cli.transcript.text_lines import TranscriptError, numbered_lines
from rummy_cli.ui.play.commands import split_commands

_NAME = "<stdin>"


class ScriptInput:
    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._lines = numbered_lines(text_as_it_comes(stream, _NAME), _NAME)
        self._number = 0

    def read(self) -> str | None:
        line = next(self._lines, None)
        if line is None:
            return None
        self._number = line.number
        return line.text

    def confirm(self, question: str) -> bool:
        return True

    def wait(self, message: str) -> bool:
        return True

    def refuse(self, message: str) -> None:
        raise TranscriptError(_NAME, self._number, message)

    def is_interrupted(self) -> bool:
        return False

    def has_more_commands(self) -> bool:
        try:
            return any(split_commands(line.text) for line in self._lines)
        except TranscriptError:
            return True
