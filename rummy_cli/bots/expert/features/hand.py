"""How near one hand is to going out, and which cards would bring it nearer."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert.features.rows import FeatureRows
from rummy_cli.bots.tactics import meld_partners
from rummy_cli.engine.bitset import Cards, count_cards, count_points, lowest_card, same_rank
from rummy_cli.engine.meld_solver import ANY_NUMBER, chain, find_deadwood, layable, way_out
from rummy_cli.engine.melds import Openings, completions, neighbours
from rummy_cli.engine.table import PublicHand, Table

# With more deadwood than this after one draw, a second cannot finish the hand.
_TWO_DRAWS_FROM_OUT: Final = 5
_MOST_LOW_CARDS: Final = 3  # So many cards of deadwood can be worth less than one last discard.


class Prospects:
    """One hand's deadwood and its outs, which are the cards that it could lay if they came.

    `live` are the cards that could still arrive, and `likely` those worth planning on.
    """

    def __init__(self, hand: Cards, openings: Openings, live: Cards, likely: Cards) -> None:
        ace = openings.ace
        deadwood = find_deadwood(hand, openings)
        self.hand: Final = hand
        self.deadwood: Final = deadwood
        self.ace_points: Final = openings.ace_points
        # The outs, by what each would do.
        self.winning: Cards = 0  # It would let the hand go out.
        self.nearly_winning: Cards = 0  # It would leave one card of deadwood after the discard.
        self.melding: Cards = 0  # It would meld some deadwood, and leave more than that.
        self.extending: Cards = 0  # It would be laid itself, and take no deadwood with it.
        self.helped: Cards = 0  # The deadwood that some out would meld.
        self.two_draw_wins: i64 = 0  # The pairs of likely cards that would go out in two turns.
        self.later_outs: i64 = 0  # The outs that would be left after each likely out, summed.
        candidates = _candidates(hand, openings) & live
        while candidates:
            card = lowest_card(candidates)
            candidates ^= card
            self._file_if_out(card, openings, likely)
        outs = self.winning | self.nearly_winning | self.melding | self.extending
        self.outs: Final = outs
        # Live cards that are no outs, but would pair with deadwood by rank, or next to it in suit.
        self.rank_partners: Final = same_rank(deadwood) & live & ~outs
        self.suit_partners: Final = neighbours(deadwood, ace) & live & ~outs
        # The pairs of likely cards that would make a meld with one card of the deadwood.
        self.pair_outs: Final = _pair_outs(deadwood, ace, likely & ~outs)
        beside_melds = outs & neighbours(hand ^ deadwood | openings.run_cards, ace)
        # How many cards of the deadwood one out would join to a run.
        self.links: Final = count_cards(deadwood & neighbours(beside_melds, ace))

    def _file_if_out(self, card: Cards, openings: Openings, likely: Cards) -> None:
        """Imagine the card in the hand, and if it could be laid, add it to the right set of outs.

        A `likely` out also adds to `later_outs` and `two_draw_wins`. The hand is not changed.
        """
        hand = self.hand | card
        left = find_deadwood(hand, openings)
        before, after = count_cards(self.deadwood), count_cards(left)
        # The lay that leaves the fewest points may keep two aces, where another keeps just a three.
        if 1 < after <= _MOST_LOW_CARDS and way_out(hand, openings, ANY_NUMBER, False, False):
            after = min(before, 1)
        if after > before:
            return
        self.helped |= self.deadwood & ~left
        if after <= 1:
            self.winning |= card
            return
        if after == 2:
            self.nearly_winning |= card
        elif after < before:
            self.melding |= card
        else:
            self.extending |= card
        if card & likely:
            likely ^= card
            self.later_outs += count_cards(completions(left, openings.ace) & likely)
            if after <= _TWO_DRAWS_FROM_OUT:
                self.two_draw_wins += _finishing_cards(hand, left, openings, likely)


def _candidates(hand: Cards, openings: Openings) -> Cards:
    """Return every card that the hand could meld or lay off, and perhaps a few more."""
    beside_runs = neighbours(chain(hand, openings.run_cards, openings.ace), openings.ace)
    return (completions(hand, openings.ace) | openings.accepts() | beside_runs) & ~hand


def _finishing_cards(hand: Cards, deadwood: Cards, openings: Openings, likely: Cards) -> i64:
    """Count the `likely` cards that would go out next turn, for a hand that has yet to discard."""
    candidates = _candidates(hand, openings) & likely
    if count_cards(deadwood) > 2:  # The card must then take some deadwood with it.
        near = neighbours(deadwood, openings.ace)
        candidates &= near | same_rank(deadwood) | neighbours(near & hand, openings.ace)
    found: i64 = 0
    while candidates:
        card = lowest_card(candidates)
        candidates ^= card
        if _is_two_discards_from_out(hand | card, openings):
            found += 1
    return found


def _is_two_discards_from_out(hand: Cards, openings: Openings) -> bool:
    """Whether the hand could lay all but two of its cards, or more."""
    if count_cards(hand & ~layable(hand, openings)) > 2:  # This spares most hands the solver.
        return False
    return count_cards(find_deadwood(hand, openings)) <= 2


def _pair_outs(deadwood: Cards, ace_rule: i64, likely: Cards) -> i64:
    """Count the ways for two `likely` cards to make a meld with one card of the deadwood."""
    partners = meld_partners(deadwood, ace_rule) & likely
    ways: i64 = 0
    while partners:
        card = lowest_card(partners)
        partners ^= card  # So each pair is counted once.
        ways += count_cards(completions(deadwood | card, ace_rule) & partners)
    return ways


def highest_points(cards: Cards, ace_points: i64) -> i64:
    """Return the points of the dearest of these cards, or 0 if there are none."""
    most: i64 = 0
    while cards:
        most = max(most, count_points(lowest_card(cards), ace_points))
        cards ^= lowest_card(cards)
    return most


def write_hand(rows: FeatureRows, hand: Prospects) -> None:
    """Write how much deadwood a hand has, and how near it is to melding that."""
    ace_points, stranded = hand.ace_points, hand.deadwood & ~hand.helped
    rows.one_of(count_cards(hand.deadwood), 10, "deadwood: its number of cards")
    rows.amount(count_points(hand.deadwood, ace_points), 32, "deadwood_points: their points")
    rows.amount(count_points(hand.hand, ace_points), 64, "hand_points: of the whole hand")
    rows.amount(highest_points(hand.deadwood, ace_points), 8, "highest: the dearest deadwood card")
    rows.amount(count_cards(hand.hand ^ hand.deadwood), 6, "layable: cards that could be laid")
    rows.amount(count_cards(stranded), 3, "stranded: deadwood that no out would meld")
    rows.amount(count_points(stranded, ace_points), 20, "stranded_points: their points")
    rows.amount(hand.two_draw_wins, 16, "two_draw_wins: pairs of outs that go out")
    rows.balance(hand.two_draw_wins, 6, "any_two_draw_wins: the same, finer where they are few")
    rows.amount(hand.later_outs, 20, "later_outs: the outs left after each out, summed")
    rows.amount(hand.pair_outs, 12, "pair_outs: pairs of cards that would meld a lone card")
    rows.amount(hand.links, 2, "links: deadwood that one out would join to a run")


def write_public_hand(rows: FeatureRows, table: Table, hand: PublicHand) -> None:
    """Write what everybody can see of a hand: its size, its bonus and its known cards."""
    size = hand.size
    if size <= 4:
        band = size
    elif size <= 6:
        band = 5
    else:
        band = 6 if size < table.start.hand_size else 7
    rows.one_of(band, 8, "size: 0 to 4 cards, 5 or 6, more, or more and all that were dealt")
    rows.flag(table.can_earn_bonus(hand), "can_rummy: it can still earn the bonus")
    rows.flag(table.must_meld(hand), "must_meld: it may not lay off yet")
    rows.amount(count_cards(hand.known), 2, "known: cards that it was seen to take and holds")


# Caches for the pure-Python build, since the plays of one decision lead to the same hands again and
# again. Interpreted code looks these functions up by name, and so finds the cached ones. Compiled
# code calls the originals directly, and solves a hand as fast as it could look one up.
globals().update(
    find_deadwood=lru_cache(1 << 14)(find_deadwood),
    _is_two_discards_from_out=lru_cache(1 << 15)(_is_two_discards_from_out),
    _pair_outs=lru_cache(1 << 12)(_pair_outs),
    completions=lru_cache(1 << 14)(completions),
    highest_points=lru_cache(1 << 10)(highest_points),
    neighbours=lru_cache(1 << 12)(neighbours),
    _candidates=lru_cache(1 << 12)(_candidates),
    _finishing_cards=lru_cache(1 << 12)(_finishing_cards),
)
