"""A tournament's pairs, its matches added up by player, and the players' Elo ratings."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rummy_cli.arena.results import MatchResult, PlayerResult
from rummy_cli.arena.statistics import Z_95, independent_games, win_rate
from rummy_cli.engine.players import Kind

_ELO_PER_LOGIT = 400 / math.log(10)
_NEWTON_STEPS = 60


class FittedElo(NamedTuple):
    """A player's Elo rating within one tournament, with its 95% interval."""

    elo: float
    interval: tuple[float, float]


def fit_ratings(histograms: Mapping[tuple[int, int], Sequence[int]]) -> dict[int, FittedElo]:
    """Fit an Elo rating to each player that has played, by the Bradley-Terry model.

    A pair's histogram counts the rotations in which its first player won 0, 1 and 2 games. The
    ratings average 0. Each pair is also given half a win each way, which keeps 100% finite.
    """
    played = {pair: histogram for pair, histogram in histograms.items() if sum(histogram)}
    players = sorted({player for pair in played for player in pair})
    if not players:
        return {}
    # A row for each pair, which turns the strengths into the first's lead over the second.
    leads = np.array([[(p == first) - (p == second) for p in players] for first, second in played])
    weights = np.array([independent_games(histogram) for histogram in played.values()])
    games = weights + 1
    wins = weights * [win_rate(histogram) for histogram in played.values()] + 0.5
    strengths = np.zeros(len(players))  # In logits.
    for _ in range(_NEWTON_STEPS):  # Newton's method, towards the greatest likelihood.
        chances = 1 / (1 + np.exp(-leads @ strengths))
        information = leads.T * (games * chances * (1 - chances)) @ leads
        covariance = np.linalg.pinv(information, rtol=1e-12, hermitian=True)
        step = covariance @ leads.T @ (wins - games * chances)
        strengths += step / max(1, np.abs(step).max())  # A longer step could overshoot.
    margins = Z_95 * np.sqrt(covariance.diagonal())
    rows = _ELO_PER_LOGIT * np.column_stack([strengths, strengths - margins, strengths + margins])
    rounded = (rows.round(1) + 0.0).tolist()  # Adding 0 turns -0.0 into 0.0.
    fitted = [FittedElo(elo, (low, high)) for elo, low, high in rounded]
    return dict(zip(players, fitted, strict=True))


def pairings(players: int, gauntlet: bool) -> list[tuple[int, int]]:
    """Return every pair of players, or in a gauntlet only the pairs that have the first."""
    return [pair for pair in combinations(range(players), 2) if not gauntlet or pair[0] == 0]


class RankedEntrant(NamedTuple):
    """An entrant's line in a tournament's ranking."""

    name: str
    player: int  # Its place on the command line, from 1.
    elo: float
    interval: tuple[float, float]  # The 95% interval of `elo`.
    forfeits: int  # How many games it lost because its bot failed.


class TournamentResult:
    """The results of a tournament so far.

    `players` are the entrants' names, `matches` has a result for each pair, and `ratings` has the
    entrants that have played, best first.
    """

    def __init__(
        self, seats: list[Kind], seed: int, pairs: dict[tuple[int, int], MatchResult]
    ) -> None:
        self.seed = seed
        self.pairs = pairs  # Each match's result, by its two players, from 0.
        self.matches = list(pairs.values())
        self.players = [kind.label for kind in seats]
        # One player's side of each match that has begun, by that player and the other, from 0.
        self.duels: dict[tuple[int, int], PlayerResult] = {}
        for (first, second), result in pairs.items():
            if result.games:
                self.duels[first, second], self.duels[second, first] = result.players
        rated = fit_ratings({pair: each.players[0].histogram for pair, each in pairs.items()})
        self.ratings = [
            RankedEntrant(self.players[player], player + 1, *rated[player], self._forfeits(player))
            for player in sorted(rated, key=lambda player: -rated[player].elo)
        ]

    def ranking(self) -> list[int]:
        """Return every player's index, best first. Those who have not played come last."""
        rated = [each.player - 1 for each in self.ratings]
        return rated + [player for player in range(len(self.players)) if player not in rated]

    def duels_of(self, player: int) -> list[PlayerResult]:
        """Return a player's own totals in each of its matches that has begun."""
        return [duel for (one, _), duel in self.duels.items() if one == player]

    def as_json(self, timing: bool = False) -> dict[str, object]:
        """Return what `rummy tournament --json` prints. Only `timing` adds figures that vary."""
        begun = [each for each in self.matches if each.games or each.interrupted]
        return {
            "seed": self.seed,
            "players": self.players,
            "matches": [each.as_json(timing) for each in begun],
            "ratings": [
                each._asdict() | {"interval": list(each.interval)} for each in self.ratings
            ],
            "interrupted": any(each.interrupted for each in self.matches),
            "complete": all(each.is_complete for each in self.matches),
        }

    def _forfeits(self, player: int) -> int:
        """Return how many games a player forfeited, in all its matches."""
        return sum(duel.forfeits for duel in self.duels_of(player))
