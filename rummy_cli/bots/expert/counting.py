"""Each seat's chance of winning a game that stands between rounds, counted from the totals.

The count plays the rest of the game out many times, with scores in place of cards. Every standing
meets the same imagined rounds, so a larger lead never comes out worse.
"""

import math
from functools import cache, lru_cache

import numpy as np
from numpy.random import RandomState  # Unlike a Generator, it is the same in every numpy.
from numpy.typing import NDArray

from rummy_cli.bots.expert.network import Floats
from rummy_cli.bots.expert.stakes import Standing
from rummy_cli.engine.rules import Rules
from rummy_cli.engine.scoring import game_winner, is_game_length_reached

# The edges of the bands in which the score network gives a round's points.
POINT_BANDS = (0, 2, 3, 5, 7, 10, 14, 20, 28, 38, 50, 65, 80, 100, 125, 150, 190, 250, 350)

_GAMES = 8192
# A lone opponent can deny the points that would win the game, by keeping a low hand. Under
# penalties any seat can. These two allowances for that fit Expert's own games.
_LAST_DEAL_POINTS = 0.55  # As a share of the usual points.
_ROUNDS_PAST_THE_TARGET = 1  # The target is counted as further off, by a round's mean points.
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_REMEMBERED = 512

Scores = NDArray[np.int16]


class GameCount:
    """`winners` has the chance that each seat wins a round, in playing order from the first.
    `points` has the chance that a round's points fall in each of POINT_BANDS.
    """

    def __init__(self, rules: Rules, winners: Floats, points: Floats) -> None:
        self._rules, self._players = rules, len(winners)
        self._penalties = rules.scoring == "penalty"
        scores = _round_scores(winners, points, self._penalties)
        self._target, self._last_deal_points = rules.target, 1.0
        if self._players == 2 or self._penalties:
            self._target += round(_ROUNDS_PAST_THE_TARGET * scores.sum(axis=0).mean())
            self._last_deal_points = _LAST_DEAL_POINTS
        rounds = rules.deals or _rounds_enough(self._target / scores.mean())
        # By seat, by the number of rounds played from 0, and by game: the points added so far.
        self._added = np.zeros((self._players, rounds + 1, _GAMES), np.int16)
        for played in range(rounds):
            dealt = np.roll(scores.take(_shuffle(played), axis=1), played, axis=0)
            self._added[:, played + 1] = self._added[:, played] + dealt
        seats = np.arange(self._players, dtype=np.int16)[:, None]
        self._tie_breaks = (_shuffle(rounds) + seats) % self._players
        self._finish = lru_cache(_REMEMBERED)(self._finish_of)
        self._chances = lru_cache(_REMEMBERED)(self._chances_of)

    def chances(self, standing: Standing) -> list[float]:
        rules, totals, played = self._rules, standing.totals, standing.number - 1
        if (winner := game_winner(rules, totals, played)) is not None:
            return [float(seat == winner) for seat in range(self._players)]
        rounds_left = None if rules.deals is None else rules.deals - played
        if is_game_length_reached(rules, totals, played):  # A tie plays on for one round.
            rounds_left = 1
        first = standing.first_seat
        chances = self._chances(totals[first:] + totals[:first], rounds_left)
        return chances[-first:] + chances[:-first]

    def _chances_of(self, totals: tuple[int, ...], rounds_left: int | None) -> list[float]:
        """Seats are in playing order here. In each game, the seat with the lowest rank wins."""
        if rounds_left is not None:
            before, after = self._added[:, rounds_left - 1], self._added[:, rounds_left]
            last_deal = np.ceil(np.float32(self._last_deal_points) * (after - before))
            final = np.array(totals, np.float32)[:, None] + before + last_deal
            ranks = final if self._penalties else -final
        else:
            ranks = np.array([self._finish(seat, total) for seat, total in enumerate(totals)])
            if self._penalties:
                ends = ranks.min(axis=0)
                ranks = np.array(totals)[:, None] + self._added[:, ends, np.arange(_GAMES)]
        ranks *= self._players
        ranks += self._tie_breaks
        return [np.count_nonzero(won) / _GAMES for won in ranks == ranks.min(axis=0)]

    def _finish_of(self, seat: int, total: int) -> Scores:
        """In each game, the round in which the seat reaches the target."""
        short = self._added[seat, :-1] < self._target - total
        rounds: Scores = short.sum(axis=0, dtype=np.int16)
        return rounds


def _round_scores(winners: Floats, points: Floats, penalties: bool) -> Scores:
    """What each seat scores in as many rounds as there are games, spread evenly over the odds."""
    rounds = np.arange(_GAMES) + 0.5
    won = np.floor(np.interp(rounds / _GAMES, np.cumsum([0, *points]), POINT_BANDS))
    winner = np.cumsum(winners[:-1]).searchsorted(rounds * _GOLDEN_RATIO % 1)
    shares: Floats = (np.arange(len(winners))[:, None] == winner).astype(float)
    if penalties:  # The losers share the points at random.
        shares = (1 - shares) * RandomState(0).standard_gamma(2, shares.shape)
        shares /= shares.sum(axis=0)
    scores: Scores = np.rint(shares * won).astype(np.int16)
    return scores


def _rounds_enough(usual: float) -> int:
    """How many rounds see nearly every game to its end, given how many a seat usually needs."""
    return math.ceil(usual + 4 * math.sqrt(usual) + 6)


@cache
def _shuffle(round_index: int) -> NDArray[np.int16]:
    """Which result each game meets in this round."""
    return RandomState(round_index).permutation(_GAMES).astype(np.int16)
