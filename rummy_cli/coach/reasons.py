"""Why one play is better than another, in a sentence or two. Cards come before figures."""

from rummy_cli.bots.expert.beliefs import HOLDS
from rummy_cli.bots.expert.plays import drawable_cards
from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.bots.tactics import feeds
from rummy_cli.coach.facts import (
    GOES_RUMMY,
    Fact,
    Topic,
    expected_prizes,
    improving_cards,
    race_of,
    telling_facts,
    view_after,
    ways_to_meld,
)
from rummy_cli.coach.odds import danger_signs, use_of
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid, discard_in, gain_text
from rummy_cli.engine.bitset import (
    Cards,
    count_cards,
    count_points,
    sorted_by_rank,
)
from rummy_cli.engine.melds import melds_in
from rummy_cli.engine.moves import DRAW, LAYOFF, MELD, TAKE
from rummy_cli.engine.scoring import RUMMY_FACTOR
from rummy_cli.engine.view import View
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import as_object, as_subject, conjugated, counted, listed

EQUAL_PLAYS = "The plays are equal."

_MOST_CARDS_NAMED = 6
_MOST_DEADWOOD_NAMED = 4
_SMALL_EDGE = 0.015  # As a share of the stake.
_LONG_ODDS = 0.25  # A rummy that is less likely than this is called far off.


def reason(weighing: Weighing, gap: Gap, names: list[str]) -> str:
    """The facts that favour the better play, or where there are none, the figures alone."""
    if gap.is_equal:
        return EQUAL_PLAYS
    if facts := telling_facts(weighing, gap):
        return Wording(weighing, gap, names).text(facts)
    if gap.share < _SMALL_EDGE:
        return "The edge is small, and no one card accounts for it."
    ours, theirs = (each.endings["rummy"] + each.endings["out"] for each in gap.plays)
    if round(ours, 2) <= round(theirs, 2):
        return f"{_better_play(gap)} is better{gain_text(gap)}, for no one reason."
    odds = f"{ours:.0%}, against {theirs:.0%}"
    return f"{_better_play(gap)} makes your chance of going out first {odds}."


def going_out_reason(play: WeighedPlay) -> str:
    return (
        "This goes rummy, which doubles the score." if play.endings["rummy"] else "This goes out."
    )


def _better_play(gap: Gap) -> str:
    """The better play as a sentence's subject, named by what sets it apart."""
    best, other = gap.best.moves, gap.other.moves
    if best[0].kind in (DRAW, TAKE):
        return "Drawing" if best[0].kind == DRAW else f"Taking {marked_cards(best[0].bits)}"
    if more := _laid_beyond(gap.best, gap.other):
        return f"Laying {more}"
    if discard_in(best) == discard_in(other):
        return f"Holding {_laid_beyond(gap.other, gap.best) or 'back'}"
    return f"Discarding {marked_cards(discard_in(best))}"


def _laid_beyond(play: WeighedPlay, other: WeighedPlay) -> str:
    """The cards that only the first play lays, meld by meld."""
    both = cards_laid(other.moves)
    lays = [move.bits & ~both for move in play.moves if move.kind in (MELD, LAYOFF)]
    return listed([marked_cards(cards) for cards in lays if cards] or [""])


