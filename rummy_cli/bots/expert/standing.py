"""The chance of winning the game, from the totals between rounds."""

import math
from typing import Final

from mypy_extensions import i64

from rummy_cli.bots.expert import fitted


def _strength(needed: i64) -> float:
    # As in a random walk, a lead counts for more as the distance left shrinks.
    return math.exp(-fitted.STANDING_SLOPE * math.sqrt(float(needed) + fitted.STANDING_OFFSET))


class Standing:
    """Values the ways that one round can end, for one seat.

    `edge` is how much better than the others the seat expects to play, in log-odds.
    """

    def __init__(self, totals: tuple[int, ...], target: i64, seat: i64, edge: float) -> None:
        self.seat: Final = seat
        self._needed: Final[list[int]] = [max(1, target - total) for total in totals]
        self._boost: Final = math.exp(edge)
        self._strengths: Final = [_strength(needed) for needed in self._needed]
        self._strengths[seat] *= self._boost
        self._sum: Final[float] = math.fsum(self._strengths)

    def now(self) -> float:
        return self._strengths[self.seat] / self._sum

    def after(self, winner: i64, points: i64) -> float:
        if points == 0:
            return self.now()
        needed: i64 = self._needed[winner]
        if points >= needed:
            return 1.0 if winner == self.seat else 0.0
        others = self._sum - self._strengths[winner]
        strength = _strength(needed - points)
        if winner == self.seat:
            return strength * self._boost / (others + strength * self._boost)
        return self._strengths[self.seat] / (others + strength)
