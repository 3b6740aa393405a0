"""Putting a reason together: the few facts that account for the gap between two plays."""

from rummy_cli.coach.decisions import cards_laid, discard_in
from rummy_cli.coach.reasons import facts
from rummy_cli.coach.reasons.differences import ABOUT_AS_GOOD, split_gap
from rummy_cli.coach.reasons.facts import Fact
from rummy_cli.coach.reasons.finding import circumstances, telling_facts
from rummy_cli.coach.reasons.sentences import LESSONS, Sentences
from rummy_cli.coach.told import Told
from rummy_cli.coach.weighing import Gap, Weighing

# What is said where a reason is owed, and no fact about the cards accounts for the gap.
NO_ONE_CAUSE = "No one card accounts for the difference."


def reason(
    weighing: Weighing,
    gap: Gap,
    names: list[str],
    told: Told | None = None,
    most: int = 2,
    with_circumstances: bool = True,
) -> str:
    """Say why the better of two plays beats the other, in at most `most` facts about the cards.

    It is "" if no fact explains the gap. A player's `told` is given for a mistake, whose lesson
    follows if that player has not heard it.
    """
    if gap.is_equal:
        return ""
    parts = _parts(weighing, gap)
    found = [
        (part, fact) for part in parts for fact in telling_facts(weighing, part)[: 3 - len(parts)]
    ]
    # A kind of fact that bears on both the lays and the discard is told once.
    found = list({type(fact): (part, fact) for part, fact in found}.values())[:most]
    said: list[Fact] = [fact for _, fact in found]
    pressing = list(circumstances(weighing, gap, said)) if with_circumstances else []
    whole = Sentences(weighing.view, gap, names)
    sentences = [whole.of(fact) for fact in pressing if isinstance(fact, facts.ShortHand)]
    sentences += [Sentences(weighing.view, part, names).of(fact) for part, fact in found]
    sentences += [whole.of(fact) for fact in pressing if not isinstance(fact, facts.ShortHand)]
    if told is not None and cards_laid(gap.best.moves) & ~cards_laid(gap.other.moves):
        said += pressing
    if told is not None and (kinds := [type(fact) for fact in said if type(fact) in LESSONS]):
        sentences += [LESSONS[kinds[0]]] if told.is_new(kinds[0]) else []
    return " ".join(sentences)


def _parts(weighing: Weighing, gap: Gap) -> list[Gap]:
    """Return the comparisons to explain: the lays and the discard apart, where both matter."""
    split = split_gap(weighing, gap)
    if split is None or _lays_what_the_other_throws(gap):
        return [gap]
    greater, lesser = sorted(split, key=lambda each: -each.cost)
    return [greater] if lesser.cost < ABOUT_AS_GOOD else list(split)


def _lays_what_the_other_throws(gap: Gap) -> bool:
    """Whether one play lays the other's discard, and all that the other lays.

    The lays and the discard are then one choice, and are explained together.
    """
    return any(
        discard_in(other.moves) & cards_laid(one.moves)
        and not cards_laid(other.moves) & ~cards_laid(one.moves)
        for one, other in (gap.plays, gap.plays[::-1])
    )
