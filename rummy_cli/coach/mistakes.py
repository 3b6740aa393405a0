"""The kinds of mistake, by what there is to learn from each."""

from enum import StrEnum

from rummy_cli.bots.expert.search import Search
from rummy_cli.coach.facts import Topic, telling_facts
from rummy_cli.coach.weighing import Gap, cards_laid
from rummy_cli.engine.bitset import count_cards


class MistakeKind(StrEnum):
    LAID_TOO_EARLY = "laid too early"
    HELD_TOO_LONG = "held too long"
    FED_THE_NEXT_PLAYER = "fed the next player"
    WRONG_PICK_UP = "wrong pick-up"
    KEPT_THE_WRONG_CARDS = "kept the wrong cards"


def mistake_kind(search: Search, gap: Gap) -> MistakeKind:
    if not search.view.has_drawn:
        return MistakeKind.WRONG_PICK_UP
    facts = telling_facts(search, gap)
    chief = facts[0].topic if facts else None
    if chief is Topic.FEEDING:
        return MistakeKind.FED_THE_NEXT_PLAYER
    best, played = (count_cards(cards_laid(play.moves)) for play in gap)
    if best == played or chief is Topic.DEADWOOD:
        return MistakeKind.KEPT_THE_WRONG_CARDS
    return MistakeKind.LAID_TOO_EARLY if played > best else MistakeKind.HELD_TOO_LONG
