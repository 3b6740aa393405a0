"""Why a play is good, in facts that the mover can check on the table."""

from rummy_cli.bots.expert.state import shunned_cards
from rummy_cli.bots.tactics import feeds, gains_from
from rummy_cli.engine.bitset import (
    DECK,
    Cards,
    card_name,
    card_names,
    count_cards,
    count_points,
    has_several,
    lowest_card,
    same_rank,
    single_cards,
    sorted_by_rank,
)
from rummy_cli.engine.laying import cards_to_go_out, cards_to_lay
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.meld_solver import find_deadwood
from rummy_cli.engine.melds import completions, melds_in, neighbours, run_completions
from rummy_cli.engine.moves import DISCARD, DRAW, TAKE, Move, cards_of
from rummy_cli.engine.table import Table
from rummy_cli.engine.view import View
from rummy_cli.engine.wording import counted, listed

_WORTH_SHEDDING = 5


def reason(view: View, names: list[str], play: list[Move], other_play: list[Move]) -> str:
    """Explain `play`, dwelling on where it differs from `other_play`."""
    table, hand = view.table, view.hand_bits
    if play[0].kind == TAKE:
        return _why_take(view)
    if play[0].kind == DRAW:
        return _why_draw(view)
    if cards_of(play) == hand:
        bonus = table.can_earn_bonus(table.mover)
        return "This goes rummy: the score is doubled." if bonus else "This goes out."
    laid, other_laid = _laid(play), _laid(other_play)
    discard, other_discard = play[-1].bits, other_play[-1].bits if other_play else 0
    held_back = other_laid & ~laid or cards_to_lay(view) & ~laid & ~discard
    sentences = []
    if laid & ~other_laid and other_play:
        sentences.append(_why_lay(view, names, laid, discard))
    elif held_back:
        sentences.append(_why_hold(table, laid, held_back))
    if discard != other_discard or not sentences:
        sentences.append(_about_discard(view, names, discard, other_discard))
    if other_play and laid == other_laid:
        sentences.append(_against_discard(view, names, other_discard, discard))
    return " ".join(sentences).strip()


def improving_cards(view: View) -> Cards:
    """The cards outside the hand and the melds that would leave less deadwood."""
    table, hand = view.table, view.hand_bits
    elsewhere = DECK & ~hand & ~table.melded
    return sum(card for card in single_cards(elsewhere) if gains_from(hand, card, table.openings))


def use_of(view: View, card: Cards) -> str | None:
    """What a card would do for the hand, such as "makes 5h 6h 7h"."""
    table, hand = view.table, view.hand_bits
    for meld in melds_in(hand | card, table.openings.ace):
        if meld & card:
            return f"makes {card_names(meld)}"
    if numbers := melds_accepting(table, card):
        return f"fits meld {numbers[0]}"
    linked = not card & find_deadwood(hand | card, table.openings)
    return "can be laid off after a card of yours" if linked else None


def _laid(play: list[Move]) -> Cards:
    return sum(move.bits for move in play if move.kind != DISCARD)


def _why_take(view: View) -> str:
    table = view.table
    top, ace = table.top, table.openings.ace
    if cards_to_go_out(view, top):
        return f"{card_name(top)} lets you go out."
    if use := use_of(view, top):
        return f"{card_name(top)} {use}."
    deadwood = view.deadwood()
    outs = completions(deadwood | top, ace) & ~completions(deadwood, ace) & view.unseen()
    if outs:
        return f"With {card_name(top)} in hand, {_either(outs)} would make a meld."
    return f"{card_name(top)} costs {_cost(table, top)}, and taking it leaves the stock as it is."


def _why_draw(view: View) -> str:
    table = view.table
    top, unseen = table.top, view.unseen()
    helpful = count_cards(improving_cards(view) & unseen)
    odds = f"{helpful} of the {count_cards(unseen)} unseen cards would improve your hand"
    if use := use_of(view, top):
        return f"{card_name(top)} {use}, but {odds}, and a draw gives nothing away."
    return f"{card_name(top)} makes no meld; {odds}."


