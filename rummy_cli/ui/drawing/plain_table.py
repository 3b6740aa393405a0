"""The table in short sentences with no frames, for screen readers."""

from rummy_cli.engine.bitset import Cards, in_meld_order, single_cards
from rummy_cli.engine.meld_solver import melds_of
from rummy_cli.notation.house_rules import house_rule_words
from rummy_cli.sitting.announcements import round_title
from rummy_cli.sitting.events import Scene
from rummy_cli.support.wording import counted, does, possessive
from rummy_cli.ui.drawing.frame import draw_table
from rummy_cli.ui.drawing.styled_text import Line, Span, card_span, safe


def table_lines(scene: Scene, width: int, plain: bool) -> list[Line]:
    """Return the table in sentences if `plain`, or else drawn in its frame."""
    return _tell_table(scene) if plain else draw_table(scene, width)


def _tell_table(scene: Scene) -> list[Line]:
    """Tell the table with one fact a line, so that those which have not changed can be left out."""
    view, table = scene.view, scene.view.table
    rules = house_rule_words(view.rules, leaving_out=("target", "deals"))
    lines = [[Span(", ".join([round_title(view.rules, view.round_number), *rules]) + ".")]]
    for seat, (name, hand) in enumerate(zip(scene.names, table.hands, strict=True)):
        total = counted((scene.totals or table.start.totals)[seat], "point")
        if seat == view.seat_index:
            lines.append([Span(safe(f"{does(name, 'have')} {total}."))])
            continue
        facts = f"{does(name, 'have')} {total} and {counted(hand.size, 'card')}"
        opening = f"{facts}, including " if hand.known else facts
        lines.append(_sentence(opening, single_cards(hand.known)))
    for number, meld in enumerate(table.melds, 1):
        lines.append(_sentence(f"Meld {number} is ", in_meld_order(meld)))
    if not table.has_drawn:
        lines.append([Span(f"The stock has {counted(table.stock_count, 'card')}.")])
        lines.append(_sentence("The top discard is ", [table.top]))
    whose = possessive(scene.names[view.seat_index], starts_sentence=True)
    lines.append(_sentence(f"{whose} hand: ", scene.hand))
    for meld in melds_of(view.hand_bits, view.rules):
        lines.append(_sentence("These make a meld: ", in_meld_order(meld)))
    return lines


def _sentence(opening: str, cards: list[Cards]) -> Line:
    """Return a sentence that ends with a list of cards."""
    spans = [span for card in cards for span in (Span(", "), card_span(card))]
    return [Span(safe(opening)), *spans[1:], Span(".")]
