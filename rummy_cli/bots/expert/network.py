"""A small feed-forward network, and the file that holds several."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.features.rows import UNIT
from rummy_cli.bots.expert.one_thread import one_thread

Floats: TypeAlias = NDArray[np.floating]
Rows: TypeAlias = NDArray[np.uint8]  # A network's input: a row for each case, a byte a feature.


class Network:
    """A feed-forward network with ReLU between its layers.

    `parameters` are the weights and the biases of each layer in turn. `width` is its number of
    inputs.
    """

    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters
        self.width = len(parameters[0])

    def rows(self, data: bytearray) -> Rows:
        """View the bytes that `FeatureRows` wrote as a matrix of inputs, without copying them."""
        return np.frombuffer(data, np.uint8).reshape(-1, self.width)

    def layers(self, rows: Rows) -> list[Floats]:
        """Run the network, and return its input and each layer's output. The logits are last."""
        layers = [np.multiply(rows, 1 / UNIT, dtype=self.parameters[0].dtype)]
        for weights, biases in zip(self.parameters[::2], self.parameters[1::2], strict=True):
            if len(layers) > 1:
                np.maximum(layers[-1], 0, out=layers[-1])
            values = layers[-1] @ weights
            values += biases
            layers.append(values)
        return layers

    def logits(self, rows: Rows) -> Floats:
        """Run the network, and return its last layer before any sigmoid or softmax."""
        with one_thread():
            return self.layers(rows)[-1]


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)  # This form cannot overflow.
    return chances


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def save_networks(file: BinaryIO, networks: Mapping[str, Network]) -> None:
    """Write named networks to an `.npz` file, which holds arrays and no code, in half precision."""
    arrays = {
        f"{name}.{index}": parameter.astype(np.float16)
        for name, network in networks.items()
        for index, parameter in enumerate(network.parameters)
    }
    np.savez_compressed(file, allow_pickle=False, **arrays)


def load_networks(path: Path) -> dict[str, Network]:
    """Read the named networks that `save_networks` wrote, in double precision."""
    parameters: dict[str, list[Floats]] = {}
    with np.load(path, allow_pickle=False) as arrays:
        for key in arrays:
            parameters.setdefault(key.partition(".")[0], []).append(arrays[key].astype(np.float64))
    return {name: Network(each) for name, each in parameters.items()}
