"""`rummy practice`: puzzle after puzzle at the table, and what the coach says of each answer."""

from collections.abc import Callable

from rummy_cli.coach.advice import hint, objection, verdict_on
from rummy_cli.coach.answers import answer
from rummy_cli.coach.decisions import Decision
from rummy_cli.coach.mistakes import MistakeKind
from rummy_cli.coach.review import examine, explain
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import Move
from rummy_cli.notation.plain_text import plain
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Awaited, Refused, Said, Steps, Wait, agrees, answer_to
from rummy_cli.sitting.live_game import Audience, LiveGame
from rummy_cli.sitting.policy import Exercise
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.study.puzzles import Puzzle
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import counted

_TIMING = "Is a rummy still worth waiting for, or is it time to get the points out of your hand?"
_NUDGES: dict[str, str] = {
    MistakeKind.LAID_TOO_EARLY: _TIMING,
    MistakeKind.HELD_TOO_LONG: _TIMING,
    MistakeKind.FED_THE_NEXT_PLAYER: "What is the next player collecting? odds may tell you.",
    MistakeKind.WRONG_PICK_UP: "Does the top discard do more for you than an unseen card might?",
    MistakeKind.KEPT_THE_WRONG_CARDS: "Which cards can still meld? odds lists what would help.",
}


def practise(queue: PuzzleQueue, table: Controller) -> Steps[None]:
    results: list[bool] = []
    has_told_of_bots = False
    for number, puzzle in enumerate(queue.puzzles(lambda *done: table.on_progress(*done)), 1):
        if not puzzle.entry.path and not has_told_of_bots:
            has_told_of_bots = True
            yield Said(["No mistake of yours is waiting, so this is from the bots."], "faint")
        attempt = Attempt(puzzle, number, table.audience)
        yield from table.play(attempt)
        table.unrun.clear()
        if attempt.answer is None:
            break
        results.append(attempt.is_solved())
        days = queue.mark(puzzle, results[-1])
        verdict = "Solved!" if results[-1] else "Not quite." if attempt.answer else "Skipped."
        yield Said([verdict], "glow bold" if results[-1] else "bold")
        attempt = yield from _with_second_tries(attempt, puzzle, number, table)
        yield Said(attempt.explanation())
        if table.audience is not Audience.SCRIPT:
            when = "tomorrow" if days == 1 else f"in {days} days, to see that it has stuck"
            yield Said([f"This one comes back {when}."], "faint")
            if not (yield from attempt.take_questions(lambda *done: table.on_progress(*done))):
                break
        yield Said([""])
    if results:
        yield Said([f"You solved {sum(results)} of {counted(len(results), 'puzzle')}."])


def _with_second_tries(
    attempt: "Attempt", puzzle: Puzzle, number: int, table: Controller
) -> Steps["Attempt"]:
    """Returns the last try that was finished. Only the first sets when the puzzle comes back."""
    seat = puzzle.view.seat_index
    while table.audience is not Audience.SCRIPT and attempt.answer and not attempt.is_solved():
        if not (yield from agrees(seat, "Try again before you see the answer?", by_default=True)):
            break
        again = Attempt(puzzle, number, table.audience)
        yield from table.play(again)
        if not again.answer:
            break
        attempt = again
        yield Said(["Solved!"], "glow bold") if again.is_solved() else Said(["Not quite."], "bold")
    return attempt


class Attempt(Exercise):
    """One try at a puzzle. It is over once the decision is made."""

    def __init__(self, puzzle: Puzzle, number: int, audience: Audience) -> None:
        self._puzzle, self._number, self._asked = puzzle, number, puzzle.view.copy()
        self._seat = self._asked.seat_index
        loop = GameLoop(puzzle.game.copy(), 0, [None] * len(puzzle.game.players), [])
        super().__init__(LiveGame(loop, audience, people=[self._seat]))
        self.game.orders.of(self._seat).sort(self._asked.hand_bits, "melds")
        self.answer: list[Move] | None = None  # Empty if the person gave up.

    def is_over(self) -> bool:
        return self.answer is not None

    def is_silent(self) -> bool:
        return self.is_over()

    def take_entry(self, text: str) -> bool:
        if plain(text) == "skip":
            self.answer = []
        return self.is_over()

    def advice(self, seat: int) -> list[str]:
        task = "Lay what you like, then discard" if self._asked.has_drawn else "d: draw   t: take"
        return [f"{task}   hint   skip   quit"]

    def guidance(self) -> list[str]:
        if self.game.table.laid_this_turn:
            return []
        entry = self._puzzle.entry
        origin = "a saved game" if entry.path else "a game between bots"
        task = "Finish the turn." if self._asked.has_drawn else "Draw or take?"
        return [
            f"Puzzle {self._number}, from {origin}{', back again' if entry.due else ''}. {task}"
        ]

    def own_hint(self) -> str:
        nudge = _NUDGES.get(self._puzzle.entry.lesson, "")
        return f"{nudge} Type skip to see the answer.".lstrip()

    def play(self, move: Move) -> None:
        if not self._asked.has_drawn:  # The card that a draw would bring is no part of the puzzle.
            self.answer = [move]
            return
        self.game.play(move)
        if not self.game.is_turn_of(self._seat):
            self.answer = self.game.table.moves[len(self._asked.table.moves) :]

    def is_solved(self) -> bool:
        return bool(self.answer) and not objection(self._asked, self.game.names, self.answer or [])

    def explanation(self) -> list[str]:
        """With no answer, a mistake from a saved game is explained by what was played there."""
        view, names = self._asked, self.game.names
        if self.answer:
            return verdict_on(view, names, self.answer)
        if self._puzzle.entry.path:
            return explain(examine(Decision(view, self._puzzle.played, 0), names), names)
        return hint(view, names)

    def take_questions(self, on_progress: Callable[[int, int], None]) -> Steps[bool]:
        """The coach answers questions about the puzzle. Returns whether another is wanted."""
        wait = Wait(Awaited.ENTRY, self._seat, advice=["why: every play weighed   odds   quit"])
        while True:
            yield Said(["Press Enter for the next puzzle."], "note")
            question = yield from answer_to(wait)
            if question is None or question in ("", "next"):
                return question is not None
            try:
                question = "hint all" if question.startswith("why") else question
                lines = answer(self._asked, self.game.names, question, on_progress)
                yield Said(lines)
            except RummyError as error:
                yield Refused(str(error))
