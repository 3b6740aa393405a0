"""`odds`: the cards that would help you, and what each opponent is probably collecting."""

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, WANTS, OpponentBeliefs
from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.features.cards import cards_in_play
from rummy_cli.coach.facts import improving_cards
from rummy_cli.coach.reasons import use_of
from rummy_cli.engine.bitset import (
    card_name,
    card_names,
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
from rummy_cli.wording import RANK_WORDS, listed, plural

# A group of cards is worth naming once a hand is expected to hold this many of them.
_COLLECTING = 1.6 * CERTAIN
_LIKELY_WANTED = 0.3 * CERTAIN
_MOST_NAMED = 3


def odds(view: View, names: list[str]) -> list[str]:
    (beliefs,) = evaluator_for(view.table.start.players).beliefs([view])
    return _own_odds(view) + [
        _collecting(view, each, names[each.seat]) for each in beliefs.opponents
    ]


def _own_odds(view: View) -> list[str]:
    table, helpful, unseen = view.table, improving_cards(view), view.unseen()
    live, total = int(count_cards(helpful & unseen)), int(count_cards(unseen))
    lines = [
        f"{live} of the {total} unseen cards would improve your hand ({live / max(1, total):.0%})."
    ]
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


def _collecting(view: View, opponent: OpponentBeliefs, name: str) -> str:
    groups = _likely_groups(view, opponent)
    # Anybody would want a card that fits the table, so such a card says nothing about this hand.
    candidates = single_cards((view.hand_bits | view.unseen()) & ~view.table.openings.accepts())
    chances = {
        card: float(opponent.chance(WANTS, card)) * (1 - opponent.chance(HOLDS, card) / CERTAIN)
        for card in candidates
    }
    wanted = sorted(candidates, key=lambda card: -chances[card])[:_MOST_NAMED]
    wants = [
        f"{card_name(card)} ({chances[card] / CERTAIN:.0%})"
        for card in wanted
        if chances[card] >= _LIKELY_WANTED
    ]
    parts = [f"probably collecting {listed(groups)}"] if groups else []
    parts += [f"may want {listed(wants, 'or')}"] if wants else []
    return f"{name}: {'; '.join(parts) or 'no clear sign yet of what is being collected'}."


def _likely_groups(view: View, opponent: OpponentBeliefs) -> list[str]:
    """Ranks, and the likeliest three in a row of each suit, that could still become melds."""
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
            found[f"a run around {card_name(in_meld_order(likeliest)[1])}"] = opponent.expected(
                HOLDS, likeliest
            )
    ranked = sorted(found, key=lambda group: -found[group])
    return [group for group in ranked[:_MOST_NAMED] if found[group] >= _COLLECTING]
