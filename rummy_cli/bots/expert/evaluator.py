"""The four networks, and the questions that they answer. `docs/levels.md` explains them."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.beliefs import Beliefs, read_beliefs
from rummy_cli.bots.expert.features.cards import card_rows
from rummy_cli.bots.expert.features.play import Choice, play_rows
from rummy_cli.bots.expert.features.position import (
    Position,
    Standing,
    position_rows,
    seat_order,
    standing_after,
    standing_rows,
)
from rummy_cli.bots.expert.network import Floats, Network, load_networks, sigmoid, softmax
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.engine.scoring import Ending, game_winner
from rummy_cli.engine.view import View

WEIGHTS_FOLDER = Path(__file__).parent / "weights"

# How a round ends, for one seat. The play network gives these after the chance of the game.
ROUND_ENDINGS = ("rummy", "out", "other_rummy", "other_out", "nobody_out")


def seats_served(players: int) -> int:
    """Two players have networks of their own. One more set serves every larger table."""
    return 2 if players == 2 else MAX_PLAYERS


def weights_file(folder: Path, seats: int) -> Path:
    return folder / ("two-players.npz" if seats == 2 else "more-players.npz")


@cache
def shipped_evaluator(seats: int) -> "Evaluator":
    return Evaluator(load_networks(weights_file(WEIGHTS_FOLDER, seats)), seats)


def evaluator_for(players: int) -> "Evaluator":
    return shipped_evaluator(seats_served(players))


class Evaluator:
    """Every method takes a batch and gives a row for each, since one numpy call serves them all."""

    def __init__(self, networks: Mapping[str, Network], seats: int) -> None:
        self.belief, self.play = networks["belief"], networks["play"]
        self.critic, self.standing = networks["critic"], networks["standing"]
        self.seats = seats
        # By the number of players and the mover: the seat at each place of the networks' order.
        self._orders = np.tile(np.arange(seats), (seats + 1, seats, 1))
        for players in range(2, seats + 1):
            for turn in range(players):
                self._orders[players, turn, :players] = seat_order(players, turn)

    def beliefs(self, views: list[View]) -> list[Beliefs]:
        rows = self.belief.rows(card_rows(views, self.belief.width))
        roots = np.rint(255 * np.sqrt(sigmoid(self.belief.logits(rows))))
        return read_beliefs(views, roots.astype(np.uint8).tobytes())

    def play_values(self, choices: list[Choice]) -> Floats:
        """For each play, the mover's chance of winning the game, and then of ROUND_ENDINGS."""
        return play_chances(self.play.logits(self.play.rows(play_rows(choices, self.play.width))))

    def true_values(self, positions: list[Position]) -> Floats:
        """Each seat's chance of winning the game, then of going rummy, then of going out.

        Each of the three has `seats` columns. The last column is the chance that nobody goes out.
        """
        rows = self.critic.rows(position_rows(positions, self.critic.width))
        logits = self.critic.logits(rows)
        logits[:, :-1] += np.tile(self._absent([each.table.start.players for each in positions]), 3)
        chances = critic_chances(logits, self.seats)
        values = np.empty_like(chances)
        np.put_along_axis(values, self.critic_columns(positions), chances, axis=1)
        ended = [(at, each) for at, each in enumerate(positions) if each.table.ending is not None]
        if ended:
            places, finished = map(list, zip(*ended, strict=True))
            values[places] = self.final_values(finished)
        return values

    def standings(self, standings: list[Standing]) -> Floats:
        """Each seat's chance of winning a game that stands between rounds, or is over."""
        rows = self.standing.rows(standing_rows(standings, self.standing.width))
        players = [len(each.totals) for each in standings]
        chances = softmax(self.standing.logits(rows) + self._absent(players))
        values = np.empty_like(chances)
        orders = self._orders[players, [each.first_seat for each in standings]]
        np.put_along_axis(values, orders, chances, axis=1)
        for row, each in zip(values, standings, strict=True):
            if (winner := game_winner(each.rules, each.totals, each.number - 1)) is not None:
                row[:] = np.arange(self.seats) == winner
        return values

    def critic_columns(self, positions: list[Position]) -> NDArray[np.intp]:
        """For each of the critic's outputs, the column of `true_values` that it belongs in."""
        players = [each.table.start.players for each in positions]
        orders = self._orders[players, [each.table.turn for each in positions]]
        nobody = np.full((len(positions), 1), 3 * self.seats)
        return np.hstack([orders, orders + self.seats, orders + 2 * self.seats, nobody])

    def _absent(self, players: Sequence[SupportsIndex]) -> Floats:
        """What to add to each seat's logit, so that a seat with no player has no chance."""
        return np.where(np.arange(self.seats) < np.array(players)[:, None], 0.0, -np.inf)

    def final_values(self, positions: list[Position]) -> Floats:
        """`true_values` of rounds that have ended."""
        values = np.zeros((len(positions), 3 * self.seats + 1))
        standings = []
        for row, position in zip(values, positions, strict=True):
            outcome, table = position.outcome(), position.table
            assert outcome is not None
            standings.append(standing_after(table.start, outcome, position.styles))
            group = {Ending.RUMMY: 1, Ending.OUT: 2}.get(outcome.ending)
            row[-1 if group is None else group * self.seats + table.turn] = 1
        values[:, : self.seats] = self.standings(standings)
        return values


def play_chances(logits: Floats) -> Floats:
    return np.hstack([sigmoid(logits[:, :1]), softmax(logits[:, 1:])])


def critic_chances(logits: Floats, seats: int) -> Floats:
    return np.hstack([softmax(logits[:, :seats]), softmax(logits[:, seats:])])


def as_play_values(true_values: Floats, seats: NDArray[np.intp]) -> Floats:
    """Rows of `true_values`, each from one seat's side, in the columns of `play_values`."""
    by_seat = true_values[:, :-1].reshape(len(true_values), 3, -1)
    own = by_seat[np.arange(len(seats)), :, seats]
    others = by_seat[:, 1:].sum(axis=2) - own[:, 1:]
    return np.hstack([own, others, true_values[:, -1:]])
