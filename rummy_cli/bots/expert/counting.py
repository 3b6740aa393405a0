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
from rummy_cli.engine.bitset import DECK, count_cards, count_points
from rummy_cli.engine.rules import Rules, hand_size
from rummy_cli.engine.scoring import RUMMY_FACTOR, game_winner, is_game_length_reached

# The edges of the bands in which the score network gives a round's points.
POINT_BANDS = (0, 2, 3, 5, 7, 10, 14, 20, 28, 38, 50, 65, 80, 100, 125, 150, 190, 250, 350)

_GAMES = 8192  # How many games are imagined.
# Where a seat can deny points (see `_can_deny_points`), these two allowances fit Expert's games.
_LAST_DEAL_SHARE = 0.55  # The share of the usual points that a last deal moves.
_ROUNDS_PAST_THE_TARGET = 1  # The target is counted as further off, by a round's mean points.
# Where no seat can, these three fit them (see `_chasing_points` and `_last_deal_points`).
_SMALL_ROUNDS_KEPT = 0.4  # Small rounds are imagined at this share of their usual odds.
_LEADER_KEEPS = 0.5  # The share of its hand that a leader is caught with, having laid the rest.
_SPREAD = 0.8  # The standard deviation that each card adds, as a share of a card's mean points.
# A number from 0 to 1 for each game, which picks a round's winner. Multiples of the golden ratio
# spread evenly, which mixes winners with points.
_SPREAD_EVENLY = (np.arange(_GAMES) + 0.5) * ((1 + 5**0.5) / 2) % 1
_REMEMBERED = 512  # The answers that each of a count's caches keeps.

Scores = NDArray[np.int16]


class GameCount:
    """Each seat's chance of the game at any standing, under one set of rules.

    Seats are in playing order from the one that begins the next round. `winners` has a row for
    each seat that a round can begin with, of every seat's chance to win that round. `points` has a
    row for each seat, of the chance that a win of its own falls in each of POINT_BANDS.
    `minds` has how far each seat minds the score, from 0 to 1, and keeps a low hand when it must.
    """

    def __init__(self, rules: Rules, winners: Floats, points: Floats, minds: list[float]) -> None:
        """Imagine every round of all the games, which takes some milliseconds."""
        self._rules, self._players = rules, len(winners)
        self._penalties = rules.scoring == "penalty"
        self._targets = [rules.target] * self._players
        if _can_deny_points(rules, self._players):
            scores = _round_scores(winners, list(map(_usual_points, points)), self._penalties)
            further = _ROUNDS_PAST_THE_TARGET * scores.sum(axis=1).mean()
            deniers = minds if self._penalties else minds[::-1]  # Of each seat's points.
            self._targets = [rules.target + round(further * each) for each in deniers]
            self._last_scores = np.ceil(np.float32(_LAST_DEAL_SHARE) * scores).astype(np.int16)
        else:
            scores = _round_scores(winners, list(map(_chasing_points, points)), self._penalties)
            last_points = [_last_deal_points(rules, self._players)] * self._players
            self._last_scores = _round_scores(winners, last_points, self._penalties)
        rounds = rules.deals or _rounds_enough(max(self._targets) / scores.mean(axis=(0, 2)).max())
        # By seat, by the number of rounds played from 0, and by game: the points added so far.
        self._added = np.zeros((self._players, rounds + 1, _GAMES), np.int16)
        for played in range(rounds):
            self._added[:, played + 1] = self._added[:, played] + _dealt(scores, played)
        seats = np.arange(self._players, dtype=np.int16)[:, None]
        # By seat and by game: who wins a tie, where the lowest does.
        self._tie_breaks = (_shuffle(rounds) + seats) % self._players
        self._finish = lru_cache(_REMEMBERED)(self._finish_of)
        self._chances = lru_cache(_REMEMBERED)(self._chances_of)

    def chances(self, standing: Standing) -> list[float]:
        """Return each seat's chance of winning the game from this standing."""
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
        """Count the share of the imagined games that each seat wins from these totals.

        Seats are in playing order here. `rounds_left` is None in a game to a target.
        """
        # By seat and by game: `ranks` is lowest for the seat that wins.
        if rounds_left is not None:
            played = rounds_left - 1
            added = self._added[:, played] + _dealt(self._last_scores, played)
            final = np.array(totals, np.float32)[:, None] + added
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
        """Return, for each imagined game, the round in which the seat reaches the target."""
        short = self._added[seat, :-1] < self._targets[seat] - total
        rounds: Scores = short.sum(axis=0, dtype=np.int16)
        return rounds


