"""Why a play is good, in facts that the mover can check on the table."""

from rummy_cli.bots.expert.state import shunned_cards
from rummy_cli.bots.tactics import feeds, gains_from
from rummy_cli.engine import cards
from rummy_cli.engine.cards import Cards
from rummy_cli.engine.errors import counted, listed
from rummy_cli.engine.legality import melds_accepting
from rummy_cli.engine.melds import completions, melds_in, neighbours, run_completions
from rummy_cli.engine.moves import DISCARD, DRAW, TAKE, Move
from rummy_cli.engine.planning import cards_to_go_out, cards_to_lay
from rummy_cli.engine.solver import loose
from rummy_cli.engine.table import Table

_WORTH_SHEDDING = 5


def reason(table: Table, hand: Cards, names: list[str], play: list[Move], rival: list[Move]) -> str:
    """Explain `play`, dwelling on where it differs from `rival`."""
    if play[0].kind == TAKE:
        return _why_take(table, hand)
    if play[0].kind == DRAW:
        return _why_draw(table, hand)
    if sum(move.bits for move in play) == hand:
        bonus = table.can_earn_bonus(table.turn)
        return "This goes rummy: the score is doubled." if bonus else "This goes out."
    laid, rival_laid = _laid(play), _laid(rival)
    thrown, rival_thrown = play[-1].bits, rival[-1].bits if rival else 0
    held_back = rival_laid & ~laid or cards_to_lay(table, hand) & ~laid & ~thrown
    sentences = []
    if laid & ~rival_laid and rival:
        sentences.append(_why_lay(table, hand, names, laid, thrown))
    elif held_back:
        sentences.append(_why_hold(table, laid, held_back))
    if thrown != rival_thrown or not sentences:
        sentences.append(_about_throw(table, hand, names, thrown, rival_thrown))
    if rival and laid == rival_laid:
        sentences.append(_against_throw(table, hand, names, rival_thrown, thrown))
    return " ".join(sentences).strip()


def improving_cards(table: Table, hand: Cards) -> Cards:
    """The cards outside the hand and the melds that would leave less of it loose."""
    elsewhere = cards.DECK & ~hand & ~table.cards_melded()
    return sum(card for card in cards.each(elsewhere) if gains_from(hand, card, table.spread))


def use_of(table: Table, hand: Cards, card: Cards) -> str | None:
    """What a card would do for the hand, such as "makes 5h 6h 7h"."""
    for meld in melds_in(hand | card, table.spread.ace):
        if meld & card:
            return f"makes {cards.names(meld)}"
    if numbers := melds_accepting(table, card):
        return f"fits meld {numbers[0]}"
    linked = not card & loose(hand | card, table.spread)
    return "can be laid off after a card of yours" if linked else None


def _laid(play: list[Move]) -> Cards:
    return sum(move.bits for move in play if move.kind != DISCARD)


def _why_take(table: Table, hand: Cards) -> str:
    top, ace = table.top(), table.spread.ace
    if cards_to_go_out(table, hand | top):
        return f"{cards.name(top)} lets you go out."
    if use := use_of(table, hand, top):
        return f"{cards.name(top)} {use}."
    unmelded = loose(hand, table.spread)
    outs = completions(unmelded | top, ace) & ~completions(unmelded, ace) & table.unseen(hand)
    if outs:
        return f"With {cards.name(top)} in hand, {_either(outs)} would make a meld."
    return f"{cards.name(top)} costs {_cost(table, top)}, and taking it leaves the stock as it is."


def _why_draw(table: Table, hand: Cards) -> str:
    top, unseen = table.top(), table.unseen(hand)
    helpful = cards.count(improving_cards(table, hand) & unseen)
    odds = f"{helpful} of the {cards.count(unseen)} unseen cards would improve your hand"
    if use := use_of(table, hand, top):
        return f"{cards.name(top)} {use}, but {odds}, and a draw gives nothing away."
    return f"{cards.name(top)} makes no meld; {odds}."


