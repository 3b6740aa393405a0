"""What goes where on key mode's screen, which has the card table if it is large enough."""

from dataclasses import replace

from rummy_cli.sitting.events import RoundEnded, Scene
from rummy_cli.ui.drawing.card_table import LEAST_HEIGHT, LEAST_WIDTH, draw_card_table
from rummy_cli.ui.drawing.console import Console, usable_width
from rummy_cli.ui.drawing.frame import draw_table
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.styled_text import Line, paragraphs

_LARGE_FROM_ROWS = 29  # A screen of 30, less the line for typing a command.
_MESSAGE_ROWS = 2  # A longer message goes to the side of the card table.


def draw_play(
    scene: Scene,
    message: list[str],
    buttons: list[Line],
    keys: list[Line],
    console: Console,
    width: int,
    height: int,
) -> list[Line]:
    said = paragraphs(message, width, "bold")
    if _is_large(width, height):
        aside = message if len(said) > _MESSAGE_ROWS else []
        footer = [*([] if aside else said), [], []][:_MESSAGE_ROWS] + buttons + keys
        rows = max(height, _LARGE_FROM_ROWS + 1) - len(footer)
        return draw_card_table(scene, console, width, rows, aside) + footer
    table = draw_table(scene, usable_width(width + 1)) + buttons
    is_others = bool(scene.story) and scene.story[-1].seat != scene.view.seat_index
    turns = tell_turns(scene.names, scene.recent, width, marks_last=is_others)
    room = max(0, height - len(table) - len(said) - len(keys))
    told = turns[len(turns) - min(room, len(turns)) :]
    return [*table, *told, *said, *[[] for _ in range(room - len(told))], *keys]


def draw_pause(
    scene: Scene | None,
    ended: RoundEnded | None,
    footer: list[Line],
    console: Console,
    width: int,
    height: int,
) -> list[Line]:
    """The end of a round, or a hand-over, which shows no hand."""
    if scene is None:
        return footer
    turns = [*tell_turns(scene.names, scene.recent, width), []]
    if ended is None:
        return turns + footer
    sheet = score_sheet(scene.names, ended.played, width, with_melds=False)
    rows = height - len(sheet) - len(footer)
    if _is_large(width, height) and rows >= LEAST_HEIGHT:
        scene = replace(scene, open_hands=ended.played.hands())
        return draw_card_table(scene, console, width, rows, []) + sheet + footer
    return [*turns, *score_sheet(scene.names, ended.played, width), [], *footer]


def _is_large(width: int, height: int) -> bool:
    return width >= LEAST_WIDTH and height >= _LARGE_FROM_ROWS
