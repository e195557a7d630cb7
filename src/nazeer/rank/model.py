"""From each candidate's features to its score, and from scores to an order."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from nazeer.cache import Arrays
from nazeer.index.postings import best
from nazeer.kernels import F32, F64, I64, Kernel, Mask, Matrix, Out

LOWEST = -256.0
"""A candidate with this score is left out."""
STEP = 1e-3
"""Enough to put one score above another."""
_BLOCK = 512


class Features(NamedTuple):
    items: I64
    """The candidates."""
    names: tuple[str, ...]
    table: F32
    """A row for each name, and a column for each candidate."""

    def row(self, name: str) -> F32:
        row: F32 = self.table[self.names.index(name)]
        return row

    def rows(self, names: Iterable[str]) -> F32:
        return self.table[[self.names.index(name) for name in names]]

    def only(self, kept: Mask) -> "Features":
        return Features(self.items[kept], self.names, self.table.compress(kept, axis=1))

    @classmethod
    def of(cls, items: I64, rows: Arrays) -> "Features":
        return cls(items, tuple(rows), np.array(list(rows.values()), np.float32))


class Network(Struct, frozen=True):
    """One small hidden layer. Its inputs are clipped to the range that it was fitted on."""

    inputs: list[str]
    least: list[float]
    most: list[float]
    hidden: list[list[float]]
    biases: list[float]
    output: list[float]


class Model(Struct, frozen=True, dict=True):
    """A weighted sum, and a network that corrects it for interactions between features."""

    weights: dict[str, float]
    network: Network | None = None

    def __call__(self, features: Features, *, use_network: bool = True) -> F32:
        """Each candidate's score. Leave out the network on data unlike what it was fitted on."""
        parameters = self._packed.get(features.names)
        if parameters is None:
            parameters = self._packed[features.names] = self._pack(features.names)
        table, units = (
            np.ascontiguousarray(features.table),
            len(parameters) - 3 if use_network else 0,
        )
        scores = np.zeros(table.shape[1], np.float32)
        _score(table, parameters, units, np.empty((len(table) + 1, _BLOCK), np.float32), scores)
        return scores

    @cached_property
    def _packed(self) -> dict[tuple[str, ...], F32]:
        return {}

    def _pack(self, names: tuple[str, ...]) -> F32:
        """Rows: the weights, the least and most of each input, then each hidden unit.

        Columns: each of these features, used or not, then a unit's bias and its output weight.
        """
        net = self.network
        parameters = np.zeros((3 + (len(net.hidden) if net else 0), len(names) + 2), np.float32)
        parameters[0, [names.index(name) for name in self.weights]] = list(self.weights.values())
        if net:
            parameters[1:, [names.index(n) for n in net.inputs]] = [
                net.least,
                net.most,
                *net.hidden,
            ]
            parameters[3:, -2], parameters[3:, -1] = net.biases, net.output
        return parameters


def top_k(scores: F32, ties: I64, count: int) -> I64:
    """The indexes of the best, in order. `ties` orders scores that agree to five decimals."""
    steps = ((np.minimum(scores, 4000, dtype=np.float32) - LOWEST) * 65536).astype(np.int32)
    return best(steps, ties, count)


def lift(scores: F32, chosen: I64, above: float) -> None:
    """Raise the chosen scores by one amount, in place, until all exceed `above`."""
    scores[chosen] += max(above + STEP - min(scores[chosen].tolist()), 0)


def sum_by(places: I64, values: F32 | F64, size: int) -> F32:
    """The sum of the values that fall at each place."""
    return np.bincount(places, values, size).astype(np.float32)


@Kernel
def _score(
    table: Matrix[F32],
    parameters: Matrix[F32],
    units: int,
    work: Out[Matrix[F32]],
    scores: Out[F32],
) -> None:
    """Not a matrix product, whose rounding would depend on a candidate's position.

    `work` holds a block of each clipped feature, then a row for one hidden unit's sum.
    """
    rows, size = table.shape
    for first in range(0, size, _BLOCK):
        block = scores[first : first + _BLOCK]
        for row in range(rows):
            weight, least, most = parameters[0, row], parameters[1, row], parameters[2, row]
            values = table[row, first : first + _BLOCK]
            for at in range(len(block)):
                block[at] += weight * values[at]
                work[row, at] = min(max(values[at], least), most)
        for unit in range(3, 3 + units):
            bias, output = parameters[unit, rows], parameters[unit, rows + 1]
            for at in range(len(block)):
                work[rows, at] = bias
            for row in range(rows):
                weight = parameters[unit, row]
                for at in range(len(block) if weight else 0):
                    work[rows, at] += weight * work[row, at]
            for at in range(len(block)):
                block[at] += output * work[rows, at] if work[rows, at] > 0 else np.float32(0)
