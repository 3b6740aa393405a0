"""Why one play is better than another, in a few sentences that cover all that differs."""

import re

from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.differences import ABOUT_AS_GOOD, split_gap
from rummy_cli.coach.facts import Fact, Topic, race_of, telling_facts
from rummy_cli.coach.remarks import Remarks
from rummy_cli.coach.rules_of_thumb import Rule, rule_broken
from rummy_cli.coach.sentences import Sentences, better_play_subject
from rummy_cli.coach.told import Told
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid, discard_in
from rummy_cli.engine.bitset import count_points
from rummy_cli.support.wording import listed

EQUAL_PLAYS = "The plays are equal."

_SMALL_EDGE = 0.015  # As a share of the swing.
_RULES_THAT_SHED_POINTS = {Rule.LAY_AT_THREE_CARDS, Rule.THROW_HIGH}


def reason(
    weighing: Weighing,
    gap: Gap,
    names: list[str],
    told: Told | None = None,
    is_mistake: bool = False,
) -> str:
    """Explain why the better of two plays, `gap.best`, beats the other.

    Where they differ both in the lays and in the discard, each is explained in turn.
    `told` is what this player has already heard, and is brought up to date. A mistake is
    explained at more length than a close call.
    """
    if gap.is_equal:
        return EQUAL_PLAYS
    explainer = _Explainer(weighing, gap, names, told or Told(), is_mistake)
    split = split_gap(weighing, gap)
    if split is None:
        return explainer.in_full(gap) + explainer.drawbacks(gap)
    if _lays_what_the_other_throws(gap):
        return explainer.in_full(gap) + explainer.drawbacks(split.lays)
    greater, lesser = sorted(split, key=lambda each: -each.share)
    if lesser.share < ABOUT_AS_GOOD / 2 < greater.share:
        what = "the discard" if lesser is split.discard else "what you lay"
        text = explainer.in_full(greater) + explainer.drawbacks(greater)
        return f"{text} Beside that, {what} hardly matters."
    return explainer.of_both(*split) + explainer.drawbacks(*split)


def going_out_reason(play: WeighedPlay) -> str:
    """Give the reason for a play that goes out, which needs no comparison."""
    if play.endings["rummy"]:
        return "This goes rummy, which doubles the score."
    return "This goes out."


class _Explainer:
    """Writes the sentences that say why one play beats another.

    A `part` is a pair of plays to compare: the two themselves, or two that differ only in the lays
    or only in the discard.
    """

    def __init__(
        self, weighing: Weighing, whole: Gap, names: list[str], told: Told, is_mistake: bool
    ) -> None:
        self._weighing, self._whole, self._names = weighing, whole, names
        self._told, self._is_mistake = told, is_mistake

    def in_full(self, part: Gap) -> str:
        """Give up to two facts. A fact that stands alone is given its principle or a remark."""
        facts = telling_facts(self._weighing, part)
        return self._explain(part, facts, may_add=self._is_mistake and len(facts) == 1)

    def of_both(self, lays: Gap, discard: Gap) -> str:
        """Give the chief fact about the lays, and then the chief fact about the discard."""
        on_lays, on_discard = (telling_facts(self._weighing, part)[:1] for part in (lays, discard))
        topics = {fact.topic for fact in on_lays + on_discard}
        if on_lays and on_discard and topics == {Topic.WINNING_OUTS}:  # It takes both changes.
            on_whole = telling_facts(self._weighing, self._whole)
            if any(fact.topic is Topic.WINNING_OUTS for fact in on_whole):
                return self._explain(self._whole, on_whole)
        first, second = self._explain(lays, on_lays), self._explain(discard, on_discard)
        sentences = re.split(r"(?<=\.) ", f"{first} {second}")
        return " ".join(dict.fromkeys(sentences))  # One that bears on both is said only once.

    def drawbacks(self, *parts: Gap) -> str:
        """Own up to the outs that the advice gives up and the rules of thumb that it breaks.

        The sentences follow the rest of the reason. A close choice of discard is passed over.
        """
        view, sentences, rules = self._weighing.view, [], []
        for part in parts:
            is_a_discard = view.has_drawn and _lays_alike(part)
            if is_a_discard and not self._is_mistake:
                continue
            if is_a_discard:
                sentences.append(Remarks(self._weighing, part, self._names).price())
            if rule := rule_broken(view, part):
                rules.append(rule)
        if _RULES_THAT_SHED_POINTS.intersection(rules) and self._loses_if_caught():
            sentences.append("Points count for little: caught now, you lose the game either way.")
        if rules:
            noun = "rule" if len(rules) == 1 else "rules"
            quotes = listed([f'"{rule}"' for rule in rules])
            sentences.append(f"This is an exception to the strategy page's {noun} {quotes}.")
        return "".join(f" {each}" for each in sentences if each)

    def _loses_if_caught(self) -> bool:
        """Whether being caught would lose the game after either play, even with no rummy."""
        view = self._weighing.view
        fewest = min(
            count_points(play.after.hand_bits, view.rules.ace_points) for play in self._whole.plays
        )
        is_duel = view.table.start.players == 2
        return is_duel and fewest >= race_of(self._weighing).points_to_lose()

    def _explain(self, part: Gap, facts: list[Fact], may_add: bool = False) -> str:
        """Write a sentence for each fact, and then perhaps a general lesson and a remark.

        Those are added only if `may_add` is set or a fact is about the rummy bonus.
        """
        if not facts:
            return self._without_a_fact(part)
        text = Sentences(self._weighing, part, self._names, self._whole).text(facts)
        is_about_a_rummy = any(fact.topic is Topic.RUMMY for fact in facts)
        if not may_add and not is_about_a_rummy:
            return text
        topic = Topic.RUMMY if is_about_a_rummy else facts[0].topic
        remarks = Remarks(self._weighing, part, self._names)
        lesson = self._told.first_new(remarks.lessons(topic))
        if self._is_mistake:  # A rummy's chance and its lessons say nothing of these cards.
            has_room = may_add and (is_about_a_rummy or not lesson)
        else:
            has_room = len(facts) == 1 and not lesson
        remark = self._told.freshest(remarks.after(topic)) if has_room else ""
        return " ".join(filter(None, [text, lesson, remark]))

    def _without_a_fact(self, part: Gap) -> str:
        """Explain why one play is better where no measured fact accounts for it."""
        better = better_play_subject(part)
        if part.share < _SMALL_EDGE:
            return f"{better} has a small edge, which no one card accounts for."
        remarks = Remarks(self._weighing, part, self._names).without_a_fact()
        said = [each.text for each in remarks[:2]] or [f"{better} is better, for no one reason."]
        opening = Sentences(self._weighing, part, self._names).thrown_and_not_laid()
        return " ".join(filter(None, [opening, *said]))


def _lays_what_the_other_throws(gap: Gap) -> bool:
    """Whether one play lays the other's discard, and all that the other lays.

    The lays and the discard are then one choice, and are explained together.
    """
    return any(
        discard_in(other.moves) & cards_laid(one.moves)
        and not cards_laid(other.moves) & ~cards_laid(one.moves)
        for one, other in (gap.plays, gap.plays[::-1])
    )


def _lays_alike(gap: Gap) -> bool:
    """Whether both plays lay the same cards."""
    return cards_laid(gap.best.moves) == cards_laid(gap.other.moves)
