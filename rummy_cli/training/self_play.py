"""Playing many games in step, and teaching the four networks from every turn."""

from bisect import bisect
from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.beliefs import QUESTIONS
from rummy_cli.bots.expert.counting import POINT_BANDS
from rummy_cli.bots.expert.evaluator import (
    POINTS_UNIT,
    Evaluator,
    as_play_values,
    critic_outputs,
    play_outputs,
)
from rummy_cli.bots.expert.features.cards import card_rows
from rummy_cli.bots.expert.features.context import score_rows
from rummy_cli.bots.expert.features.layout import feature_lists
from rummy_cli.bots.expert.features.play import play_rows
from rummy_cli.bots.expert.features.position import Position, position_rows
from rummy_cli.bots.expert.network import Floats, Network, Rows, sigmoid
from rummy_cli.bots.expert.plays import ROUND_ENDINGS
from rummy_cli.bots.expert.stakes import Aim
from rummy_cli.engine.round import Round
from rummy_cli.training.emphasis import emphasis
from rummy_cli.training.gradients import Optimiser, new_network, play_loss, score_slope, take_over
from rummy_cli.training.tables import LEARNER, TrainingTable
from rummy_cli.training.training_game import NOT_ASKED, TrainingGame, belief_answers

# The sizes of each network's hidden layers.
_HIDDEN_LAYERS = {
    "belief": [64, 32],
    "play": [192, 96, 32],
    "critic": [160, 64, 32],
    "score": [48],
}
_GAMES_AT_ONCE = 192
_GAMES_A_CHUNK = 12  # Games whose plays are weighed in one call, and fit the processor's cache.
_TURNS_A_STRETCH = 24  # The turns that each game plays between updates of the critic.
# TD's lambda: how far the critic looks past the next turn. Stratified draws take most of the
# noise out of a long look, and a short one learns far more slowly.
_LAMBDA = 0.95
_RATE = 1e-3  # The learning rate at the start of a run.
_CRITIC_BATCH = 512  # The positions in one of the critic's updates.
_CRITIC_RATE = 0.5  # As a share of the other networks' learning rate.
# How much the round's ending and the points count in the critic's loss, where the shares count 1.
_CRITIC_ENDING_WEIGHT, _CRITIC_POINTS_WEIGHT = 0.3, 0.1
_BELIEF_STRIDE = 8  # One game in this many teaches beliefs, since a game's cards are alike.
# How much a draw counts in the play network's loss. It is judged by few cards, so it is noisier.
_DRAW_WEIGHT = 0.4
# How much the mean value of a decision's plays counts there, where their differences count 1.
_LEVEL_WEIGHT = 0.06
# Playing a turn costs far more than learning from it, so recent batches are repeated.
_PLAY_BATCHES_KEPT, _PLAY_REPEATS = 600, 1
_CRITIC_BATCHES_KEPT, _CRITIC_REPEATS = 600, 3
_SCORE_BATCHES_KEPT, _SCORE_REPEATS = 600, 20


_Batch = TypeVar("_Batch")


class _Step(NamedTuple):
    """What one turn of every game leaves for the critic and the score network to learn from.

    Its arrays have a row for each game. Values are those of `SelfPlay._judged`.
    """

    rows: Rows  # The critic's input before the turn.
    columns: NDArray[np.intp]  # Where each of the critic's outputs is in a row of values.
    emphases: list[float]  # How much each game's shares count.
    best: Floats  # The value after the best play.
    made: Floats  # The value after the play that was made, which may have been exploring.
    round_ended: NDArray[np.bool_]  # Whether the turn ended the game's round.
    finished: list[tuple[TrainingTable, Round]]  # The rounds that just ended, with their tables.


class _PlayBatch(NamedTuple):
    """A batch for the play network: its input `rows`, and the other arguments of `play_loss`."""

    rows: Rows
    targets: Floats
    starts: NDArray[np.intp]
    weights: Floats
    level_weights: Floats
    emphases: Floats


class _ScoreBatch(NamedTuple):
    """A batch for the score network, with a row for each seat of each of some finished rounds."""

    rows: Rows
    starts: NDArray[np.intp]  # The row at which each round begins. Its seats are in playing order.
    winners: NDArray[np.intp]  # The row of each round's winner.
    bands: NDArray[np.intp]  # The one of POINT_BANDS that each round's points fell in.


