"""How bad a mistake is, and how strict the tutor or a review is. This module loads no numpy."""

from enum import StrEnum


class Grade(StrEnum):
    """How bad a mistake is. The grades are listed from the mildest."""

    SMALL = "small mistake"
    BIG = "big mistake"
    BLUNDER = "blunder"

    def is_at_least(self, other: "Grade") -> bool:
        return LEAST_COST[self] >= LEAST_COST[other]


# The fewest points that each grade of mistake costs. Rollouts bear out too few smaller gaps.
LEAST_COST = {Grade.SMALL: 4, Grade.BIG: 7, Grade.BLUNDER: 14}

# The words of `--strictness`, each with the mildest grade that is then pointed out.
STRICTNESS = {"mild": Grade.BLUNDER, "usual": Grade.BIG, "strict": Grade.SMALL}
