"""Backpropagation, the optimiser, and the losses of the play and score networks."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.evaluator import POINTS_UNIT, play_outputs
from rummy_cli.bots.expert.network import Floats, Network, softmax
from rummy_cli.bots.expert.plays import ROUND_ENDINGS

_MOMENTUM, _SMOOTHING = 0.9, 0.99  # Adam's two betas: for the gradient, and for its square.
_STEPS_ON_THE_SAME_AXES = 20  # Working out the principal axes is slow, so it is done this seldom.
_WARM_UP_STEPS = 100  # The learning rate rises from 0 over these.
_WEIGHT_DECAY = 0.01
# How much each of the play network's outputs counts in its loss. The share of the stake decides
# nearly every play, and points the rest. The round's endings are only there to be shown. A whole
# stake is worth about 250 points.
_OUTPUT_WEIGHTS = np.array([1.0, *[0.04] * len(ROUND_ENDINGS), 0.3 / 250**2], np.float32)


def new_network(sizes: list[int], rng: np.random.Generator) -> Network:
    """Return an untrained network whose layers have these sizes, from its input to its output."""
    parameters: list[Floats] = []
    for inputs, outputs in pairwise(sizes):
        weights = rng.normal(0, np.sqrt(2 / inputs), (inputs, outputs))
        parameters += [weights.astype(np.float32), np.zeros(outputs, np.float32)]
    parameters[-2] *= 0.05  # So that it starts with no opinion.
    return Network(parameters)


def take_over(network: Network, earlier: Network) -> None:
    """Copy an earlier network's weights into this one, so that it gives the same answers.

    The earlier may be smaller in any layer. The further inputs, units and outputs must come last,
    and they start with no say in the answer.
    """
    for parameter, known in zip(network.parameters, earlier.parameters, strict=True):
        parameter[..., : known.shape[-1]] = 0
        parameter[tuple(map(slice, known.shape))] = known


def gradients(network: Network, layers: list[Floats], slope: Floats) -> list[Floats]:
    """Backpropagate: return the loss's gradient for each parameter, from its `slope` by the logits.

    `layers` are those that `Network.layers` gave for the batch.
    """
    found: list[Floats] = []
    for index in reversed(range(len(layers) - 1)):
        found += [slope.sum(axis=0), layers[index].T @ slope]
        if index:
            slope = slope @ network.parameters[2 * index].T
            slope *= layers[index] > 0
    return found[::-1]


class Optimiser:
    """Updates one network by SOAP (Vyas and others, 2024): Adam, along the gradients' main axes.

    The features overlap heavily, and two plays differ in only a few of them. Plain Adam learns such
    faint directions slowly.
    """

    def __init__(self, network: Network) -> None:
        self._network = network
        self._moments = [_Moments(np.atleast_2d(each)) for each in network.parameters]
        self._steps = 0

    def step(self, layers: list[Floats], slope: Floats, rate: float) -> None:
        """Update the network from a batch's `layers`, and the loss's `slope` by the logits."""
        turns_axes = self._steps % _STEPS_ON_THE_SAME_AXES == 0
        self._steps += 1
        warm_up = (1 - _SMOOTHING**self._steps) ** 0.5 * min(1, self._steps / _WARM_UP_STEPS)
        found = gradients(self._network, layers, slope.astype(np.float32))
        for parameter, gradient, moments in zip(
            self._network.parameters, found, self._moments, strict=True
        ):
            direction = moments.direction(np.atleast_2d(gradient), turns_axes)
            parameter *= 1 - rate * _WEIGHT_DECAY
            parameter -= rate * warm_up * direction.reshape(parameter.shape)


class _Moments:
    """The running means that SOAP keeps of one matrix's gradients."""

    def __init__(self, like: Floats) -> None:
        self._mean, self._square = np.zeros_like(like), np.zeros_like(like)
        self._covariances = [np.zeros((size, size)) for size in like.shape]
        self._axes: list[Floats] = [np.eye(size, dtype=np.float32) for size in like.shape]

    def direction(self, gradient: Floats, turns_axes: bool) -> Floats:
        """Take in one more gradient, and return the step to subtract, before the learning rate.

        With `turns_axes`, the principal axes are worked out afresh first.
        """
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - _SMOOTHING) * (side @ side.T - covariance)
        if turns_axes:
            self._axes = [np.linalg.eigh(each)[1].astype(np.float32) for each in self._covariances]
        rows, columns = self._axes
        # The tiny terms keep unused inputs from decaying to subnormal floats, which are slow.
        self._mean += (1 - _MOMENTUM) * (gradient + 1e-12 - self._mean)
        turned = rows.T @ gradient @ columns
        self._square += (1 - _SMOOTHING) * (turned * turned + 1e-20 - self._square)
        step = rows.T @ self._mean @ columns / (np.sqrt(self._square) + 1e-6)
        return rows @ np.clip(step, -1, 1) @ columns.T


def play_loss(
    logits: Floats,
    targets: Floats,
    starts: NDArray[np.intp],
    weights: Floats,
    level_weights: Floats,
    emphases: Floats,
) -> tuple[float, Floats]:
    """Return the play network's squared error over groups of plays, and its slope by the logits.

    A group begins at each of `starts`, and its plays were all judged with the same hidden cards.
    Their luck is the same, so the differences within a group are far surer than its mean. The
    differences count by `weights`, a row each, and the mean by `level_weights`, a group each. A
    row's share of the stake counts `emphases` times as much as usual, and its points somewhat more.
    The rows of a group have the same emphasis.
    """
    chances = play_outputs(logits)
    errors, weights = chances - targets, weights[:, None]
    sizes = np.diff(starts, append=len(logits))
    totals = np.add.reduceat(weights, starts)
    means = np.repeat(np.add.reduceat(weights * errors, starts) / totals, sizes, axis=0)
    levels = np.repeat(level_weights, sizes)[:, None]
    by_output = np.tile(_OUTPUT_WEIGHTS, (len(logits), 1))
    by_output[:, 0] *= emphases
    by_output[:, -1] *= np.sqrt(emphases)
    loss = (by_output * weights * ((errors - means) ** 2 + levels * means**2)).sum() / 2
    slope = by_output * weights * (errors - means + levels * means)
    # From the slope by the chances to the slope by the logits, through sigmoid and softmax.
    slope[:, 0] *= chances[:, 0] * (1 - chances[:, 0])
    endings = slope[:, 1:-1]
    endings -= (endings * chances[:, 1:-1]).sum(axis=1, keepdims=True)
    endings *= chances[:, 1:-1]
    slope[:, -1] *= POINTS_UNIT
    return float(loss), slope


def score_slope(
    logits: Floats,
    seats: int,
    starts: NDArray[np.intp],
    winners: NDArray[np.intp],
    bands: NDArray[np.intp],
) -> Floats:
    """Return the slope, by the score network's logits, of its cross-entropy over some rounds.

    A round has a row for each seat in playing order, from one of `starts`. The seats' claims from
    their places compete for the win, and the row in `winners` gives the band of points.
    """
    rows, sizes = np.arange(len(logits)), np.diff(starts, append=len(logits))
    places = rows - np.repeat(starts, sizes)
    odds = np.exp(logits[rows, places])
    slope = np.zeros_like(logits)
    slope[rows, places] = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    slope[winners, places[winners]] -= 1
    slope[winners, seats:] = softmax(logits[winners, seats:])
    slope[winners, seats + bands] -= 1
    return slope
