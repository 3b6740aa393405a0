"""The kinds of mistake, by what there is to learn from each."""

from enum import StrEnum

from rummy_cli.bots.expert.search import Search
from rummy_cli.coach.facts import Topic, telling_facts
from rummy_cli.coach.weighing import Gap, cards_laid
from rummy_cli.engine.bitset import count_cards


class Lesson(StrEnum):
    LAID_TOO_EARLY = "laid too early"
    HELD_TOO_LONG = "held too long"
    FED_THE_NEXT_PLAYER = "fed the next player"
    WRONG_PICK_UP = "wrong pick-up"
    KEPT_THE_WRONG_CARDS = "kept the wrong cards"


def lesson_of(search: Search, gap: Gap) -> Lesson:
    if not search.view.has_drawn:
        return Lesson.WRONG_PICK_UP
    facts = telling_facts(search, gap)
    chief = facts[0].topic if facts else None
    if chief is Topic.FEEDING:
        return Lesson.FED_THE_NEXT_PLAYER
    best, played = (count_cards(cards_laid(play.moves)) for play in gap)
    if best == played or chief is Topic.DEADWOOD:
        return Lesson.KEPT_THE_WRONG_CARDS
    return Lesson.LAID_TOO_EARLY if played > best else Lesson.HELD_TOO_LONG
