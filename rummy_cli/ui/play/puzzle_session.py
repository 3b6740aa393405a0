"""One puzzle at the table, and what the coach says of the answer."""

from rummy_cli.coach.advice import hint, objection, verdict_on
from rummy_cli.coach.answers import answer
from rummy_cli.coach.decisions import Decision
from rummy_cli.coach.mistakes import MistakeKind
from rummy_cli.coach.review import examine, explain
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.legality import judge
from rummy_cli.engine.moves import Move
from rummy_cli.notation.parser import plain
from rummy_cli.study.puzzles import Puzzle
from rummy_cli.ui.drawing.styled_text import TextWithCards
from rummy_cli.ui.play.exercise import ExerciseSession

_TIMING = "Is a rummy still worth waiting for, or is it time to get the points out of your hand?"
_NUDGES: dict[str, str] = {
    MistakeKind.LAID_TOO_EARLY: _TIMING,
    MistakeKind.HELD_TOO_LONG: _TIMING,
    MistakeKind.FED_THE_NEXT_PLAYER: "What is the next player collecting? odds may tell you.",
    MistakeKind.WRONG_PICK_UP: "Does the top discard do more for you than an unseen card might?",
    MistakeKind.KEPT_THE_WRONG_CARDS: "Which cards can still meld? odds lists what would help.",
}


class PuzzleSession(ExerciseSession):
    def __init__(self, puzzle: Puzzle, number: int, at_terminal: bool) -> None:
        game, self._asked = puzzle.game, puzzle.view.copy()
        loop = GameLoop(game, 0, [None] * len(game.players), [])
        super().__init__(loop, self._asked.seat_index, at_terminal)
        self._record, self._played, self._number = puzzle.record, puzzle.played, number
        self.answer: list[Move] | None = None  # Empty if the person gave up.
        self.order.sort(self.hand, "melds")

    def question(self) -> str:
        if self.answer is not None:
            return "why: every play weighed   odds   quit"
        task = "Lay what you like, then discard" if self._asked.has_drawn else "d: draw   t: take"
        return f"{task}   hint   skip   quit"

    def guidance(self) -> list[str]:
        if self.table.laid_this_turn:
            return []
        origin = "a saved game" if self._record.path else "a game between bots"
        again = ", back again" if self._record.due else ""
        task = "Finish the turn." if self._asked.has_drawn else "Draw or take?"
        return [f"Puzzle {self._number}, from {origin}{again}. {task}"]

    def own_hint(self) -> str:
        return f"{_NUDGES.get(self._record.lesson, '')} Type skip to see the answer.".lstrip()

    def play(self, move: Move) -> None:
        if not self._asked.has_drawn:  # The card that a draw would bring is no part of the puzzle.
            self.answer = [judge(self.view, move)]
            return
        super().play(move)
        if self.table.ending is not None or not self.table.has_drawn:
            self.answer = self.table.moves[len(self._asked.table.moves) :]

    def is_solved(self) -> bool:
        return bool(self.answer) and not objection(self._asked, self.names, self.answer or [])

    def explanation(self) -> list[str]:
        """With no answer, a mistake from a saved game is explained by what was played there."""
        view, names = self._asked, self.names
        if self.answer:
            lines = verdict_on(view, names, self.answer)
        elif self._record.path:
            lines = explain(examine(Decision(view, self._played, 0), names), names)
        else:
            lines = hint(view, names)
        return list(map(TextWithCards, lines))

    def follow_up(self, question: str) -> list[str]:
        """The coach's answer about the position, once the puzzle is over."""
        is_why = plain(question).startswith("why")
        return list(
            map(TextWithCards, answer(self._asked, self.names, "hint all" if is_why else question))
        )
