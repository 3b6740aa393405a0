"""The rival, which plays at any rating by having a person's habits, good and bad."""

from functools import cache, cached_property
from itertools import pairwise
from random import Random
from typing import NamedTuple

from rummy_cli.bots.levels import holds_back
from rummy_cli.bots.tactics import best_discard, cards_near, discardable, gains_from
from rummy_cli.engine.bitset import DECK, Cards, count_cards, paired_ranks, single_cards
from rummy_cli.engine.laying import cards_to_go_out, melds_allowed, next_lay
from rummy_cli.engine.meld_solver import ANY_NUMBER, best_lay, find_deadwood, laid
from rummy_cli.engine.melds import Openings, completions
from rummy_cli.engine.moves import DRAW_MOVE, TAKE_MOVE, Move, discard_of
from rummy_cli.engine.rng import Rng
from rummy_cli.engine.view import Bot, View


class Habits(NamedTuple):
    """How often the rival does each thing, from 0 to 1."""

    # The share of its turns in which it:
    sees_pile: float  # Looks whether the top discard would meld.
    sees_layoffs: float  # Looks whether its cards fit the melds on the table.
    sees_runs: float  # Collects for runs, and not only for sets.
    counts_cards: float  # Remembers which cards are gone, and so which of its pairs are dead.
    minds_points: float  # Sheds high cards. Otherwise it keeps every pair and throws what it drew.
    guards: float  # Avoids discards near the cards that the next player took.
    # The share of its rounds in which it:
    holds_if_safe: float  # Holds back for a rummy once no opponent can go rummy.
    holds: float  # Holds back for a rummy from the deal.
    thinks: float  # Plays as Expert does.


