"""The sentence for each kind of fact in `facts`. Cards come before figures."""

import math

from rummy_cli.bots.expert.beliefs import HOLDS
from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.bots.tactics import meld_partners
from rummy_cli.coach.clues import discard_clue, melds_open_to_taker
from rummy_cli.coach.facts import (
    GOES_RUMMY,
    SHORT_HAND,
    Fact,
    Topic,
    expected_prizes,
    improving_cards,
    race_of,
    view_after,
    ways_to_meld,
)
from rummy_cli.coach.odds import danger_signs, use_of
from rummy_cli.coach.phrases import chance_text, named_cards, unmelded_text
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid, discard_in
from rummy_cli.engine.bitset import (
    Cards,
    card_rank,
    count_cards,
    count_points,
    lowest_card,
    same_rank,
    sorted_by_rank,
)
from rummy_cli.engine.melds import completions, melds_in
from rummy_cli.engine.moves import DRAW, LAYOFF, MELD, TAKE
from rummy_cli.engine.scoring import RUMMY_FACTOR
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import RANK_WORDS, as_object, conjugated, counted, listed, plural

_LONG_ODDS = 0.25  # A rummy that is less likely than this is called far off.
_MOST_MELDS_NAMED = 3


def better_play_subject(gap: Gap) -> str:
    """Name the better of two plays by what sets it apart, such as "Laying 5s"."""
    best, other = gap.best.moves, gap.other.moves
    if best[0].kind in (DRAW, TAKE):
        return "Drawing" if best[0].kind == DRAW else f"Taking {marked_cards(best[0].bits)}"
    more, fewer = laid_beyond(gap.best, gap.other), laid_beyond(gap.other, gap.best)
    discard = marked_cards(discard_in(best))
    if more:
        return f"Laying {more} in place of {fewer}" if fewer else f"Laying {more}"
    if discard_in(best) == discard_in(other):
        return f"Holding {fewer or 'back'}"
    if fewer and not discard_in(best) & cards_laid(other):
        return f"Holding {fewer} and discarding {discard}"
    return f"Discarding {discard}"


def laid_beyond(play: WeighedPlay, other: WeighedPlay) -> str:
    """Name the cards that only the first play lays, meld by meld. It is "" if there are none."""
    both = cards_laid(other.moves)
    lays = [move.bits & ~both for move in play.moves if move.kind in (MELD, LAYOFF)]
    return listed([marked_cards(cards) for cards in lays if cards] or [""])


def _gives_a_layoff(after: View) -> bool:
    """Whether the next player could lay off the card that a play has just discarded."""
    table = after.table
    return bool(table.top & table.openings.accepts()) and not table.must_meld(after.next_hand())


