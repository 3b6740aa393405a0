"""What a player has heard from the coach, so that it need not repeat. It loads no numpy."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Remark(NamedTuple):
    """A sentence that the coach may add to a reason."""

    subject: str  # What it is about. Remarks on one subject count as repeats of each other.
    text: str


class Told:
    """What the coach has already said to one player, in one game or one review."""

    def __init__(self) -> None:
        self._times = Counter[str]()

    def first_new(self, remarks: Iterable[Remark]) -> str:
        """Pick the first remark that has not been made, and note it as made. Return "" if none."""
        return self.freshest([each for each in remarks if not self._times[each.subject]])

    def freshest(self, remarks: list[Remark]) -> str:
        """Pick the first of the remarks that have been made least often, and note it as made."""
        if not remarks:
            return ""
        remark = min(remarks, key=lambda each: self._times[each.subject])
        self._times[remark.subject] += 1
        return remark.text
