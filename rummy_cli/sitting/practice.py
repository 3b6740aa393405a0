"""`rummy practice`: puzzle after puzzle at the table, and what the coach says of each answer."""

from functools import partial

from rummy_cli.coach.advice import hint, verdict_on
from rummy_cli.coach.answers import answer
from rummy_cli.coach.decisions import Decision
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.coach.mistakes import grade_of
from rummy_cli.coach.review import examine, explain
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.moves import Move
from rummy_cli.notation.parser import read_command
from rummy_cli.sitting.audience import Audience
from rummy_cli.sitting.controller import Controller
from rummy_cli.sitting.events import Aside, Refused, Said
from rummy_cli.sitting.farewell import shell_command
from rummy_cli.sitting.game_flow import play_game
from rummy_cli.sitting.live_game import LiveGame
from rummy_cli.sitting.policy import Exercise
from rummy_cli.sitting.waits import (
    Awaited,
    OnProgress,
    Reply,
    Steps,
    StoppedWork,
    Wait,
    answer_to,
    computed,
    yes_or_no,
)
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.study.puzzles import Puzzle
from rummy_cli.support.errors import RummyError
from rummy_cli.support.wording import counted

_TIMING = "Is a rummy still worth waiting for, or is it time to get the points out of your hand?"
# What `hint` says in a puzzle, for each kind of mistake that the puzzle may be about.
_NUDGES: dict[str, str] = {
    MistakeKind.LAID_TOO_EARLY: _TIMING,
    MistakeKind.HELD_TOO_LONG: _TIMING,
    MistakeKind.FED_THE_NEXT_PLAYER: "What is the next player collecting? odds may tell you.",
    MistakeKind.WRONG_PICK_UP: "Does the top discard do more for you than an unseen card might?",
    MistakeKind.KEPT_THE_WRONG_CARDS: "Which cards can still meld? odds lists what would help.",
}
_SKIP = Reply("Skip", "skip", "k")
_AFTER_PUZZLE = [
    Reply("Next", "next", "n"),
    Reply("Why", "why", "w"),
    Reply("Odds", "odds", "o"),
    Reply("Leave", "quit", "l"),
]
_WHAT_NEXT = "What next: the next puzzle, why, odds or quit? [next]"


def practise(queue: PuzzleQueue, controller: Controller) -> Steps[None]:
    """Set the queue's puzzles one after another, until the person leaves."""
    results: list[bool] = []
    has_told_of_bots = False
    finder = _PuzzleFinder(queue)
    while puzzle := (yield from computed(finder.find_next)):
        if not (puzzle.entry.path or puzzle.entry.due or puzzle.is_look_alike or has_told_of_bots):
            has_told_of_bots = True
            yield Said(["No mistake of yours is waiting, so this is from the bots."], "faint")
        attempt = Attempt(puzzle, len(results) + 1, controller.audience)
        yield from play_game(controller, attempt)
        controller.drop_typed_ahead()
        if attempt.answer is None:
            break
        results.append(attempt.is_solved())
        days = queue.mark(puzzle, results[-1])
        yield attempt.verdict()
        attempt = yield from _offer_more_tries(attempt, controller)
        yield Said(attempt.explanation())
        yield Aside([_origin_and_return(puzzle, days)], "faint")
        if not (yield from attempt.take_questions()):
            break
        yield Said([""])
    if results:
        yield Said([f"You solved {sum(results)} of {counted(len(results), 'puzzle')}."])
    elif puzzle is None:  # Only the queue of missed puzzles ever ends.
        yield Said(["No missed puzzle is waiting."])
    if not all(results):
        yield Aside([f"To try the missed ones again: {shell_command('practice', '--missed')}"])


def _origin_and_return(puzzle: Puzzle, days: int) -> str:
    """Say where a puzzle came from, and when it comes back. Before the answer, that is a clue."""
    origin = "a saved game" if puzzle.entry.path else "a game between bots"
    when = "tomorrow" if days == 1 else f"in {days} days"
    return f"This one is from {origin}, and comes back {when}."


class _PuzzleFinder:
    """Takes puzzles from a queue, and reports each search's progress to whoever asked for it."""

    def __init__(self, queue: PuzzleQueue) -> None:
        self._on_progress: OnProgress = lambda done, total: None
        self._puzzles = queue.puzzles(lambda done, total: self._on_progress(done, total))

    def find_next(self, on_progress: OnProgress) -> Puzzle | None:
        """Return the next puzzle, which may take a search, or None if the queue has ended."""
        self._on_progress = on_progress
        return next(self._puzzles, None)


