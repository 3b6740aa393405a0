"""The arithmetic of a person's rating: the posterior of their strength, on the levels' Elo scale.

The posterior is held on a grid, since it is far from normal after a run of wins or of losses.
Before each game it drifts a little, and the result is then weighed by Bayes' rule.
"""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from rummy_cli.bots.roster import LEVELS, USUAL_RATING

_STEP: Final = 25  # The distance between the grid's points, in Elo.
_NEGLIGIBLE: Final = 1e-8  # A point with less of the chance is dropped from the grid's ends.
_FIRST_DEVIATION = 300.0  # A newcomer's standard deviation. No rating drifts wider.
_DRIFT = 10.0  # How far a person's strength may move from one game to the next.
_BOT_DEVIATION = 50.0  # A bot's rating holds only roughly against any one style of play.
_LOG_ODDS_A_POINT = math.log(10) / 400  # Elo's scale: a lead of 400 wins ten games to one.
_Z_95 = 1.96
# The logistic curve as a mixture of three normal ones, each with its weight and its slope (Monahan
# and Stefanski, 1992). It is true to 0.00005, and lets the doubt about a bot be added exactly.
_LOGISTIC = ((0.252201578, 0.907930837), (0.585225059, 0.577787276), (0.162573363, 0.364037729))
_MOST_DEVIATIONS = 25  # A greater upset is weighed as this, since its chance would round to 0.


class PlayerRating(NamedTuple):
    """An estimate of a person's strength in Elo, and the standard deviation of that estimate."""

    value: float
    deviation: float

    @property
    def interval(self) -> tuple[int, int]:
        """The 95% interval of the rating."""
        margin = _Z_95 * self.deviation
        return round(self.value - margin), round(self.value + margin)

    @property
    def nearest_level(self) -> str:
        """The name of the level whose rating is closest to this one."""
        ratings = {name: level.rating for name, level in LEVELS.items() if level.rating}
        return min(ratings, key=lambda name: abs(ratings[name] - self.value))


class Posterior:
    """The chance of each strength that a person may have, and as `rating` the summary of that."""

    def __init__(self, lowest: int, weights: list[float]) -> None:
        """Make one from the weights of strengths a `_STEP` apart, from `lowest` up."""
        total = 0.0
        for weight in weights:
            total += weight
        first, last = 0, len(weights)
        while weights[first] < _NEGLIGIBLE * total:
            first += 1
        while weights[last - 1] < _NEGLIGIBLE * total:
            last -= 1
        self._lowest: Final = lowest + first * _STEP
        self._chances: Final = [weight / total for weight in weights[first:last]]
        mean = square = steps = 0.0
        for chance in self._chances:
            mean += chance * steps
            square += chance * steps * steps
            steps += 1
        deviation = _STEP * math.sqrt(max(0.0, square - mean * mean))
        self.rating: Final = PlayerRating(self._lowest + _STEP * mean, deviation)

    def after_game(self, opponent: int, length: float, won: bool) -> "Posterior":
        """Return the posterior after one game against a bot that is rated `opponent`.

        `length` is in games to 100. A lead in strength tells more in a longer game, by the square
        root of its length, so a long game moves the rating further.
        """
        weights, lowest = self._drifted(_DRIFT**2), self._lowest - _STEP
        chances, lead = _chances_to_win(length), lowest - opponent
        for at in range(len(weights)):
            own_lead = lead if won else -lead
            if own_lead not in chances:
                chances[own_lead] = _chance_to_win(own_lead, length)
            weights[at] *= chances[own_lead]
            lead += _STEP
        return Posterior(lowest, weights)

    def widened(self, deviation: float) -> "Posterior":
        """Return the posterior with a further, independent doubt of this deviation."""
        posterior, times = self, math.ceil(2 * (deviation / _STEP) ** 2)
        for _ in range(times):
            weights = posterior._drifted(deviation**2 / times)
            posterior = Posterior(posterior._lowest - _STEP, weights)
        return posterior

    def _drifted(self, variance: float) -> list[float]:
        """Spread each chance to its neighbours, which adds a point at each end of the grid."""
        variance = min(variance, max(0.0, _FIRST_DEVIATION**2 - self.rating.deviation**2))
        share, drifted = variance / (2 * _STEP * _STEP), []
        below = here = 0.0
        for above in self._chances:
            drifted.append(here + share * (below + above - 2 * here))
            below, here = here, above
        return [*drifted, here + share * (below - 2 * here), share * here]


def normal_posterior(value: int, deviation: float) -> Posterior:
    """Return a normal distribution of strength."""
    reach = math.ceil(6 * deviation / _STEP)
    weights = [math.exp(-((at * _STEP / deviation) ** 2) / 2) for at in range(-reach, reach + 1)]
    return Posterior(value - reach * _STEP, weights)


NEWCOMER: Final = normal_posterior(USUAL_RATING, _FIRST_DEVIATION)


@lru_cache(32)
def _chances_to_win(length: float) -> dict[int, float]:
    """Return the store of `_chance_to_win` for games of one length, by lead."""
    return {}


def _chance_to_win(lead: int, length: float) -> float:
    """Return the chance of winning with this lead in Elo, where the bot's rating is in doubt."""
    chance, slope = 0.0, _LOG_ODDS_A_POINT * math.sqrt(length)
    for weight, steepness in _LOGISTIC:
        spread = math.hypot(_BOT_DEVIATION, 1 / (steepness * slope))
        chance += weight * math.erfc(min(-lead / spread, _MOST_DEVIATIONS) / math.sqrt(2)) / 2
    return chance
