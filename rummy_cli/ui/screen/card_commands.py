"""The command that chosen cards stand for, when Enter is pressed or they are put somewhere."""

from rummy_cli.engine.bitset import Cards, card_name, card_names, count_cards, has_several
from rummy_cli.engine.legality import legal_moves
from rummy_cli.engine.moves import LAYOFF, MELD
from rummy_cli.engine.view import View
from rummy_cli.ui.drawing.styled_text import Target


def command_for_enter(view: View, chosen: Cards, is_picked: bool) -> str:
    kinds = {move.kind for move in legal_moves(view) if move.bits == chosen}
    if count_cards(chosen) >= 3 and kinds != {LAYOFF}:
        return f"meld {card_names(chosen)}"
    if has_several(chosen) or LAYOFF in kinds:
        return f"layoff {card_names(chosen)}"
    # Unpicked, it may be a stray Enter: as a lone card it asks before wasting a meld.
    return f"{'discard ' if is_picked else ''}{card_name(chosen)}"


def command_for_putting(view: View, chosen: Cards, target: Target) -> str | None:
    place, number = target
    if place == "meld":
        return f"layoff {card_names(chosen)} on {number}"
    if place == "pile":
        return f"discard {card_names(chosen)}"
    if place != "table":
        return None
    if count_cards(chosen) >= 3:
        return f"meld {card_names(chosen)}"
    # Too few cards for a meld stand for their lay-off, or else for the meld they are in.
    melds = [move for move in legal_moves(view) if move.kind == MELD and not chosen & ~move.bits]
    if melds and not melds_that_take(view, chosen):
        return str(melds[0])
    return f"layoff {card_names(chosen)}"


def melds_that_take(view: View, chosen: Cards) -> list[int]:
    return [move.onto for move in legal_moves(view) if move.kind == LAYOFF and move.bits == chosen]
