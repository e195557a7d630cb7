"""The tagger's arithmetic: a linear-chain conditional random field over segments."""

from typing import NamedTuple

import numpy as np

from nazeer.kernels import F32, F64, I32, U32, Kernel, Matrix, Out
from nazeer.voices.features import Features

STATES = ("court", "counsel", "lower court", "quoted")
BREAKS = 4
_K = len(STATES)


class Model(NamedTuple):
    lexicon: U32
    weights: F32
    """For each feature: what it adds to each state, then what it adds to staying in each."""
    transitions: F32
    """By the kind of break, the state before it and the state after."""


def potentials(scores: F32 | F64, breaks: I32, transitions: F32 | F64) -> F64:
    """For each segment, how well each pair of the last state and its own fits."""
    logs = transitions.take(breaks, axis=0) + scores[:, None, :_K].astype(np.float64)
    logs.reshape(-1, _K * _K)[:, :: _K + 1] += scores[:, _K:]
    # An endless sentence must not overflow.
    return np.exp(np.clip(logs, -60, 60))  # type: ignore[no-any-return]


def passes(fits: F64) -> tuple[F64, F64, F64]:
    """The forward and backward messages, with a row for the start, and each step's scale."""
    size = len(fits)
    forward, backward, scales = np.empty((size + 1, _K)), np.empty((size + 1, _K)), np.empty(size)
    _forward_backward(fits.reshape(size, _K * _K), forward, backward, scales)
    return forward, backward, scales


def probabilities(model: Model, found: Features) -> F64:
    """Of each state, for each segment."""
    size = len(found.breaks)
    scores = np.empty((size, 2 * _K), np.float32)
    _add_weights(found.indexes, found.offsets, np.ascontiguousarray(model.weights), scores)
    forward, backward, _ = passes(potentials(scores, found.breaks, model.transitions))
    return (forward * backward)[1:]


@Kernel
def _add_weights(
    indexes: I32, offsets: I32, weights: Matrix[F32], scores: Out[Matrix[F32]]
) -> None:
    """The eight sums are kept in variables, which is several times quicker than in `scores`."""
    for segment in range(len(offsets) - 1):
        a = b = c = d = e = f = g = h = np.float32(0)
        for at in range(offsets[segment], offsets[segment + 1]):
            row = weights[np.uint32(indexes[at])]
            a, b, c, d = a + row[0], b + row[1], c + row[2], d + row[3]
            e, f, g, h = e + row[4], f + row[5], g + row[6], h + row[7]
        for column, total in enumerate((a, b, c, d, e, f, g, h)):
            scores[segment, column] = total


@Kernel
def _forward_backward(
    fits: Matrix[F64], forward: Out[Matrix[F64]], backward: Out[Matrix[F64]], scales: Out[F64]
) -> None:
    size = len(fits)
    for state in range(_K):
        forward[0, state], backward[size, state] = state == 0, 1.0
    for step in range(size):
        scales[step] = 0.0
        for state in range(_K):
            total = 0.0
            for last in range(_K):
                total += forward[step, last] * fits[step, _K * last + state]
            forward[step + 1, state] = total
            scales[step] += total
        for state in range(_K):
            forward[step + 1, state] /= scales[step]
    for step in range(size - 1, -1, -1):
        for last in range(_K):
            total = 0.0
            for state in range(_K):
                total += fits[step, _K * last + state] * backward[step + 1, state]
            backward[step, last] = total / scales[step]
