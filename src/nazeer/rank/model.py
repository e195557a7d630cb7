"""From each candidate's signals to its score, and from scores to an order."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from nazeer.index.postings import best
from nazeer.kernels import F32, I32, I64, Kernel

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

    def plus(self, rows: dict[str, F32]) -> "Features":
        return Features(self.items, (*self.names, *rows), np.vstack([self.table, *rows.values()]))


class Network(Struct, frozen=True):
    """One small hidden layer. Its inputs are held to the range that it was fitted on."""

    inputs: list[str]
    least: list[float]
    most: list[float]
    hidden: list[list[float]]
    biases: list[float]
    output: list[float]


class Model(Struct, frozen=True, dict=True):
    """A weighted sum, and a network that corrects it for how the signals bear on each other."""

    weights: dict[str, float]
    network: Network | None = None

    def __call__(self, features: Features, *, familiar: bool = True) -> F32:
        """The sum alone holds good for queries and collections unlike those of the fit."""
        numbers = self._by_names.get(features.names)
        if numbers is None:
            numbers = self._by_names[features.names] = self._lay_out(features.names)
        rows, size = features.table.shape
        units = len(numbers) - 3 if familiar else 0
        scores, work = np.empty(size, np.float32), np.empty((rows + 1) * _BLOCK, np.float32)
        _score(np.ascontiguousarray(features.table), rows, size, numbers, units, work, scores)
        return scores

    @cached_property
    def _by_names(self) -> dict[tuple[str, ...], F32]:
        return {}

    def _lay_out(self, names: tuple[str, ...]) -> F32:
        """Rows: the weights, the least and most of each input, then each hidden unit.

        Columns: each of these signals, used or not, then a unit's bias and its output weight.
        """
        net = self.network
        numbers = np.zeros((3 + (len(net.hidden) if net else 0), len(names) + 2), np.float32)
        numbers[0, [names.index(name) for name in self.weights]] = list(self.weights.values())
        if net:
            numbers[1:, [names.index(n) for n in net.inputs]] = [net.least, net.most, *net.hidden]
            numbers[3:, -2], numbers[3:, -1] = net.biases, net.output
        return numbers


def leaders(scores: F32, ties: I64, count: int) -> I64:
    """The places of the best, in order. Scores that agree to five places go by `ties`."""
    steps = np.empty(len(scores), np.int32)
    _step(scores, len(scores), steps)
    return best(steps, ties, count)


def lift(scores: F32, chosen: I64, above: float) -> None:
    """Raise some together, until the least of them is above a score."""
    scores[chosen] += max(above + STEP - min(scores[chosen].tolist()), 0)


@Kernel
def _score(
    table: F32, rows: int, size: int, numbers: F32, units: int, work: F32, scores: F32
) -> int:
    """`work` has a block of each clipped signal, then one for a unit's sum."""
    width, total = rows + 2, rows * _BLOCK
    for first in range(0, size, _BLOCK):
        count = min(_BLOCK, size - first)
        for at in range(count):
            scores[first + at] = 0
        for row in range(rows):
            weight, least, most = numbers[row], numbers[width + row], numbers[2 * width + row]
            for at in range(count):
                value = table[row * size + first + at]
                scores[first + at] += weight * value
                work[row * _BLOCK + at] = (
                    least if value < least else most if value > most else value
                )
        for unit in range(3, 3 + units):
            bias, output = numbers[unit * width + rows], numbers[unit * width + rows + 1]
            for at in range(count):
                work[total + at] = bias
            for row in range(rows):
                weight = numbers[unit * width + row]
                for at in range(count if weight else 0):
                    work[total + at] += weight * work[row * _BLOCK + at]
            for at in range(count):
                value = work[total + at]
                scores[first + at] += output * value if value > 0 else np.float32(0)
    return 0


@Kernel
def _step(scores: F32, size: int, steps: I32) -> int:
    for at in range(size):
        steps[at] = np.int32((min(scores[at], np.float32(4000)) - np.float32(LOWEST)) * 65536)
    return 0
