"""The front end for a person who types at a terminal."""

import sys
from functools import cached_property, partial
from typing import TYPE_CHECKING

from rummy_cli.engine.table import MadeMove
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting import events
from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Display, Event, Scene
from rummy_cli.sitting.waits import LEAVING_WORDS, Awaited, Reply, Wait
from rummy_cli.transcript.text_lines import MAX_LINE
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.frame import draw_table
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.styled_text import Line, spans
from rummy_cli.ui.prompt.printer import Printer
from rummy_cli.ui.reports.progress_bar import ProgressBar

if TYPE_CHECKING:
    from rummy_cli.ui.prompt.line_editor import LineEditor

AIM = "Empty your hand by laying sets (7c 7h 7s) and runs (5h 6h 7h) on the table."
LESSON = "New to Rummy? Type learn for a five-minute lesson."
_WELCOME = [
    AIM,
    "Each turn: d draws or t takes the discard, m lays melds, then discard a card.",
    "Type a card such as 10d to discard it. Type help or rules at any time.",
    LESSON,
]
_KEYS_OFFER = "Type keys for a full-screen card table, played by keys and the mouse."


class Prompt:
    """Prints a sitting's events, and reads a line for each of its waits."""

    def __init__(self, connection: Connection, console: Console) -> None:
        self._connection, self._console = connection, console
        self._printer = Printer(console)
        self._has_editor = False  # Whether the line editor has been loaded yet.
        self._scene: Scene | None = None  # The latest table, while its hand is on the screen.
        self._shows_secret = False  # Whether the hands shown must be kept from other players.
        self._recent: list[MadeMove] = []  # The latest turns, to tell again after a hand-over.
        self._listed_menu: list[Reply] = []  # The choices of the latest question.
        self._are_cues_due = False  # Whether a screen reader has yet to be told what to type.
        self._sheet_scrolls_away = False  # Whether the next deal would push the score sheet off.
        self._has_paused = False  # Whether a bot's move was paced since the latest table.

    def run(self) -> Display | None:
        """Run until the connection ends, or return the display that the person chooses."""
        connection = self._connection
        while not connection.is_over:
            with ProgressBar(plain=self._console.plain) as bar:
                connection.on_progress = partial(self._watch_work, bar)
                event = next(connection.events(), None)
            if isinstance(event, events.DisplayChosen):
                if self._shows_secret:  # It would be there again when a full screen closes.
                    self._console.clear()
                return event.display
            if event is not None:
                self._show(event)
            elif (wait := connection.waiting) and (line := self._answer(wait)) is not None:
                connection.send(line)
        return None

    def _watch_work(self, bar: ProgressBar, done: int, total: int) -> None:
        """Show the progress of slow work, and stop it if Ctrl-C came as a key and not a signal."""
        if self._has_editor and self._editor.take_ctrl_c():
            raise KeyboardInterrupt
        bar.update(done, total)

    def _show(self, event: Event) -> None:
        """Print an event, pausing at a bot's move, and note what the later prompts need of it."""
        console = self._console
        is_paced = console.pace and not console.plain and console.edits_lines
        if isinstance(event, events.Moved) and event.by_bot and is_paced:
            moves = self._printer.turn_so_far + event.moves
            self._has_paused = True
            self._editor.pause(tell_turns(event.scene.names, moves, console.width, marks_last=True))
        self._printer.show(event)
        match event:
            case events.Welcomed():
                console.say(*_WELCOME, style="note")
            case events.KeysOffered() if console.can_fill_screen and not console.plain:
                console.say(_KEYS_OFFER, style="note")
            case events.Moved(scene):
                self._recent = scene.recent
            case events.Shown(scene):
                self._shows_secret = event.is_secret
                self._scene, self._are_cues_due, self._has_paused = scene, True, False
            case events.RoundEnded():
                self._note_score_sheet(event)
            case events.YourTurn():
                console.write("\a")
            case events.Reviewed():
                self._show_review(event)
            case events.StatsShown() | events.GamesListed():
                from rummy_cli.ui.reports.pages import report_lines

                self._show_pages(report_lines(event, console.plain, console.width))

    def _note_score_sheet(self, ended: events.RoundEnded) -> None:
        """Note whether the next table would scroll the score sheet away, and forget the hand.

        If it would, the next deal waits for Enter.
        """
        console, names = self._console, ended.scene.names
        if self._has_paused:  # The key that skipped a wait must not answer what follows.
            self._editor.forget_keys()
        sheet = score_sheet(names, ended.played, console.width)
        next_table = draw_table(self._scene or ended.scene, console.width)
        rows = len(sheet) + len(next_table) + len(names) + 3
        self._sheet_scrolls_away, self._scene = rows > console.size.lines, None

    def _answer(self, wait: Wait) -> str | None:
        """Prompt for what the wait asks, and return the line, or None if an event came first.

        The pause after a score sheet is skipped if the sheet will stay in sight.
        """
        self._list_menu(wait.choices)
        match wait.kind:
            case Awaited.NEXT_DEAL if wait.may_skip and not self._sheet_scrolls_away:
                return ""
            case Awaited.NEXT_DEAL | Awaited.HAND_OVER:
                if wait.kind is Awaited.HAND_OVER:
                    self._hide_hand()
                return self._read(f"Press Enter for {wait.question}. ")
            case Awaited.YES_OR_NO:
                choices = "[Y/n]" if wait.default == "yes" else "[y/N]"
                return self._read(f"{wait.question} {choices} ", ctrl_c_backs_out=True)
            case Awaited.CHOICE | Awaited.NEXT_GAME:
                return self._read(f"{wait.question} ", ctrl_c_backs_out=True)
        if self._console.plain and self._are_cues_due:  # There is no toolbar.
            self._console.say(". ".join(wait.cues).removesuffix(".") + ".")
        self._are_cues_due = False
        return self._read("> ", wait)

    def _list_menu(self, choices: list[Reply]) -> None:
        """List the choices that have summaries, unless the same question is being asked again."""
        if choices != self._listed_menu:
            described = [each for each in choices if each.summary]
            self._console.say(
                *(f"  {each.key}. {each.label}: {each.summary}" for each in described)
            )
        self._listed_menu = choices

    def _hide_hand(self) -> None:
        """Wipe the screen if a hand is on it, and tell the latest turns again."""
        if self._scene is not None:
            self._console.clear()
            self._printer.forget_table()
            self._console.show(tell_turns(self._scene.names, self._recent, self._console.width))

    def _read(
        self,
        prompt: str,
        command: Wait | None = None,
        ctrl_c_backs_out: bool = False,
        holds_news: bool = False,
    ) -> str | None:
        """Read a line, with a toolbar if it is for a `command`. Return None if news comes first.

        The end of input is `quit`, and so is Ctrl-C if `ctrl_c_backs_out`. Otherwise Ctrl-C clears
        the line, or on an empty one stops a thinking bot. With `holds_news`, news does not
        interrupt.
        """
        prompt = self._console.as_text(spans(prompt))
        while True:
            try:
                if self._console.edits_lines:
                    news_from = None if holds_news else self._connection
                    line = self._editor.ask(prompt, command, self._scene, news_from)
                else:
                    print(prompt, end="", file=sys.stderr, flush=True)
                    line = input()
            except EOFError:
                return "quit"
            except KeyboardInterrupt:
                if command and command.kind is Awaited.BOT and not self._editor.has_text(command):
                    raise
                if ctrl_c_backs_out:
                    return "quit"
                continue
            if line is None or len(line) <= MAX_LINE:
                return line
            self._console.say(f"that line is over {MAX_LINE:,} characters long", style="bold")

    @cached_property
    def _editor(self) -> "LineEditor":
        # Imported once the first table is on screen: it is the slowest part of starting.
        from rummy_cli.ui.prompt.line_editor import LineEditor

        self._has_editor = True
        return LineEditor(self._console)

    def _show_review(self, event: events.Reviewed) -> None:
        from rummy_cli.ui.reports.review import review_report

        game, console = event.transcript.game, self._console
        self._show_pages(
            [[], *review_report(game, event.review, console.width, False, console.plain)]
        )

    def _show_pages(self, lines: list[Line]) -> None:
        """Print a screenful at a time, awaiting Enter. A page ends at a blank line if it can."""
        height = max(4, self._console.size.lines - 2)
        while len(lines) > height:
            end = max((at for at in range(1, height + 1) if not lines[at]), default=height)
            self._console.show(lines[:end])
            lines = lines[end:]
            if plain(self._read("Press Enter for more. ", holds_news=True) or "") in LEAVING_WORDS:
                return
        self._console.show(lines)
