"""The prompt of `rummy coach`, where the deals and the others' moves are typed too."""

from rummy_cli.engine.round import Round
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.narration import game_result, score_sheet
from rummy_cli.ui.play.real_cards import RealCardsSession
from rummy_cli.ui.play.registry import Reply, command_in
from rummy_cli.ui.prompt.prompt_loop import PromptLoop, Source


class RealCardsLoop(PromptLoop):
    def __init__(self, session: RealCardsSession, console: Console, source: Source) -> None:
        super().__init__(session, console, source)
        self._real_cards = session
        self._scored: Round | None = None  # The round whose score sheet was shown last.
        self._asked: str | None = None

    def _catch_up(self) -> bool:
        game = self._session.game
        if game.rounds:
            self._show_news()
        if game.winner is not None:
            self._console.say(game_result(game), style="bold")
            if self._session.at_terminal:
                self._offer_undo()
        return game.winner is None

    def _offer_undo(self) -> None:
        """A mistyped score can end the game."""
        self._chain.clear()
        self._console.say(self._session.question() or "", style="note")
        found = command_in(self._source.read() or "")
        if found and found.name == "undo":
            self._asked = None
            self._run_command("undo")

    def _show_news(self) -> None:
        session = self._session
        if session.round is not self._scored:
            self._tell()
        if session.round.outcome is not None and session.round is not self._scored:
            self._scored, self._told = session.round, 0
            sheet = score_sheet(
                session.names, session.round, self._console.width, self._console.plain
            )
            self._console.show([[], *sheet, []])

    def _read_line(self) -> bool:
        session = self._real_cards
        if not session.game.needs_deal() and session.table.ending is None:
            self._asked = None
            return super()._read_line()
        if session.question() != self._asked:
            self._asked = session.question()
            self._console.say(self._asked or "", style="note")
        return self._read_commands()

    def _dispatch(self, text: str, confirmed: bool = False) -> Reply:
        session = self._real_cards
        rounds_before = len(session.game.rounds)
        was_scored = bool(rounds_before) and session.round.outcome is not None
        reply = session.enter(text, confirmed)
        if len(session.game.rounds) != rounds_before:
            self._told = 0
        elif was_scored and session.round.outcome is None:  # An undo opened the round again.
            self._told = len(session.table.moves)
        return reply
