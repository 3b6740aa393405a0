"""Reading the table: the cards that would help you, and what the opponents' moves give away."""

from rummy_cli.bots.expert.beliefs import CERTAIN, HOLDS, WANTS, Beliefs, OpponentBeliefs
from rummy_cli.bots.expert.evaluator import evaluator_for
from rummy_cli.bots.expert.features.cards import cards_in_play
from rummy_cli.coach.facts import improving_cards
from rummy_cli.engine.bitset import (
    Cards,
    card_of,
    count_cards,
    count_points,
    in_meld_order,
    same_rank,
    same_suit,
    single_cards,
    sorted_by_rank,
)
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.moves import DISCARD
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import RANK_WORDS, as_subject, conjugated, counted, listed, plural

# A group of cards is worth naming once a hand is expected to hold this many of them.
_COLLECTING = 1.6 * CERTAIN
_LIKELY_WANTED = 0.3 * CERTAIN
_MOST_NAMED = 3

_CLOSE = 9 * CERTAIN // 2  # An opponent with no more deadwood than this is close to going out.
# The signs that an opponent is close: so few cards, so many turns, and discards of so few points.
_FEW_CARDS = 3
_MANY_TURNS = 5
_LOW_CARD = 5


def odds(view: View, names: list[str]) -> list[str]:
    """Answer `odds`: the cards that would help the hand, then a line on each opponent."""
    (beliefs,) = evaluator_for(view.table.start.players).beliefs([view])
    return _own_odds(view) + [
        _collecting(view, each, names[each.seat]) for each in beliefs.opponents
    ]


def use_of(view: View, card: Cards) -> str:
    """Say what a card would do for the hand, such as "makes 5h 6h 7h"."""
    if numbers := melds_accepting(view.table, card):
        return f"fits meld {numbers[0]}"
    for meld in melds_in(view.hand_bits | card, view.table.openings.ace):
        if meld & card:
            return f"makes {marked_cards(meld)}"
    for link in single_cards(view.hand_bits & ~card):
        if numbers := melds_accepting(view.table, card | link):
            return f"fits meld {numbers[0]} with your {marked_cards(link)}"
    return "can be laid off with cards of yours"


def danger_signs(view: View, beliefs: Beliefs, names: list[str]) -> str:
    """Say what shows that the round will soon end, in a sentence, or "" if nothing does."""
    table = view.table
    if view.rules.block and table.stock_count < 2 * table.start.players:
        return (
            f"The stock is down to {counted(table.stock_count, 'card')}, and then the round ends."
        )
    closest = min(beliefs.opponents, key=lambda each: each.deadwood_cards)
    hand, name = table.hands[closest.seat], names[closest.seat]
    who = as_subject(name)
    if hand.size <= _FEW_CARDS:
        return f"{who} {conjugated(name, 'have')} only {counted(hand.size, 'card')} left."
    discards = [
        move.bits for seat, move in table.events() if (seat, move.kind) == (closest.seat, DISCARD)
    ]
    signs = [f"{len(discards)} turns gone by"] if len(discards) >= _MANY_TURNS else []
    signs += [f"only {hand.size} cards left"] if hand.laid_earlier else []
    signs += [f"{marked_cards(hand.known)} picked up"] if hand.known else []
    latest = discards[-2:]
    if len(discards) > 2 and all(
        count_points(card, view.rules.ace_points) <= _LOW_CARD for card in latest
    ):
        signs.append(f"low cards thrown lately ({' '.join(map(marked_cards, latest))})")
    if closest.deadwood_cards > _CLOSE or not signs:
        return ""
    return f"{who} {conjugated(name, 'look')} close to going out, with {listed(signs)}."


def _own_odds(view: View) -> list[str]:
    """Say which cards would improve the hand: unseen, on top of the pile, or gone."""
    table, helpful, unseen = view.table, improving_cards(view), view.unseen()
    live, total = int(count_cards(helpful & unseen)), int(count_cards(unseen))
    lines = [
        f"{live} of the {total} unseen cards would improve your hand ({live / max(1, total):.0%})."
    ]
    if uses := [
        f"{marked_cards(card)} {use_of(view, card)}" for card in sorted_by_rank(helpful & unseen)
    ]:
        lines.append("; ".join(uses) + ".")
    on_offer = 0 if table.has_drawn else helpful & table.top
    if on_offer:
        lines.append(f"The top discard, {marked_cards(on_offer)}, {use_of(view, on_offer)}.")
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
