"""What the coach says during a game: a hint, the odds, and the tutor's objection."""

from rummy_cli.coach.reasons import improving_cards, reason, use_of
from rummy_cli.coach.weighing import Gap, play_text, top_two, weigh
from rummy_cli.engine import cards
from rummy_cli.engine.cards import Cards
from rummy_cli.engine.moves import Move
from rummy_cli.engine.table import Table

_WORTH_INTERRUPTING = 0.04


def hint(table: Table, hand: Cards, names: list[str]) -> list[str]:
    gap = top_two(table, hand)
    lines = [f"Best: {play_text(gap.best)}"]
    if gap.other:
        verdict = f"{_chance(gap)} less chance to win" if gap.is_clear else "too close to call"
        lines.append(f"Next: {play_text(gap.other)} ({verdict})")
    return [*lines, reason(table, hand, names, gap.best, gap.other)]


def objection(table: Table, hand: Cards, names: list[str], moves: list[Move]) -> list[str]:
    """Nothing, unless the moves are a clear and costly mistake."""
    gap = weigh(table, hand, moves)
    if not gap.is_mistake or gap.size < _WORTH_INTERRUPTING:
        return []
    if gap.best[: len(moves)] == moves:
        return []
    return [
        f"Tutor: {play_text(gap.best)} is better, by {_chance(gap)} chance to win.",
        reason(table, hand, names, gap.best, gap.other),
    ]


def odds(table: Table, hand: Cards) -> list[str]:
    helpful, unseen = improving_cards(table, hand), table.unseen(hand)
    live, total = cards.count(helpful & unseen), cards.count(unseen)
    share = int(live) / max(1, int(total))
    lines = [f"{live} of the {total} unseen cards would improve your hand ({share:.0%})."]
    if uses := [
        f"{cards.name(card)} {use_of(table, hand, card)}"
        for card in cards.by_rank(helpful & unseen)
    ]:
        lines.append("; ".join(uses) + ".")
    on_offer = 0 if table.has_drawn else helpful & table.top()
    if on_offer:
        lines.append(f"The top discard, {cards.name(on_offer)}, {use_of(table, hand, on_offer)}.")
    if gone := helpful & ~unseen & ~on_offer:
        lines.append(f"Would help too, but discarded or taken: {cards.names(gone)}.")
    return lines


def _chance(gap: Gap) -> str:
    return f"{gap.size:.0%}" if gap.size >= 0.01 else "under 1%"
