"""A row of buttons for the mouse."""

from collections.abc import Callable
from typing import NamedTuple

from rummy_cli.ui.drawing.styled_text import Line, Span, flow


class Button(NamedTuple):
    label: str
    action: Callable[[], object]


def draw_buttons(buttons: list[Button], width: int) -> list[Line]:
    """A click on one has its place in the list as the target."""
    items = [[Span(f"[{each.label}]", "bold", ("button", at))] for at, each in enumerate(buttons)]
    return flow(items, width, gap=2)
