"""The tagger's arithmetic: a linear-chain conditional random field over segments."""

from typing import NamedTuple

import numpy as np

from nazeer.kernels import F32, F64, I32, U32, Kernel
from nazeer.read.voices.features import Features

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
    logs = transitions[breaks] + scores[:, None, :_K].astype(np.float64)
    logs.reshape(-1, _K * _K)[:, :: _K + 1] += scores[:, _K:]
    # An endless sentence must not overflow.
    return np.exp(np.clip(logs, -60, 60))  # type: ignore[no-any-return]


def passes(fits: F64) -> tuple[F64, F64, F64]:
    """The forward and backward messages, with a row for the start, and each step's scale."""
    size = len(fits)
    forward, backward, scales = np.empty((size + 1, _K)), np.empty((size + 1, _K)), np.empty(size)
    _forward_backward(size, fits, forward, backward, scales)
    return forward, backward, scales


def probabilities(model: Model, found: Features) -> F64:
    """Of each state, for each segment."""
    size = len(found.breaks)
    scores = np.zeros((size, 2 * _K), np.float32)
    _add_weights(size, found.indexes, found.offsets, model.weights, scores)
    forward, backward, _ = passes(potentials(scores, found.breaks, model.transitions))
    return (forward * backward)[1:]


@Kernel
def _add_weights(size: int, indexes: I32, offsets: I32, weights: F32, scores: F32) -> int:
    for segment in range(size):
        for at in range(offsets[segment], offsets[segment + 1]):
            row = 2 * _K * indexes[at]
            for column in range(2 * _K):
                scores[2 * _K * segment + column] += weights[row + column]
    return 0


@Kernel
def _forward_backward(size: int, fits: F64, forward: F64, backward: F64, scales: F64) -> int:
    for state in range(_K):
        forward[state], backward[_K * size + state] = 1.0 * (state == 0), 1.0
    for step in range(size):
        scale = 0.0
        for state in range(_K):
            total = 0.0
            for last in range(_K):
                total += forward[_K * step + last] * fits[_K * (_K * step + last) + state]
            forward[_K * (step + 1) + state] = total
            scale += total
        for state in range(_K):
            forward[_K * (step + 1) + state] /= scale
        scales[step] = scale
    for step in range(size - 1, -1, -1):
        for last in range(_K):
            total = 0.0
            for state in range(_K):
                total += fits[_K * (_K * step + last) + state] * backward[_K * (step + 1) + state]
            backward[_K * step + last] = total / scales[step]
    return 0
