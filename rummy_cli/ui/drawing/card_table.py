"""The card table: cards on green baize, with the opponents around it."""

from collections.abc import Callable
from itertools import accumulate

from rummy_cli.engine.bitset import Cards, card_name, in_meld_order, single_cards
from rummy_cli.engine.moves import DISCARD, DRAW, LAYOFF, MELD, TAKE
from rummy_cli.sitting.events import Scene
from rummy_cli.sitting.hand_order import sorted_hand
from rummy_cli.support.wording import counted
from rummy_cli.ui.drawing.canvas import LARGE, MEDIUM, SMALL, Canvas, CardSize
from rummy_cli.ui.drawing.console import Console
from rummy_cli.ui.drawing.frame import HAND, PILE, STOCK, TABLE, card_uses
from rummy_cli.ui.drawing.styled_text import (
    Line,
    Span,
    Target,
    cells,
    padded,
    shortened,
)

_SEAT_ROWS = 1 + SMALL.height  # An opponent's name and cards.
_ROWS_FOR_A_LARGE_HAND = 26
_ROWS_FOR_LARGE_PILES = 25  # Of the baize above the hand.
_HAND_MARGIN = 2  # The rows for the name above the hand, and for the cursor under it.

SidePanel = Callable[[int, int], list[Line]]  # It gives the panel's lines for a width and height.


