"""The rules of docs/strategy.md, so that the coach can say when its advice is an exception."""

from enum import StrEnum

from rummy_cli.bots.expert.stakes import Race
from rummy_cli.bots.tactics import gains_from
from rummy_cli.coach.facts import improving_cards
from rummy_cli.coach.weighing import Gap, cards_laid, discard_in
from rummy_cli.engine.bitset import Cards, count_cards, count_points
from rummy_cli.engine.melds import completions
from rummy_cli.engine.moves import TAKE
from rummy_cli.engine.scoring import RUMMY_FACTOR
from rummy_cli.engine.view import View

_LAY_AT_CARDS = 3  # Lay once the opponent has this many cards or fewer.
_LAY_FROM_TURN = 5  # From this turn on, lay if that would save the game.
_POINTS_AN_OUT = 3  # What an out is worth, when choosing a discard.
_OUTS_FIRST_AT = 4  # With this much deadwood or less, outs count for more than any points.


class Rule(StrEnum):
    """A rule of thumb, in the words of the strategy page."""

    HOLD = "hold your melds and lay-offs until you can go out"
    LAY_AT_THREE_CARDS = "lay when your opponent has 3 cards or fewer"
    LAY_TO_SAVE_THE_GAME = "lay if being caught would lose you the game"
    TAKE_ONLY_TO_MELD = "take a discard only if it makes or extends a meld"
    THROW_HIGH = "throw your highest deadwood"
    COUNT_OUTS = "throw your highest deadwood, after taking off 3 points for each out"
    KEEP_OUTS = "keep the most outs"


def rule_broken(view: View, gap: Gap) -> Rule | None:
    """Return the rule of thumb that prefers the gap's other play to the better one, if any.

    The two plays must differ in one thing: the pick-up, the lays or the discard.
    """
    if any(play.after.table.ending for play in gap.plays):
        return None
    if not view.has_drawn:
        takes = gap.best.moves[0].kind == TAKE
        melds = gains_from(view.hand_bits, view.table.top, view.table.openings)
        return Rule.TAKE_ONLY_TO_MELD if takes and not melds else None
    if cards_laid(gap.best.moves) != cards_laid(gap.other.moves):
        return _timing_rule(view, gap)
    return _discard_rule(view, gap)


def _timing_rule(view: View, gap: Gap) -> Rule | None:
    """Return the rule on when to lay that the better play breaks, or None."""
    lays, other_lays = (bool(cards_laid(play.moves)) for play in gap.plays)
    if lays == other_lays:
        return None
    laying, holding = gap.plays if lays else gap.plays[::-1]
    rule_to_lay = _rule_to_lay(view, laying.after, holding.after)
    if lays:
        return None if rule_to_lay else Rule.HOLD
    return rule_to_lay


def _rule_to_lay(view: View, after_laying: View, after_holding: View) -> Rule | None:
    """Return the rule of thumb that says to lay here, or None if the rules say to hold."""
    table = view.table
    if table.start.players > 2:
        return None
    if view.next_hand().size <= _LAY_AT_CARDS:
        return Rule.LAY_AT_THREE_CARDS
    factor = RUMMY_FACTOR if table.can_earn_bonus(view.next_hand()) else 1
    laid, held = (
        factor * count_points(each.hand_bits, view.rules.ace_points)
        for each in (after_laying, after_holding)
    )
    is_late = (table.turns + 1) // 2 >= _LAY_FROM_TURN
    saves_the_game = laid < Race(table.start, view.seat_index).points_to_lose() <= held
    if is_late and saves_the_game and count_cards(after_laying.hand_bits) > 1:
        return Rule.LAY_TO_SAVE_THE_GAME
    return None


def _discard_rule(view: View, gap: Gap) -> Rule | None:
    """Return the rule on what to throw that the better play breaks, or None."""
    deadwood = view.deadwood()
    thrown, other = (discard_in(play.moves) for play in gap.plays)
    if not other & deadwood:
        return None
    if not thrown & deadwood:
        return Rule.THROW_HIGH
    # What the other discard would gain on the better one, by the two measures of the rule.
    more_outs = _outs_among(view, deadwood ^ other) - _outs_among(view, deadwood ^ thrown)
    ace_points = view.rules.ace_points
    more_points = count_points(other, ace_points) - count_points(thrown, ace_points)
    outs_come_first = count_cards(deadwood) <= _OUTS_FIRST_AT or view.table.start.players > 2
    # The page counts only the outs of the deadwood, but a card in a meld can have a use too.
    outs, other_outs = (_all_outs(play.after) for play in gap.plays)
    if outs > other_outs:
        more_outs = min(more_outs, 0)
    if outs_come_first and more_outs:
        return Rule.KEEP_OUTS if more_outs > 0 else None
    if more_points + _POINTS_AN_OUT * more_outs <= 0:
        return None
    return Rule.THROW_HIGH if more_points > 0 else Rule.COUNT_OUTS


def _all_outs(view: View) -> int:
    """Count the unseen cards that would let more of the hand be laid."""
    return count_cards(improving_cards(view) & view.unseen())


def _outs_among(view: View, cards: Cards) -> int:
    """Count the unseen cards that would make a meld with two of these."""
    return count_cards(completions(cards, view.table.openings.ace) & view.unseen())
