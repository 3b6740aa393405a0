"""`rummy learn`."""

import sys
from contextlib import closing

import click

from rummy_cli.cli.display import display_options, open_console, script_console
from rummy_cli.cli.sitting import Sitting
from rummy_cli.engine.players import Kind
from rummy_cli.engine.rules import Rules
from rummy_cli.storage.autosave import Autosave
from rummy_cli.storage.profile import PlayProfile
from rummy_cli.ui.drawing.console import is_terminal
from rummy_cli.ui.play.lesson import LessonSession
from rummy_cli.ui.play.next_game import NextGame
from rummy_cli.ui.prompt.prompt_loop import PromptLoop
from rummy_cli.ui.prompt.script_input import ForgivingScript
from rummy_cli.ui.prompt.terminal_input import TerminalInput

_OPENING = "A five-minute lesson. The bottom line says what to type, and quit leaves."
_CLOSING = "That is the whole game. In any game, type help for the commands or help tips."
_LATER = "When you are ready: rummy easy --tutor"


@click.command()
@display_options
def learn() -> None:
    """Learn to play in five minutes, at the real table."""
    session = LessonSession(is_terminal(sys.stdin))
    with closing(Autosave(PlayProfile())) as autosave:
        console = open_console(autosave.profile) if session.at_terminal else script_console()
        keyboard = TerminalInput(session, console)
        console.say(_OPENING, style="bold")
        PromptLoop(
            session, console, keyboard if session.at_terminal else ForgivingScript(console)
        ).run()
        if session.game.winner is None:
            return
        console.say(_CLOSING)
        if session.at_terminal:
            autosave.profile.remember("welcomed", "yes")
            offer = "Play a game against Easy now, with a tutor to stop big mistakes?"
            if keyboard.agrees(offer, by_default=True):
                sitting = Sitting(autosave, console, tutor=True)
                sitting.play(sitting.deal(NextGame([Kind("easy")], Rules())))
                return
        console.say(_LATER)