def _can_deny_points(rules: Rules, players: int) -> bool:
    """Whether a seat can keep a round small by keeping a low hand.

    It can against one opponent, and under penalties. Otherwise the winner also collects the other
    losers' hands, and the seat has no say in those.
    """
    return players == 2 or rules.scoring == "penalty"


def _usual_points(bands: Floats) -> Floats:
    """Return a round's points for each imagined game, spread evenly over the bands' chances."""
    quantiles = (np.arange(_GAMES) + 0.5) / _GAMES
    points: Floats = np.floor(np.interp(quantiles, np.cumsum([0, *bands]), POINT_BANDS))
    return points


def _chasing_points(bands: Floats) -> Floats:
    """Return a round's points for each imagined game, where no seat can deny points.

    A small win is of little use to those who chase a leader, so they play for large ones. Rounds
    under half the median are therefore made rarer than `bands` has them.
    """
    is_small = np.array(POINT_BANDS[1:]) <= np.median(_usual_points(bands)) / 2
    odds = np.where(is_small, _SMALL_ROUNDS_KEPT * bands, bands)
    return _usual_points(odds / odds.sum())


@lru_cache(_REMEMBERED)
def _last_deal_points(rules: Rules, players: int) -> Floats:
    """Return a last deal's points for each imagined game, where no seat can deny points.

    Those who trail need a large round, so they all hold their whole hands and play for a rummy. The
    winner collects those hands, and what the leader could not lay.
    """
    cards = hand_size(rules, players) * (players - 2 + _LEADER_KEEPS)
    mean_card = float(count_points(DECK, rules.ace_points)) / float(count_cards(DECK))
    spread = _SPREAD * mean_card * math.sqrt(cards)
    collected = np.sort(RandomState(0).normal(mean_card * cards, spread, _GAMES))
    return np.maximum(1, np.floor(collected * (RUMMY_FACTOR if rules.rummy_bonus else 1)))


def _round_scores(winners: Floats, won: list[Floats], penalties: bool) -> Scores:
    """Return what one round scores, by the seat that begins it, by seat and by imagined game.

    `won` has, for each seat, its points in each game if it wins, in rising order. The wins are
    shared out evenly among the seats, by the chances in `winners`.
    """
    players, points = len(winners), np.array(won)
    scores = np.empty((players, players, _GAMES), np.int16)
    for first, chances in enumerate(winners):
        places = (np.arange(players) - first) % players
        # By game: the winner's place in the playing order of this round.
        winner = (np.cumsum(np.roll(chances, -first)[:-1])[:, None] < _SPREAD_EVENLY).sum(axis=0)
        wins = places[:, None] == winner
        scores[first] = wins * points
        if penalties:  # The losers share the points at random.
            shares = ~wins * _penalty_odds(players)[places]
            scores[first] = np.rint(shares / shares.sum(axis=0) * scores[first].sum(axis=0))
    return scores


def _dealt(scores: Scores, played: int) -> Scores:
    """Return what each seat scores in each game, in the round that follows `played` others.

    The results are shuffled among the games, and the first turn has passed on once a round.
    """
    dealt: Scores = scores[played % len(scores)].take(_shuffle(played), axis=1)
    return dealt


@cache
def _penalty_odds(players: int) -> Floats:
    """Return each seat's weight in sharing out a round's penalties, in each imagined game."""
    return RandomState(0).standard_gamma(2, (players, _GAMES))


def _rounds_enough(usual: float) -> int:
    """Return how many rounds end nearly every game, given how many a seat usually needs."""
    return math.ceil(usual + 4 * math.sqrt(usual) + 6)


@cache
def _shuffle(round_index: int) -> NDArray[np.int16]:
    """Return the fixed order in which the imagined games are given their results in this round."""
    return RandomState(round_index).permutation(_GAMES).astype(np.int16)
