"""Showing a sitting to one person, through whichever front end they choose as they go."""

from collections.abc import Callable

from rummy_cli.sitting.connection import Connection
from rummy_cli.sitting.events import Display
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.prompt.prompt import Prompt


def attend(
    connection: Connection, console: Console, display: Display, remember: Callable[[Display], None]
) -> None:
    """Run the prompt or key mode for one person until their connection ends.

    When they choose another display, switch to it and pass it to `remember`.
    """
    while True:
        console.plain = display is Display.PLAIN
        if display is Display.KEYS:
            from rummy_cli.ui.screen.key_mode import KeyMode  # It loads prompt-toolkit.

            chosen = KeyMode(connection, console).run()
        else:
            chosen = Prompt(connection, console).run()
        if chosen is None:
            return
        if chosen is Display.KEYS and not console.can_fill_screen:
            console.say("keys needs a terminal that can redraw", style="bold")
        else:
            display = chosen
            remember(display)
