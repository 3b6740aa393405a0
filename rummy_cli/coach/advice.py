"""What the coach says during a game: a hint, the odds, and the tutor's objection."""

from rummy_cli.coach.reasons import improving_cards, reason, use_of
from rummy_cli.coach.weighing import Gap, play_text, top_two, weigh
from rummy_cli.engine.bitset import card_name, card_names, count_cards, sorted_by_rank
from rummy_cli.engine.moves import Move
from rummy_cli.engine.view import View

_WORTH_INTERRUPTING = 0.04


def hint(view: View, names: list[str]) -> list[str]:
    gap = top_two(view)
    lines = [f"Best: {play_text(gap.best)}"]
    if gap.other:
        verdict = f"{_chance(gap)} less chance to win" if gap.is_clear else "too close to call"
        lines.append(f"Next: {play_text(gap.other)} ({verdict})")
    return [*lines, reason(view, names, gap.best, gap.other)]


def objection(view: View, names: list[str], moves: list[Move]) -> list[str]:
    """Nothing, unless the moves are a clear and costly mistake."""
    gap = weigh(view, moves)
    if not gap.is_mistake or gap.size < _WORTH_INTERRUPTING:
        return []
    if gap.best[: len(moves)] == moves:
        return []
    return [
        f"Tutor: {play_text(gap.best)} is better, by {_chance(gap)} chance to win.",
        reason(view, names, gap.best, gap.other),
    ]


def odds(view: View) -> list[str]:
    table = view.table
    helpful, unseen = improving_cards(view), view.unseen()
    live, total = count_cards(helpful & unseen), count_cards(unseen)
    share = int(live) / max(1, int(total))
    lines = [f"{live} of the {total} unseen cards would improve your hand ({share:.0%})."]
    if uses := [
        f"{card_name(card)} {use_of(view, card)}" for card in sorted_by_rank(helpful & unseen)
    ]:
        lines.append("; ".join(uses) + ".")
    on_offer = 0 if table.has_drawn else helpful & table.top
    if on_offer:
        lines.append(f"The top discard, {card_name(on_offer)}, {use_of(view, on_offer)}.")
    if gone := helpful & ~unseen & ~on_offer:
        lines.append(f"Would help too, but discarded or taken: {card_names(gone)}.")
    return lines


def _chance(gap: Gap) -> str:
    return f"{gap.size:.0%}" if gap.size >= 0.01 else "under 1%"
