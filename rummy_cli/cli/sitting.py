"""One sitting at the table: a game, and the games, reviews and puzzles that follow it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rummy_cli.cli.play_modes import farewell, saved_on_leaving, start_session
from rummy_cli.cli.play_setup import following_game
from rummy_cli.engine.game import GameState
from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.engine.players import Kind
from rummy_cli.host_info import fresh_seed
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.data_folder import new_save_path
from rummy_cli.storage.win_record import count_waiting, give_identity
from rummy_cli.transcript.reader import read_file, read_text
from rummy_cli.transcript.writer import game_text
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.narration import game_result
from rummy_cli.ui.play.next_game import AfterGame, NextGame
from rummy_cli.ui.play.session import Session
from rummy_cli.ui.prompt.menus import choose_game, show_in_pages, what_next
from rummy_cli.ui.prompt.prompt_loop import PromptLoop
from rummy_cli.ui.prompt.terminal_input import TerminalInput

_AIM = "Empty your hand by laying sets (7c 7h 7s) and runs (5h 6h 7h) on the table."
_LESSON = "New to Rummy? Quit and run rummy learn, a five-minute lesson."
_WELCOME = [
    _AIM,
    "Each turn: d draws or t takes the discard, m lays melds, then discard a card.",
    "Type a card such as 10d to discard it. Type help or rules at any time.",
    _LESSON,
]
_WELCOME_TO_KEYS = [
    _AIM,
    "Each turn: D draws or F takes the discard, A lays melds, then X discards.",
    "The arrows choose a card, and the mouse works too. Press ? for help.",
    _LESSON,
]


@dataclass
class Sitting:
    """`named` are the seats on the command line, the only custom bots that may play again."""

    autosave: Autosave
    console: Console
    keys: bool = False
    tutor: bool = False
    named: list[Kind] = field(default_factory=list)

    def play(self, loop: GameLoop, remarks: Iterable[str] = ()) -> None:
        """`remarks` are about the player's other games. They are worked out as late as can be."""
        count_waiting(self.autosave.profile)
        while True:
            give_identity(loop.game)
            session = start_session(loop, self.autosave, True, self.tutor)
            wanted = self._stay_with(session, remarks)
            if wanted is None:
                self.console.say(farewell(session))
                return
            is_left = loop.game.winner is None and self.autosave.paths
            remarks = ["The game that you left is saved: rummy games lists it."] if is_left else []
            loop = self.deal(wanted, loop.game)

    def deal(self, wanted: NextGame, last: GameState | None = None) -> GameLoop:
        loop = following_game(wanted, last, self.named, self.autosave.profile)
        self.autosave.close()
        self.autosave.add(new_save_path())
        return loop

    def _stay_with(self, session: Session, remarks: Iterable[str]) -> NextGame | None:
        """Until the person asks for another game, or leaves."""
        keyboard = TerminalInput(session, self.console)
        while True:
            session.wants_to_leave, session.leaving_for = False, None
            if self.keys or session.game.winner is None:
                self._show_game(session, remarks)
            wanted, remarks = session.leaving_for, ()
            if session.game.winner is not None and not self.keys:
                wanted = what_next(session.game, keyboard)
            if isinstance(wanted, AfterGame):
                self._study(session, wanted, keyboard)
            elif wanted is None or wanted.is_chosen:
                return wanted
            elif chosen := choose_game(session.game, self.console, keyboard):
                return chosen

    def _show_game(self, session: Session, remarks: Iterable[str]) -> None:
        console, notices = self.console, []
        if "welcomed" not in self.autosave.profile.settings():
            self.autosave.profile.remember("welcomed", "yes")
            notices = _WELCOME_TO_KEYS if self.keys else _WELCOME
        with saved_on_leaving(session):
            if self.keys:
                from rummy_cli.ui.screen.key_mode import KeyMode

                KeyMode(session, console, [*notices, *remarks]).run()
                if session.game.winner is not None:
                    console.say(game_result(session.game), style="bold")
            else:
                console.say(*notices, style="note")
                PromptLoop(session, console, TerminalInput(session, console, remarks)).run()

    def _study(self, session: Session, wanted: AfterGame, keyboard: TerminalInput) -> None:
        # These load numpy, which a game alone does not need.
        from rummy_cli.coach.review import review
        from rummy_cli.study.puzzle_queue import PuzzleQueue
        from rummy_cli.ui.prompt.practice_loop import practise
        from rummy_cli.ui.reports.progress_bar import ProgressBar
        from rummy_cli.ui.reports.review import review_report

        session.save()  # The file may have been moved since the game ended.
        console, files = self.console, self.autosave.paths[-1:]
        if wanted is AfterGame.PRACTICE:
            queue = PuzzleQueue(self.autosave.profile, files, None, fresh_seed())
            practise(queue, console, lambda puzzle: TerminalInput(puzzle, console), True)
            return
        # The review quotes line numbers, which are the file's own if it was typed or edited.
        is_saved = files and not self.autosave.has_lost_moves
        transcript = read_file(files[0]) if is_saved else read_text(game_text(session.game))
        with ProgressBar() as bar:
            found = review(transcript, bar.update)
        report = review_report(session.game, found, console.width, False, console.plain)
        show_in_pages([[], *report], console, keyboard)
        if self.keys:  # The full screen is about to cover it.
            keyboard.wait("the score sheet")
