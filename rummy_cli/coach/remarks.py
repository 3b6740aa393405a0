"""What the coach adds to a fact: general lessons, each told once, and remarks on the cards.

A player who repeats a mistake would otherwise read the same sentence every time. Each remark is
true of the position and favours the better play.
"""

from collections.abc import Iterator

from rummy_cli.coach.facts import (
    SHORT_HAND,
    Aftermath,
    Topic,
    expected_prizes,
    improving_cards,
    race_of,
)
from rummy_cli.coach.odds import danger_signs
from rummy_cli.coach.phrases import chance_text, named_cards, unmelded_text
from rummy_cli.coach.sentences import better_play_subject, laid_beyond
from rummy_cli.coach.told import Remark
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid
from rummy_cli.engine.bitset import count_cards, count_points, sorted_by_rank
from rummy_cli.engine.melds import completions, melds_in
from rummy_cli.engine.scoring import RUMMY_FACTOR
from rummy_cli.notation.marks import marked_cards
from rummy_cli.support.wording import as_object, as_subject, conjugated, counted

_ROOM_TO_WAIT = 7  # An opponent with this many cards, and no sign of danger, is not about to win.
_EARLY_TURNS = 4  # With no more turns than this begun, a round of two players is young.
_LONG_ODDS = 0.35  # A draw that helps less often than this speaks for taking a sure card.
_NOTABLE_CHANCE, _NOTABLE_POINTS = 0.05, 3  # Smaller differences are not worth a remark.