def _offer_more_tries(attempt: "Attempt", controller: Controller) -> Steps["Attempt"]:
    """Let the person try a missed puzzle again, and return the last try that was finished."""
    question = "Try again before you see the answer?"
    while attempt.answer and not attempt.is_solved():
        if not (yield from yes_or_no(attempt.seat, question, default="yes", script_answer="no")):
            break
        again = attempt.afresh()
        yield from play_game(controller, again)
        if not again.answer:
            break
        attempt = again
        yield attempt.verdict()
    return attempt


class Attempt(Exercise):
    """The policy of one try at a puzzle, which ends with the draw or take, or with the discard."""

    def __init__(self, puzzle: Puzzle, number: int, audience: Audience) -> None:
        """Set up a copy of the puzzle's position, shown as puzzle `number` of this run."""
        self._puzzle, self._number = puzzle, number
        self.seat = puzzle.view.seat_index
        loop = GameLoop(puzzle.game.copy(), 0, [None] * len(puzzle.game.players), [])
        super().__init__(LiveGame(loop, audience, people=[self.seat], against=puzzle.against))
        self._puzzle_view = self.game.view(self.seat).copy()
        self.game.orders.of(self.seat).sort(self._puzzle_view.hand_bits, "melds")
        self.answer: list[Move] | None = None  # The moves made. Empty if the person gave up.

    def afresh(self) -> "Attempt":
        """Return another try at the same puzzle."""
        return Attempt(self._puzzle, self._number, self.game.audience)

    def is_over(self) -> bool:
        return self.answer is not None

    def is_silent(self) -> bool:
        return self.is_over()

    def give_up(self) -> None:
        self.answer = []

    def wait_for(self, seat: int) -> Wait:
        task = (
            "Lay what you like, then discard"
            if self._puzzle_view.has_drawn
            else "d: draw   t: take"
        )
        return Wait(Awaited.MOVE, seat, choices=[_SKIP], cues=[f"{task}   hint   skip   quit"])

    def guidance(self) -> list[str]:
        if self.game.table.laid_this_turn or self.is_over():
            return []
        again = ", back again" if self._puzzle.entry.due else ""
        task = "Finish the turn." if self._puzzle_view.has_drawn else "Draw or take?"
        return [f"Puzzle {self._number}{again}. {task}"]

    def own_hint(self) -> str:
        nudge = _NUDGES.get(self._puzzle.entry.lesson, "")
        return f"{nudge} To see the answer, skip.".lstrip()

    def accept_move(self, move: Move) -> None:
        """Take a draw or a take as the answer, unplayed. Play other moves, until the turn ends."""
        if (
            not self._puzzle_view.has_drawn
        ):  # The card that a draw would bring is no part of the puzzle.
            self.answer = [move]
            return
        self.game.make_move(move)
        if not self.game.is_turn_of(self.seat):
            self.answer = self.game.table.moves[len(self._puzzle_view.table.moves) :]

    def is_solved(self) -> bool:
        """Whether there is an answer, and the coach would not call it a mistake."""
        if not self.answer:
            return False
        weighing = self.game.coach.weigh(self._puzzle_view)
        return grade_of(weighing, weighing.gap_to(self.answer)) is None

    def verdict(self) -> Said:
        """Return the message "Solved!", "Not quite." or "Skipped."."""
        if self.is_solved():
            return Said(["Solved!"], "glow bold")
        return Said(["Not quite." if self.answer else "Skipped."], "bold")

    def explanation(self) -> list[str]:
        """Return the coach's explanation of the person's answer.

        After a skip, explain the mistake in their saved game, or for a bots' puzzle the best play.
        """
        view, coach = self._puzzle_view, self.game.coach
        if self.answer:
            return verdict_on(view, coach, self.answer)
        if self._puzzle.entry.path:
            return explain(examine(Decision(view, self._puzzle.played, 0), coach), coach.names)
        return hint(view, coach)

    def take_questions(self) -> Steps[bool]:
        """Answer `why`, `odds` and the like. Return True for the next puzzle, or False to leave."""
        wait = Wait(
            Awaited.CHOICE, self.seat, _WHAT_NEXT, _AFTER_PUZZLE, "next", script_answer="next"
        )
        while (question := (yield from answer_to(wait))) is not None and question != "next":
            typed = read_command("hint all" if question.startswith("why") else question)
            try:
                ask = partial(answer, self._puzzle_view, self.game.coach, typed)
                yield Said((yield from computed(ask)))
            except RummyError as error:
                yield Refused(str(error))
            except StoppedWork:
                yield Refused("stopped")
        return question is not None
