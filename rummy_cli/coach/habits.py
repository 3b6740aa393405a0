"""The kinds of mistake, and how often a player avoids each. This module loads no numpy."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class MistakeKind(StrEnum):
    """What went wrong in a mistake. The JSON and `practice --lesson` call this the lesson."""

    LAID_TOO_EARLY = "laid too early"
    HELD_TOO_LONG = "held too long"
    FED_THE_NEXT_PLAYER = "fed the next player"
    WRONG_PICK_UP = "wrong pick-up"
    KEPT_THE_WRONG_CARDS = "kept the wrong cards"


_GOOD_HABITS = {
    MistakeKind.LAID_TOO_EARLY: "Held your melds when that was best",
    MistakeKind.HELD_TOO_LONG: "Laid or went out when it was time",
    MistakeKind.FED_THE_NEXT_PLAYER: "Kept back a card that the next player wanted",
    MistakeKind.WRONG_PICK_UP: "Chose well between the stock and the pile",
    MistakeKind.KEPT_THE_WRONG_CARDS: "Kept the right cards",
}


class Habit(NamedTuple):
    """How often a player could have made one kind of mistake, and how often they did."""

    kind: MistakeKind
    chances: int  # How many decisions had a plausible play that would be such a mistake.
    mistakes: int

    @property
    def title(self) -> str:
        """The good habit in words, such as "Held your melds when that was best"."""
        return _GOOD_HABITS[self.kind]

    @property
    def score(self) -> str:
        """How many of the chances the player got right, such as "19 of 31"."""
        return f"{self.chances - self.mistakes:,} of {self.chances:,}"

    def sentence(self) -> str:
        """Name the good habit with its score: "Kept the right cards: 19 of 31"."""
        return f"{self.title}: {self.score}"

    def as_json(self) -> dict[str, object]:
        return {"lesson": self.kind, "chances": self.chances, "mistakes": self.mistakes}


def total_habits(habits: Iterable[Habit]) -> list[Habit]:
    """Add habits up by kind. The result has one for every kind, in `MistakeKind`'s order."""
    chances, mistakes = Counter[MistakeKind](), Counter[MistakeKind]()
    for habit in habits:
        chances[habit.kind] += habit.chances
        mistakes[habit.kind] += habit.mistakes
    return [Habit(kind, chances[kind], mistakes[kind]) for kind in MistakeKind]