class Remarks:
    """The sentences that can be added to a reason for preferring one play (ours) to another.

    The `_on_` methods yield only what is true of the position, the most telling first.
    """

    def __init__(self, weighing: Weighing, gap: Gap, names: list[str]) -> None:
        self._weighing, self._gap, self._names = weighing, gap, names
        self._view, self._table = weighing.view, weighing.view.table
        self._ours, self._theirs = (Aftermath(weighing, play) for play in gap.plays)
        self._next_name = names[self._table.next_seat(self._table.turn)]
        laid, other_laid = (count_cards(cards_laid(play.moves)) for play in gap.plays)
        self._lays_more, self._holds_more = laid > other_laid, laid < other_laid

    def lessons(self, topic: Topic) -> Iterator[Remark]:
        """Yield the general points that could follow a fact on this topic. Each is told once."""
        if principle := self._principle(topic):
            yield Remark(topic.name, principle)
        if not self._holds_more or any(play.after.table.ending for play in self._gap.plays):
            return
        _, prize = expected_prizes(self._weighing)
        needed = race_of(self._weighing).points_to_win()
        if topic is Topic.RUMMY and prize // RUMMY_FACTOR < needed <= prize:
            score = f"You need {needed} to win, and a rummy is {self._prize()}."
            yield Remark(f"{needed} to win", score)
        if self._table.start.players > 2 or self._danger_signs():
            return
        name = self._next_name
        would_survive = self._ours.points < race_of(self._weighing).points_to_lose()
        if self._table.start.rummy_bonus and self._view.next_hand().laid_earlier and would_survive:
            has_laid = f"{as_subject(name)} {conjugated(name, 'have')} already laid"
            yield Remark("no double", f"{has_laid}, so no rummy can catch you while you wait.")
        if self._table.turns <= _EARLY_TURNS and self._view.next_hand().size >= _ROOM_TO_WAIT:
            yield Remark("time", "This early you are unlikely to be caught, and can lay later.")

    def after(self, topic: Topic) -> list[Remark]:
        """List the remarks that could follow a fact on this topic, the most telling first."""
        if topic in (Topic.GOING_OUT, Topic.STAYING_IN):
            return list(self._on_going_out()) if topic is Topic.GOING_OUT else []
        if any(play.after.table.ending for play in self._gap.plays):
            return []
        if not self._view.has_drawn:
            remarks = self._on_drawing() if self._ours.is_draw else self._on_taking(topic)
        elif self._holds_more:
            remarks = self._on_holding(topic)
        else:
            remarks = self._on_laying(topic) if self._lays_more else self._on_the_discard(topic)
        return list(remarks) or list(self._on_the_race())

    def without_a_fact(self) -> list[Remark]:
        """List what can be said where no fact accounts for the gap, the most telling first."""
        if any(play.after.table.ending for play in self._gap.plays):
            return []
        remarks: list[Remark] = []
        if self._view.has_drawn:
            remarks += [*self._on_a_fatal_discard(), *self._on_a_second_use()]
            remarks += self._on_laying_later()
        elif not self._ours.is_draw:
            remarks += self._on_the_loose_points()
        return [*remarks, *self._on_the_race()]

    def price(self) -> str:
        """Name the outs that a better discard gives up, in a sentence. It is "" if none are."""
        lost, gained = self._theirs.outs & ~self._ours.outs, self._ours.outs & ~self._theirs.outs
        ends_the_round = any(play.after.table.ending for play in self._gap.plays)
        if not lost or count_cards(lost) < count_cards(gained) or ends_the_round:
            return ""
        ace = self._table.openings.ace
        ours, theirs = (completions(each.deadwood, ace) for each in (self._ours, self._theirs))
        lost |= theirs & ~ours & self._ours.unseen  # Also those that could be laid off alone.
        return f"It is worth giving up your wait for {named_cards(lost)}."

    def _principle(self, topic: Topic) -> str:
        """Return the general truth that a fact on this topic is an instance of, or ""."""
        if topic is Topic.RUMMY:
            return f"The rummy bonus doubles the round's score, to {self._prize()}."
        if topic in (Topic.LAYOFFS, Topic.HIDING) and self._holds_more:
            return "Cards that you hold can still all be laid in the turn that you go out."
        if topic is Topic.POINTS and self._lays_more:
            return "If you are caught, even the melds in your hand count against you."
        if topic is Topic.FITS and (self._lays_more or not self._danger_signs()):
            return "A card that melds is as good as gone, so do not spend a discard on it."
        if topic is Topic.DEADWOOD and not self._view.has_drawn:
            return "A discard that you can lay is a sure gain, and a draw is a gamble."
        if topic is Topic.FRESH_CARD:
            return "Take from the pile only what makes or extends a meld."
        return ""

    def _prize(self) -> str:
        """Say what a rummy would win, and what that figure assumes."""
        _, prize = expected_prizes(self._weighing)
        who = as_object(self._next_name) if self._table.start.players == 2 else "the others"
        verb = conjugated(who, "lay") if self._table.start.players == 2 else "lay"
        more = "no more" if self._table.melds else "nothing"
        return f"about {prize} points if {who} {verb} {more} before then"

    def _on_going_out(self) -> Iterator[Remark]:
        """Yield remarks on the risk of staying in a round that one could have ended."""
        if signs := self._danger_signs():
            yield Remark("danger", signs)
        if self._view.has_drawn:
            held = counted(self._theirs.points, "point")
            yield Remark("caught", f"By staying in, you could be caught with {held}.")
        yield Remark("shedding", "Each turn that you wait lets the others shed points.")

    def _on_drawing(self) -> Iterator[Remark]:
        """Yield remarks on the drawbacks of taking the top discard, where drawing is better."""
        top, thrown = marked_cards(self._table.top), marked_cards(self._theirs.discard)
        if self._table.top & improving_cards(self._view):
            return
        yield Remark("shown", f"Taking {top} also shows everybody one of your cards.")
        if self._theirs.points > self._ours.points:
            more = counted(self._theirs.points - self._ours.points, "point")
            yield Remark("points", f"Swapping {thrown} for it would add {more} to your hand.")
        if count_cards(self._theirs.deadwood) >= count_cards(self._ours.deadwood):
            yield Remark("left", f"Taking it would still leave {unmelded_text(self._theirs.view)}.")

    def _on_taking(self, topic: Topic) -> Iterator[Remark]:
        """Yield remarks on what taking the top discard gains over a draw."""
        if topic is not Topic.DEADWOOD:
            return
        outs, unseen = count_cards(self._theirs.outs), count_cards(self._theirs.unseen)
        if int(outs) < _LONG_ODDS * int(unseen):
            some = f"Only {outs}" if outs else "None"
            yield Remark("odds", f"{some} of the {unseen} cards you might draw would help you.")
        yield from self._on_the_deadwood()

    def _on_holding(self, topic: Topic) -> Iterator[Remark]:
        """Yield remarks on what is gained by keeping cards that the other play lays."""
        if topic not in (Topic.OUTS, Topic.WINNING_OUTS):
            yield from self._on_a_second_use()
        if topic is not Topic.LAYOFFS and (opened := self._theirs.layoffs & ~self._ours.layoffs):
            cards = named_cards(opened)
            yield Remark("lay-offs", f"Laying would also let an opponent lay off {cards}.")

    def _on_a_second_use(self) -> Iterator[Remark]:
        """Name a draw that would help only if the cards to be laid were still in the hand."""
        held, loose = self._ours.hand & cards_laid(self._gap.other.moves), self._ours.deadwood
        for out in sorted_by_rank(self._ours.outs & ~self._theirs.outs):
            for meld in melds_in(self._ours.hand | out, self._table.openings.ace):
                if meld & out and meld & held and meld & loose:
                    use = f"{marked_cards(out)} would make {marked_cards(meld)}"
                    yield Remark("second use", f"Cards in hand can be rearranged: {use}.")
                    return

    def _on_laying(self, topic: Topic) -> Iterator[Remark]:
        """Yield remarks on the risk of holding cards that the better play lays."""
        endings = self._gap.other.endings
        caught = endings["other_rummy"] + endings["other_out"]
        if caught > 0.5 and topic is not Topic.FITS:
            odds = chance_text(caught)
            yield Remark("caught", f"If you hold, the chance that you are caught is {odds}.")
        if self._ours.points < self._theirs.points:
            held = counted(self._ours.points, "point")
            yield Remark("points", f"The better play leaves you {held}, not {self._theirs.points}.")

    def _on_the_discard(self, topic: Topic) -> Iterator[Remark]:
        """Yield further ways in which the better play's discard beats the other's."""
        ours, theirs, taker = self._ours, self._theirs, as_object(self._next_name)
        thrown, other = marked_cards(ours.discard), marked_cards(theirs.discard)
        loose = self._view.deadwood()
        if not ours.discard & loose and ours.deadwood == loose:
            yield Remark("spare", f"You can spare {thrown}, since throwing it breaks up no meld.")
        gained = 0 if theirs.outs & ~ours.outs else ours.outs & ~theirs.outs
        if topic in (Topic.POINTS, Topic.FEEDING) and gained:
            yield Remark("outs", f"Throwing {other} also loses the use of {named_cards(gained)}.")
        fits = theirs.view.table.openings.accepts()
        is_told = topic in (Topic.FITS, Topic.FEEDING)
        if not is_told and theirs.discard & fits and not ours.discard & fits:
            yield Remark("gift", f"Throwing {other} also offers {taker} a lay-off.")
        if topic is not Topic.FITS:
            yield from self._on_a_fatal_discard()
        if topic is Topic.POINTS and (signs := self._danger_signs()):
            yield Remark("danger", signs)
        if topic is not Topic.POINTS and theirs.points - ours.points >= _NOTABLE_POINTS:
            more = counted(theirs.points - ours.points, "point")
            yield Remark("points", f"Throwing {thrown} also sheds {more} more.")
        if topic in (Topic.POINTS, Topic.FEEDING) and ours.outs == theirs.outs:
            yield Remark("no outs", f"Without {thrown}, all the same draws still help you.")

    def _on_a_fatal_discard(self) -> Iterator[Remark]:
        """Warn that the other play's discard could let the next player go out, if it could."""
        # The two chances are estimated apart, so a card could seem to win more often than it helps.
        ours, theirs = (min(each.fatal, each.wanted) for each in (self._ours, self._theirs))
        if theirs - ours >= _NOTABLE_CHANCE:
            lets = f"{marked_cards(self._theirs.discard)} lets {as_object(self._next_name)} go out"
            yield Remark("fatal", f"The chance that {lets} is {chance_text(theirs)}.")

    def _on_laying_later(self) -> Iterator[Remark]:
        """Say that the cards held back can be laid later, and what holding them gains."""
        held = self._ours.hand & cards_laid(self._gap.other.moves)
        if not held or not self._holds_more or self._ours.deadwood & held:
            return
        later = f"You can still lay {laid_beyond(self._gap.other, self._gap.best)} when you go out"
        if self._ours.keeps_bonus:
            yield Remark("held", f"{later}, and holding keeps a rummy possible.")
        elif self._view.next_hand().size > SHORT_HAND and not held & self._table.known:
            yield Remark("held", f"{later}, and holding hides how close you are.")

    def _on_the_loose_points(self) -> Iterator[Remark]:
        """Say how far the better play cuts the points of the unmelded cards, if it does."""
        ours, theirs = (
            count_points(each.deadwood, self._view.rules.ace_points)
            for each in (self._ours, self._theirs)
        )
        if ours >= theirs:
            return
        throwing = f"After throwing {marked_cards(self._ours.discard)}"
        left = f"your unmelded cards come to {counted(ours, 'point')}, down from {theirs}"
        limit = race_of(self._weighing).points_to_lose()
        if self._table.start.players == 2 and ours < limit <= theirs:
            left += f", and {limit} would lose the game"
        yield Remark("deadwood", f"{throwing}, {left}.")

    def _on_the_deadwood(self) -> Iterator[Remark]:
        """Say how far the better play cuts the unmelded cards, in number and in points."""
        ours, theirs = self._ours.deadwood, self._theirs.deadwood
        if count_cards(ours) >= count_cards(theirs):
            return
        throwing = f"After throwing {marked_cards(self._ours.discard)}"
        unmelded = counted(count_cards(ours), "unmelded card")
        yield Remark("left", f"{throwing}, you have {unmelded}, down from {count_cards(theirs)}.")
        yield from self._on_the_loose_points()

    def _on_the_race(self) -> Iterator[Remark]:
        """Compare the two plays' chances of going out first, if ours is clearly higher."""
        ours, theirs = (play.endings["rummy"] + play.endings["out"] for play in self._gap.plays)
        if ours - theirs >= _NOTABLE_CHANCE:
            odds = f"{chance_text(ours)}, against {chance_text(theirs)}"
            better = better_play_subject(self._gap)
            yield Remark("race", f"{better} makes your chance of going out first {odds}.")

    def _danger_signs(self) -> str:
        """Return a sentence on the signs that the round will soon end, or "" if there are none."""
        return danger_signs(self._view, self._weighing.search.beliefs, self._names)