def _why_lay(view: View, names: list[str], laid: Cards, discard: Cards) -> str:
    table, hand = view.table, view.hand_bits
    others = [seat for seat in range(len(names)) if seat != table.turn]
    threat = min(
        others, key=lambda seat: (table.hands[seat].size, -count_cards(table.hands[seat].known))
    )
    state = f"holds {counted(table.hands[threat].size, 'card')}"
    if known := table.hands[threat].known:
        state += f" and took {card_names(known)}"
    before, after = _cost(table, hand ^ discard), _cost(table, hand ^ discard ^ laid)
    return f"Laying cuts the points in your hand from {before} to {after}; {names[threat]} {state}."


def _why_hold(table: Table, laid: Cards, kept: Cards) -> str:
    if table.can_earn_bonus(table.mover) and not table.laid_this_turn and not laid:
        return "Lay nothing yet, to keep the rummy bonus."
    return f"Holding {card_names(kept)} offers no new lay-offs."


def _about_discard(view: View, names: list[str], card: Cards, other: Cards) -> str:
    """Only the facts that speak for throwing `card` rather than `other`."""
    table = view.table
    facts = [_prospects(view, card)]
    if _cost(table, card) >= max(_WORTH_SHEDDING, _cost(table, other)):
        facts.append(f"costs {_cost(table, card)}")
    follower = table.next_seat(table.turn)
    shunned = shunned_cards(table)[follower] & ~table.hands[follower].known & ~card
    if sign := shunned & same_rank(card) or shunned & neighbours(card, table.openings.ace):
        facts.append(f"{names[follower]} did not want {card_name(lowest_card(sign))}")
    elif other and (ways := _uses(view, card)) < (others := _uses(view, other)):
        safer = f"{counted(ways, 'way')}, against {others} for {card_name(other)}"
        facts.append(f"{names[follower]} could meld it in {safer}")
    *first, last = facts
    return f"{card_name(card)}: {', '.join([*first, f'and {last}' if first else last])}."


def _prospects(view: View, card: Cards) -> str:
    table = view.table
    deadwood = view.deadwood()
    if not card & deadwood:
        outs = completions(deadwood, table.openings.ace) & view.unseen()
        gain = f"your chance at {_either(outs)}" if outs else "your other cards"
        return f"it {use_of(view, card)}, but throwing it keeps {gain}"
    if outs := _outs_of(view, card):
        return f"only {_either(outs)} would meld it"
    if partners := _partners(table, deadwood, card):
        return f"no one unseen card would meld it, even with {card_names(partners)}"
    return "no partner"


def _against_discard(view: View, names: list[str], card: Cards, best: Cards) -> str:
    table = view.table
    if card == best or has_several(card):
        return ""
    follower = table.next_seat(table.turn)
    if not card & view.deadwood():
        return f"{card_name(card)} {use_of(view, card)}."
    if wanted := table.hands[follower].known & feeds(card, table.openings.ace):
        return f"{card_name(card)} may help {names[follower]}, who took {card_names(wanted)}."
    if outs := _outs_of(view, card, best):
        return f"Keep {card_name(card)}: {_either(outs)} would meld it."
    return ""


def _partners(table: Table, deadwood: Cards, card: Cards) -> Cards:
    def pairs_in_run(other: Cards) -> bool:
        return run_completions(card | other, table.openings.ace) != 0

    others = deadwood & ~card
    return others & same_rank(card) | sum(filter(pairs_in_run, single_cards(others)))


def _outs_of(view: View, card: Cards, discard: Cards = 0) -> Cards:
    """The unseen cards with which `card` would be in the hand's best melds and lay-offs."""
    table, hand = view.table, view.hand_bits
    unseen = single_cards(view.unseen())
    return sum(
        out for out in unseen if not card & find_deadwood(hand ^ discard | out, table.openings)
    )


def _uses(view: View, card: Cards) -> int:
    """How many melds of three the next player might make with `card`."""
    table = view.table
    possible = view.unseen() | table.hands[table.next_seat(table.turn)].known | card
    melds = melds_in(possible, table.openings.ace)
    return sum(1 for meld in melds if meld & card and count_cards(meld) == 3)


def _cost(table: Table, held: Cards) -> int:
    return count_points(held, table.openings.ace_points)


def _either(choices: Cards) -> str:
    return listed(map(card_name, sorted_by_rank(choices)), "or")
