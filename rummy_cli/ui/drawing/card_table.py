"""The table for a large screen: cards on green baize, with the opponents around it."""

from itertools import accumulate

from rummy_cli.engine.bitset import Cards, card_name, in_meld_order, single_cards
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.wording import counted
from rummy_cli.ui.drawing.canvas import LARGE, MEDIUM, SMALL, Canvas, CardSize
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.frame import HAND, PILE, STOCK, TABLE, card_uses, table_title
from rummy_cli.ui.drawing.narration import tell_turns
from rummy_cli.ui.drawing.styled_text import (
    Line,
    Span,
    Target,
    cells,
    padded,
    paragraphs,
    shortened,
)

LEAST_WIDTH, LEAST_HEIGHT = 99, 17

_SEAT_ROWS = 1 + SMALL.height
_ROWS_FOR_A_LARGE_HAND = 26
_ROWS_FOR_LARGE_PILES = 25  # Of the baize above the hand.


def draw_card_table(
    scene: Scene, console: Console, width: int, height: int, message: list[str]
) -> list[Line]:
    """The last few turns are at the side, with the `message` under them."""
    size = LARGE if height >= _ROWS_FOR_A_LARGE_HAND else SMALL
    hand = Canvas(console, width, size.height + (2 if size is LARGE else 1), "baize")
    _paint_hand(hand, scene, size)
    side_width = max(28, width // 4)
    baize = Canvas(console, width - side_width - 1, height - hand.height, "baize")
    _paint_baize(baize, scene)
    side = _side(scene, side_width, baize.height, message)
    rows = zip(baize.lines(), side + [[]] * (baize.height - len(side)), strict=True)
    return [[*left, Span(" "), *padded(right, side_width)] for left, right in rows] + hand.lines()


def _side(scene: Scene, width: int, height: int, message: list[str]) -> list[Line]:
    title = [*paragraphs([table_title(scene.view)], width, "bold"), []]
    said = [[], *paragraphs(message, width, "bold")] if message else []
    turns = tell_turns(scene.names, scene.story, width)
    room = max(0, height - len(title) - len(said))
    while len(turns) > room or (turns and turns[0][0].text):  # No turn is shown cut in half.
        del turns[0]
    return [*title, *turns, *said][-height:]


def _paint_baize(baize: Canvas, scene: Scene) -> None:
    """Play goes clockwise: with three opponents or more, the next is on the left."""
    for y in range(baize.height):
        baize.write(0, y, " " * baize.width, "", TABLE)
    players, own = len(scene.names), scene.view.seat_index
    seats = [(own + step) % players for step in range(1, players)]
    size = LARGE if baize.height >= _ROWS_FOR_LARGE_PILES else MEDIUM
    spare = baize.height - _SEAT_ROWS - size.height - 1 - 2 * SMALL.height
    gap = max(0, spare // 4)
    piles_top = gap // 2 + _SEAT_ROWS + max(gap, spare > 0)
    if len(seats) >= 3:
        room = (baize.width - 2 * size.width - 4) // 2
        _paint_seat(baize, scene, seats.pop(0), 0, piles_top + 1, room)
        _paint_seat(baize, scene, seats.pop(), baize.width - room, piles_top + 1, room)
    room = baize.width // len(seats)
    for place, seat in enumerate(seats):
        _paint_seat(baize, scene, seat, place * room, gap // 2, room)
    _paint_piles(baize, scene, piles_top, size)
    _paint_melds(baize, scene, piles_top + size.height + 1 + gap)


def _paint_seat(baize: Canvas, scene: Scene, seat: int, left: int, top: int, room: int) -> None:
    """An opponent's cards lie face down, apart from those that everybody saw them take."""
    table, last = scene.view.table, scene.story[-1] if scene.story else None
    hand = table.hands[seat]
    _write_name(baize, scene, seat, left, top, room)
    if scene.open_hands:
        faces = sorted_hand(scene.open_hands[seat], scene.view.rules)
    else:
        faces = single_cards(hand.known)
    backs, steps = hand.size - len(faces), _steps(faces)
    back_step = 2 if 2 * backs + sum(steps) + SMALL.width <= room else 1
    places = list(accumulate([back_step] * backs + steps, initial=0))[:-1]
    left += max(0, (room - max(places, default=0) - SMALL.width) // 2)
    move = last.move if last and last.seat == seat else None
    for at, card in enumerate([0] * backs + faces):
        if card:
            is_taken = move is not None and move.kind == TAKE and move.bits == card
            baize.face(left + places[at], top + 1, card, SMALL, TABLE, is_taken)
        else:
            is_drawn = move is not None and move.kind == DRAW and at == backs - 1
            baize.back(left + places[at], top + 1, SMALL, TABLE, is_drawn)


def _write_name(canvas: Canvas, scene: Scene, seat: int, left: int, top: int, room: int) -> None:
    table, name = scene.view.table, scene.names[seat]
    is_moving = seat == table.turn and table.ending is None
    held, total = table.hands[seat].size, (scene.totals or table.start.totals)[seat]
    facts = f"  {counted(held, 'card')}  {total} pts"
    if cells(name + facts) + 3 > room:
        facts = f" ({held}) {total} pts"
    text = ("> " if is_moving else "") + shortened(name, max(2, room - len(facts) - 2)) + facts
    canvas.write(left + (room - cells(text)) // 2, top, text, "gold bold" if is_moving else "")


def _paint_piles(baize: Canvas, scene: Scene, top: int, size: CardSize) -> None:
    table, middle = scene.view.table, baize.width // 2
    stock_x, pile_x = middle - size.width - 1, middle + 1
    if table.stock_count:
        baize.back(stock_x, top, size, STOCK)
    else:
        baize.frame(stock_x, top, size, "", STOCK)
    if table.top:
        baize.face(pile_x, top, table.top, size, PILE, table.top == _just_moved(scene, DISCARD))
    else:
        baize.frame(pile_x, top, size, "", PILE)
    label = f"Stock {table.stock_count}"
    baize.write(stock_x + (size.width - len(label)) // 2, top + size.height, label, "", STOCK)
    baize.write(pile_x + (size.width - 7) // 2, top + size.height, "Discard", "", PILE)


def _paint_melds(baize: Canvas, scene: Scene, top: int) -> None:
    """The cards are as large as will fit. With no room for frames, only their corners show."""
    melds = [in_meld_order(meld) for meld in scene.view.table.melds]
    if not melds:
        baize.write(baize.width // 2 - 6, (top + baize.height) // 2, "no melds yet", "faint", TABLE)
    for size in (MEDIUM, SMALL):
        widths = [len(str(len(melds))) + sum(_steps(meld)[:-1]) + size.width + 2 for meld in melds]
        rows = _rows(widths, baize.width)
        if top + len(rows) * size.height <= baize.height:
            break
    pitch = min(size.height, max(1, (baize.height - top) // max(1, len(rows))))
    top -= pitch < size.height  # The rows overlap, and each still shows its cards' names.
    laid = _just_moved(scene, MELD) | _just_moved(scene, LAYOFF)
    for down, row in enumerate(rows):
        x, y = (baize.width - sum(widths[at] for at in row)) // 2 + 1, top + down * max(2, pitch)
        for at in row:
            target: Target = ("meld", at + 1)
            baize.write(x, y + 1, str(at + 1), "gold bold", target)
            places = accumulate(_steps(melds[at]), initial=x + len(str(len(melds))))
            for card, place in zip(melds[at], places, strict=False):
                baize.face(place, y, card, size, target, bool(card & laid))
            x += widths[at]


def _paint_hand(canvas: Canvas, scene: Scene, size: CardSize) -> None:
    """A picked card is lifted, and a card's frame has the same words as on the small table."""
    view, uses, last_row = scene.view, card_uses(scene.view), canvas.height - 1
    for y in range(canvas.height):
        canvas.write(0, y, " " * canvas.width, "", HAND)
    _write_name(canvas, scene, view.seat_index, 0, 0, canvas.width)
    gaps = max(1, len(scene.hand) - 1)
    step = min(size.width + 1, (canvas.width - 2 - size.width) // gaps)
    left = (canvas.width - step * (len(scene.hand) - 1) - size.width) // 2
    for at, card in enumerate(scene.hand):
        x, is_picked = left + at * step, bool(card & scene.picked)
        y = 0 if is_picked else 1
        target: Target = ("card", card)
        canvas.face(x, y, card, size, target, is_picked)
        paper = "marked" if is_picked else "face"
        if view.has_drawn and card == view.drawn:
            canvas.write(x + 1, y, "new", f"{paper} diamonds bold", target)
        if card in uses:
            canvas.write(x + 1, y + size.height - 1, uses[card], f"{paper} clubs bold", target)
        if card == scene.cursor:
            canvas.write(
                x + 1, last_row, "^" * (min(step, size.width - 1) - 1), "gold bold", target
            )


def _just_moved(scene: Scene, kind: int) -> Cards:
    """The cards of the latest move, if it was an opponent's move of that kind."""
    last = scene.story[-1] if scene.story else None
    is_theirs = last is not None and last.seat != scene.view.seat_index
    return last.move.bits if last and is_theirs and last.move.kind == kind else 0


def _steps(cards: list[Cards]) -> list[int]:
    """How far on the next card must lie to leave each one's name in sight."""
    return [len(card_name(card)) + 1 for card in cards]


def _rows(widths: list[int], room: int) -> list[list[int]]:
    """The items' places in the list, filled into rows."""
    rows: list[list[int]] = []
    for at, width in enumerate(widths):
        if not rows or sum(widths[each] for each in rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(at)
    return rows
