"""Fitting a model of the features, and measuring it."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import optimize

from nazeer.kernels import F32, F64, Mask
from nazeer.rank.model import Features, Model, Network

_UNITS, _DECAY, _STEPS = 12, 3e-3, 100


class TrainingExample(NamedTuple):
    """One query's candidates."""

    features: Features
    relevant: Mask
    answers: int
    """How many relevant ones there are, among the candidates or not."""
    group: str
    """Which collection or kind of query it is from. Each group counts equally."""


def example(features: Features, kept: Mask, answers: frozenset[int], group: str) -> TrainingExample:
    features = Features(features.items[kept], features.names, features.table[:, kept])
    relevant = np.array([item in answers for item in features.items.tolist()], np.bool_)
    return TrainingExample(features, relevant, len(answers), group)


def average_precision(relevant: Mask, answers: int) -> float:
    ranks = np.flatnonzero(relevant) + 1
    return float((np.arange(1, len(ranks) + 1) / ranks).sum()) / answers


def fit_model(
    examples: Sequence[TrainingExample],
    linear_names: Sequence[str],
    network_names: Sequence[str] = (),
    *,
    any_of: Container[str] = (),
) -> Model:
    """First the weighted sum, which must stand alone; then the network, on what the sum misses."""
    examples = [each for each in examples if each.relevant.any()]
    loss = _Softmax(examples, any_of)
    table, _, deviation = _standardised(
        np.hstack([k.features.rows(linear_names) for k in examples])
    )

    def linear(weights: F32) -> tuple[float, F32]:
        value, gradient = loss(weights @ table)
        return value, table @ gradient

    weights = _minimise(linear, np.zeros(len(linear_names)), 1e-3, 60)
    named = dict(zip(linear_names, _rounded(weights / deviation), strict=True))
    if not network_names:
        return Model(named)
    return Model(named, _network(examples, network_names, weights @ table, loss))


def _network(
    examples: Sequence[TrainingExample], names: Sequence[str], base: F32, loss: "_Softmax"
) -> Network:
    raw = np.hstack([each.features.rows(names) for each in examples])
    least, most = np.quantile(raw, [1e-4, 1 - 1e-4], axis=1).astype(np.float32)
    table, mean, deviation = _standardised(raw.clip(least[:, None], most[:, None]))

    def parts(flat: F32) -> tuple[F32, F32, F32]:
        return flat[2 * _UNITS :].reshape(_UNITS, -1), flat[:_UNITS], flat[_UNITS : 2 * _UNITS]

    def corrected(flat: F32) -> tuple[float, F32]:
        hidden, biases, output = parts(flat)
        units = hidden @ table
        units += biases[:, None]
        value, gradient = loss(base + output @ np.maximum(units, 0, out=units))
        by_output = units @ gradient
        np.multiply(units > 0, gradient, out=units)
        by_hidden = output[:, None] * (units @ table.T)
        return value, np.concatenate([output * units.sum(axis=1), by_output, by_hidden.ravel()])

    start = np.random.default_rng(0).normal(0, 0.2, _UNITS * (len(names) + 2))
    hidden, biases, output = parts(_minimise(corrected, start, _DECAY, _STEPS))
    hidden = hidden / deviation
    rows = map(_rounded, (least, most, hidden, biases - hidden @ mean, output))
    return Network(list(names), *rows)


class _Softmax:
    """The loss: softmax cross-entropy over each query's candidates.

    For the groups in `any_of`, finding any one relevant candidate is enough.
    """

    def __init__(self, examples: Sequence[TrainingExample], any_of: Container[str]) -> None:
        self._sizes = np.array([len(each.relevant) for each in examples])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._relevant = np.flatnonzero(np.concatenate([each.relevant for each in examples]))
        self._owners = self._starts.searchsorted(self._relevant, "right") - 1
        self._either = np.array([each.group in any_of for each in examples])[self._owners]
        groups = np.unique([each.group for each in examples], return_inverse=True)[1]
        weight = np.sqrt(np.bincount(self._owners))
        self._weight = weight / np.bincount(groups, weight)[groups] / (groups.max() + 1)

    def __call__(self, scores: F32) -> tuple[float, F32]:
        sizes, owners = self._sizes, self._owners
        powers = np.exp(
            np.maximum(scores - np.maximum.reduceat(scores, self._starts).repeat(sizes), -60)
        )
        totals = np.add.reduceat(powers, self._starts)
        chances: F64 = powers[self._relevant].astype(np.float64) / totals[owners]
        wanted = np.where(self._either, chances, 1)
        wanted /= np.bincount(owners, wanted)[owners]
        gradient = powers * (self._weight / totals).astype(np.float32).repeat(sizes)
        gradient[self._relevant] -= self._weight[owners] * wanted
        return float((self._weight[owners] * wanted) @ np.log(wanted / chances)), gradient


def _minimise(
    function: Callable[[F32], tuple[float, F32]], start: F64, decay: float, steps: int
) -> F32:
    def decayed(flat: F64) -> tuple[float, F64]:
        value, gradient = function(flat.astype(np.float32))
        return value + decay * float(flat @ flat), gradient + 2 * decay * flat

    found = optimize.minimize(
        decayed, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}
    )
    return np.array(found.x, np.float32)


def _standardised(table: F32) -> tuple[F32, F32, F32]:
    mean, deviation = table.mean(axis=1), table.std(axis=1) + np.float32(1e-6)
    return (table - mean[:, None]) / deviation[:, None], mean, deviation


def _rounded(values: F32) -> Any:
    return values.astype(np.float64).round(4).tolist()


def measure(
    examples: Sequence[TrainingExample], model: Model, *, any_of: Container[str] = ()
) -> dict[str, float]:
    """By group: MAP or, in `any_of` groups, the share with a relevant one in the top five."""
    groups: dict[str, list[float]] = {}
    for each in examples:
        ranked = each.relevant[np.lexsort((each.features.items, -model(each.features)))]
        groups.setdefault(each.group, []).append(
            float(ranked[:5].any())
            if each.group in any_of
            else average_precision(ranked, each.answers)
        )
    return {group: float(np.mean(values)) for group, values in groups.items()}