class Sentences:
    """Puts into words the facts that favour one play (ours) over another (theirs)."""

    def __init__(
        self, weighing: Weighing, gap: Gap, names: list[str], whole: Gap | None = None
    ) -> None:
        # Where `gap` is part of a `whole` one, one of its plays is a mixture that nobody made.
        self._whole = whole or gap
        self._weighing, self._gap, self._names = weighing, gap, names
        self._view, self._table = weighing.view, weighing.view.table
        # The views after the better play and after the other one.
        self._ours, self._theirs = (view_after(self._view, play) for play in gap.plays)
        self._next_name = as_object(names[self._table.next_seat(self._table.turn)])
        self._is_draw = gap.best.moves[0].kind == DRAW
        # The cards that only the better play keeps, and those that only the other does.
        self._kept = self._ours.hand_bits & ~self._theirs.hand_bits
        self._shed = self._theirs.hand_bits & ~self._ours.hand_bits
        self._is_swap = count_cards(self._kept) == count_cards(self._shed) == 1

    def text(self, facts: list[Fact]) -> str:
        """Write a sentence for each fact, after an opening if the facts need one."""
        if self._gap.best.moves[0].kind == TAKE:  # What the card melds comes first.
            facts = sorted(facts, key=lambda fact: fact.topic is not Topic.DEADWOOD)
        return " ".join(filter(None, [self._opening(facts[0].topic), *map(self._sentence, facts)]))

    def thrown_and_not_laid(self) -> str:
        """Say why the better play throws a card that the other lays. It is "" if it does not."""
        best, other = self._gap.best.moves, self._gap.other.moves
        if not discard_in(best) & cards_laid(other) or not discard_in(other):
            return ""
        card = marked_cards(discard_in(best))
        needing = f"leaves you needing another discard, here {marked_cards(discard_in(other))}"
        if _gives_a_layoff(self._ours):
            return f"Throwing {card} offers {self._next_name} a lay-off, but laying it {needing}."
        return f"Laying {card} {needing}."

    def _opening(self, topic: Topic) -> str:
        """Say what a fact on this topic would leave unsaid about the choice. It may be ""."""
        if self._view.has_drawn:
            return self.thrown_and_not_laid()
        top = self._table.top
        if topic in (Topic.GOING_OUT, Topic.STAYING_IN, Topic.DEADWOOD, Topic.POINTS):
            return ""
        if top & improving_cards(self._view):
            but = ", but this once it is better left" if self._is_draw else ""
            return f"{self._use(top)}{but}."
        if self._is_swap and not self._is_draw:
            return f"Take {marked_cards(top)} in place of {marked_cards(self._shed)}."
        return ""

    def _sentence(self, fact: Fact) -> str:
        """Write one fact, with the method for its topic."""
        return {
            Topic.GOING_OUT: self._going_out,
            Topic.STAYING_IN: self._staying_in,
            Topic.FITS: self._fits,
            Topic.RUMMY: self._rummy,
            Topic.DEADWOOD: self._deadwood,
            Topic.WINNING_OUTS: self._winning_outs,
            Topic.OUTS: self._outs,
            Topic.HELD_OUTS: self._held_outs,
            Topic.FRESH_CARD: self._fresh_card,
            Topic.WAYS: self._ways,
            Topic.POINTS: self._points,
            Topic.FEEDING: self._feeding,
            Topic.LAYOFFS: self._layoffs,
            Topic.HIDING: self._hiding,
        }[fact.topic](fact)

    def _going_out(self, fact: Fact) -> str:
        """Say that the better play goes out, and name the card that does it."""
        how = "rummy, which doubles the score" if fact.ours == GOES_RUMMY else "out"
        if self._view.has_drawn:
            missed = discard_in(self._gap.other.moves) & cards_laid(self._gap.best.moves)
        else:
            missed = self._table.top & improving_cards(self._view)
        if missed:
            return f"{self._use(missed)}, and then your hand goes {how}."
        return f"Your hand is complete, and goes {how}."

    def _staying_in(self, fact: Fact) -> str:
        """Say that going out now could end the game while the player is behind."""
        behind = counted(-race_of(self._weighing).lead(), "point")
        return f"Going out now could end the game, and you are {behind} behind."

    def _fits(self, fact: Fact) -> str:
        """Say that the other play's discard could have been laid, and what to throw instead."""
        use, instead = self._use(fact.cards), marked_cards(discard_in(self._gap.best.moves))
        if fact.cards & cards_laid(self._gap.best.moves):
            others = self._shed & cards_laid(self._gap.best.moves)
            also = f" with {named_cards(others, 'and')}" if others else ""
            advice = f"{use}, so lay it{also}, and be rid of {instead} as well."
        else:
            advice = f"{use}, so throw {instead} instead, which does not meld."
        if not _gives_a_layoff(self._theirs) or _gives_a_layoff(self._ours):
            return advice
        throwing = f"Throwing {marked_cards(fact.cards)}"
        if self._view.next_hand().size == 1:
            return f"{advice} {throwing} lets {self._next_name} take it, lay it off and go out."
        return f"{advice} {throwing} offers {self._next_name} a lay-off."

    def _rummy(self, fact: Fact) -> str:
        """Say that laying ends the chance of a rummy, and how large that chance is."""
        laid, chance = laid_beyond(self._gap.other, self._gap.best), chance_text(fact.ours)
        return f"Laying {laid} ends your chance of a rummy ({chance} in expert play)."

    def _deadwood(self, fact: Fact) -> str:
        """Say what the taken card melds, or else which cards the other play leaves unmelded."""
        if not self._view.has_drawn and self._table.top & improving_cards(self._view):
            return f"{self._use(self._table.top)}."
        return f"The other play leaves {named_cards(fact.cards, 'and')} outside your melds."

    def _winning_outs(self, fact: Fact) -> str:
        """Name the draws that would let the hand go out after the better play."""
        if self._is_draw:
            return f"Drawing {named_cards(fact.cards)} would let you go out now."
        subject = better_play_subject(self._gap)
        if not self._view.has_drawn:
            subject += f" and throwing {marked_cards(self._ours.table.top)}"
        elif self._is_swap:
            subject = f"Keeping {marked_cards(self._kept)}"
        others = f" ({fact.ours} such cards in all, against {fact.theirs})" if fact.theirs else ""
        return f"{subject} lets you go out if you draw {named_cards(fact.cards)}{others}."

    def _outs(self, fact: Fact) -> str:
        """Name the draws that would help after the better play, and any that it gives up."""
        if self._is_draw:
            thrown, outs = marked_cards(self._theirs.table.top), named_cards(fact.cards)
            return f"Taking means throwing {thrown}, and losing the use of {outs}."
        text = self._source_of_outs(fact.cards)
        lost = improving_cards(self._theirs) & ~improving_cards(self._ours)
        if not self._is_swap or not lost:
            return text
        shed = marked_cards(self._shed)
        if live := lost & self._theirs.unseen():
            return f"{text} Throwing {shed} loses only the use of {named_cards(live)}."
        return f"{text} Throwing {shed} loses only {named_cards(lost)}, which cannot be drawn now."

    def _source_of_outs(self, outs: Cards) -> str:
        """Credit the outs that the better play gains to the cards in the hand that they meld."""
        hand, deadwood = self._ours.hand_bits, self._ours.deadwood()
        pairs = melding = 0
        for meld in melds_in(hand | outs, self._table.openings.ace):
            is_one_out_short = count_cards(meld) == 3 and count_cards(meld & outs) == 1
            is_free = not meld & hand & ~deadwood & ~self._kept  # It breaks up no other meld.
            if is_one_out_short and is_free and meld & self._kept and meld & deadwood:
                pairs |= meld & hand
                melding |= meld & outs
        if not pairs:
            after = f"If you keep {named_cards(self._kept, 'and')}" if self._kept else "After that"
            return f"{after}, drawing {named_cards(outs)} would let you lay more."
        if count_cards(pairs) == 2:  # Name all that the pair waits for, and not only what is new.
            melding = completions(pairs, self._table.openings.ace) & self._ours.unseen()
        would_make = f"{named_cards(melding)} would make a"
        if count_cards(pairs) > 2:
            kept, mates = (named_cards(pairs & side, "and") for side in (self._kept, ~self._kept))
            keep = f"{kept} with your {mates}" if pairs & ~self._kept else kept
            return f"Keep {keep}: {would_make} meld."
        if pairs & ~same_rank(lowest_card(pairs)):
            return f"Keep {named_cards(pairs, 'and')} together: {would_make} run."
        rank = plural(RANK_WORDS[card_rank(lowest_card(pairs))])
        return f"Keep your pair of {rank}: {would_make} set."

    def _held_outs(self, fact: Fact) -> str:
        """Say that the other play waits for a card that an opponent probably holds."""
        card = sorted_by_rank(fact.cards)[0]
        opponents = self._weighing.search.beliefs.opponents
        name = self._names[max(opponents, key=lambda each: each.chance(HOLDS, card)).seat]
        waiting = marked_cards(self._shed) if self._is_swap else "The other play"
        holds = f"{as_object(name)} probably {conjugated(name, 'hold')}"
        return f"{waiting} waits for {marked_cards(card)}, which {holds}."

    def _fresh_card(self, fact: Fact) -> str:
        """Say that the top discard does not help the hand, and which draws would."""
        top, unseen = marked_cards(self._table.top), count_cards(drawable_cards(self._view))
        if not fact.cards:
            return f"{top} would not let you lay more, so try a new card."
        odds = f"{fact.ours} of the {unseen} cards you might draw"
        return f"{top} would not let you lay more, but {named_cards(fact.cards)} would ({odds})."

    def _ways(self, fact: Fact) -> str:
        """Compare in how many ways the kept card and the thrown card could still meld."""
        kept, shed = marked_cards(self._kept), marked_cards(self._shed)
        ace, live = self._table.openings.ace, self._theirs.unseen() | self._theirs.hand_bits
        gone = meld_partners(self._shed, ace) & ~meld_partners(self._kept, ace) & ~live
        since = f"With {named_cards(gone, 'and')} gone, " if gone else ""
        if not fact.theirs:
            return f"{since}{shed} can make no new meld, but {kept} still can."
        if fact.theirs == 1:
            (meld,) = map(marked_cards, ways_to_meld(self._theirs, self._shed))
            return f"{since}{shed} can only make {meld}, but {kept} has {fact.ours} ways."
        ways = f"{fact.theirs} ways against {fact.ours}"
        return f"{since}{shed} is harder to meld than {kept} ({ways})."

    def _points(self, fact: Fact) -> str:
        """Say how many fewer points the better play would be caught with."""
        saved = int(fact.theirs - fact.ours)
        if not self._view.has_drawn:
            swap = f"Taking {marked_cards(self._kept)} and throwing {marked_cards(self._shed)}"
            cut = f"is sure to cut your hand from {fact.theirs} points to {fact.ours}"
            return f"{swap} {cut}, where a draw might not.{self._game_at_risk(fact)}"
        if self._is_swap:
            cost = count_points(self._shed, self._table.openings.ace_points)
            caught = f"{marked_cards(self._shed)} costs {cost} points if you are caught with it"
            instead = f"{marked_cards(self._kept)} costs {cost - saved}"
            return f"{caught}, and {instead}.{self._game_at_risk(fact)}"
        if self._ours.table.ending is not None:
            left = f"{marked_cards(self._ours.hand_bits)} ({counted(int(fact.ours), 'point')})"
            return f"The round ends with this turn, so keep only {left}, not {fact.theirs} points."
        sheds = f"{better_play_subject(self._gap)} sheds {counted(saved, 'point')} more."
        return f"{self._why_not_wait()}{sheds}{self._game_at_risk(fact)}"

    def _why_not_wait(self) -> str:
        """Say what speaks for laying now, apart from the points. It is "" if nothing does."""
        if not laid_beyond(self._gap.best, self._gap.other):
            return ""
        if signs := danger_signs(self._view, self._weighing.search.beliefs, self._names):
            return f"{signs} "
        if not self._table.can_earn_bonus(self._table.mover) or cards_laid(self._gap.other.moves):
            return ""
        needed = race_of(self._weighing).points_to_win()
        plain_prize, _ = expected_prizes(self._weighing)
        if needed <= plain_prize:
            return f"You need only {counted(max(1, needed), 'point')}, and no rummy. "
        if self._gap.other.endings["rummy"] < _LONG_ODDS:
            return f"A rummy is far off, with {unmelded_text(self._theirs)}. "
        return ""

    def _game_at_risk(self, fact: Fact) -> str:
        """Warn that the other play's extra points would lose the game, if they would."""
        endings = self._gap.best.endings
        factor = RUMMY_FACTOR if endings["other_rummy"] > endings["other_out"] else 1
        to_lose: int = race_of(self._weighing).points_to_lose()
        theirs = fact.theirs
        if self._view.has_drawn:  # The play that was really made must be over the limit too.
            made = self._whole.other.after.hand_bits
            theirs = min(theirs, int(count_points(made, self._view.rules.ace_points)))
        makes_the_difference = factor * fact.ours < to_lose <= factor * theirs
        is_advised = self._gap.best is self._whole.best
        if self._table.start.players > 2 or not makes_the_difference or not is_advised:
            return ""
        doubled = ", doubled by a rummy," if factor > 1 else ""
        if self._gap.other is not self._whole.other or not self._view.has_drawn:
            least = math.ceil(to_lose / factor)
            cause = "That" if self._gap is self._whole else "The whole play"
            losing = f"the {least} points that{doubled} would lose the game"
            return f" {cause} keeps you under {losing}."
        caught = f"Being caught with {fact.theirs} points{doubled} would lose the game"
        return f" {caught}, and with {fact.ours} it would not."

    def _feeding(self, fact: Fact) -> str:
        """Compare the chances that each discard helps the next player, with any clue to why."""
        safe, risky = marked_cards(self._ours.table.top), marked_cards(self._theirs.table.top)
        name = self._names[self._table.next_seat(self._table.turn)]
        clue = discard_clue(self._ours, self._theirs, name)
        low, high = chance_text(fact.ours), chance_text(fact.theirs)
        to_help = f"to help {self._next_name}"
        if clue is not None and clue.shows_danger:
            riskier = f"{risky} is likelier than {safe} {to_help} ({high} against {low})."
            return f"{clue.clause}, so {riskier}"
        safer = f"{safe} is less likely than {risky} {to_help} ({low} against {high})."
        if clue is not None:
            return f"{clue.clause}, so {safer}" if clue.is_the_cause else f"{safer} {clue.clause}."
        melds = melds_open_to_taker(self._theirs)
        if not 0 < len(melds) <= _MOST_MELDS_NAMED:
            return safer
        return f"{safer} {risky} could complete {listed(list(map(marked_cards, melds)), 'or')}."

    def _layoffs(self, fact: Fact) -> str:
        """Name the cards that the other play's melds would let an opponent lay off."""
        laid = laid_beyond(self._gap.other, self._gap.best)
        subject = f"Laying {laid}" if laid else "The other play"
        cards = named_cards(fact.cards)
        if self._table.start.players > 2:
            return f"{subject} would let an opponent lay off {cards}."
        left = self._view.next_hand().size
        danger = f", with only {counted(left, 'card')} to get rid of" if left <= SHORT_HAND else ""
        return f"{subject} would let {self._next_name} lay off {cards}{danger}."

    def _hiding(self, fact: Fact) -> str:
        """Say that laying many cards warns an opponent to shed points."""
        left = counted(int(fact.theirs), "card")
        return f"Going down to {left} warns an opponent to shed points before you go out."

    def _use(self, card: Cards) -> str:
        """Say what a card does for the hand, as in "7h makes 5h 6h 7h"."""
        return f"{marked_cards(card)} {use_of(self._view, card)}"
