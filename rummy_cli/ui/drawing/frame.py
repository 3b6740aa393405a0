"""The table in ASCII frames, for the prompt, a small screen and reports."""

from itertools import zip_longest

from rummy_cli.engine.bitset import Cards, in_meld_order, single_cards
from rummy_cli.engine.meld_solver import chain, melds_of
from rummy_cli.engine.melds import is_set
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View
from rummy_cli.notation.house_rules import house_rule_words
from rummy_cli.sitting.announcements import round_title
from rummy_cli.sitting.events import Scene
from rummy_cli.support.wording import counted, possessive
from rummy_cli.ui.drawing.styled_text import (
    Line,
    Span,
    Target,
    card_span,
    card_words,
    cells,
    flow,
    padded,
    shortened,
    width_of,
    words,
)

_SIDE_BY_SIDE_FROM = 60
_PILES_WIDTH = 15
# The parts of the table that a click can land on.
STOCK: Target = ("stock", 0)
PILE: Target = ("pile", 0)
TABLE: Target = ("table", 0)
HAND: Target = ("hand", 0)


def draw_table(scene: Scene, width: int) -> list[Line]:
    """Draw the players, the piles, the melds and the hand in one frame."""
    inner, view = width - 4, scene.view
    name = scene.names[view.seat_index]
    lines = [_border(table_title(view), width)]
    lines += _framed(_players(scene, inner), inner)
    if width >= _SIDE_BY_SIDE_FROM:
        lines += _piles_beside_melds(view.table, width)
    else:
        lines += _piles_under_melds(view.table, width)
    lines.append(_border(f"{possessive(name, starts_sentence=True)} hand", width))
    lines += _framed(_hand(scene, inner), inner, HAND)
    return [*lines, _border("", width)]


def table_title(view: View) -> str:
    """Return the round, the game's length and any house rules, on one line."""
    rules = " ".join(house_rule_words(view.rules, leaving_out=("target", "deals")))
    return ", ".join(filter(None, [round_title(view.rules, view.round_number), rules]))


def _border(title: str, width: int) -> Line:
    """Draw a horizontal edge of the frame, with a title in it."""
    title = f" {shortened(title, width - 6)} " if title else ""
    rest = "-" * (width - 3 - cells(title))
    return [Span("+-", "faint"), Span(title, "bold"), Span(f"{rest}+", "faint")]


def _framed(lines: list[Line], inner: int, target: Target | None = None) -> list[Line]:
    """Put the frame's sides around lines, padded to the `inner` width."""
    return [
        [Span("| ", "faint"), *padded(line, inner, target), Span(" |", "faint")] for line in lines
    ]


def _players(scene: Scene, width: int) -> list[Line]:
    """Draw a row for each player: name, cards held, total, and the cards known or open."""
    table, totals = scene.view.table, scene.totals or scene.view.table.start.totals
    digits = len(str(max(totals)))
    longest = max(cells(shortened(name, 20)) for name in scene.names)
    name_width = max(2, min(longest, width - 18 - digits))
    lines = []
    for seat, hand in enumerate(table.hands):
        moving = seat == table.turn and table.ending is None
        name = [Span(shortened(scene.names[seat], name_width), "bold" if moving else "")]
        held = counted(hand.size, "card").rjust(7 + (hand.size != 1))
        facts = f" {held:<8}  {totals[seat]:>{digits}} pts"
        row = [Span("> " if moving else "  "), *padded(name, name_width), Span(facts)]
        if scene.open_hands:
            shown = card_words(single_cards(scene.open_hands[seat]))
        else:
            known = single_cards(hand.known) if seat != scene.view.seat_index else []
            shown = words("took", "faint") + card_words(known) if known else []
        lines += flow([[*row, Span(" ")] if width_of(row) < width else row, *shown], width, 1, 4)
    return lines


def draw_melds(table: Table, width: int) -> list[Line]:
    """Draw the melds on the table, each after its number."""
    items: list[Line] = []
    for number, meld in enumerate(table.melds, 1):
        target: Target = ("meld", number)
        parts = [[Span(f"{number}:", "note", target)]]
        parts += [[card_span(card, "", target)] for card in in_meld_order(meld)]
        for piece in flow(parts, width, indent=3):  # A long run may need two lines.
            items.append([span._replace(target=target) for span in piece])
    return flow(items, width, gap=3) or [[Span("no melds yet", "faint", TABLE)]]


