"""`rummy practice` at the prompt: puzzle after puzzle, until the person leaves."""

from collections.abc import Callable

from rummy_cli.engine.errors import RummyError
from rummy_cli.notation.parser import plain
from rummy_cli.study.puzzle_queue import PuzzleQueue
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.play.puzzle_session import PuzzleSession
from rummy_cli.ui.play.registry import Reply
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.prompt_loop import PromptLoop, Source
from rummy_cli.ui.prompt.terminal_input import LEAVING_WORDS
from rummy_cli.wording import counted


def practise(
    queue: PuzzleQueue, console: Console, source_for: Callable[[Session], Source], at_terminal: bool
) -> None:
    results: list[bool] = []
    has_told_of_bots = False
    for number, puzzle in enumerate(queue, 1):
        if not puzzle.record.path and not has_told_of_bots:
            has_told_of_bots = True
            console.say("No mistake of yours is waiting, so this is from the bots.", style="faint")
        session = PuzzleSession(puzzle, number, at_terminal)
        source = source_for(session)
        _PuzzleLoop(session, console, source).run()
        if session.answer is None:
            break
        results.append(session.is_solved())
        days = queue.mark(puzzle, results[-1])
        verdict = "Solved!" if results[-1] else "Not quite." if session.answer else "Skipped."
        console.say(verdict, style="glow bold" if results[-1] else "bold")
        console.say(*session.explanation())
        if at_terminal:
            when = "tomorrow" if days == 1 else f"in {days} days, to see that it has stuck"
            console.say(f"This one comes back {when}.", style="faint")
            if not _wants_more(session, console, source):
                break
        console.say("")
    if results:
        console.say(f"You solved {sum(results)} of {counted(len(results), 'puzzle')}.")


def _wants_more(session: PuzzleSession, console: Console, source: Source) -> bool:
    """While it waits for Enter, the coach takes questions about the last puzzle."""
    while True:
        console.say("Press Enter for the next puzzle.", style="note")
        line = source.read()
        if line is None or plain(line) in LEAVING_WORDS:
            return False
        if plain(line) in ("", "next"):
            return True
        try:
            console.say(*session.follow_up(line))
        except RummyError as error:
            source.refuse(str(error))


class _PuzzleLoop(PromptLoop):
    def __init__(self, session: PuzzleSession, console: Console, source: Source) -> None:
        super().__init__(session, console, source)
        self._puzzle = session

    def _catch_up(self) -> bool:
        if self._puzzle.answer is None:
            self._tell()
        return self._puzzle.answer is None

    def _dispatch(self, text: str, confirmed: bool = False) -> Reply:
        if plain(text) != "skip":
            return super()._dispatch(text, confirmed)
        self._puzzle.answer = []
        return Reply()
