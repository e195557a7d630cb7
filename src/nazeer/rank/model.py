"""From each candidate's signals to its score."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from nazeer.compiled import F32, I64


class Signals(NamedTuple):
    """Candidates, and one value for each under each signal's name."""

    items: I64
    values: dict[str, F32]

    def table(self, names: Iterable[str]) -> F32:
        return np.array([self.values[name] for name in names], np.float32)


class Network(Struct, frozen=True, dict=True):
    """One small hidden layer. Its inputs are held to the range that it was fitted on."""

    inputs: list[str]
    least: list[float]
    most: list[float]
    hidden: list[list[float]]
    biases: list[float]
    output: list[float]

    @cached_property
    def _arrays(self) -> list[F32]:
        columns = [np.array(c, np.float32)[:, None] for c in (self.least, self.most, self.biases)]
        return [*columns, np.array(self.hidden, np.float32), np.array(self.output, np.float32)]

    def __call__(self, signals: Signals) -> F32:
        least, most, biases, hidden, output = self._arrays
        units = hidden @ np.minimum(np.maximum(signals.table(self.inputs), least), most)
        units += biases
        return output @ np.maximum(units, 0, out=units)


class Model(Struct, frozen=True, dict=True):
    """A weighted sum, and a network that corrects it for how the signals bear on each other."""

    weights: dict[str, float]
    network: Network | None = None

    @cached_property
    def _weights(self) -> F32:
        return np.array([*self.weights.values()], np.float32)

    def __call__(self, signals: Signals, *, familiar: bool = True) -> F32:
        """The sum alone holds good for queries and collections unlike those of the fit."""
        scores = self._weights @ signals.table(self.weights)
        return scores + self.network(signals) if familiar and self.network else scores
