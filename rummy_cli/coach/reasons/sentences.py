"""The sentence for each kind of fact, and the general lesson that may follow it."""

from typing import assert_never

from rummy_cli.coach.decisions import cards_laid
from rummy_cli.coach.phrases import chance_text, named_cards
from rummy_cli.coach.reasons import facts
from rummy_cli.coach.reasons.aftermath import Aftermath
from rummy_cli.coach.reasons.facts import Fact, Use
from rummy_cli.coach.weighing import Gap
from rummy_cli.engine.bitset import card_rank, count_cards, lowest_card, same_rank
from rummy_cli.engine.moves import LAYOFF, MELD
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import (
    RANK_WORDS,
    as_object,
    as_subject,
    counted,
    does,
    listed,
    plural,
)

# What a mistake of each kind teaches, which a player is told once.
LESSONS: dict[type, str] = {
    facts.TakeMelds: "A discard that melds is a sure gain, and a draw is a gamble.",
    facts.TakeMeldsNothing: "Take from the pile only what makes or extends a meld.",
    facts.ThrowsAMeldCard: "A card that melds is as good as gone, so do not spend a discard on it.",
    facts.OpensLayoffs: "Cards that you hold can still be laid in the turn that you go out.",
    facts.ShortHand: "If you are caught, even the melds in your hand count against you.",
}


def use_text(use: Use) -> str:
    """Say what a card does for the hand, as in "7h makes 5h 6h 7h"."""
    card = marked_cards(use.card)
    if not use.onto:
        return f"{card} makes {marked_cards(use.card | use.others)}"
    with_others = f" with your {marked_cards(use.others)}" if use.others else ""
    return f"{card} fits meld {use.onto}{with_others}"