def _why_lay(table: Table, hand: Cards, names: list[str], laid: Cards, thrown: Cards) -> str:
    others = [seat for seat in range(len(names)) if seat != table.turn]
    threat = min(others, key=lambda seat: (table.held[seat], -cards.count(table.known[seat])))
    state = f"holds {counted(table.held[threat], 'card')}"
    if known := table.known[threat]:
        state += f" and took {cards.names(known)}"
    before, after = _cost(table, hand ^ thrown), _cost(table, hand ^ thrown ^ laid)
    return f"Laying cuts the points in your hand from {before} to {after}; {names[threat]} {state}."


def _why_hold(table: Table, laid: Cards, kept: Cards) -> str:
    if table.can_earn_bonus(table.turn) and not table.laid_this_turn and not laid:
        return "Lay nothing yet, to keep the rummy bonus."
    return f"Holding {cards.names(kept)} offers no new lay-offs."


def _about_throw(table: Table, hand: Cards, names: list[str], card: Cards, rival: Cards) -> str:
    """Only the facts that speak for throwing `card` rather than `rival`."""
    facts = [_prospects(table, hand, card)]
    if _cost(table, card) >= max(_WORTH_SHEDDING, _cost(table, rival)):
        facts.append(f"costs {_cost(table, card)}")
    follower = table.next_seat(table.turn)
    shunned = shunned_cards(table)[follower] & ~table.known[follower] & ~card
    if sign := shunned & cards.same_rank(card) or shunned & neighbours(card, table.spread.ace):
        facts.append(f"{names[follower]} did not want {cards.name(cards.first(sign))}")
    elif rival and (ways := _uses(table, hand, card)) < (others := _uses(table, hand, rival)):
        safer = f"{counted(ways, 'way')}, against {others} for {cards.name(rival)}"
        facts.append(f"{names[follower]} could meld it in {safer}")
    *first, last = facts
    return f"{cards.name(card)}: {', '.join([*first, f'and {last}' if first else last])}."


def _prospects(table: Table, hand: Cards, card: Cards) -> str:
    unmelded = loose(hand, table.spread)
    if not card & unmelded:
        outs = completions(unmelded, table.spread.ace) & table.unseen(hand)
        gain = f"your chance at {_either(outs)}" if outs else "your other cards"
        return f"it {use_of(table, hand ^ card, card)}, but throwing it keeps {gain}"
    if outs := _outs_of(table, hand, card):
        return f"only {_either(outs)} would meld it"
    if partners := _partners(table, unmelded, card):
        return f"no one unseen card would meld it, even with {cards.names(partners)}"
    return "no partner"


def _against_throw(table: Table, hand: Cards, names: list[str], card: Cards, best: Cards) -> str:
    if card == best or cards.several(card):
        return ""
    follower = table.next_seat(table.turn)
    if not card & loose(hand, table.spread):
        return f"{cards.name(card)} {use_of(table, hand ^ card, card)}."
    if wanted := table.known[follower] & feeds(card, table.spread.ace):
        return f"{cards.name(card)} may help {names[follower]}, who took {cards.names(wanted)}."
    if outs := _outs_of(table, hand, card, best):
        return f"Keep {cards.name(card)}: {_either(outs)} would meld it."
    return ""


def _partners(table: Table, unmelded: Cards, card: Cards) -> Cards:
    def pairs_in_run(other: Cards) -> bool:
        return run_completions(card | other, table.spread.ace) != 0

    others = unmelded & ~card
    return others & cards.same_rank(card) | sum(filter(pairs_in_run, cards.each(others)))


def _outs_of(table: Table, hand: Cards, card: Cards, thrown: Cards = 0) -> Cards:
    """The unseen cards with which `card` would be in the hand's best melds and lay-offs."""
    unseen = cards.each(table.unseen(hand))
    return sum(out for out in unseen if not card & loose(hand ^ thrown | out, table.spread))


def _uses(table: Table, hand: Cards, card: Cards) -> int:
    """How many melds of three the next player might make with `card`."""
    possible = table.unseen(hand) | table.known[table.next_seat(table.turn)] | card
    melds = melds_in(possible, table.spread.ace)
    return sum(1 for meld in melds if meld & card and cards.count(meld) == 3)


def _cost(table: Table, held: Cards) -> int:
    return cards.points(held, table.spread.ace_points)


def _either(choices: Cards) -> str:
    return listed(map(cards.name, cards.by_rank(choices)), "or")
