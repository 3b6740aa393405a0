"""What a finished round scores, when the game is over, and who deals next."""

from enum import StrEnum
from typing import Final, NamedTuple

from rummy_cli.engine.rules import Rules

RUMMY_FACTOR: Final = 2


class Ending(StrEnum):
    OUT = "out"
    RUMMY = "rummy"
    BLOCK = "block"
    STALEMATE = "stalemate"


class RoundResult(NamedTuple):
    """An `Outcome` as the API and the JSON give it."""

    winner: int | None  # A seat, from 1.
    points: int
    ending: str


class Outcome:
    """How a round came out.

    `winner` is None when the lowest hands tie. `scores` is what each seat adds to its total.
    `points` is the figure of the `result:` line: what the winner scores, or under penalty scoring
    what the others add.
    """

    def __init__(self, ending: Ending, winner: int | None, points: int, scores: list[int]) -> None:
        self.ending: Final = ending
        self.winner: Final = winner
        self.points: Final = points
        self.scores: Final = scores

    def result(self) -> RoundResult:
        return RoundResult(seat_number(self.winner), self.points, str(self.ending))

    def added_to(self, totals: tuple[int, ...]) -> tuple[int, ...]:
        return tuple([totals[seat] + self.scores[seat] for seat in range(len(totals))])


def seat_number(index: int | None) -> int | None:
    """A seat as users count it, from 1."""
    return None if index is None else index + 1


def score(rules: Rules, hand_points: list[int], ending: Ending, mover: int) -> Outcome:
    """Score a round, from the points left in each hand and the seat that moved last."""
    went_out = ending is Ending.OUT or ending is Ending.RUMMY
    winner = mover if went_out else _sole_seat_with(min(hand_points), hand_points)
    factor = RUMMY_FACTOR if ending is Ending.RUMMY else 1
    if rules.scoring == "penalty":
        scores = [points * factor for points in hand_points]
        others = 0 if winner is None else sum(scores) - scores[winner]
        return Outcome(ending, winner, others, scores)
    scores = [0] * len(hand_points)
    if winner is None:
        return Outcome(ending, None, 0, scores)
    for points in hand_points:
        scores[winner] += (points - hand_points[winner]) * factor
    return Outcome(ending, winner, scores[winner], scores)


def is_game_length_reached(rules: Rules, totals: tuple[int, ...], rounds_played: int) -> bool:
    deals, target = rules.deals, rules.target
    return any(total >= target for total in totals) if deals is None else rounds_played >= deals


def game_winner(rules: Rules, totals: tuple[int, ...], rounds_played: int) -> int | None:
    """None while the game goes on, as it does for another round when the best total is shared."""
    if not is_game_length_reached(rules, totals, rounds_played):
        return None
    return _sole_seat_with(min(totals) if rules.scoring == "penalty" else max(totals), list(totals))


def next_dealer(rules: Rules, dealer: int, outcome: Outcome) -> int:
    if rules.dealer == "winner" and outcome.winner is not None:
        return outcome.winner
    return (dealer + 1) % len(outcome.scores)


def _sole_seat_with(value: int, values: list[int]) -> int | None:
    return values.index(value) if values.count(value) == 1 else None
