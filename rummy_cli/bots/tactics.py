"""Rules of thumb about cards, which the bots and the coach share."""

from typing import Final

from mypy_extensions import i64

from rummy_cli.engine.bitset import Cards, card_points, count_cards, lowest_card, same_rank
from rummy_cli.engine.meld_solver import find_deadwood, layable
from rummy_cli.engine.melds import Openings, completions, neighbours

# What one unseen card that would make a meld is worth, in points kept in the hand.
_POINTS_AN_OUT: Final = 5

# Holding is worth it while every opponent, and the stock, has at least this many cards.
_HOLD_FROM_OPPONENT_CARDS: Final = 4
_HOLD_FROM_STOCK: Final = 6


def gains_from(hand: Cards, card: Cards, openings: Openings) -> bool:
    """Whether adding the card would let more of the hand be melded or laid off."""
    if not card & layable(hand | card, openings):
        return False
    deadwood_with_it = find_deadwood(hand | card, openings)
    return count_cards(deadwood_with_it) <= count_cards(find_deadwood(hand, openings))


def worth_holding(fewest_opponent_cards: i64, stock_count: i64) -> bool:
    """Whether there seems to be time to go rummy before an opponent or the stock ends the round."""
    return fewest_opponent_cards >= _HOLD_FROM_OPPONENT_CARDS and stock_count >= _HOLD_FROM_STOCK


def cards_near(cards: Cards, ace_rule: i64) -> Cards:
    """Return the cards of the same rank as one of these, or next to one in its suit.

    They are the discards that are likely to help a player who holds `cards`.
    """
    return same_rank(cards) | neighbours(cards, ace_rule)


def meld_partners(cards: Cards, ace_rule: i64) -> Cards:
    """Return the cards that could share a meld of three with one of these."""
    return cards_near(cards, ace_rule) | neighbours(neighbours(cards, ace_rule), ace_rule)


def discardable(hand: Cards, deadwood: Cards, taken: Cards, avoid: Cards) -> Cards:
    """Return the cards to choose a discard from.

    They are the deadwood outside `avoid`, or else any deadwood, or else any card. The card just
    `taken` from the pile is left out, unless it is the only one.
    """
    allowed = hand & ~taken
    spare = deadwood & ~taken
    return (spare & ~avoid) or spare or allowed or hand


def best_discard(choices: Cards, deadwood: Cards, unseen: Cards, openings: Openings) -> Cards:
    """Return the card of `choices` that best combines shedding points with keeping outs.

    An out is an unseen card that would make a meld with the deadwood.
    """
    ace = openings.ace
    outs = completions(deadwood, ace) & unseen
    all_outs = count_cards(outs)
    partners = meld_partners(outs, ace)  # No other discard can cost an out.
    best: Cards = 0
    most: i64 = -1
    while choices:
        card = lowest_card(choices)
        choices ^= card
        merit = card_points(card, openings.ace_points) + _POINTS_AN_OUT * all_outs
        if merit > most and card & partners:
            merit -= _POINTS_AN_OUT * count_cards(outs & ~completions(deadwood & ~card, ace))
        if merit > most:
            best, most = card, merit
    return best
