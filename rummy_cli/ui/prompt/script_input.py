"""Commands from a pipe or a file. A script is never asked a question."""

import io
import sys

from rummy_cli.transcript.text_lines import TranscriptError, numbered_lines, text_as_it_comes
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.play.dispatch import split_commands

_NAME = "<stdin>"


class ScriptInput:
    def __init__(self) -> None:
        stream = sys.stdin.buffer
        assert isinstance(stream, io.BufferedIOBase)
        self._lines = numbered_lines(text_as_it_comes(stream, _NAME), _NAME)
        self._number = 0
        self._put_back = ""

    def put_back(self, commands: list[str]) -> None:
        """The rest of a line that began another game."""
        self._put_back = "\n".join(commands)

    def read(self) -> str | None:
        if rest := self._put_back:
            self._put_back = ""
            return rest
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


class ForgivingScript(ScriptInput):
    """For the lesson, where a wrong move gets another try."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console

    def refuse(self, message: str) -> None:
        self._console.say(message)
