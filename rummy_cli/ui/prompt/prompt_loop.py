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
from rummy_cli.ui.drawing.table import draw_table
from rummy_cli.ui.play.commands import dispatch, split_commands
from rummy_cli.ui.play.registry import Reply
from rummy_cli.ui.play.session import Session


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

    def run(self) -> int:
        """Play until the game, the input or the player's patience ends. Returns unrun commands."""
        session = self._session
        while not session.wants_to_leave:
            if session.is_bots_turn() and self._source.is_interrupted():
                raise KeyboardInterrupt
            session.let_bots_move()
            self._tell()
            if session.round.outcome is not None:
                if not self._end_round():
                    break
            elif self._chain:
                self._run_command(self._chain.popleft())
            elif not self._read_line():
                break
        return len(self._chain)

    def _tell(self) -> None:
        session = self._session
        width = self._console.width
        self._console.show(tell_turns(session.names, session.events()[self._told :], width))
        self._told = len(session.table.moves)

    def _end_round(self) -> bool:
        session, console = self._session, self._console
        sheet = score_sheet(session.names, session.round, console.width)
        console.show([[], *sheet, []])
        if session.game.winner is not None:
            console.say(game_result(session.game), style="bold")
            return False
        if session.at_terminal:
            self._chain.clear()  # It was typed for a hand that is gone.
            next_screen = len(draw_table(session.scene(), console.width)) + len(session.names) + 3
            scrolls_away = len(sheet) + next_screen > console.size.lines
            if (
                scrolls_away
                and not session.shares_screen
                and not self._source.wait("the next deal")
            ):
                return False
        session.deal()
        self._told, self._stale = 0, True
        return True

    def _read_line(self) -> bool:
        session = self._session
        if session.awaits_hand_over and not self._hand_over():
            return False
        if self._stale:
            self._console.show(draw_table(session.scene(), self._console.width))
            self._stale = False
        return self._read_commands()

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
            self._told = start_of_recent_turns(session.table)
            self._tell()
        session.screen_seat = session.seat
        return self._source.wait(f"{session.names[session.seat]}'s hand")

    def _run_command(self, text: str) -> None:
        session = self._session
        try:
            if session.awaits_hand_over:
                raise RummyError(f"it is {session.names[session.seat]}'s turn now")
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

    def _dispatch(self, text: str, confirmed: bool = False) -> Reply:
        return dispatch(self._session, text, confirmed)

    def _chain_report(self, refused: str) -> str:
        if not self._done and not self._chain:
            return ""
        done = "; ".join(self._done) or "nothing"
        return f" (done: {done}; stopped at: {refused})"
