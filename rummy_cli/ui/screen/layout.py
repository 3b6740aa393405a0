"""What goes where on a full screen: the richest table that fits, and its captions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from rummy_cli.engine.round import Round
from rummy_cli.sitting.events import Scene
from rummy_cli.ui.drawing.brief_table import draw_brief_table
from rummy_cli.ui.drawing.card_table import draw_card_table, least_height
from rummy_cli.ui.drawing.console import Console, usable_width
from rummy_cli.ui.drawing.frame import draw_table, table_title
from rummy_cli.ui.drawing.narration import score_sheet, tell_turns
from rummy_cli.ui.drawing.styled_text import (
    Line,
    Span,
    Target,
    broken,
    paragraphs,
    shortened,
    spans,
    wrapped,
)

MORE: Target = ("more", 0)  # The mark at which a caption is cut short.

# A window's last column stays empty, and its last row may be taken by a typed command.
_CARD_TABLE_FROM = (79, 23)  # The width and height from which the card table is drawn.
_SIDE_PANEL_FROM = (99, 29)  # And those from which its captions move to the side.
_CAPTION_ROWS = 4  # So many are kept free under the card table, so that it seldom changes size.
_LEAST_CAPTION_ROWS = 3
_ROWS_UNDER_SIDE_PANEL = 2
_MOST_TALK_ROWS = 3
_CUT_MARK = " ~ Tab: more"


class Captions(NamedTuple):
    """The sentences that go with a table. When room is short, the earlier fields get it first."""

    instruction: Sequence[str] = ()  # What the person is to do now, such as answer a question.
    message: Sequence[str] = ()  # The reply to the latest command.
    talk: Sequence[str] = ()  # What people have said lately.
    guidance: Sequence[str] = ()  # What the lesson or a puzzle says of this position.


def draw_play(
    scene: Scene,
    captions: Captions,
    controls: list[Line],
    console: Console,
    width: int,
    height: int,
) -> list[Line]:
    """Draw a round in play: the table, the latest turns and the captions, and then the controls."""
    rows = height - len(controls)
    if _is_at_least(width, height, _SIDE_PANEL_FROM):
        return _with_side_panel(scene, captions, console, width, rows) + controls
    if _is_at_least(width, height, _CARD_TABLE_FROM):
        title = [Span(shortened(table_title(scene.view), width), "bold")]
        wanted = max(_CAPTION_ROWS, len(_caption_lines(scene, captions, width, rows, turns=1)))
        felt_rows = max(least_height(scene, width, with_backs=False), rows - 1 - wanted)
        table = [title, *draw_card_table(scene, console, width, felt_rows)]
    else:
        table = draw_table(scene, usable_width(width + 1))
        if len(table) + _LEAST_CAPTION_ROWS > rows:
            table = draw_brief_table(scene, width)
    room = max(1, rows - len(table))
    return table + _filled(_caption_lines(scene, captions, width, room), room) + controls


def draw_pause(
    scene: Scene,
    played: Round | None,
    footer: list[Line],
    console: Console,
    width: int,
    height: int,
) -> list[Line]:
    """Draw the score sheet of the round that was `played`, with the `footer` under it.

    With None, draw the screen between two players' turns: the latest moves, and no hand.
    """
    turns = [*tell_turns(scene.names, scene.recent, width), []]
    if played is None:
        return turns + footer
    room = height - len(footer)
    figures = score_sheet(scene.names, played, width, with_cards=False)
    table_rows = room - len(figures) - 1
    if _is_at_least(width, height, _CARD_TABLE_FROM) and table_rows >= least_height(scene, width):
        scene = replace(scene, open_hands=played.hands())
        last_turn = _filled(_caption_lines(scene, Captions(), width, 1), 1)
        return draw_card_table(scene, console, width, table_rows) + last_turn + figures + footer
    sheet = score_sheet(scene.names, played, width)
    fitting = [each for each in ([*turns, *sheet, []], sheet) if len(each) <= room]
    return (fitting[0] if fitting else figures) + footer


def _with_side_panel(
    scene: Scene, captions: Captions, console: Console, width: int, height: int
) -> list[Line]:
    """Draw the card table with the turns and the captions in a panel beside it.

    The instruction goes under the table, and so does the message if it is short.
    """
    under = wrapped([*captions.message, *captions.instruction], width, "bold")
    if len(under) <= _ROWS_UNDER_SIDE_PANEL:
        captions = captions._replace(message=(), instruction=())
    else:
        under = wrapped(captions.instruction, width, "bold")
        captions = captions._replace(instruction=())
    under = _filled(under, _ROWS_UNDER_SIDE_PANEL)
    side = partial(_side_panel, scene, captions)
    return draw_card_table(scene, console, width, height - len(under), side) + under


def _side_panel(scene: Scene, captions: Captions, width: int, height: int) -> list[Line]:
    title = [*paragraphs([table_title(scene.view)], width, "bold"), []]
    rows = height - len(title)
    return title + _caption_lines(scene, captions, width, rows, turns=len(scene.story))


def _caption_lines(
    scene: Scene, captions: Captions, width: int, rows: int, turns: int | None = None
) -> list[Line]:
    """Fit the captions, and the story of the last `turns` turns, into at most `rows` lines.

    By default the turns are those since the mover's previous one. The instruction and the last turn
    get room first, and the earlier turns last.
    """
    moves = scene.recent if turns is None else scene.story
    by_turn = [list(turn) for _, turn in groupby(moves, key=lambda made: made.seat)]
    *earlier, last = by_turn[-(turns or len(by_turn)) :] or [[]]
    is_others = bool(last) and last[-1].seat != scene.view.seat_index

    def take(lines: list[Line], most: int = rows) -> list[Line]:
        nonlocal rows
        lines = _cut_short(lines, min(rows, most), width)
        rows -= len(lines)
        return lines

    instruction = take(wrapped(captions.instruction, width, "note bold"))
    told = take(tell_turns(scene.names, last, width, marks_last=is_others))
    message = take(wrapped(captions.message, width, "bold"))
    talk = take(_latest_talk(captions.talk, width), _MOST_TALK_ROWS)
    guidance = take(wrapped(captions.guidance, width, "note"))
    for turn in reversed(earlier):
        lines = tell_turns(scene.names, turn, width)
        if len(lines) > rows:
            break
        told = take(lines) + told
    return told + talk + guidance + message + instruction


def _latest_talk(talk: Sequence[str], width: int) -> list[Line]:
    """Wrap the latest chat message, after the one before it if both are short."""
    both = wrapped(talk[-2:], width, "note")
    if len(both) < _MOST_TALK_ROWS:
        return both
    lines = wrapped(talk[-1:], width, "note")
    if len(lines) > len(paragraphs(talk[-1:], width)):  # A word is broken, as Chinese or a URL is.
        return broken(spans(talk[-1], "note"), width)
    return lines


def talk_under_sheet(talk: Sequence[str], width: int) -> list[Line]:
    """Draw the latest chat message, in the little room that a score sheet leaves."""
    return _cut_short(_latest_talk(talk[-1:], width), _MOST_TALK_ROWS - 1, width)


def _cut_short(lines: list[Line], rows: int, width: int) -> list[Line]:
    """Return at most so many of the lines, with a mark at the end if some were left out."""
    if len(lines) <= rows or not rows:
        return lines[:rows]
    last = broken(lines[rows - 1], width - len(_CUT_MARK))[0]
    return [*lines[: rows - 1], [*last, Span(_CUT_MARK, "faint", MORE)]]


def _filled(lines: list[Line], rows: int) -> list[Line]:
    """Add blank lines until there are at least so many."""
    return lines + [[] for _ in range(rows - len(lines))]


def _is_at_least(width: int, height: int, size: tuple[int, int]) -> bool:
    return width >= size[0] and height >= size[1]
