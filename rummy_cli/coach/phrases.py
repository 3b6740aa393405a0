"""How the coach writes plays, lists of cards, levels and figures inside its sentences."""

import math
from collections.abc import Iterable

from rummy_cli.coach.decisions import cards_laid
from rummy_cli.engine.bitset import Cards, sorted_by_rank
from rummy_cli.engine.moves import DISCARD, VERBS, Move
from rummy_cli.engine.players import Kind
from rummy_cli.notation.marks import marked, marked_cards, marked_play
from rummy_cli.notation.parser import SHORT_VERBS
from rummy_cli.support.wording import listed

_MOST_CARDS_NAMED = 6


def brief_play_text(moves: list[Move]) -> str:
    """Write a play for a table's row. A long play takes the short commands, so that it fits."""
    if len(moves) <= 2:
        return marked_play(moves)
    short = {VERBS[kind]: word for word, kind in SHORT_VERBS.items()}
    return marked("; ".join(short[move.verb] + str(move).removeprefix(move.verb) for move in moves))


def better_play_text(better: list[Move], other: list[Move]) -> str:
    """Write the better of two plays, adding "laying nothing" where only the other one lays."""
    holds = better[0].kind == DISCARD and cards_laid(other)
    return f"{marked_play(better)}, laying nothing" if holds else marked_play(better)


def named_cards(cards: Cards, last: str = "or") -> str:
    """List cards, with `last` before the final one. Of a long list, some are only counted."""
    names = [marked_cards(card) for card in sorted_by_rank(cards)]
    if len(names) > _MOST_CARDS_NAMED:
        shown = _MOST_CARDS_NAMED - 2
        names[shown:] = [f"{len(names) - shown} other cards"]
    return listed(names, last)


def levels_text(levels: Iterable[Kind]) -> str:
    """Name the levels that a seat faces, each once: "Normal", or "Hard and rival@1100"."""
    return listed(
        dict.fromkeys(kind.text if "@" in kind.text else kind.text.title() for kind in levels)
    )


def chance_text(chance: float) -> str:
    """Write a chance in whole percents, never rounded to certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def cost_figure(cost: float) -> str:
    """Write a cost to one decimal. It is rounded down, and so never reads as a worse grade's."""
    return f"{math.floor(round(10 * cost, 6)) / 10:.1f}"


def cost_text(cost: float) -> str:
    """Write a cost with its unit, as in "6.7 points"."""
    return f"{cost_figure(cost)} points"
