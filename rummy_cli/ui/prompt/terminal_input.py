"""Commands from a person at a terminal."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rummy_cli.notation.parser import plain
from rummy_cli.transcript.text_lines import MAX_LINE
from rummy_cli.ui.drawing.console import Console, is_full_terminal
from rummy_cli.ui.drawing.styled_text import TextWithCards, paragraphs, safe
from rummy_cli.ui.play.session import Session

if TYPE_CHECKING:
    from rummy_cli.ui.prompt.line_editor import LineEditor

LEAVING_WORDS = ("q", "quit", "exit")
_YES = ("y", "yes", "yeah", "yep", "ok", "okay", "sure")
_NO = ("n", "no", "nope", "not")


class TerminalInput:
    def __init__(self, session: Session, console: Console, remarks: Iterable[str] = ()) -> None:
        """`remarks` may be slow to work out, so they come after the first table."""
        self._remarks = iter(remarks)
        self._session, self._console = session, console
        self._editor: LineEditor | None = None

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
        """The question is the program's own text, so its cards are shown as cards."""
        (line,) = paragraphs([TextWithCards(question)], MAX_LINE)
        is_agreed = self.agrees(self._console.as_text(line), by_default=False)
        if not is_agreed:
            self._console.say("Not played.", style="faint")
        return is_agreed

    def agrees(self, question: str, by_default: bool) -> bool:
        choices = "[Y/n]" if by_default else "[y/N]"
        while answer := self.answer_to(f"{question} {choices}"):
            word = answer.split()[0].rstrip(",.!")
            if word in _YES or word in _NO:
                return word in _YES
            self.refuse("Type y or n.")
        return by_default and answer is not None

    def answer_to(self, question: str) -> str | None:
        """In lower case. None if the person backs out, with Ctrl-C, Ctrl-D or quit."""
        try:
            answer = self._ask(f"{safe(question)} ")
        except KeyboardInterrupt:
            return None
        return (
            None if answer is None or plain(answer) in LEAVING_WORDS else plain(answer[:MAX_LINE])
        )

    def wait(self, message: str) -> bool:
        while True:
            try:
                answer = self._ask(f"Press Enter for {safe(message)}. ")
            except KeyboardInterrupt:
                continue
            return answer is not None and plain(answer) not in LEAVING_WORDS

    def refuse(self, message: str) -> None:
        self._console.say(message, style="bold")

    def is_interrupted(self) -> bool:
        return self._editor is not None and self._editor.has_ctrl_c_waiting()

    def _ask(self, prompt: str, is_command: bool = False) -> str | None:
        self._console.say(*self._remarks, style="note")
        try:
            if not is_full_terminal() or self._console.plain:
                print(prompt, end="", file=sys.stderr, flush=True)
                return input()
            if self._editor is None:
                # Imported once the first table is on screen: it is the slowest part of starting.
                from rummy_cli.ui.prompt.line_editor import LineEditor

                self._editor = LineEditor(self._session, self._console)
            return self._editor.ask(prompt, is_command)
        except EOFError:
            return None
