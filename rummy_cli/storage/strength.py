"""The arithmetic of a person's rating: the posterior of their strength, on the levels' Elo scale.

The strength is believed to be normally distributed. Each result is weighed by Bayes' rule, and the
exact mean and deviation of the posterior are carried on to the next (assumed density filtering).
"""

import math
from typing import NamedTuple

from rummy_cli.bots.roster import LEVELS, USUAL_RATING

FIRST_DEVIATION = 300.0  # A newcomer's standard deviation, in Elo. No rating's is ever larger.
_DRIFT = 10.0  # How far a person's strength may move from one game to the next.
_BOT_DEVIATION = 50.0  # A bot's rating holds only roughly against any one style of play.
_LOG_ODDS_A_POINT = math.log(10) / 400  # Elo's scale: a lead of 400 wins ten games to one.
_Z_95 = 1.96
# The logistic curve as a mixture of three normal ones, each with its weight and its slope (Monahan
# and Stefanski, 1992). It is true to 0.00005, and gives the posterior a closed form.
_LOGISTIC = ((0.252201578, 0.907930837), (0.585225059, 0.577787276), (0.162573363, 0.364037729))
_MOST_DEVIATIONS = 25  # A greater upset is weighed as this, since its chance would round to 0.
_ROOT_HALF, _NORMAL_PEAK = math.sqrt(0.5), 1 / math.sqrt(2 * math.pi)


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


NEWCOMER = PlayerRating(USUAL_RATING, FIRST_DEVIATION)


def updated(rating: PlayerRating, opponent: int, length: float, won: bool) -> PlayerRating:
    """Return the rating after one game against a bot that is rated `opponent`.

    `length` is in games to 100. A lead in strength tells more in a longer game, by the square
    root of its length, so a long game moves the rating further.
    """
    variance = min(rating.deviation**2 + _DRIFT**2, FIRST_DEVIATION**2)
    sign, slope = 1 if won else -1, _LOG_ODDS_A_POINT * math.sqrt(length)
    lead, doubt = sign * (rating.value - opponent), variance + _BOT_DEVIATION**2
    # The chance of this result, and its first and second derivatives by the lead.
    chance = rise = bend = 0.0
    for weight, steepness in _LOGISTIC:
        spread = math.sqrt(doubt + (steepness * slope) ** -2)
        deviations = max(lead / spread, -_MOST_DEVIATIONS)
        density = weight * _NORMAL_PEAK * math.exp(-deviations * deviations / 2) / spread
        chance += weight * math.erfc(-deviations * _ROOT_HALF) / 2
        rise += density
        bend -= density * deviations / spread
    pull = rise / chance
    narrowed = variance + variance * variance * (bend / chance - pull * pull)
    return PlayerRating(rating.value + sign * variance * pull, math.sqrt(narrowed))
