"""What a finished round scores, when the game is over, and who deals next."""

from enum import StrEnum
from typing import Final, NamedTuple

from rummy_cli.engine.rules import Rules

RUMMY_FACTOR: Final = 2  # What going rummy multiplies a round's scores by.


class Ending(StrEnum):
    """The ways in which a round can end."""

    OUT = "out"  # A player got rid of every card, without the rummy bonus.
    RUMMY = "rummy"  # A player went out having laid nothing in an earlier turn, and scores double.
    BLOCK = "block"  # The stock ran out under `stock=block`.
    STALEMATE = "stalemate"  # Nobody can go out, or nobody has laid a card for too long.


class RoundResult(NamedTuple):
    """A finished round as the API and the JSON give it: who won, how much, and how it ended."""

    winner: int | None  # The seat that won the round, from 1, or None if nobody did.
    points: int  # What the winner scores, or under penalty scoring what the others add.
    ending: str  # "out", "rummy", "block" or "stalemate".


class Outcome:
    """How a finished round came out: its ending, its winner, and what each seat scores."""

    def __init__(self, ending: Ending, winner: int | None, points: int, scores: list[int]) -> None:
        self.ending: Final = ending
        self.winner: Final = winner  # The seat that won the round. None if the lowest hands tie.
        # What the winner scores, or under penalty scoring the sum that the others add.
        self.points: Final = points
        self.scores: Final = scores  # What each seat adds to its total.

    def result(self) -> RoundResult:
        """Return the outcome in its public form, where seats count from 1."""
        return RoundResult(seat_number(self.winner), self.points, str(self.ending))

    def added_to(self, totals: tuple[int, ...]) -> tuple[int, ...]:
        """Return the game's totals with this round's scores added."""
        return tuple([totals[seat] + self.scores[seat] for seat in range(len(totals))])


def seat_number(index: int | None) -> int | None:
    """Turn a seat counted from 0 into one counted from 1, as users do. None stays None."""
    return None if index is None else index + 1


def score(rules: Rules, hand_points: list[int], ending: Ending, mover: int) -> Outcome:
    """Score a round, from the points left in each hand and the seat that moved last.

    The winner is that `mover` if it went out, and otherwise the seat with the fewest points.
    """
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
    """Return whether a total has reached the target or, under `deals`, all have been played."""
    deals, target = rules.deals, rules.target
    if deals is not None:
        return rounds_played >= deals
    return any(total >= target for total in totals)


def game_winner(rules: Rules, totals: tuple[int, ...], rounds_played: int) -> int | None:
    """Return the seat that has won the game after these rounds, or None if it goes on.

    A game that has reached its target or its number of deals goes on while the lead is tied.
    """
    if not is_game_length_reached(rules, totals, rounds_played):
        return None
    best = min(totals) if rules.scoring == "penalty" else max(totals)
    return _sole_seat_with(best, list(totals))


def next_dealer(rules: Rules, dealer: int, outcome: Outcome) -> int:
    """Return the seat that deals after a round with this dealer and this outcome."""
    if rules.dealer == "winner" and outcome.winner is not None:
        return outcome.winner
    return (dealer + 1) % len(outcome.scores)


def _sole_seat_with(value: int, values: list[int]) -> int | None:
    """Return the seat whose entry in `values` is `value`, or None unless exactly one has it."""
    return values.index(value) if values.count(value) == 1 else None
