"""Key mode: the front end that shows a sitting on a full screen, for keys and the mouse."""

from collections import deque
from functools import partial

from rummy_cli.sitting import events
from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Display, Event
from rummy_cli.sitting.waits import Awaited
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.styled_text import Line, Target
from rummy_cli.ui.reports.progress_bar import ProgressBar
from rummy_cli.ui.screen.board import Board
from rummy_cli.ui.screen.controls import Controls
from rummy_cli.ui.screen.full_screen import FullScreen
from rummy_cli.ui.screen.keys import Key
from rummy_cli.ui.screen.review_viewer import ReviewViewer

_MOST_NEWS = 4  # How many sentences that came unasked stay on the screen.


class KeyMode:
    """The full-screen front end. It shows events on a `Board`, and turns keys into commands."""

    def __init__(self, connection: Connection, console: Console) -> None:
        self._connection, self._console = connection, console
        self._screen = FullScreen(console)
        self._screen.pane = self
        self._board = Board(console)
        self._controls = Controls(self._board, self._screen, self._send)
        self._unshown: deque[Event] = deque()  # They wait while a bot's move is on the screen.
        self._last_shown: Event | None = None  # The latest event, until it has had its pause.
        self._is_woken = False  # Whether `_take_news` is due to be called.
        self._chosen_display: Display | None = None

    def run(self) -> Display | None:
        """Run until the connection ends, or return the display that the person chooses."""
        with ProgressBar() as bar:
            self._connection.on_progress = bar.update
            self._fetch_events()
        self._show_events(pace=0)
        if not self._is_done():
            self._connection.on_news = self._wake
            self._screen.app.pre_run_callables.append(partial(self._screen.soon, self._take_news))
            self._screen.run()
        if self._chosen_display is None:  # The last words stay when the full screen has gone.
            self._console.say(*filter(None, [self._board.result]), style="bold")
            self._console.say(*self._board.message)
        return self._chosen_display

    def active_keys(self) -> list[Key]:
        return self._controls.active_keys()

    def draw(self, keys: list[Key], width: int, height: int) -> list[Line]:
        return self._board.draw(keys, width, height)

    def on_gesture(self, down: Target | None, up: Target | None) -> None:
        self._controls.on_gesture(down, up)

    def _is_done(self) -> bool:
        return self._connection.is_over or self._chosen_display is not None

    def _send(self, line: str) -> None:
        """Send a line, and show what follows from it."""
        with self._screen.slow_work() as self._connection.on_progress:
            self._connection.send(line)
            self._fetch_events()
        self._show_events(self._console.pace)

    def _wake(self) -> None:
        """From any thread, have `_take_news` called soon. A call for each event would flood."""
        if not self._is_woken:
            self._is_woken = True
            self._screen.soon(self._take_news)

    def _take_news(self) -> None:
        """Show any events that others at a hosted table have caused, and trim the old messages."""
        self._is_woken = False
        if not self._connection.has_news():
            return
        is_pausing = bool(self._unshown)
        self._fetch_events()
        if not is_pausing:
            self._show_events(self._console.pace)
        if not self._board.waits_for(Awaited.GUESTS):  # There the message is the invitation.
            del self._board.message[:-_MOST_NEWS]

    def _fetch_events(self) -> None:
        """Queue the connection's events, up to a change of display, which ends key mode."""
        if self._chosen_display is not None:
            return
        for event in self._connection.events():
            if isinstance(event, events.DisplayChosen):
                self._chosen_display = event.display
                return
            self._unshown.append(event)

    def _show_events(self, pace: float) -> None:
        """Show the queued events, with a pause of `pace` seconds between a bot's moves.

        Then show the wait that follows them, or close the screen if there is none.
        """
        board = self._board
        while self._unshown:
            if pace and _needs_pause(self._last_shown, self._unshown[0]):
                self._last_shown, board.wait = None, None
                self._screen.pause(pace, partial(self._show_events, pace), self._skip_pauses)
                return
            self._last_shown = self._unshown.popleft()
            self._show(self._last_shown)
        board.wait = None if self._is_done() else self._connection.waiting
        if board.wait is None:
            self._screen.close()
        elif board.wait.kind is Awaited.HAND_OVER and board.cursor is not None:
            board.cursor, board.message = None, []  # What was said may be about that hand.
            self._screen.show_page(None)
        elif board.wait.kind is Awaited.ENTRY:
            self._controls.ask_for_command()

    def _skip_pauses(self) -> bool:
        """Show all queued events at once. Return False if the key that asked should be dropped.

        It is dropped unless the table is next, so that it cannot turn a score sheet unread.
        """
        self._show_events(pace=0)
        return self._board.waits_for(Awaited.MOVE, Awaited.OTHERS, Awaited.BOT)

    def _show(self, event: Event) -> None:
        """Pass an event to the board, but open a viewer for a review and a page for a long text.

        A round's end, and the turn's coming round, ring the bell.
        """
        if isinstance(event, events.Reviewed):
            self._screen.pane = ReviewViewer(event, self._screen, self._console, self._end_review)
        elif isinstance(event, events.StatsShown | events.GamesListed):
            from rummy_cli.ui.reports.pages import report_lines

            self._screen.show_page(partial(report_lines, event, False))
        elif isinstance(event, events.LookChanged):
            self._console.pace, self._console.four_colour = event.pace, event.four_colour
        elif type(event) is events.Said and self._board.scene is not None:
            self._board.show(events.Said(self._screen.page_if_long(event.lines)))
        else:
            self._board.show(event)
        if self._controls.rings_bell and isinstance(event, events.RoundEnded | events.YourTurn):
            self._screen.app.output.bell()

    def _end_review(self) -> None:
        self._screen.pane = self


def _needs_pause(shown: Event | None, coming: Event) -> bool:
    """Whether to pause at a move: before a bot's move, or between a bot's and the score sheet."""
    if not isinstance(shown, events.Moved):
        return False
    if isinstance(coming, events.Moved):
        return coming.by_bot
    return shown.by_bot and isinstance(coming, events.RoundEnded)
