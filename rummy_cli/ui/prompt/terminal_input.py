"""Commands from a person at a terminal."""

import sys
from collections.abc import Callable

from rummy_cli.transcript.text_lines import MAX_LINE
from rummy_cli.ui.drawing.console import Console, is_full_terminal
from rummy_cli.ui.drawing.styled_text import safe
from rummy_cli.ui.play.session import Session


class TerminalInput:
    def __init__(self, session: Session, console: Console) -> None:
        self._session, self._console = session, console
        self._editor: Callable[[str, bool], str] | None = None

    def read(self) -> str | None:
        while True:
            try:
                line = self._ask("> ", is_command=True)
            except KeyboardInterrupt:
                continue
            if line is None or len(line) <= MAX_LINE:
                return line
            self.refuse(f"that line is over {MAX_LINE:,} characters long")

    def confirm(self, question: str) -> bool:
        try:
            answer = self._ask(f"{safe(question)} [y/N] ")
        except KeyboardInterrupt:
            return False
        return (answer or "").strip().lower() in ("y", "yes")

    def wait(self, message: str) -> bool:
        while True:
            try:
                answer = self._ask(f"Press Enter for {safe(message)}. ")
            except KeyboardInterrupt:
                continue
            return answer is not None and answer.strip().lower() not in ("q", "quit", "exit")

    def refuse(self, message: str) -> None:
        self._console.say(message, style="bold")

    def _ask(self, prompt: str, is_command: bool = False) -> str | None:
        try:
            if not is_full_terminal():
                print(prompt, end="", file=sys.stderr, flush=True)
                return input()
            if self._editor is None:
                # Imported once the first table is on screen: it is the slowest part of starting.
                from rummy_cli.ui.prompt.line_editor import LineEditor

                self._editor = LineEditor(self._session, self._console).ask
            return self._editor(prompt, is_command)
        except EOFError:
            return None
