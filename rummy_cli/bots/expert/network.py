"""A small feed-forward network, and the file that holds several."""

from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rummy_cli.bots.expert.features.rows import UNIT

Floats: TypeAlias = NDArray[np.floating]
Rows: TypeAlias = NDArray[np.uint8]


class Network:
    """Rectified layers. `parameters` are the weights and the biases of each layer in turn."""

    def __init__(self, parameters: list[Floats]) -> None:
        self.parameters = parameters
        self.width = len(parameters[0])

    def rows(self, data: bytearray) -> Rows:
        return np.frombuffer(data, np.uint8).reshape(-1, self.width)

    def layers(self, rows: Rows) -> list[Floats]:
        """The input and every layer's output. The last is the logits."""
        layers = [np.multiply(rows, 1 / UNIT, dtype=self.parameters[0].dtype)]
        for weights, biases in zip(self.parameters[::2], self.parameters[1::2], strict=True):
            if len(layers) > 1:
                np.maximum(layers[-1], 0, out=layers[-1])
            values = layers[-1] @ weights
            values += biases
            layers.append(values)
        return layers

    def logits(self, rows: Rows) -> Floats:
        return self.layers(rows)[-1]


def sigmoid(logits: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * logits)  # This form cannot overflow.
    return chances


def softmax(logits: Floats) -> Floats:
    odds: Floats = np.exp(logits - logits.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def save_networks(file: BinaryIO, networks: Mapping[str, Network]) -> None:
    """numpy's own format, which holds arrays and no code. Half precision is enough."""
    arrays = {
        f"{name}.{index}": parameter.astype(np.float16)
        for name, network in networks.items()
        for index, parameter in enumerate(network.parameters)
    }
    np.savez_compressed(file, allow_pickle=False, **arrays)


def load_networks(path: Path) -> dict[str, Network]:
    parameters: dict[str, list[Floats]] = {}
    with np.load(path, allow_pickle=False) as arrays:
        for key in arrays:
            parameters.setdefault(key.partition(".")[0], []).append(arrays[key].astype(np.float64))
    return {name: Network(each) for name, each in parameters.items()}
