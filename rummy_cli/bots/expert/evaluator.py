"""The four networks, and the questions that they answer. docs/expert.md explains them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.aims import round_context
from rummy_cli.bots.expert.beliefs import Beliefs, read_beliefs
from rummy_cli.bots.expert.counting import GameCount
from rummy_cli.bots.expert.features.cards import card_rows
from rummy_cli.bots.expert.features.context import Context, score_rows
from rummy_cli.bots.expert.features.play import Choice, play_rows
from rummy_cli.bots.expert.features.position import (
    Position,
    position_rows,
    seat_order,
)
from rummy_cli.bots.expert.network import Floats, Network, load_networks, sigmoid, softmax
from rummy_cli.bots.expert.stakes import Aim, gains
from rummy_cli.bots.expert.styles import Style, traits_of
from rummy_cli.engine.rules import MAX_PLAYERS, Rules
from rummy_cli.engine.scoring import Ending
from rummy_cli.engine.table import RoundStart
from rummy_cli.engine.view import View

WEIGHTS_FOLDER = Path(__file__).parent / "weights"

POINTS_UNIT = 60  # The points that a network's output of 1 stands for.

# At a larger table, a seat that minds the score wins rounds from those that do not by these further
# log odds, since the count cannot suit its risks to the score. The networks for two players were
# trained with no such edge, and play worse if the count has one.
_EDGE_OF_MINDING = 0.2

_COUNTS_KEPT, _CONTEXTS_KEPT = 24, 32  # The sizes of an evaluator's caches.


def seats_served(players: int) -> int:
    """Return the most seats that the networks for a table of this size can describe.

    Two players have networks of their own. One more set serves every larger table.
    """
    return 2 if players == 2 else MAX_PLAYERS


def weights_file(folder: Path, seats: int, is_told: bool) -> Path:
    """Return the file in `folder` that holds one set of networks, for this many `seats_served`.

    The coach's networks are told whom they face, and Expert's are not.
    """
    size = "two-players" if seats == 2 else "more-players"
    return folder / f"{'coach' if is_told else 'expert'}-{size}.npz"


def shipped_evaluator(players: int, is_told: bool) -> "Evaluator":
    """Return the package's own networks for a table of this size: the coach's, or Expert's."""
    return _loaded(seats_served(players), is_told)


@cache
def _loaded(seats: int, is_told: bool) -> "Evaluator":
    return Evaluator(load_networks(weights_file(WEIGHTS_FOLDER, seats, is_told)), seats)