# The habits that play at each rating, as tests/benchmarks/rival.py measured them.
LADDER = {
    800: Habits(0.69, 0.15, 0.22, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    1100: Habits(0.87, 0.55, 0.58, 0.2, 0.42, 0.0, 0.0, 0.0, 0.0),
    1400: Habits(0.98, 0.9, 0.95, 0.6, 0.9, 0.2, 0.28, 0.0, 0.0),
    1600: Habits(1.0, 1.0, 1.0, 0.9, 1.0, 0.6, 0.9, 0.06, 0.0),
    1700: Habits(1.0, 1.0, 1.0, 1.0, 1.0, 0.8, 1.0, 0.2, 0.0),
    1750: Habits(1.0, 1.0, 1.0, 1.0, 1.0, 0.9, 1.0, 0.4, 0.0),
    1800: Habits(1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.0),
    1900: Habits(1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.64),
    2000: Habits(1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0),
}
_EXPERT_BUDGET = 1  # No lookahead, which would cost several times as much and add little.
_WHOLE_ROUND = 0  # Seeds the dice for a whole round, in place of a turn's number from 1.


@cache
def habits_at(rating: int) -> Habits:
    """Return the habits that play at this rating, blended from the two nearest rows of LADDER."""
    low, high = next(rows for rows in pairwise(LADDER) if rating <= rows[1])
    share = (rating - low) / (high - low)
    pairs = zip(LADDER[low], LADDER[high], strict=True)
    return Habits(*(weaker + share * (stronger - weaker) for weaker, stronger in pairs))


class Rival:
    """A bot that plays with the given habits, and so at the rating that they were measured at.

    It always goes out when it can, keeps its melds whole, and takes only what it can lay. Its
    lapses follow from its seed and the numbers of the round and the turn. So they owe nothing to
    the score, and are the same after a game is resumed or a move is taken back.
    """

    def __init__(self, rng: Random, habits: Habits) -> None:
        self._seed, self._habits = rng.getrandbits(63), habits

    def choose(self, view: View) -> Move:
        table, habits = view.table, self._habits
        this_round = Rng(self._seed, table.start.number, _WHOLE_ROUND)
        if _happens(this_round, habits.thinks):
            return self._expert.choose(view)
        nerve = habits.holds if _risks_a_rummy(view) else habits.holds_if_safe
        is_holding = _happens(this_round, nerve) and table.start.rummy_bonus and holds_back(table)
        turn_number = table.turns if table.has_drawn else table.turns + 1
        this_turn = Rng(self._seed, table.start.number, turn_number)
        sees_layoffs = _happens(this_turn, habits.sees_layoffs)
        # When it overlooks the lay-offs, it sees the table as it was dealt, with no melds.
        openings = table.openings if sees_layoffs else table.start.openings
        sees_runs = _happens(this_turn, habits.sees_runs)
        noticed = DECK if sees_runs else paired_ranks(view.hand_bits) | openings.accepts()
        if not table.has_drawn:
            sees_top = table.top & noticed and _happens(this_turn, habits.sees_pile)
            is_wanted = sees_top and _wants_top(view, openings, is_holding)
            return TAKE_MOVE if is_wanted or cards_to_go_out(view, table.top) else DRAW_MOVE
        goal = cards_to_go_out(view)
        if not goal and not is_holding:
            goal = _cards_to_lay(view, openings)
        return next_lay(view, goal) or discard_of(self._discard(view, openings, noticed, this_turn))

    def _discard(self, view: View, openings: Openings, noticed: Cards, this_turn: Rng) -> Cards:
        """Choose the card to discard, with whichever habits the dice of `this_turn` allow.

        `noticed` are the cards that it would think of waiting for.
        """
        hand, habits = view.hand_bits, self._habits
        counts_cards = _happens(this_turn, habits.counts_cards)
        unseen = noticed & (view.unseen() if counts_cards else ~hand)
        wanted = view.next_hand().known if _happens(this_turn, habits.guards) else 0
        deadwood = find_deadwood(hand, openings)
        choices = discardable(hand, deadwood, view.table.taken, cards_near(wanted, openings.ace))
        if not _happens(this_turn, habits.minds_points):
            choices = _least_paired(choices, deadwood, unseen, openings.ace)
            choices = (choices & view.drawn) or choices
        return best_discard(choices, deadwood, unseen, openings)

    @cached_property
    def _expert(self) -> Bot:
        """The Expert that plays the rounds in which the rival thinks. It is made on first use."""
        from rummy_cli.bots.expert.bot import Expert  # It loads numpy.

        return Expert(_EXPERT_BUDGET)


def _happens(dice: Rng, chance: float) -> bool:
    """Roll the dice once, and return True with this chance."""
    return int(dice.word()) < chance * 2**32


def _risks_a_rummy(view: View) -> bool:
    """Whether any of the mover's opponents can still go rummy."""
    table = view.table
    return any(table.can_earn_bonus(hand) for hand in table.hands if hand is not table.mover)


def _wants_top(view: View, openings: Openings, is_holding: bool) -> bool:
    """Whether the rival would take the top discard, given the lay-offs that it sees.

    While it holds back the card must improve its hand. Otherwise it must be able to lay the card.
    """
    table, hand = view.table, view.hand_bits
    if is_holding:
        return gains_from(hand, table.top, openings)
    lay = best_lay(hand | table.top, openings, ANY_NUMBER, table.must_meld(table.mover))
    return table.top & laid(lay) != 0


def _cards_to_lay(view: View, openings: Openings) -> Cards:
    """Return the cards of the best lay this turn, given the lay-offs that the rival sees."""
    table = view.table
    melds, must_meld = melds_allowed(table, going_out=False), table.must_meld(table.mover)
    return laid(best_lay(view.hand_bits, openings, melds, must_meld))


def _least_paired(choices: Cards, deadwood: Cards, unseen: Cards, ace_rule: int) -> Cards:
    """Return the choices whose discard would leave the most cards that could make a meld."""
    outs = {
        card: count_cards(completions(deadwood & ~card, ace_rule) & unseen)
        for card in single_cards(choices)
    }
    most = max(outs.values())
    return sum(card for card in outs if outs[card] == most)
