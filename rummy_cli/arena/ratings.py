"""Elo ratings fitted to every game of a tournament, by the Bradley-Terry model."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rummy_cli.arena.statistics import Z_95, independent_games, win_rate

_ELO_A_LOGIT = 400 / math.log(10)
_NEWTON_STEPS = 60


class Rating(NamedTuple):
    elo: float
    interval: tuple[float, float]


def ratings(histograms: Mapping[tuple[int, int], Sequence[int]]) -> dict[int, Rating]:
    """A pair's histogram counts the rotations in which its first player won 0, 1 and 2 games.

    Ratings average 0 over those who have played. Each pair is also given half a win each way, which
    keeps everything finite at 100%.
    """
    played = {pair: histogram for pair, histogram in histograms.items() if sum(histogram)}
    players = sorted({player for pair in played for player in pair})
    if not players:
        return {}
    # A row for each pair, which turns the strengths into the first's lead over the second.
    leads = np.array([[(p == first) - (p == second) for p in players] for first, second in played])
    worth = np.array([independent_games(histogram) for histogram in played.values()])
    games, wins = worth + 1, worth * [win_rate(each) for each in played.values()] + 0.5
    strengths = np.zeros(len(players))
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-leads @ strengths))
        information = leads.T * (games * chances * (1 - chances)) @ leads
        covariance = np.linalg.pinv(information, rtol=1e-12, hermitian=True)
        step = covariance @ leads.T @ (wins - games * chances)
        strengths += step / max(1, np.abs(step).max())
    margins = Z_95 * np.sqrt(covariance.diagonal())
    rows = _ELO_A_LOGIT * np.column_stack([strengths, strengths - margins, strengths + margins])
    rounded = (rows.round(1) + 0.0).tolist()  # Adding 0 turns -0.0 into 0.0.
    return {
        p: Rating(elo, (low, high)) for p, (elo, low, high) in zip(players, rounded, strict=True)
    }
