"""The arithmetic of a person's rating: Glickman's Glicko update, on the levels' Elo scale."""

import math
from typing import NamedTuple

from rummy_cli.bots.roster import LEVELS, USUAL_RATING

FIRST_DEVIATION = 300.0  # A newcomer's standard deviation, in Elo. No rating's is ever larger.
_DRIFT = 10.0  # How far a person's strength may move from one game to the next.
_BOT_DEVIATION = 50.0  # A bot's rating holds only roughly against any one style of play.
_LOG_ODDS_A_POINT = math.log(10) / 400  # Elo's scale: a lead of 400 wins ten games to one.
_Z_95 = 1.96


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
    slope = _slope(length, _BOT_DEVIATION**2)
    expected = (1 + math.tanh(slope * (rating.value - opponent) / 2)) / 2  # The logistic curve.
    # Glicko would use `slope` here too, and so be too sure too soon of a player far from 1400.
    information = _slope(length, _BOT_DEVIATION**2 + variance) ** 2 * expected * (1 - expected)
    variance = 1 / (1 / variance + information)
    return PlayerRating(rating.value + variance * slope * (won - expected), math.sqrt(variance))


def _slope(length: float, variance: float) -> float:
    """Return the log odds that one point of lead is worth, if the lead has this variance."""
    sure_slope = _LOG_ODDS_A_POINT * math.sqrt(length)
    return sure_slope / math.sqrt(1 + 3 * sure_slope**2 * variance / math.pi**2)