def draw_card_table(
    scene: Scene, console: Console, width: int, height: int, side: SidePanel | None = None
) -> list[Line]:
    """Draw the full-screen table of picture cards on green, with a `side` panel if given.

    It fills the width and the height, which must be at least `least_height` without backs.
    """
    size = LARGE if height >= _ROWS_FOR_A_LARGE_HAND else SMALL
    hand = Canvas(console, width, size.height + _HAND_MARGIN, "baize")
    _paint_hand(hand, scene, size)
    side_width = max(28, width // 4)
    baize_width = width if side is None else width - side_width - 1
    baize = Canvas(console, baize_width, height - hand.height, "baize")
    _paint_baize(baize, scene, with_backs=height >= least_height(scene, baize_width))
    if side is None:
        return baize.lines() + hand.lines()
    panel = side(side_width, baize.height) + [[]] * baize.height
    rows = zip(baize.lines(), panel, strict=False)
    return [[*left, Span(" "), *padded(right, side_width)] for left, right in rows] + hand.lines()


def least_height(scene: Scene, width: int, with_backs: bool = True) -> int:
    """Return the fewest rows in which the card table can show every seat, meld and card.

    Without the backs of the opponents' cards, those that are known are shown by name.
    """
    piles, hand = SMALL.height + 1, SMALL.height + _HAND_MARGIN
    seat = _SEAT_ROWS if with_backs else 1 + _rows_of_names(scene, width)
    return seat + piles + max(1, len(_meld_rows(scene, width, None))) + hand


def _rows_of_names(scene: Scene, width: int) -> int:
    """Return the most rows that the cards of an opponent across the table take as names."""
    seats = _opponents(scene)
    across = seats[1:-1] if len(seats) >= 3 else seats
    room = width // len(across) - 1
    most = max(len(_pack_rows(_fan_offsets(_faces(scene, seat)), room)) for seat in across)
    return min(most, SMALL.height)


def _opponents(scene: Scene) -> list[int]:
    """List the other seats in playing order."""
    players, own = len(scene.names), scene.view.seat_index
    return [(own + step) % players for step in range(1, players)]


def _faces(scene: Scene, seat: int) -> list[Cards]:
    """List the cards of an opponent that lie face up: those seen to be taken, or an open hand."""
    if scene.open_hands:
        return sorted_hand(scene.open_hands[seat], scene.view.rules)
    return single_cards(scene.view.table.hands[seat].known)


def _paint_baize(baize: Canvas, scene: Scene, with_backs: bool) -> None:
    """Paint the opponents, the piles and the melds: all but the person's own hand.

    Play goes clockwise, so with four or more seats the next player is on the left.
    """
    for y in range(baize.height):
        baize.write(0, y, " " * baize.width, "", TABLE)
    seats, size = _opponents(scene), _pile_size(baize, scene)
    seat_rows = _SEAT_ROWS if with_backs else 1 + _rows_of_names(scene, baize.width)
    spare = baize.height - _SEAT_ROWS - size.height - 1 - 2 * SMALL.height
    gap = max(0, spare // 4)
    piles_top = gap // 2 + seat_rows + max(gap, spare > 0)
    if len(seats) >= 3:
        room = (baize.width - 2 * max(size.width, MEDIUM.width) - 6) // 2
        top = piles_top + (size is not SMALL)
        _paint_seat(baize, scene, seats.pop(0), 0, top, room)
        _paint_seat(baize, scene, seats.pop(), baize.width - room, top, room)
    room = baize.width // len(seats)
    for place, seat in enumerate(seats):
        _paint_seat(baize, scene, seat, place * room, gap // 2, room, with_backs)
    _paint_piles(baize, scene, piles_top, size)
    _paint_melds(baize, scene, piles_top + size.height + 1 + gap)


def _pile_size(baize: Canvas, scene: Scene) -> CardSize:
    """Return the largest size for the stock and the discard that leaves room for the melds."""
    if baize.height >= _ROWS_FOR_LARGE_PILES:
        return LARGE
    meld_rows = max(1, len(_meld_rows(scene, baize.width, SMALL))) * SMALL.height
    return MEDIUM if _SEAT_ROWS + MEDIUM.height + 1 + meld_rows <= baize.height else SMALL


def _paint_seat(
    baize: Canvas, scene: Scene, seat: int, left: int, top: int, room: int, with_backs: bool = True
) -> None:
    """Paint an opponent's name and cards in `room` columns from `left`.

    The cards lie face down, but for those that were seen to be taken, or when all hands are open.
    """
    table, last = scene.view.table, scene.story[-1] if scene.story else None
    hand = table.hands[seat]
    _write_name(baize, scene, seat, left, top, room)
    faces = _faces(scene, seat)
    backs, steps = hand.size - len(faces), _fan_offsets(faces)
    back_step = 2 if 2 * backs + sum(steps) + SMALL.width <= room else 1
    places = list(accumulate([back_step] * backs + steps, initial=0))[:-1]
    spread = max(places, default=0) + SMALL.width
    if spread > room or not with_backs:
        for down, row in enumerate(_pack_rows(steps, room - 1), 1):
            indent = (room + 1 - sum(steps[at] for at in row)) // 2
            _paint_names(baize, [faces[at] for at in row], left + indent, top + down, TABLE)
        return
    left += (room - spread) // 2
    move = last.move if last and last.seat == seat else None
    for at, card in enumerate([0] * backs + faces):
        if card:
            is_taken = move is not None and move.kind == TAKE and move.bits == card
            baize.paint_face(left + places[at], top + 1, card, SMALL, TABLE, is_taken)
        else:
            is_drawn = move is not None and move.kind == DRAW and at == backs - 1
            baize.paint_back(left + places[at], top + 1, SMALL, TABLE, is_drawn)


def _write_name(canvas: Canvas, scene: Scene, seat: int, left: int, top: int, room: int) -> None:
    """Write a seat's name, number of cards and total, in the middle of its `room` columns."""
    table, name = scene.view.table, scene.names[seat]
    is_moving = seat == table.turn and table.ending is None
    held, total = table.hands[seat].size, (scene.totals or table.start.totals)[seat]
    facts = f"  {counted(held, 'card')}  {total} pts"
    if cells(name + facts) + 3 > room:
        facts = f" ({held}) {total} pts"
    text = ("> " if is_moving else "") + shortened(name, max(2, room - len(facts) - 2)) + facts
    canvas.write(left + (room - cells(text)) // 2, top, text, "gold bold" if is_moving else "")


def _paint_piles(baize: Canvas, scene: Scene, top: int, size: CardSize) -> None:
    """Paint the stock and the top discard, with their labels."""
    table, middle = scene.view.table, baize.width // 2
    apart = 3 if size is SMALL else 1  # The labels are wider than small cards.
    stock_x, pile_x = middle - size.width - apart, middle + apart
    if table.stock_count:
        baize.paint_back(stock_x, top, size, STOCK)
    else:
        baize.paint_blank(stock_x, top, size, "", STOCK)
    if table.top:
        is_just_discarded = table.top == _just_moved(scene, DISCARD)
        baize.paint_face(pile_x, top, table.top, size, PILE, is_just_discarded)
    else:
        baize.paint_blank(pile_x, top, size, "", PILE)
    label = f"Stock {table.stock_count}"
    baize.write(stock_x + (size.width - len(label)) // 2, top + size.height, label, "", STOCK)
    baize.write(pile_x + (size.width - 7) // 2, top + size.height, "Discard", "", PILE)


def _paint_melds(baize: Canvas, scene: Scene, top: int) -> None:
    """Paint the melds as large as will fit. With no room for cards, only their names show."""
    melds, room = scene.view.table.melds, baize.height - top
    if not melds:
        baize.write(baize.width // 2 - 6, top + room // 2, "no melds yet", "faint", TABLE)
    fitting = [
        size
        for size in (MEDIUM, SMALL)
        if len(_meld_rows(scene, baize.width, size)) * size.height <= room
    ]
    size = fitting[0] if fitting else None
    widths = _meld_widths(scene, size)
    laid = _just_moved(scene, MELD) | _just_moved(scene, LAYOFF)
    for down, row in enumerate(_meld_rows(scene, baize.width, size)):
        x = (baize.width - sum(widths[at] for at in row)) // 2 + 1
        y = top + down * (size.height if size else 1)
        for at in row:
            target: Target = ("meld", at + 1)
            cards, left = in_meld_order(melds[at]), x + len(str(len(melds)))
            baize.write(x, y + 1 if size else y, str(at + 1), "gold bold", target)
            if size is None:
                _paint_names(baize, cards, left + 1, y, target, laid)
            else:
                places = accumulate(_fan_offsets(cards), initial=left)
                for card, place in zip(cards, places, strict=False):
                    baize.paint_face(place, y, card, size, target, bool(card & laid))
            x += widths[at]


def _paint_names(
    baize: Canvas, cards: list[Cards], x: int, y: int, target: Target, marked: Cards = 0
) -> None:
    """Paint cards side by side in one row, as their names alone."""
    for card, step in zip(cards, _fan_offsets(cards), strict=True):
        baize.write(x, y, " " * step, "", target)
        baize.paint_name(x, y, card, target, bool(card & marked))
        x += step


def _meld_widths(scene: Scene, size: CardSize | None) -> list[int]:
    """Return the columns that each meld takes in cards of that size, or for None as names."""
    melds = scene.view.table.melds
    margin = len(str(len(melds))) + 2
    steps = [_fan_offsets(in_meld_order(meld)) for meld in melds]
    return [margin + (sum(each[:-1]) + size.width if size else sum(each)) for each in steps]


def _meld_rows(scene: Scene, width: int, size: CardSize | None) -> list[list[int]]:
    """Split the melds into rows of that width, and return each row's indexes of melds."""
    return _pack_rows(_meld_widths(scene, size), width)


def _paint_hand(canvas: Canvas, scene: Scene, size: CardSize) -> None:
    """Paint the person's own hand, with picked cards lifted and `^` under the cursor's.

    A card's edges may say `new`, and `set`, `run` or `fit`.
    """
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
        canvas.paint_face(x, y, card, size, target, is_picked)
        background = "marked" if is_picked else "face"
        if view.has_drawn and card == view.drawn:
            canvas.write(x + 1, y, "new", f"{background} diamonds bold", target)
        if card in uses:
            canvas.write(x + 1, y + size.height - 1, uses[card], f"{background} clubs bold", target)
        if card == scene.cursor:
            pointer = "^" * (min(step, size.width - 1) - 1)
            canvas.write(x + 1, last_row, pointer, "gold bold", target)


def _just_moved(scene: Scene, kind: int) -> Cards:
    """Return the cards of the latest move, if it was an opponent's move of that kind."""
    last = scene.story[-1] if scene.story else None
    is_theirs = last is not None and last.seat != scene.view.seat_index
    return last.move.bits if last and is_theirs and last.move.kind == kind else 0


def _fan_offsets(cards: list[Cards]) -> list[int]:
    """Return the columns of each card that must stay uncovered in a fan, to show its name."""
    return [len(card_name(card)) + 1 for card in cards]


def _pack_rows(widths: list[int], room: int) -> list[list[int]]:
    """Fill rows of `room` columns with items of these widths, and return each row's indexes."""
    rows: list[list[int]] = []
    for at, width in enumerate(widths):
        if not rows or sum(widths[each] for each in rows[-1]) + width > room:
            rows.append([])
        rows[-1].append(at)
    return rows