class Evaluator:
    """One set of the four networks, with a method for each question that they answer.

    The methods take a batch and give a row for each item, since one numpy call serves them all.
    `count(rules, styles)` gives the `GameCount` of such a game, from a cache.
    """

    def __init__(self, networks: Mapping[str, Network], seats: int) -> None:
        self.belief, self.play = networks["belief"], networks["play"]
        self.critic, self.score = networks["critic"], networks["score"]
        self.seats = seats  # The most that these networks can describe.
        self.count = lru_cache(_COUNTS_KEPT)(self._count)
        self._context = lru_cache(_CONTEXTS_KEPT)(self._counted_context)
        # By the number of players and the mover: the seat at each place of the networks' order.
        self._orders = np.tile(np.arange(seats), (seats + 1, seats, 1))
        for players in range(2, seats + 1):
            for turn in range(players):
                self._orders[players, turn, :players] = seat_order(players, turn)

    def beliefs(self, views: list[View], styles: list[tuple[Style, ...]]) -> list[Beliefs]:
        """Return what each view's seat should believe about the cards that it cannot see.

        `styles` has, for each view, the style of every seat at its table.
        """
        rows = self.belief.rows(card_rows(views, styles, self.belief.width))
        # See `CERTAIN` for how a chance is packed into a byte.
        roots = np.rint(255 * np.sqrt(sigmoid(self.belief.logits(rows))))
        return read_beliefs(views, roots.astype(np.uint8).tobytes())

    def context(self, start: RoundStart, styles: tuple[Style, ...], aim: Aim) -> Context:
        """Return the round's rules and stakes, which are counted once for all its decisions."""
        return self._context(start.rules, start.totals, start.number, start.dealer, styles, aim)

    def play_values(self, choices: list[Choice]) -> Floats:
        """Return the play network's row of values for each play of these choices.

        A row has the mover's chance of the game, the chance of each of ROUND_ENDINGS, and the
        points that the mover expects to gain.
        """
        values = play_outputs(self.play.logits(self.play.rows(play_rows(choices, self.play.width))))
        shares = iter(values[:, 0].tolist())
        values[:, 0] = [
            choice.context.stakes.chance_from(next(shares), play.after)
            for choice in choices
            for play in choice.plays
        ]
        return values

    def true_values(self, positions: list[Position]) -> Floats:
        """Return the critic's row of values for each position, judged with every hand face up.

        A row has each seat's chance of winning the game, of going rummy and of going out; the
        chance that nobody goes out; and each seat's points. Each group by seat has `seats` columns.
        A round that has ended gets its real result.
        """
        seats = self.seats
        logits = self.critic.logits(self.critic.rows(position_rows(positions, self.critic.width)))
        players = np.array([each.table.start.players for each in positions])
        is_empty = np.arange(seats) >= players[:, None]
        # An empty seat has no chance of anything, and no points.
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
        """Return, for each position, the column of `true_values` that each critic output goes in.

        The critic lists the seats from the mover, and `true_values` lists them from the first.
        """
        players, seats = [each.table.start.players for each in positions], self.seats
        orders = self._orders[players, [each.table.turn for each in positions]]
        nobody = np.full((len(positions), 1), 3 * seats)
        rummies, outs, points = orders + seats, orders + 2 * seats, orders + 3 * seats + 1
        return np.hstack([orders, rummies, outs, nobody, points])

    def _score_into(self, row: Floats, position: Position) -> None:
        """Fill in a row of `true_values` for a round that has ended."""
        outcome, table, seats = position.outcome(), position.table, self.seats
        assert outcome is not None
        row[:] = 0
        row[: table.start.players] = position.context.stakes.chances_after(outcome)
        group = {Ending.RUMMY: 1, Ending.OUT: 2}.get(outcome.ending)
        row[3 * seats if group is None else group * seats + table.turn] = 1
        row[-seats:][: table.start.players] = gains(table.start.rules, outcome.scores)

    def _count(self, rules: Rules, styles: tuple[Style, ...]) -> GameCount:
        """Set up the count of a game whose seats, in playing order, have these styles.

        The score network has a row for each seat. Its first outputs are the seat's claim to a round
        from each place in the playing order, and the rest are the points of its wins.
        """
        # The score network learns from games to a target, where no last deal distorts the play.
        alike = replace(rules, deals=None, target=100 * rules.deals) if rules.deals else rules
        logits = self.score.logits(self.score.rows(score_rows(alike, styles, self.score.width)))
        seats = np.arange(len(styles))
        places = (seats - seats[:, None]) % len(styles)  # By the seat that begins, and by seat.
        minds = [1 - traits_of(each).by_rote for each in styles]
        edge = _EDGE_OF_MINDING if len(styles) > 2 else 0
        winners = softmax(logits[seats, places] + edge * np.array(minds))
        return GameCount(rules, winners, softmax(logits[:, self.seats :]), minds)

    def _counted_context(
        self,
        rules: Rules,
        totals: tuple[int, ...],
        number: int,
        dealer: int,
        styles: tuple[Style, ...],
        aim: Aim,
    ) -> Context:
        """Count the stakes of the round that starts like this. `context` caches the answer."""
        return round_context(RoundStart(rules, totals, number, dealer, 0), styles, aim, self.count)


def play_outputs(logits: Floats) -> Floats:
    """Turn the play network's logits into rows like those of `play_values`.

    The first column is the mover's share of the stake, and not yet its chance of the game.
    """
    return np.hstack(
        [sigmoid(logits[:, :1]), softmax(logits[:, 1:-1]), POINTS_UNIT * logits[:, -1:]]
    )


def critic_outputs(logits: Floats, seats: int) -> Floats:
    """Turn the critic's logits into rows like those of `true_values`.

    The first group has shares of the stake, and the seats are still in the critic's order.
    """
    shares, endings, points = np.split(logits, [seats, -seats], axis=1)
    return np.hstack([softmax(shares), softmax(endings), POINTS_UNIT * points])


def as_play_values(true_values: Floats, movers: NDArray[np.intp]) -> Floats:
    """Turn rows of `true_values` into rows of `play_values`, each for its seat in `movers`."""
    rows, seats = np.arange(len(movers)), true_values.shape[1] // 4
    by_seat = true_values[:, : 3 * seats].reshape(len(rows), 3, seats)
    own = by_seat[rows, :, movers]
    others = by_seat[:, 1:].sum(axis=2) - own[:, 1:]
    points = true_values[:, -seats:][rows, movers]
    return np.column_stack([own, others, true_values[:, 3 * seats], points])
