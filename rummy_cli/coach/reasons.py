"""Why one play is better than another, in a few sentences that cover all that differs."""

from rummy_cli.bots.expert.search import WeighedPlay
from rummy_cli.coach.differences import ABOUT_AS_GOOD, split_gap
from rummy_cli.coach.facts import Fact, Topic, telling_facts
from rummy_cli.coach.phrases import chance_text
from rummy_cli.coach.remarks import Remarks
from rummy_cli.coach.rules_of_thumb import rule_broken
from rummy_cli.coach.sentences import Sentences, better_play_subject, laid_beyond
from rummy_cli.coach.told import Told
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid, goes_out

EQUAL_PLAYS = "The plays are equal."

_SMALL_EDGE = 0.015  # As a share of the swing.


def reason(
    weighing: Weighing,
    gap: Gap,
    names: list[str],
    told: Told | None = None,
    is_mistake: bool = False,
) -> str:
    """Explain why the gap's best play is better than its other play.

    Where they differ both in the lays and in the discard, each is explained in turn.
    `told` is what this player has already heard, and is brought up to date. A mistake is
    explained at more length than a close call.
    """
    if gap.is_equal:
        return EQUAL_PLAYS
    split = split_gap(weighing, gap)
    explainer = _Explainer(weighing, names, told or Told(), is_mistake, split is not None)
    if split is None:
        return explainer.in_full(gap)
    greater, lesser = sorted(split, key=lambda each: -each.share)
    if lesser.share < ABOUT_AS_GOOD / 2 < greater.share:
        what = "The discard" if lesser is split.discard else "What you lay"
        return f"{explainer.in_full(greater)} {what} matters little."
    on_lays, on_discard = map(explainer.in_brief, split)
    if on_discard in on_lays:  # One fact accounts for both differences.
        return on_lays
    return on_discard if on_lays in on_discard else f"{on_lays} {on_discard}"


def going_out_reason(play: WeighedPlay) -> str:
    """Give the reason for a play that goes out, which needs no comparison."""
    if play.endings["rummy"]:
        return "This goes rummy, which doubles the score."
    return "This goes out."


class _Explainer:
    """Explains gaps between plays that differ in one thing: the pick-up, lays or discard."""

    def __init__(
        self, weighing: Weighing, names: list[str], told: Told, is_mistake: bool, is_split: bool
    ) -> None:
        self._weighing, self._names, self._told = weighing, names, told
        self._is_mistake = is_mistake
        self._is_split = is_split  # Whether the gaps are the parts of a larger one.

    def in_full(self, gap: Gap) -> str:
        """Give up to two facts. A fact that stands alone is given its principle or a remark."""
        facts = telling_facts(self._weighing, gap)
        return self._explain(gap, facts, may_add=self._is_mistake and len(facts) == 1)

    def in_brief(self, gap: Gap) -> str:
        """Give the one fact that matters most."""
        return self._explain(gap, telling_facts(self._weighing, gap)[:1], may_add=False)

    def _explain(self, gap: Gap, facts: list[Fact], may_add: bool) -> str:
        """Word the facts, and add a sentence to them if `may_add` or they speak of a rummy."""
        if not facts:
            return _without_a_fact(gap) + self._exception(gap)
        text = Sentences(self._weighing, gap, self._names, self._is_split).text(facts)
        topic = facts[0].topic
        is_about_a_rummy = any(fact.topic is Topic.RUMMY for fact in facts)
        if may_add or is_about_a_rummy:
            remarks = Remarks(self._weighing, gap, self._names)
            if is_about_a_rummy and self._told.first_time(Topic.RUMMY.name):
                text = f"{remarks.principle(Topic.RUMMY)} {text}"
            elif (principle := remarks.principle(topic)) and self._told.first_time(topic.name):
                text = f"{text} {principle}"
            elif len(facts) == 1 and (may_add or not self._is_mistake):
                text = f"{text} {self._told.freshest(remarks.after(topic))}".rstrip()
        return text + self._exception(gap)

    def _exception(self, gap: Gap) -> str:
        """Own up to a departure from the strategy page, except over a close choice of discard."""
        view = self._weighing.view
        has_same_lays = cards_laid(gap.best.moves) == cards_laid(gap.other.moves)
        if view.has_drawn and has_same_lays and not self._is_mistake:
            return ""
        rule = rule_broken(view, gap)
        return f' That makes an exception to the rule "{rule}".' if rule else ""


def _without_a_fact(gap: Gap) -> str:
    """Say what can be said of a gap that no fact about the cards accounts for."""
    held = laid_beyond(gap.other, gap.best)
    if held and not laid_beyond(gap.best, gap.other) and not goes_out(gap.other):
        return f"There is no hurry to lay {held}, which you can still do when you go out."
    better = better_play_subject(gap)
    ours, theirs = (each.endings["rummy"] + each.endings["out"] for each in gap.plays)
    if gap.share < _SMALL_EDGE:
        return f"{better} has a small edge, which no one card accounts for."
    if round(ours, 2) <= round(theirs, 2):
        return f"{better} is better, for no one reason."
    odds = f"{chance_text(ours)}, against {chance_text(theirs)}"
    return f"{better} makes your chance of going out first {odds}."
