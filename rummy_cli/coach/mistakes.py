"""Which plays are mistakes, how bad each is, and what there is to learn from it."""

from enum import StrEnum

from rummy_cli.bots.expert.plays import going_out_can_lose
from rummy_cli.coach.facts import Topic, telling_facts
from rummy_cli.coach.weighing import Gap, Weighing, cards_laid, goes_out
from rummy_cli.engine.bitset import count_cards
from rummy_cli.engine.moves import DRAW


class Grade(StrEnum):
    SMALL = "small mistake"
    BIG = "big mistake"
    BLUNDER = "blunder"


# The part of the stake that a mistake of each grade gives up, at the least.
LEAST_SHARE = {Grade.SMALL: 0.035, Grade.BIG: 0.05, Grade.BLUNDER: 0.1}


class MistakeKind(StrEnum):
    LAID_TOO_EARLY = "laid too early"
    HELD_TOO_LONG = "held too long"
    FED_THE_NEXT_PLAYER = "fed the next player"
    WRONG_PICK_UP = "wrong pick-up"
    KEPT_THE_WRONG_CARDS = "kept the wrong cards"


def grade_of(weighing: Weighing, gap: Gap) -> Grade | None:
    """How bad the other play is, or None if it is no mistake."""
    if misses_the_way_out(weighing, gap):
        return Grade.BLUNDER
    return next((grade for grade in reversed(Grade) if gap.share >= LEAST_SHARE[grade]), None)


def misses_the_way_out(weighing: Weighing, gap: Gap) -> bool:
    """Whether the other play stays in the round, where going out was sure and safe."""
    if not goes_out(gap.best) or goes_out(gap.other) or going_out_can_lose(weighing.view):
        return False
    is_draw = gap.other.moves[0].kind == DRAW
    return not (is_draw and all(map(goes_out, weighing.search.after_draws.values())))


def mistake_kind(weighing: Weighing, gap: Gap) -> MistakeKind:
    if not weighing.view.has_drawn:
        return MistakeKind.WRONG_PICK_UP
    topics = [fact.topic for fact in telling_facts(weighing, gap)]
    if topics[:1] == [Topic.FEEDING]:
        return MistakeKind.FED_THE_NEXT_PLAYER
    best, played = (count_cards(cards_laid(play.moves)) for play in gap.plays)
    if best == played or topics[:1] in ([Topic.FITS], [Topic.DEADWOOD]):
        return MistakeKind.KEPT_THE_WRONG_CARDS
    return MistakeKind.LAID_TOO_EARLY if played > best else MistakeKind.HELD_TOO_LONG
