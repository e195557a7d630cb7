"""From each candidate's signals to its score, and from scores to an order."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from nazeer.compiled import F32, I64
from nazeer.index.postings import best

LOWEST = -256.0
"""A candidate with this score is left out."""


class Signals(NamedTuple):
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

    def plus(self, rows: dict[str, F32]) -> "Signals":
        return Signals(self.items, (*self.names, *rows), np.vstack([self.table, *rows.values()]))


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

    def __call__(self, signals: Signals, *, familiar: bool = True) -> F32:
        """The sum alone holds good for queries and collections unlike those of the fit."""
        arrays = self._by_names.get(signals.names) or self._lay_out(signals.names)
        scores: F32 = np.dot(arrays[0], signals.table)
        if familiar and self.network:
            _, least, most, hidden, biases, output = arrays
            units = np.dot(hidden, np.minimum(np.maximum(signals.table, least), most))
            units += biases
            scores += np.dot(output, np.maximum(units, 0, out=units))
        return scores

    @cached_property
    def _by_names(self) -> dict[tuple[str, ...], list[F32]]:
        return {}

    def _lay_out(self, names: tuple[str, ...]) -> list[F32]:
        """The numbers as arrays, with a column for each of these signals, used or not."""
        arrays = [np.zeros(len(names), np.float32)]
        arrays[0][[names.index(name) for name in self.weights]] = list(self.weights.values())
        if net := self.network:
            rows = np.zeros((2 + len(net.hidden), len(names)), np.float32)
            rows[:, [names.index(name) for name in net.inputs]] = [net.least, net.most, *net.hidden]
            biases, output = np.array([net.biases, net.output], np.float32)
            arrays += [rows[0, :, None], rows[1, :, None], rows[2:], biases[:, None], output]
        self._by_names[names] = arrays
        return arrays


def leaders(scores: F32, ties: I64, count: int) -> I64:
    """The places of the best, in order. Scores that agree to five places go by `ties`."""
    steps = (np.minimum(scores, 4000) - LOWEST) * 65536
    return best(steps.astype(np.int32), ties, count)
