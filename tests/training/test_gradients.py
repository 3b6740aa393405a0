"""Backpropagation, and growing a network."""

import numpy as np
import pytest

from rummy_cli.bots.expert.network import Network
from rummy_cli.training.gradients import gradients, new_network, play_loss, score_slope, take_over


def test_a_larger_network_takes_over_the_answers_of_a_smaller():
    rng = np.random.default_rng(1)
    small, large = new_network([3, 4, 2], rng), new_network([5, 6, 3], rng)
    take_over(large, small)
    rows = rng.integers(0, 128, (9, 5), np.uint8)
    assert large.logits(rows)[:, :2] == pytest.approx(small.logits(rows[:, :3]))


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    network = Network(
        [
            each + rng.normal(0, 0.1, each.shape)
            for each in new_network([5, 7, 4, 7], rng).parameters
        ]
    )
    rows = rng.integers(0, 128, (9, 5), np.uint8)
    batch = (
        rng.random((9, 7)),
        np.array([0, 4, 5]),
        rng.random(9),
        rng.random(3),
        np.repeat([1, 9, 4], [4, 1, 4]),
    )
    layers = network.layers(rows)
    found = gradients(network, layers, play_loss(layers[-1], *batch)[1])
    for parameter, gradient in zip(network.parameters, found, strict=True):
        for index in np.ndindex(parameter.shape):
            losses = []
            for nudge in (1e-6, -2e-6):
                parameter[index] += nudge
                losses.append(play_loss(network.logits(rows), *batch)[0])
            parameter[index] += 1e-6
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-6, abs=1e-8)


def test_the_score_network_s_slope_pulls_toward_the_winner_s_place_and_band():
    """Two rounds of two seats and three bands, from a network that has no opinion."""
    slope = score_slope(np.zeros((4, 5)), 2, np.array([0, 2]), np.array([1, 2]), np.array([0, 2]))
    assert 6 * slope == pytest.approx(
        np.array([[3, 0, 0, 0, 0], [0, -3, -4, 2, 2], [-3, 0, 2, 2, -4], [0, 3, 0, 0, 0]])
    )
