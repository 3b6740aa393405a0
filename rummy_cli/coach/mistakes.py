"""Which plays are mistakes, how bad each is, and which kinds a decision gave the chance of."""

from rummy_cli.coach.decisions import cards_laid, discard_in
from rummy_cli.coach.grades import LEAST_COST, Grade
from rummy_cli.coach.habits import MistakeKind
from rummy_cli.coach.phrases import cost_text
from rummy_cli.coach.reasons import facts
from rummy_cli.coach.reasons.differences import split_gap
from rummy_cli.coach.reasons.facts import Fact
from rummy_cli.coach.reasons.finding import telling_facts
from rummy_cli.coach.weighing import Gap, Weighing, goes_out
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.moves import DRAW


def grade_of(weighing: Weighing, gap: Gap, least: Grade = Grade.SMALL) -> Grade | None:
    """Return how bad a mistake `gap.other` is, or None if it is not as bad as `least`."""
    if misses_the_way_out(weighing, gap):
        return Grade.BLUNDER
    if gap.cost < LEAST_COST[least]:
        return None
    return next(grade for grade in reversed(Grade) if gap.cost >= LEAST_COST[grade])


def grade_text(grade: Grade, gap: Gap) -> str:
    """Write a grade with what sets it, as in "a big mistake, costing 8.2 points"."""
    if gap.cost < LEAST_COST[grade]:
        return f"a {grade}, since you could have gone out"
    return f"a {grade}, costing {cost_text(gap.cost)}"


def misses_the_way_out(weighing: Weighing, gap: Gap) -> bool:
    """Whether the gap's other play stays in the round, where going out was sure and safe."""
    can_lose = weighing.stakes.going_out_can_lose(weighing.view)
    if not goes_out(gap.best) or goes_out(gap.other) or can_lose:
        return False
    is_draw = gap.other.moves[0].kind == DRAW
    return not (is_draw and all(map(goes_out, weighing.search.after_draws.values())))


def mistake_kind(weighing: Weighing, gap: Gap) -> MistakeKind:
    """Name what is chiefly wrong with the worse of two plays, `gap.other`."""
    if not weighing.view.has_drawn:
        return MistakeKind.WRONG_PICK_UP
    if discard_in(gap.other.moves) & ~weighing.view.deadwood() and isinstance(
        _chief_fact(weighing, gap), facts.ThrowsAMeldCard
    ):
        return MistakeKind.KEPT_THE_WRONG_CARDS
    best, played = (count_cards(cards_laid(play.moves)) for play in gap.plays)
    timing = MistakeKind.LAID_TOO_EARLY if played > best else MistakeKind.HELD_TOO_LONG
    if bool(best) != bool(played) and _timing_matters(weighing):
        return timing
    costlier = max(split_gap(weighing, gap) or [gap], key=lambda each: each.cost)
    chief = _chief_fact(weighing, costlier)
    if cards_laid(costlier.best.moves) == cards_laid(costlier.other.moves):
        if isinstance(chief, facts.Feeds):
            return MistakeKind.FED_THE_NEXT_PLAYER
        return MistakeKind.KEPT_THE_WRONG_CARDS
    laid_the_wrong_cards = best == played or isinstance(chief, facts.LeavesDeadwood)
    return MistakeKind.KEPT_THE_WRONG_CARDS if laid_the_wrong_cards else timing


def possible_mistakes(weighing: Weighing, least: Grade = Grade.SMALL) -> set[MistakeKind]:
    """Return the kinds of mistake, of the grade `least` or worse, that a plausible play would be.

    The plausible plays are the draw and the take; or, after those, the best lays with any discard
    of deadwood, and the best play that answers "hold or lay?" the other way.
    """
    plausible = weighing.plays
    if weighing.view.has_drawn:
        laid, deadwood = cards_laid(weighing.best.moves), weighing.view.deadwood()
        plausible = weighing.other_timing()[:1] + [
            play
            for play in weighing.plays
            if cards_laid(play.moves) == laid and discard_in(play.moves) & deadwood
        ]
    gaps = map(weighing.gap, plausible)
    return {mistake_kind(weighing, gap) for gap in gaps if grade_of(weighing, gap, least)}


def _chief_fact(weighing: Weighing, gap: Gap) -> Fact | None:
    """Return the fact that best explains why one play beats another, if any does."""
    return next(iter(telling_facts(weighing, gap)), None)


def _timing_matters(weighing: Weighing) -> bool:
    """Whether it is a mistake, whatever the discard, to answer "hold or lay?" the other way."""
    return any(grade_of(weighing, weighing.gap(play)) for play in weighing.other_timing()[:1])
