"""The front end of anybody at a hosted table, who may change between the prompt and key mode."""

from rummy_cli.sitting.room import Link, Room
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.prompt.prompt import Prompt
from rummy_cli.ui.screen.key_mode import KeyMode


def attend(room: Room, link: Link, console: Console) -> None:
    """Until the person leaves, loses the seat, or the table closes."""
    while True:
        mode = room.modes.get(link.seat)
        console.plain = mode == "plain"
        (KeyMode if mode == "keys" else Prompt)(link, console).run()
        if link.is_dismissed:
            return
        room.show_afresh(link)
