"""The game as lines in and lines out. A keyboard and a script differ only in their `Source`."""

from collections import deque
from typing import Protocol

from rummy_cli.engine.errors import RummyError
from rummy_cli.ui.drawing.console import Console, warn
from rummy_cli.ui.drawing.narration import (
    game_result,
    score_sheet,
    start_of_recent_turns,
    tell_turns,
)
from rummy_cli.ui.drawing.plain_table import table_lines
from rummy_cli.ui.drawing.styled_text import Line, TextWithCards, paragraphs
from rummy_cli.ui.drawing.table import draw_table
from rummy_cli.ui.play.dispatch import dispatch, split_commands
from rummy_cli.ui.play.registry import Reply
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.completion import advice
from rummy_cli.wording import possessive


class Source(Protocol):
    def read(self) -> str | None:
        """The next line, or None at the end of input."""

    def confirm(self, question: str) -> bool: ...

    def wait(self, message: str) -> bool:
        """Let a person read on when ready. False if they leave instead."""

    def refuse(self, message: str) -> None: ...

    def is_interrupted(self) -> bool:
        """Whether Ctrl-C was pressed too soon after Enter to come as a signal."""


class PromptLoop:
    def __init__(self, session: Session, console: Console, source: Source) -> None:
        self._session, self._console, self._source = session, console, source
        # Moves of this round already told. Real cards may not have been dealt yet.
        self._told = start_of_recent_turns(session.table) if session.game.rounds else 0
        self._stale = True  # The table has changed since it was last drawn.
        self._chain: deque[str] = deque()
        self._done: list[str] = []
        self._last_table: list[Line] = []

    def run(self) -> list[str]:
        """Play until the game, the input or the player's patience ends. Returns unrun commands."""
        while not self._session.wants_to_leave and self._catch_up():
            if self._chain:
                self._run_command(self._chain.popleft())
            elif not self._read_line():
                break
        return list(self._chain)

    def _catch_up(self) -> bool:
        """Play and tell all that happens until a person must type. False if nobody will."""
        session = self._session
        while True:
            if session.is_bots_turn() and self._source.is_interrupted():
                raise KeyboardInterrupt
            session.let_bots_move()
            self._tell()
            if session.round.outcome is None:
                return True
            if not self._end_round():
                return False

    def _tell(self) -> None:
        session = self._session
        width = self._console.width
        self._console.show(tell_turns(session.names, session.events()[self._told :], width))
        self._told = len(session.table.moves)

    def _end_round(self) -> bool:
        session, console = self._session, self._console
        sheet = score_sheet(session.names, session.round, console.width, console.plain)
        guidance = paragraphs(session.guidance(), console.width, "note")
        console.show([[], *sheet, [], *guidance])
        if session.game.winner is not None:
            console.say(game_result(session.game), style="bold")
            return False
        if session.at_terminal:
            self._chain.clear()  # It was typed for a hand that is gone.
            next_screen = len(draw_table(session.scene(), console.width)) + len(session.names) + 3
            scrolls_away = len(sheet) + next_screen > console.size.lines
            must_wait = (scrolls_away or guidance) and not session.shares_screen
            if must_wait and not self._source.wait("the next deal"):
                return False
        session.deal()
        self._told, self._stale, self._last_table = 0, True, []
        return True

    def _read_line(self) -> bool:
        session = self._session
        if session.awaits_hand_over and not self._hand_over():
            return False
        if self._stale:
            self._show_table()
            self._stale = False
        return self._read_commands()

    def _show_table(self) -> None:
        session, console = self._session, self._console
        lines = table_lines(session.scene(), console.width, console.plain)
        if console.plain:  # Only the news is read out, if there is any.
            news = [line for line in lines if line not in self._last_table]
            lines, self._last_table = news or lines, lines
        console.show(lines)
        console.say(*session.guidance(), style="note")
        if console.plain and session.at_terminal:  # There is no toolbar.
            console.say(TextWithCards(". ".join(advice(session)).removesuffix(".") + "."))

    def _read_commands(self) -> bool:
        for warning in self._session.take_warnings():
            warn(warning)
        line = self._source.read()
        self._chain, self._done = deque(split_commands(line or "")), []
        return line is not None

    def _hand_over(self) -> bool:
        session = self._session
        if session.screen_seat is not None:
            self._console.clear()
            self._last_table = []
            self._told = start_of_recent_turns(session.table)
            self._tell()
        session.screen_seat = session.seat
        return self._source.wait(f"{possessive(session.names[session.seat])} hand")

    def _run_command(self, text: str) -> None:
        session = self._session
        try:
            if session.awaits_hand_over:
                raise RummyError(f"it is {possessive(session.names[session.seat])} turn now")
            reply = self._dispatch(text)
            wraps = any(len(line) > self._console.width for line in reply.lines)
            self._console.say(*(reply.narrow if wraps and reply.narrow else reply.lines))
            if reply.question:
                if not self._source.confirm(reply.question):
                    self._chain.clear()
                    return
                reply = self._dispatch(text, confirmed=True)
        except RummyError as error:
            self._source.refuse(f"{error}{self._chain_report(text)}")
            self._chain.clear()
            return
        self._done.append(text)
        self._stale |= reply.redraw
        if reply.in_full:
            self._last_table = []

    def _dispatch(self, text: str, confirmed: bool = False) -> Reply:
        return dispatch(self._session, text, confirmed)

    def _chain_report(self, refused: str) -> str:
        if not self._done and not self._chain:
            return ""
        done = "; ".join(self._done) or "nothing"
        return f" (done: {done}; stopped at: {refused})"