def _piles_beside_melds(table: Table, width: int) -> list[Line]:
    """Draw a wide frame's middle: the stock and the top discard, with the melds to their right."""
    stock = _box(Span(str(table.stock_count)), STOCK)
    pile = _box(card_span(table.top) if table.top else Span(""), PILE)
    piles = [[*left, Span("    "), *right] for left, right in zip(stock, pile, strict=True)]
    melds_width = width - _PILES_WIDTH - 7
    rows = [
        [*padded(left or [], _PILES_WIDTH), Span(" | ", "faint"), *(right or [])]
        for left, right in zip_longest(piles, draw_melds(table, melds_width))
    ]
    heading = [Span("+ ", "faint"), Span("Stock", "bold", STOCK), Span(" - ", "faint")]
    heading += [Span("Discard ", "bold", PILE), *_border("Melds", melds_width + 4)]
    return [heading, *_framed(rows, width - 4, TABLE)]


def _piles_under_melds(table: Table, width: int) -> list[Line]:
    """Draw a narrow frame's middle: the melds, and under them the stock and the top discard."""
    return [
        _border("Melds", width),
        *_framed(draw_melds(table, width - 4), width - 4, TABLE),
        *_framed(draw_piles(table, width - 4), width - 4),
    ]


def draw_piles(table: Table, width: int) -> list[Line]:
    """Draw the stock's count and the top discard, on one line if they fit."""
    top = card_span(table.top, "", PILE) if table.top else Span("  ", "", PILE)
    stock = [Span(f"Stock [{table.stock_count}]", "", STOCK)]
    pile = [Span("Discard [", "", PILE), top, Span("]", "", PILE)]
    return flow([stock, pile], width, gap=3)


def _hand(scene: Scene, width: int) -> list[Line]:
    """Draw the hand as rows of small boxes."""
    uses = card_uses(scene.view)
    boxes = [_hand_card(scene, card, uses.get(card, "")) for card in scene.hand]
    per_row = (width + 1) // 6
    return [
        # The gap before a card counts as the card, so that a drop between two lands somewhere.
        [span for part in parts for span in (Span(" ", "", part[0].target), *part)][1:]
        for start in range(0, len(boxes), per_row)
        for parts in zip(*boxes[start : start + per_row], strict=True)
    ]


def _hand_card(scene: Scene, card: Cards, use: str) -> list[Line]:
    """Draw one card of the hand, with `new` above it, and `set`, `run` or `fit` below."""
    is_new = scene.view.has_drawn and card == scene.view.drawn
    target: Target = ("card", card)
    picked = bool(card & scene.picked)
    face = card_span(card, ("bold " if use else "") + ("chosen" if picked else ""))
    box = _box(face, target, "new" if is_new else "", use, picked)
    if scene.cursor:
        box.append([Span(" ^^^ " if card == scene.cursor else "     ", "bold", target)])
    return box


def card_uses(view: View) -> dict[Cards, str]:
    """Return `set` or `run` for each card of the hand's best melds, and `fit` for a lay-off."""
    openings, melds = view.table.openings, melds_of(view.hand_bits, view.rules)
    rest = view.hand_bits - sum(melds)
    fitting = chain(rest, openings.run_cards, openings.ace) | rest & openings.set_gaps
    uses = dict.fromkeys(single_cards(fitting), "fit")
    for meld in melds:
        uses |= dict.fromkeys(single_cards(meld), "set" if is_set(meld) else "run")
    return uses


def _box(
    face: Span, target: Target, top: str = "", use: str = "", heavy: bool = False
) -> list[Line]:
    """Draw a card as a box three rows high, with `top` in its top edge and `use` below."""
    corner, edge, side = "#=#" if heavy else "+-|"
    style = "glow" if use else ""
    box = [
        [Span(corner, style), Span(top or edge * 3, "note" if top else style), Span(corner, style)],
        [Span(side, style), *padded([face], 3), Span(side, style)],
        [Span(f"{corner}{use or edge * 3}{corner}", style)],
    ]
    return [[span._replace(target=target) for span in line] for line in box]