class Sentences:
    """Puts into words the facts that favour one play (ours) over another (theirs)."""

    def __init__(self, view: View, gap: Gap, names: list[str]) -> None:
        self._view, self._gap, self._names = view, gap, names
        self._ours, theirs = (Aftermath(view, play) for play in gap.plays)
        self._kept = self._ours.hand & ~theirs.hand  # The cards that only ours keeps.

    def of(self, fact: Fact) -> str:  # noqa: C901 - It has one case for each kind of fact.
        """Write one fact as a sentence."""
        match fact:
            case facts.GoesOut(is_rummy, use):
                how = "rummy, which doubles the score" if is_rummy else "out"
                cause = f"{use_text(use)}, and then your hand" if use else "Your hand"
                return f"{cause} goes {how}."
            case facts.StaysIn(behind):
                where = f"{counted(behind, 'point')} behind" if behind else "not ahead"
                return f"Going out now could end the game, and you are {where}."
            case facts.TakeMelds(use):
                return f"{use_text(use)}."
            case facts.TakeMeldsNothing(top, outs):
                instead = f"but {named_cards(outs)} would" if outs else "so try a new card"
                return f"{marked_cards(top)} would not meld, {instead}."
            case facts.ThrowsAMeldCard(use, instead):
                return f"{use_text(use)}, so throw {marked_cards(instead)}, which does not meld."
            case facts.LeavesDeadwood(cards):
                return f"The other play leaves {named_cards(cards, 'and')} outside your melds."
            case facts.WinningOuts(cards) if self._ours.is_draw:
                return f"Drawing {named_cards(cards)} would let you go out now."
            case facts.WinningOuts(cards):
                return f"{self._our_choice()} lets you go out if you draw {named_cards(cards)}."
            case facts.Outs():
                return self._outs(fact)
            case facts.EasierToMeld(kept, _, shed, 0):
                return f"{marked_cards(shed)} can make no new meld, but {marked_cards(kept)} can."
            case facts.EasierToMeld(kept, ways, shed, other_ways):
                than = f"{marked_cards(kept)} ({counted(other_ways, 'way')} against {ways})"
                return f"{marked_cards(shed)} is harder to meld than {than}."
            case facts.FewerPoints(ours, theirs):
                choice = self._our_choice(by_the_discard=True)
                return f"{choice} leaves {counted(ours, 'point')} in your hand, not {theirs}."
            case facts.KeepsRummy(chance, prize):
                odds = f"{chance_text(chance)} likely, for about {prize} points"
                return f"{self._their_lays()} gives up a rummy ({odds})."
            case facts.Feeds():
                return self._feeding(fact)
            case facts.OpensLayoffs(cards):
                is_duel = self._view.table.start.players == 2
                who = self._name(1 - self._view.seat_index) if is_duel else "an opponent"
                return f"{self._their_lays()} would let {who} lay off {named_cards(cards)}."
            case facts.Warns(seat, cards):
                return f"Going down to {counted(cards, 'card')} warns {self._name(seat)} to lay."
            case facts.ShortHand(seat, cards):
                return f"{does(self._names[seat], 'have')} only {counted(cards, 'card')} left."
            case facts.GameAtRisk(limit, by_a_rummy):
                caught = "A rummy that catches you" if by_a_rummy else "Being caught"
                return f"{caught} with {limit} or more loses you the game."
            case facts.NearTheEnd(seat, needs):
                name = "You" if seat == self._view.seat_index else self._names[seat]
                return f"{does(name, 'need')} only {counted(needs, 'point')} to win the game."
        assert_never(fact)

    def _our_choice(self, by_the_discard: bool = False) -> str:
        """Name ours by what sets it apart, such as "Laying 5s" or "Keeping Qh"."""
        thrown = marked_cards(self._ours.discard)
        if not self._view.has_drawn:
            return f"Taking {marked_cards(self._view.table.top)} for {thrown}"
        if laid := _laid_beyond(self._gap):
            return f"Laying {laid}"
        return f"Throwing {thrown}" if by_the_discard else f"Keeping {marked_cards(self._kept)}"

    def _their_lays(self) -> str:
        """Name what only theirs lays, as in "Laying 4d 5d 6d"."""
        laid = _laid_beyond(self._gap._replace(best=self._gap.other, other=self._gap.best))
        return f"Laying {laid}" if laid else "The other play"

    def _outs(self, fact: facts.Outs) -> str:
        """Say which draws would meld the pair that ours keeps."""
        pair, outs = fact.pair, named_cards(fact.cards)
        is_set = not pair & ~same_rank(lowest_card(pair))
        would_make = f"{outs} would make a {'set' if is_set else 'run'}"
        if not self._view.has_drawn:
            top = self._view.table.top
            return f"{marked_cards(top)} goes with your {marked_cards(pair & ~top)}: {would_make}."
        if is_set and count_cards(self._ours.hand & same_rank(pair)) == 2:
            rank = plural(RANK_WORDS[card_rank(lowest_card(pair))])
            return f"Keep your pair of {rank}: {would_make}."
        return f"Keep {named_cards(pair, 'and')} together: {would_make}."

    def _feeding(self, fact: facts.Feeds) -> str:
        """Say which discard is likelier to help the next player, after any sign of that."""
        safe, risky, who = marked_cards(fact.safe), marked_cards(fact.risky), self._name(fact.seat)
        subject = as_subject(self._names[fact.seat])
        if fact.fits:
            return f"{risky} fits meld {fact.fits}, so it is likelier than {safe} to help {who}."
        if fact.took:
            return f"{subject} took {named_cards(fact.took, 'and')}, so {risky} is a risky discard."
        if fact.threw:
            return (
                f"{subject} threw {named_cards(fact.threw, 'and')}, so {safe} is the safer discard."
            )
        return f"{safe} is less likely than {risky} to help {who}."

    def _name(self, seat: int) -> str:
        return as_object(self._names[seat])


def _laid_beyond(gap: Gap) -> str:
    """Name the cards that only the gap's better play lays, meld by meld. "" if there are none."""
    both = cards_laid(gap.other.moves)
    lays = [move.bits & ~both for move in gap.best.moves if move.kind in (MELD, LAYOFF)]
    return listed([marked_cards(cards) for cards in lays if cards] or [""])
