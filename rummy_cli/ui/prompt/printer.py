"""The controller's events as lines of output, for the prompt and for scripts."""

from rummy_cli.engine.table import MadeMove
from rummy_cli.sitting import events
from rummy_cli.sitting.events import Event
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.plain_table import table_lines
from rummy_cli.ui.drawing.styled_text import Line, cells


class Printer:
    """Prints the events that are printed alike for a person and for a script."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._last_table: list[Line] = []
        self.turn_so_far: list[MadeMove] = []  # A bot's turn is printed once it is whole.

    def show(self, event: Event) -> None:
        """Print an event, if it is of a kind that is printed. A bot's turn is printed whole."""
        console = self._console
        match event:
            case events.Said(lines, style, narrow):
                wraps = any(cells(line) > console.width for line in lines)
                console.say(*(narrow if wraps and narrow else lines), style=style)
            case events.Refused(text) | events.GameEnded(text):
                console.say(text, style="bold")
            case events.Suggested():
                console.say(event.line(), style="note")
            case events.LookChanged(pace, four_colour):
                console.pace, console.four_colour = pace, four_colour
            case events.Warned(message):
                warn(message)
            case events.Moved(scene, moves, by_bot):
                self.turn_so_far += moves
                table = scene.view.table
                if not by_bot or not table.has_drawn or table.ending is not None:
                    console.show(tell_turns(scene.names, self.turn_so_far, console.width))
                    self.turn_so_far = []
            case events.Shown(scene, in_full, guidance):
                lines_now = table_lines(scene, console.width, console.plain)
                # A screen reader is told only the news, if there is any.
                news = [line for line in lines_now if line not in self._last_table]
                console.show(news if console.plain and news and not in_full else lines_now)
                console.say(*guidance, style="note")
                self._last_table = lines_now
            case events.RoundEnded(scene, played):
                sheet = score_sheet(scene.names, played, console.width, console.plain)
                console.show([[], *sheet, []])
                self.forget_table()
            case events.DailyScored(score, analyze_arguments):
                from rummy_cli.ui.reports.daily import daily_report  # It is slow to load.

                console.show(
                    [[], *daily_report(score, analyze_arguments, console.width, console.plain)]
                )

    def forget_table(self) -> None:
        """Forget the last table, so that a screen reader is told the whole of the next."""
        self._last_table = []
