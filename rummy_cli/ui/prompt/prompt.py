"""The front end for a person who types at a terminal."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING

from rummy_cli.engine.table import MadeMove
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting import events
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import LEAVING_WORDS, Awaited, Connection, Event, Scene, Wait
from rummy_cli.transcript.text_lines import MAX_LINE
from rummy_cli.ui.drawing.console import Console, is_full_terminal
from rummy_cli.ui.drawing.frame import draw_table
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.styled_text import Line, spans
from rummy_cli.ui.prompt.printer import Printer
from rummy_cli.ui.reports.progress_bar import ProgressBar

if TYPE_CHECKING:
    from rummy_cli.ui.prompt.line_editor import LineEditor

AIM = "Empty your hand by laying sets (7c 7h 7s) and runs (5h 6h 7h) on the table."
LESSON = "New to Rummy? Quit and run rummy learn, a five-minute lesson."
_WELCOME = [
    AIM,
    "Each turn: d draws or t takes the discard, m lays melds, then discard a card.",
    "Type a card such as 10d to discard it. Type help or rules at any time.",
    LESSON,
]


class Prompt:
    def __init__(self, table: Connection, console: Console, beside_keys: bool = False) -> None:
        """`beside_keys`, it shows only what key mode leaves to it: menus, reviews and puzzles."""
        self._table, self._console, self._beside_keys = table, console, beside_keys
        self._printer = Printer(console)
        self._has_editor = False
        self._is_hosted = not isinstance(table, Controller)  # Then news must break into a read.
        self._scene: Scene | None = None  # While a hand is on the screen.
        self._recent: list[MadeMove] = []
        self._sheet_scrolls_away = self._is_table_new = self._has_paused = False

    def run(self) -> None:
        table = self._table
        while not table.is_over:
            with ProgressBar() as bar:
                table.on_progress = bar.update
                event = next(table.events(), None)
            if isinstance(event, events.BackToGame) and self._beside_keys:
                return
            if event is not None:
                self._show(event)
            elif (wait := table.waiting) and (line := self._answer(wait)) is not None:
                table.send(wait.seat, line)

    def _show(self, event: Event) -> None:
        console = self._console
        is_paced = console.pace and not console.plain and self._can_edit()
        if isinstance(event, events.Moved) and event.is_bots and is_paced:
            moves = self._printer.turn_so_far + event.moves
            self._has_paused = True
            self._editor.pause(tell_turns(event.scene.names, moves, console.width, marks_last=True))
        self._printer.show(event)
        match event:
            case events.Welcomed():
                self._console.say(*_WELCOME, style="note")
            case events.Moved(scene):
                self._recent = scene.recent
            case events.Shown(scene):
                self._has_paused = False
                self._scene, self._is_table_new = scene, True
            case events.RoundEnded(scene, played):
                if self._has_paused:  # The key that skipped a wait must not answer what follows.
                    self._editor.forget_keys()
                sheet = score_sheet(scene.names, played, console.width)
                next_table = draw_table(self._scene or scene, console.width)
                rows = len(sheet) + len(next_table) + len(scene.names) + 3
                self._sheet_scrolls_away, self._scene = rows > console.size.lines, None
            case events.Thinking() if self._has_editor and self._editor.has_ctrl_c_waiting():
                raise KeyboardInterrupt
            case events.YourTurn():
                console.write("\a")
            case events.Reviewed():
                self._show_review(event)

    def _answer(self, wait: Wait) -> str | None:
        """None if news came first."""
        if wait.kind in (Awaited.MOVE, Awaited.ENTRY, Awaited.OTHERS):
            if self._console.plain and self._is_table_new:  # There is no toolbar.
                self._console.say(". ".join(wait.advice).removesuffix(".") + ".")
            self._is_table_new = False
            return self._read("> ", wait)
        if wait.kind is Awaited.NEXT_DEAL and wait.may_skip and not self._sheet_scrolls_away:
            return ""
        if wait.kind is Awaited.HAND_OVER and self._scene is not None:
            self._console.clear()
            self._printer.forget_table()
            self._console.show(tell_turns(self._scene.names, self._recent, self._console.width))
        if wait.kind in (Awaited.NEXT_DEAL, Awaited.HAND_OVER):
            return self._read(f"Press Enter for {wait.question}. ")
        if wait.kind is Awaited.YES_OR_NO:
            choices = "[Y/n]" if wait.by_default else "[y/N]"
            return self._read(f"{wait.question} {choices} ", ctrl_c_backs_out=True)
        return self._read(f"{wait.question} ", ctrl_c_backs_out=not self._is_hosted)

    def _read(
        self,
        prompt: str,
        command: Wait | None = None,
        ctrl_c_backs_out: bool = False,
        is_page: bool = False,
    ) -> str | None:
        """The end of input is `quit`. Ctrl-C clears the line. News waits until a page is read."""
        prompt = self._console.as_text(spans(prompt))
        while True:
            try:
                if self._can_edit():
                    line = self._editor.ask(
                        prompt, command, self._scene, None if is_page else self._table
                    )
                else:
                    print(prompt, end="", file=sys.stderr, flush=True)
                    line = input()
            except EOFError:
                return "quit"
            except KeyboardInterrupt:
                if ctrl_c_backs_out:
                    return "quit"
                continue
            if line is None or len(line) <= MAX_LINE:
                return line
            self._console.say(f"that line is over {MAX_LINE:,} characters long", style="bold")

    def _can_edit(self) -> bool:
        return self._is_hosted or (is_full_terminal() and not self._console.plain)

    @cached_property
    def _editor(self) -> "LineEditor":
        # Imported once the first table is on screen: it is the slowest part of starting.
        from rummy_cli.ui.prompt.line_editor import LineEditor

        self._has_editor = True
        return LineEditor(self._console)

    def _show_review(self, event: events.Reviewed) -> None:
        """A page ends at a blank line where it can, so that a table stays with its comment."""
        from rummy_cli.ui.reports.review import review_report

        console = self._console
        report = review_report(event.game, event.review, console.width, False, console.plain)
        lines: list[Line] = [[], *report]
        height = max(4, console.size.lines - 2)
        while len(lines) > height:
            end = max((at for at in range(1, height + 1) if not lines[at]), default=height)
            console.show(lines[:end])
            lines = lines[end:]
            if plain(self._read("Press Enter for more. ", is_page=True) or "") in LEAVING_WORDS:
                return
        console.show(lines)
        if self._beside_keys:  # The full screen is about to cover it.
            self._read("Press Enter for the score sheet. ", is_page=True)
