"""A session for the lesson or a puzzle: one person plays, and nothing is saved or counted."""

from typing import ClassVar

from rummy_cli.engine.game_loop import GameLoop
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.profile import NullProfile
from rummy_cli.ui.play.session import Session


class ExerciseSession(Session):
    barred: ClassVar[dict[str, str]] = {
        "new": "to play a whole game, type quit and then run rummy",
        "save": "this is only an exercise, so there is no game to save",
    }

    def __init__(self, loop: GameLoop, seat: int, at_terminal: bool) -> None:
        super().__init__(loop, Autosave(NullProfile()), at_terminal)
        self.people = [seat]
        self.asks_before_waste = False  # The question would give the answer away.

    def save(self) -> None:
        pass
