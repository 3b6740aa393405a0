"""How bad a mistake is, and how strict the tutor or a review is. This module loads no numpy."""

from enum import StrEnum


class Grade(StrEnum):
    """How bad a mistake is. The grades are listed from the mildest."""

    SMALL = "small mistake"
    BIG = "big mistake"
    BLUNDER = "blunder"

    def is_at_least(self, other: "Grade") -> bool:
        return LEAST_SHARE[self] >= LEAST_SHARE[other]


# The least share of the round's swing (see `weighing.Swing`) that each grade of mistake gives up.
LEAST_SHARE = {Grade.SMALL: 0.035, Grade.BIG: 0.05, Grade.BLUNDER: 0.1}

# The words of `--strictness`, each with the mildest grade that is then pointed out.
STRICTNESS = {"mild": Grade.BLUNDER, "usual": Grade.BIG, "strict": Grade.SMALL}