class SelfPlay:
    """A training run: four networks, and the games that they play and learn from.

    `seats` is 2, or the most that a table can have. The coach's networks are told whom they face,
    and Expert's are not. Networks in `earlier` are carried on, and any others start from nothing.
    """

    def __init__(
        self,
        seats: int,
        is_told: bool,
        seed: int,
        earlier: Mapping[str, Network],
        games: int = _GAMES_AT_ONCE,
    ) -> None:
        self._rng, self._is_told = np.random.default_rng(seed), is_told
        outputs = {
            "belief": QUESTIONS,
            "play": 1 + len(ROUND_ENDINGS) + 1,
            "critic": 4 * seats + 1,
            "score": seats + len(POINT_BANDS) - 1,
        }
        self.networks = {
            name: new_network([len(features), *_HIDDEN_LAYERS[name], outputs[name]], self._rng)
            for name, features in feature_lists(seats).items()
        }
        for name in self.networks.keys() & earlier.keys():
            take_over(self.networks[name], earlier[name])
        self.evaluator = Evaluator(self.networks, seats)
        self._optimisers = {name: Optimiser(network) for name, network in self.networks.items()}
        self._games = self._new_games(games)
        self._play_batches: deque[_PlayBatch] = deque(maxlen=_PLAY_BATCHES_KEPT)
        self._critic_batches: deque[tuple[Rows, Floats, Floats]] = deque(
            maxlen=_CRITIC_BATCHES_KEPT
        )
        self._score_batches: deque[_ScoreBatch] = deque(maxlen=_SCORE_BATCHES_KEPT)
        self._rate = 0.0  # The learning rate now.
        self._exploring = 0.0  # The share of turns that now stray from the best play.
        self.turns = self.rounds = 0  # How many have been played, over all the games.

    def __getstate__(self) -> dict[str, object]:
        """Return what a checkpoint keeps: all that was learned, but no games or recent batches."""
        return self.__dict__ | {
            "_games": len(self._games),
            "evaluator": self.evaluator.seats,
            "_play_batches": deque(maxlen=_PLAY_BATCHES_KEPT),
            "_critic_batches": deque(maxlen=_CRITIC_BATCHES_KEPT),
            "_score_batches": deque(maxlen=_SCORE_BATCHES_KEPT),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restore a checkpoint, and deal new games."""
        self.__dict__ = state
        self.evaluator = Evaluator(self.networks, state["evaluator"])
        self._games = self._new_games(state["_games"])

    def _new_games(self, number: int) -> list[TrainingGame]:
        seeds = self._rng.integers(1 << 62, size=number).tolist()
        return [TrainingGame(self.evaluator, self._is_told, seed) for seed in seeds]

    def train_stretch(self, share_left: float) -> None:
        """Play a stretch of turns in every game, and teach all four networks from them.

        `share_left` is how much of the run remains. Learning and exploring die down as it nears 0.
        """
        self._rate = _RATE * share_left + 2e-5
        self._exploring = 0.04 * share_left + 0.02
        steps = [self._play_turn() for _ in range(_TURNS_A_STRETCH)]
        self._teach_critic(steps)
        self._teach_scores([each for step in steps for each in step.finished])

    def _play_turn(self) -> _Step:
        """Play one turn of every game, teaching the belief and play networks on the way."""
        games, evaluator = self._games, self.evaluator
        before = [game.position() for game in games]
        rows = evaluator.critic.rows(position_rows(before, evaluator.critic.width))
        columns = evaluator.critic_columns(before)
        emphases = list(map(self._emphasis, games))
        thinking = [game for game in games if game.uses_networks()]
        for game in games:
            if not game.uses_networks():
                game.play_rule_based_turn()
        play_inputs, first_plays = self._choose_plays(thinking)
        values = self._judged([each for game in games for each in game.positions])
        # The row of `values` at which each game's positions begin.
        firsts = np.cumsum([0, *(len(game.positions) for game in games)])[:-1]
        # A draw is worth the mean over the kinds of card that it could bring.
        samples = firsts[:, None] + [game.after_draws for game in games]
        draws = np.einsum("gkv,gk->gv", values[samples], [game.draw_shares for game in games])
        best = draws.copy()
        for index, game in enumerate(games):
            if game.best_take is not None:
                best[index] = values[firsts[index] + game.best_take]
        made = values[firsts + [game.made for game in games]]
        targets = np.vstack([values, draws])
        places = {game: (len(values) + at, int(firsts[at])) for at, game in enumerate(games)}
        self._teach_plays(thinking, play_inputs, first_plays, targets, places)
        tables = [game.table for game in games]
        rounds = [game.finish_turn() for game in games]
        ended = np.array([played is not None for played in rounds])
        self.turns += len(games)
        self.rounds += int(ended.sum())
        finished = [(table, each) for table, each in zip(tables, rounds, strict=True) if each]
        return _Step(rows, columns, emphases, best, made, ended, finished)

    def _emphasis(self, game: TrainingGame) -> float:
        """Return how much this game's shares of the stake count. For Expert, all count alike."""
        return emphasis(game.context, game.table.seats.index(LEARNER)) if self._is_told else 1

    def _judged(self, positions: list[Position]) -> Floats:
        """Return the critic's row of `Evaluator.true_values` for each position, as a target.

        Each seat's chance of the game is turned into its share of the round's stake (see `Stakes`),
        which is what the networks give.
        """
        seats, values = self.evaluator.seats, self.evaluator.true_values(positions)
        stakes = [each.context.stakes for each in positions]
        floors = [each.floors + [0.0] * (seats - len(each.floors)) for each in stakes]
        shares = np.maximum(values[:, :seats] - floors, 0)
        values[:, :seats] = shares / shares.sum(axis=1, keepdims=True)
        return values

    def _choose_plays(self, games: list[TrainingGame]) -> tuple[Rows, list[int]]:
        """Have each game choose its play by the play network.

        Return that network's input, and the row at which each game's plays begin in it.
        """
        play = self.evaluator.play
        views = [game.round().mover_view() for game in games]
        beliefs = self.evaluator.beliefs(views, [game.context.styles for game in games])
        self._teach_beliefs(games)
        inputs, firsts = [play.rows(bytearray())], [0]
        for start in range(0, len(games), _GAMES_A_CHUNK):
            chunk = games[start : start + _GAMES_A_CHUNK]
            choices = list(map(TrainingGame.list_plays, chunk, beliefs[start:]))
            inputs.append(play.rows(play_rows(choices, play.width)))
            outputs = play_outputs(play.logits(inputs[-1]))
            shares, points, at = outputs[:, 0].tolist(), outputs[:, -1].tolist(), 0
            for game, choice in zip(chunk, choices, strict=True):
                end = at + len(choice.plays)
                game.choose(shares[at:end], points[at:end], self._exploring)
                firsts.append(firsts[-1] + end - at)
                at = end
        return np.vstack(inputs), firsts[:-1]

    def _teach_beliefs(self, games: list[TrainingGame]) -> None:
        """Teach the belief network the real hidden cards of some of these games."""
        network = self.evaluator.belief
        games = games[self._rng.integers(_BELIEF_STRIDE) :: _BELIEF_STRIDE]
        views = [game.round().mover_view() for game in games]
        styles = [game.context.styles for game in games]
        layers = network.layers(network.rows(card_rows(views, styles, network.width)))
        answers = np.frombuffer(belief_answers(games), np.uint8).reshape(-1, QUESTIONS)
        slope = (sigmoid(layers[-1]) - answers) * (answers != NOT_ASKED)
        self._optimisers["belief"].step(layers, slope, self._rate)

    def _teach_plays(
        self,
        games: list[TrainingGame],
        inputs: Rows,
        first_plays: list[int],
        values: Floats,
        places: dict[TrainingGame, tuple[int, int]],
    ) -> None:
        """Teach the play network the critic's value of each judged play, and of the draw.

        `inputs` and `first_plays` are from `_choose_plays`. `places` has, for each game, the rows
        of `values` that hold its draw and its first judged play.
        """
        plays: list[int] = []
        positions: list[int] = []
        seats: list[int] = []
        starts, level_weights, emphases = [], [], []
        for game, first_play in zip(games, first_plays, strict=True):
            if game.mover() == LEARNER:
                draw, first = places[game]
                starts.append(len(plays))
                emphases += [self._emphasis(game)] * (1 + len(game.judged))
                plays += [first_play, *(first_play + index for index in game.judged)]
                positions += [draw, *range(first, first + len(game.judged))]
                seats.append(game.round().table.turn)
                # A chance that is quoted must be for the opponents that the network was told of.
                level_weights.append(_LEVEL_WEIGHT if game.styles == game.context.styles else 0.0)
        if not plays:
            return
        weights = np.ones(len(plays), np.float32)
        weights[starts] = _DRAW_WEIGHT
        movers = np.repeat(seats, np.diff(starts, append=len(plays)))
        targets = as_play_values(values[positions], movers)
        levels = np.array(level_weights, np.float32)
        batch = _PlayBatch(
            inputs[plays],
            targets.astype(np.float32),
            np.array(starts),
            weights,
            levels,
            np.array(emphases, np.float32),
        )
        for each in self._with_repeats(batch, self._play_batches, _PLAY_REPEATS):
            layers = self.evaluator.play.layers(each.rows)
            _, slope = play_loss(layers[-1], *each[1:])
            self._optimisers["play"].step(layers, slope, self._rate)

    def _with_repeats(self, batch: _Batch, kept: deque[_Batch], repeats: int) -> list[_Batch]:
        """Add the batch to those `kept`, and return it with `repeats` of them picked at random."""
        kept.append(batch)
        return [batch, *(kept[index] for index in self._rng.integers(len(kept), size=repeats))]

    def _teach_critic(self, steps: list[_Step]) -> None:
        """Teach the critic from a stretch of turns by TD(lambda).

        A turn's target starts from its best play, so that exploring does not lower it.
        """
        critic, seats = self.evaluator.critic, self.evaluator.seats
        later = steps[-1].made
        by_step: list[Floats] = []
        for step in reversed(steps):
            later = step.best + _LAMBDA * (later - step.made) * ~step.round_ended[:, None]
            by_step.append(np.take_along_axis(later, step.columns, axis=1))
        by_step.reverse()
        rows, targets = np.vstack([step.rows for step in steps]), np.vstack(by_step)
        emphases = np.concatenate([step.emphases for step in steps])[:, None]
        order = self._rng.permutation(len(rows))
        for picked in np.array_split(order, max(1, len(rows) // _CRITIC_BATCH)):
            batch = (rows[picked], targets[picked], emphases[picked])
            for inputs, wanted, weights in self._with_repeats(
                batch, self._critic_batches, _CRITIC_REPEATS
            ):
                layers = critic.layers(inputs)
                slope = critic_outputs(layers[-1], seats) - wanted
                slope[:, :seats] *= weights
                slope[:, seats:-seats] *= _CRITIC_ENDING_WEIGHT
                slope[:, -seats:] *= _CRITIC_POINTS_WEIGHT / POINTS_UNIT
                self._optimisers["critic"].step(layers, slope, self._rate * _CRITIC_RATE)

    def _teach_scores(self, finished: list[tuple[TrainingTable, Round]]) -> None:
        """Teach the score network who won these rounds and by how much.

        It learns from games to a target, among seats that played as it is told that they do.
        """
        network = self.evaluator.score
        rounds = [
            (table, played)
            for table, played in finished
            if table.rules.deals is None
            and table.aim is not Aim.POINTS
            and table.styles() == table.told_styles()
        ]
        if not rounds:
            return
        batch = _score_batch(network, rounds)
        for each in self._with_repeats(batch, self._score_batches, _SCORE_REPEATS):
            layers = network.layers(each.rows)
            slope = score_slope(layers[-1], self.evaluator.seats, *each[1:])
            self._optimisers["score"].step(layers, slope, self._rate)
        self.evaluator.count.cache_clear()


def _score_batch(network: Network, rounds: list[tuple[TrainingTable, Round]]) -> _ScoreBatch:
    """Describe finished rounds for the score network, with the winner and the points of each."""
    data, starts, winners, bands = bytearray(), [], [], []
    for table, played in rounds:
        styles, first, outcome = table.styles(), played.table.start.first_seat, played.outcome
        assert outcome is not None
        winner = played.table.turn if outcome.winner is None else outcome.winner
        starts.append(len(data) // network.width)
        winners.append(starts[-1] + (winner - first) % len(styles))
        bands.append(bisect(POINT_BANDS[1:-1], outcome.points))
        data += score_rows(table.rules, styles[first:] + styles[:first], network.width)
    return _ScoreBatch(network.rows(data), np.array(starts), np.array(winners), np.array(bands))
