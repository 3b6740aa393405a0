"""The four networks, and the questions that they answer. `docs/levels.md` explains them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.beliefs import Beliefs, read_beliefs
from rummy_cli.bots.expert.counting import GameCount
from rummy_cli.bots.expert.features.cards import card_rows
from rummy_cli.bots.expert.features.context import Context, rules_rows
from rummy_cli.bots.expert.features.play import Choice, play_rows
from rummy_cli.bots.expert.features.position import (
    Position,
    position_rows,
    seat_order,
)
from rummy_cli.bots.expert.network import Floats, Network, load_networks, sigmoid, softmax
from rummy_cli.bots.expert.stakes import Stakes, gains
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.engine.scoring import Ending
from rummy_cli.engine.table import RoundStart
from rummy_cli.engine.view import View

WEIGHTS_FOLDER = Path(__file__).parent / "weights"

POINTS_UNIT = 60  # The points that a network's output of 1 stands for.

_COUNTS_KEPT, _CONTEXTS_KEPT = 8, 16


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
        self.critic, self.score = networks["critic"], networks["score"]
        self.seats = seats
        self.count = lru_cache(_COUNTS_KEPT)(self._count)
        self._context = lru_cache(_CONTEXTS_KEPT)(self._new_context)
        # By the number of players and the mover: the seat at each place of the networks' order.
        self._orders = np.tile(np.arange(seats), (seats + 1, seats, 1))
        for players in range(2, seats + 1):
            for turn in range(players):
                self._orders[players, turn, :players] = seat_order(players, turn)

    def beliefs(self, views: list[View]) -> list[Beliefs]:
        rows = self.belief.rows(card_rows(views, self.belief.width))
        roots = np.rint(255 * np.sqrt(sigmoid(self.belief.logits(rows))))
        return read_beliefs(views, roots.astype(np.uint8).tobytes())

    def context(self, start: RoundStart) -> Context:
        """The round's rules and stakes. They are counted once, and shared by all its decisions."""
        return self._context(start.rules, start.totals, start.number, start.dealer)

    def play_values(self, choices: list[Choice]) -> Floats:
        """For each play: the mover's chance of the game, those of ROUND_ENDINGS, and its points."""
        values = play_outputs(self.play.logits(self.play.rows(play_rows(choices, self.play.width))))
        shares = iter(values[:, 0].tolist())
        values[:, 0] = [
            choice.context.stakes.chance_from(next(shares), play.after)
            for choice in choices
            for play in choice.plays
        ]
        return values

    def true_values(self, positions: list[Position]) -> Floats:
        """Each seat's chance of winning the game, of going rummy and of going out; the chance
        that nobody goes out; and each seat's points. Each group by seat has `seats` columns.
        """
        seats = self.seats
        logits = self.critic.logits(self.critic.rows(position_rows(positions, self.critic.width)))
        players = np.array([each.table.start.players for each in positions])
        is_empty = np.arange(seats) >= players[:, None]
        logits[:, : 3 * seats][np.tile(is_empty, 3)] = -np.inf
        logits[:, -seats:][is_empty] = 0
        values = np.empty(logits.shape)
        outputs = critic_outputs(logits, seats)
        np.put_along_axis(values, self.critic_columns(positions), outputs, axis=1)
        for row, position in zip(values, positions, strict=True):
            if position.table.ending is None:
                chances = position.context.stakes.chances_from(row[:seats].tolist())
                row[: len(chances)] = chances
            else:
                self._score_into(row, position)
        return values

    def critic_columns(self, positions: list[Position]) -> NDArray[np.intp]:
        """For each of the critic's outputs, the column of `true_values` that it belongs in."""
        players, seats = [each.table.start.players for each in positions], self.seats
        orders = self._orders[players, [each.table.turn for each in positions]]
        nobody = np.full((len(positions), 1), 3 * seats)
        return np.hstack([orders, orders + seats, orders + 2 * seats, nobody, orders + nobody + 1])

    def _score_into(self, row: Floats, position: Position) -> None:
        """Fill in a row of `true_values` for a round that has ended."""
        outcome, table, seats = position.outcome(), position.table, self.seats
        assert outcome is not None
        row[:] = 0
        row[: table.start.players] = position.context.stakes.chances_after(outcome)
        group = {Ending.RUMMY: 1, Ending.OUT: 2}.get(outcome.ending)
        row[3 * seats if group is None else group * seats + table.turn] = 1
        row[-seats:][: table.start.players] = gains(table.start.rules, outcome.scores)

    def _count(self, rules: Rules, players: int) -> GameCount:
        # The score network learns from games to a target, where no last deal distorts the play.
        alike = replace(rules, deals=None, target=100 * rules.deals) if rules.deals else rules
        rows = rules_rows([(alike, players)], self.score.width)
        logits = self.score.logits(self.score.rows(rows))
        winners, points = softmax(logits[:, :players]), softmax(logits[:, self.seats :])
        return GameCount(rules, winners[0], points[0])

    def _new_context(
        self, rules: Rules, totals: tuple[int, ...], number: int, dealer: int
    ) -> Context:
        start = RoundStart(rules, totals, number, dealer, 0)
        return Context(start, Stakes(start, self.count(rules, len(totals)).chances))


def play_outputs(logits: Floats) -> Floats:
    """The columns of `play_values`, with a share of the stake in place of the game's chance."""
    return np.hstack(
        [sigmoid(logits[:, :1]), softmax(logits[:, 1:-1]), POINTS_UNIT * logits[:, -1:]]
    )


def critic_outputs(logits: Floats, seats: int) -> Floats:
    """The groups of `true_values`, with shares of the stake in place of the game's chances."""
    shares, endings, points = np.split(logits, [seats, -seats], axis=1)
    return np.hstack([softmax(shares), softmax(endings), POINTS_UNIT * points])


def as_play_values(true_values: Floats, movers: NDArray[np.intp]) -> Floats:
    """Rows of `true_values`, each from one seat's side, in the columns of `play_values`."""
    rows, seats = np.arange(len(movers)), true_values.shape[1] // 4
    by_seat = true_values[:, : 3 * seats].reshape(len(rows), 3, seats)
    own = by_seat[rows, :, movers]
    others = by_seat[:, 1:].sum(axis=2) - own[:, 1:]
    points = true_values[:, -seats:][rows, movers]
    return np.column_stack([own, others, true_values[:, 3 * seats], points])
