"""Reading the table: the cards that would help you, and what the opponents' moves give away."""

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, WANTS, OpponentBeliefs
from rummy_cli.bots.expert.features.cards import cards_in_play
from rummy_cli.coach.coach import Coach
from rummy_cli.coach.reasons.aftermath import improving_cards
from rummy_cli.coach.reasons.finding import use_of
from rummy_cli.coach.reasons.sentences import use_text
from rummy_cli.engine.bitset import (
    Cards,
    card_of,
    count_cards,
    in_meld_order,
    same_rank,
    same_suit,
    single_cards,
    sorted_by_rank,
)
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import RANK_WORDS, listed, plural

# A group of cards is worth naming once a hand is expected to hold this many of them.
_COLLECTING = 1.6 * CERTAIN
_LIKELY_WANTED = 0.3 * CERTAIN
_MOST_NAMED = 3


def odds(view: View, coach: Coach) -> list[str]:
    """Answer `odds`: the cards that would help the hand, then a line on each opponent."""
    opponents, names = coach.matchup(view).beliefs(view).opponents, coach.names
    return _own_odds(view) + [_collecting(view, each, names[each.seat]) for each in opponents]


def _use_text(view: View, card: Cards) -> str:
    """Say what a card that would improve the hand does for it."""
    use = use_of(view, card)
    return use_text(use) if use else f"{marked_cards(card)} can be laid off with cards of yours"


def _own_odds(view: View) -> list[str]:
    """Say which cards would improve the hand: unseen, on top of the pile, or gone."""
    table, helpful, unseen = view.table, improving_cards(view), view.unseen()
    live, total = int(count_cards(helpful & unseen)), int(count_cards(unseen))
    lines = [
        f"{live} of the {total} unseen cards would improve your hand ({live / max(1, total):.0%})."
    ]
    if uses := [_use_text(view, card) for card in sorted_by_rank(helpful & unseen)]:
        lines.append("; ".join(uses) + ".")
    on_offer = 0 if table.has_drawn else helpful & table.top
    if on_offer:
        lines.append(f"From the pile, {_use_text(view, on_offer)}.")
    if gone := helpful & ~unseen & ~on_offer:
        lines.append(f"Would help too, but discarded or taken: {marked_cards(gone)}.")
    return lines


def _collecting(view: View, opponent: OpponentBeliefs, name: str) -> str:
    """Say what one opponent is probably collecting, and which cards they may want."""
    groups = _likely_groups(view, opponent)
    # Anybody would want a card that fits the table, so such a card says nothing about this hand.
    candidates = single_cards((view.hand_bits | view.unseen()) & ~view.table.openings.accepts())
    chances = {
        card: float(opponent.chance(WANTS, card)) * (1 - opponent.chance(HOLDS, card) / CERTAIN)
        for card in candidates
    }
    wanted = sorted(candidates, key=lambda card: -chances[card])[:_MOST_NAMED]
    wants = [
        f"{marked_cards(card)} ({chances[card] / CERTAIN:.0%})"
        for card in wanted
        if chances[card] >= _LIKELY_WANTED
    ]
    parts = [f"probably collecting {listed(groups)}"] if groups else []
    parts += [f"may want {listed(wants, 'or')}"] if wants else []
    return f"{name}: {'; '.join(parts) or 'no clear sign yet of what is being collected'}."


def _likely_groups(view: View, opponent: OpponentBeliefs) -> list[str]:
    """Name the ranks and runs that the opponent probably holds cards of, the likeliest first."""
    in_play = cards_in_play(view) & ~view.hand_bits
    found: dict[str, int] = {}
    for rank, word in enumerate(map(plural, RANK_WORDS)):
        cards = same_rank(card_of(rank, 0)) & in_play
        if count_cards(cards) >= 3:
            found[word] = opponent.expected(HOLDS, cards)
    for suit in range(4):
        melds = melds_in(in_play & same_suit(card_of(0, suit)), view.table.openings.ace)
        if runs := [meld for meld in melds if count_cards(meld) == 3]:
            likeliest = max(runs, key=lambda run: opponent.expected(HOLDS, run))
            middle = marked_cards(in_meld_order(likeliest)[1])
            found[f"a run around {middle}"] = opponent.expected(HOLDS, likeliest)
    ranked = sorted(found, key=lambda group: -found[group])
    return [group for group in ranked[:_MOST_NAMED] if found[group] >= _COLLECTING]
