"""The table in as few rows as can be, for a window too small for its frames."""

from rummy_cli.engine.bitset import Cards, single_cards
from rummy_cli.sitting.events import Scene
from rummy_cli.ui.drawing.frame import card_uses, draw_melds, draw_piles, table_title
from rummy_cli.ui.drawing.styled_text import Line, Span, Target, card_span, flow, padded, shortened

_LONGEST_NAME = 8
_CARD_WIDTH = 4


def draw_brief_table(scene: Scene, width: int) -> list[Line]:
    """Draw the title, every seat, the melds, the piles and the hand, with no frames."""
    table = scene.view.table
    seats = [_seat(scene, seat) for seat in range(len(scene.names))]
    return [
        [Span(shortened(table_title(scene.view), width), "bold")],
        *flow(seats, width, gap=2),
        *draw_melds(table, width),
        *draw_piles(table, width),
        *_hand(scene, width),
    ]


def _seat(scene: Scene, seat: int) -> Line:
    """Draw a seat's name, its number of cards, its total, and the cards it is known to hold."""
    table, hand = scene.view.table, scene.view.table.hands[seat]
    is_moving = seat == table.turn and table.ending is None
    name = shortened(scene.names[seat], _LONGEST_NAME)
    total = (scene.totals or table.start.totals)[seat]
    line = [Span(f"{'>' if is_moving else ' '}{name}", "bold" if is_moving else "")]
    line.append(Span(f" ({hand.size}) {total} pts"))
    if seat != scene.view.seat_index:
        for card in single_cards(scene.open_hands[seat] if scene.open_hands else hand.known):
            line += [Span(" "), card_span(card)]
    return line


def _hand(scene: Scene, width: int) -> list[Line]:
    """Draw the cards in rows, each with a row of marks under it."""
    uses, per_row = card_uses(scene.view), width // _CARD_WIDTH
    lines: list[Line] = []
    for start in range(0, len(scene.hand), per_row):
        cards: Line = []
        marks: Line = []
        for card in scene.hand[start : start + per_row]:
            target: Target = ("card", card)
            style = "chosen" if card & scene.picked else ""
            cards += padded([card_span(card, style, target)], _CARD_WIDTH, target)
            marks += padded([Span(_mark(scene, card, uses), "bold", target)], _CARD_WIDTH, target)
        lines += [cards, marks]
    return lines


def _mark(scene: Scene, card: Cards, uses: dict[Cards, str]) -> str:
    """Return what stands under a card: `^` for the cursor, `#` if it is picked, or else a word.

    The word is `new`, `set`, `run` or `fit`, or is empty.
    """
    if card & scene.picked:
        return "#^#" if card == scene.cursor else "###"
    if card == scene.cursor:
        return "^^^"
    return "new" if scene.view.has_drawn and card == scene.view.drawn else uses.get(card, "")