class Wording:
    """Puts the facts about one gap into sentences."""

    def __init__(self, weighing: Weighing, gap: Gap, names: list[str]) -> None:
        self._weighing, self._gap, self._names = weighing, gap, names
        self._view, self._table = weighing.view, weighing.view.table
        self._ours, self._theirs = (view_after(self._view, play) for play in gap.plays)
        self._is_draw = gap.best.moves[0].kind == DRAW
        # The cards that only the better play keeps, and those that only the other does.
        self._kept = self._ours.hand_bits & ~self._theirs.hand_bits
        self._shed = self._theirs.hand_bits & ~self._ours.hand_bits
        self._is_swap = count_cards(self._kept) == count_cards(self._shed) == 1

    def text(self, facts: list[Fact]) -> str:
        """A take is told first by what the card melds, or else by the card that it replaces."""
        opening = []
        if self._gap.best.moves[0].kind == TAKE:
            facts = sorted(facts, key=lambda fact: fact.topic is not Topic.DEADWOOD)
            if self._is_swap and facts[0].topic is not Topic.DEADWOOD:
                opening = [
                    f"Take {marked_cards(self._kept)} in place of {marked_cards(self._shed)}."
                ]
        return " ".join([*opening, *map(self._sentence, facts)])

    def _sentence(self, fact: Fact) -> str:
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
        }[fact.topic](fact)

    def _going_out(self, fact: Fact) -> str:
        how = "rummy, which doubles the score" if fact.ours == GOES_RUMMY else "out"
        card = discard_in(self._gap.other.moves) & cards_laid(self._gap.best.moves)
        if card := card if self._view.has_drawn else self._table.top & improving_cards(self._view):
            return f"{self._use(card)}, and then your hand goes {how}."
        return f"Your hand is complete, and goes {how}."

    def _staying_in(self, fact: Fact) -> str:
        behind = counted(-race_of(self._weighing).lead(), "point")
        return f"Going out now could end the game, and you are {behind} behind."

    def _fits(self, fact: Fact) -> str:
        return f"{self._use(fact.cards)}, so do not throw it away."

    def _rummy(self, fact: Fact) -> str:
        plain, doubled = expected_prizes(self._weighing)
        needed = race_of(self._weighing).points_to_win()
        enough = f", and you need {needed}" if plain < needed <= doubled else ""
        return (
            f"A rummy would win about {doubled} points{enough}. "
            f"With {_unmelded(self._ours)}, your chance of a rummy is {fact.ours:.0%} if you hold."
        )

    def _deadwood(self, fact: Fact) -> str:
        if not self._view.has_drawn and self._table.top & improving_cards(self._view):
            return f"{self._use(self._table.top)}."
        return f"The other play leaves {_some(fact.cards, 'and')} outside your melds."

    def _winning_outs(self, fact: Fact) -> str:
        if self._is_draw:
            return f"Drawing {_some(fact.cards)} would let you go out now."
        kept = marked_cards(self._kept) if self._is_swap else ""
        subject = f"Keeping {kept}" if kept else _better_play(self._gap)
        others = f" ({fact.ours} such cards in all, against {fact.theirs})" if fact.theirs else ""
        return f"{subject} lets you go out with {_some(fact.cards)}{others}."

    def _outs(self, fact: Fact) -> str:
        if self._is_draw:
            thrown = marked_cards(self._theirs.table.top)
            return f"Taking means throwing {thrown}, and losing the use of {_some(fact.cards)}."
        outs = _some(fact.cards)
        if not self._is_swap:
            return f"{_better_play(self._gap)} leaves you a use for {outs}."
        kept, shed = marked_cards(self._kept), marked_cards(self._shed)
        text = f"With {kept} in hand, {outs} would let you lay more."
        if mates := self._mates(fact.cards):
            text = f"{kept} goes with your {_some(mates, 'and')}, and waits for {outs}."
        if lost := improving_cards(self._theirs) & ~improving_cards(self._ours):
            if live := lost & self._theirs.unseen():
                return f"{text} {shed} waits only for {_some(live)}."
            return f"{text} {shed} needs {_some(lost)}, already discarded or taken."
        return text

    def _mates(self, outs: Cards) -> Cards:
        """The hand's cards that would be in a meld of three with the card kept and an out."""
        hand, mates = self._ours.hand_bits, 0
        for meld in melds_in(hand | outs, self._table.openings.ace):
            if meld & self._kept and count_cards(meld) == 3 and count_cards(meld & outs) == 1:
                mates |= meld & hand
        return mates & ~self._kept

    def _held_outs(self, fact: Fact) -> str:
        card = sorted_by_rank(fact.cards)[0]
        opponents = self._weighing.search.beliefs.opponents
        name = self._names[max(opponents, key=lambda each: each.chance(HOLDS, card)).seat]
        waiting = marked_cards(self._shed) if self._is_swap else "The other play"
        holds = f"{as_object(name)} probably {conjugated(name, 'hold')}"
        return f"{waiting} waits for {marked_cards(card)}, which {holds}."

    def _fresh_card(self, fact: Fact) -> str:
        top, unseen = marked_cards(self._table.top), count_cards(drawable_cards(self._view))
        if not fact.cards:
            return f"{top} would not let you lay more, so try a new card."
        draws = f"{_some(fact.cards)} would ({fact.ours} of the {unseen} cards you might draw)"
        return f"{top} would not let you lay more, but {draws}."

    def _ways(self, fact: Fact) -> str:
        kept, shed = marked_cards(self._kept), marked_cards(self._shed)
        ace, live = self._table.openings.ace, self._theirs.unseen() | self._theirs.hand_bits
        gone = feeds(self._shed, ace) & ~(live | self._kept)
        since = f"With {_some(gone, 'and')} gone, " if gone else ""
        if not fact.theirs:
            return f"{since}{shed} can make no new meld, but {kept} still can."
        if fact.theirs == 1:
            (meld,) = ways_to_meld(self._theirs, self._shed)
            only = marked_cards(meld)
            return f"{since}{shed} can only make {only}, but {kept} has {fact.ours} ways."
        ways = f"{fact.theirs} ways against {fact.ours}"
        return f"{since}{shed} is harder to meld than {kept} ({ways})."

    def _points(self, fact: Fact) -> str:
        saved = int(fact.theirs - fact.ours)
        if self._is_swap:
            cost = count_points(self._shed, self._table.openings.ace_points)
            caught = f"{marked_cards(self._shed)} costs {cost} points if you are caught with it"
            return (
                f"{caught}, and {marked_cards(self._kept)} costs {cost - saved}.{self._fatal(fact)}"
            )
        if self._ours.table.ending is not None:
            left = f"{marked_cards(self._ours.hand_bits)} ({counted(int(fact.ours), 'point')})"
            return f"The round ends with this turn, so keep only {left}, not {fact.theirs} points."
        sheds = f"{_better_play(self._gap)} takes {counted(saved, 'point')} out of your hand."
        return f"{self._why_not_wait()}{sheds}{self._fatal(fact)}"

    def _why_not_wait(self) -> str:
        """What speaks for laying now, apart from the points."""
        if not _laid_beyond(self._gap.best, self._gap.other):
            return ""
        if signs := danger_signs(self._view, self._weighing.search.beliefs, self._names):
            return f"{signs} "
        if not self._table.can_earn_bonus(self._table.mover) or cards_laid(self._gap.other.moves):
            return "There is no rummy to wait for. "
        if (needed := race_of(self._weighing).points_to_win()) <= expected_prizes(self._weighing)[
            0
        ]:
            return f"You need only {counted(max(1, needed), 'point')}, and no rummy. "
        if self._gap.other.endings["rummy"] < _LONG_ODDS:
            return f"A rummy is far off, with {_unmelded(self._theirs)}. "
        return ""

    def _fatal(self, fact: Fact) -> str:
        """A warning, where the points that the other play keeps would lose the game."""
        endings = self._gap.best.endings
        factor = RUMMY_FACTOR if endings["other_rummy"] > endings["other_out"] else 1
        to_lose: int = race_of(self._weighing).points_to_lose()
        if (
            self._table.start.players > 2
            or not factor * fact.ours < to_lose <= factor * fact.theirs
        ):
            return ""
        doubled = ", doubled by a rummy," if factor > 1 else ""
        return f" Being caught with {fact.theirs} points{doubled} would lose the game."

    def _feeding(self, fact: Fact) -> str:
        ace, taker = self._table.openings.ace, self._view.next_hand()
        safe, risky = self._ours.table.top, self._theirs.table.top
        name = self._names[self._table.next_seat(self._table.turn)]
        who, clue = as_subject(name), ""
        if taken := taker.known & feeds(risky, ace):
            clue = f"{who} took {_some(taken, 'and')}, so "
        elif risky & self._theirs.table.openings.accepts():
            clue = f"{self._use(risky)}, so "
        elif thrown := taker.discarded & feeds(safe, ace):
            clue = f"{who} threw {_some(thrown, 'and')}, so "
        elif passed := taker.passed & feeds(safe, ace):
            clue = f"{who} passed up {_some(passed, 'and')}, so "
        elif (
            out_of_reach := feeds(safe, ace)
            & (self._ours.table.face_up | self._ours.hand_bits)
            & ~safe
        ):
            clue = f"{who} cannot have {_some(out_of_reach)}, so "
        helps = f"to help {as_object(name)} ({fact.ours:.0%} against {fact.theirs:.0%})"
        return f"{clue}{marked_cards(safe)} is less likely than {marked_cards(risky)} {helps}."

    def _layoffs(self, fact: Fact) -> str:
        laid = _laid_beyond(self._gap.other, self._gap.best)
        subject = f"Laying {laid}" if laid else "The other play"
        return f"{subject} would let an opponent lay off {_some(fact.cards)}."

    def _use(self, card: Cards) -> str:
        return f"{marked_cards(card)} {use_of(self._view, card)}"


def _unmelded(view: View) -> str:
    count = count_cards(view.deadwood())
    if count > _MOST_DEADWOOD_NAMED:
        return f"{count} cards unmelded"
    return f"{_some(view.deadwood(), 'and')} unmelded"


def _some(cards: Cards, last: str = "or") -> str:
    """The cards by name. Of many, the first few are named and the rest are counted."""
    names = [marked_cards(card) for card in sorted_by_rank(cards)] or ["nothing"]
    if len(names) > _MOST_CARDS_NAMED:
        shown = _MOST_CARDS_NAMED - 2
        names[shown:] = [f"{len(names) - shown} other cards"]
    return listed(names, last)
