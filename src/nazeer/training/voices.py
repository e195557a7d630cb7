"""Fits the voice tagger to partly labelled opinions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from nazeer.kernels import F32, F64, U32
from nazeer.law.tables import rows
from nazeer.text import sentences
from nazeer.text.words import word_lists
from nazeer.training.voice_labels import Example
from nazeer.voices.chain import BREAKS, STATES, Model, passes, potentials
from nazeer.voices.features import BLOCK, FEATURES, Features
from nazeer.voices.segments import LEADING, OPENER, TRAILING, make_lexicon

_K = len(STATES)
_MARGIN = 3
"""Unlabelled segments kept on each side of a labelled one."""


def lexicon() -> U32:
    entries = {
        word: kind
        for kind, (_, words) in enumerate(rows("voice-words.tsv"), 1)
        for word in words.split()
    }
    lists = word_lists(Path(sentences.__file__).with_name("abbreviations.txt"))
    for name, flag in (("leading", LEADING), ("trailing", TRAILING), ("opener", OPENER)):
        for word in filter(str.isalpha, lists[name]):
            entries[word] = entries.get(word, 0) | flag
    return make_lexicon(entries)


def fit(
    sources: Sequence[tuple[Sequence[Example], float]],
    *,
    penalty: tuple[float, float, float] = (9, 6, 6),
    stay_penalty: float = 8.0,
    rounds: int = 70,
) -> Model:
    """Each source of examples comes with its weight. Maximises the chance of the allowed states."""
    chains = [(_Chain(examples), weight) for examples, weight in sources if examples]
    size = FEATURES * 2 * _K
    penalties = np.outer(np.repeat(penalty, BLOCK), np.repeat([1, stay_penalty], _K))

    def loss(flat: F64) -> tuple[float, F64]:
        weights, transitions = flat[:size].reshape(-1, 2 * _K), flat[size:].reshape(-1, _K, _K)
        slope = np.concatenate([(weights * penalties).ravel(), flat[size:] * 0.1])
        value = float(slope @ flat) / 2
        for chain, weight in chains:
            part, part_slope = chain.loss(weights, transitions)
            value, slope = value + weight * part, slope + weight * part_slope
        return value, slope

    start = np.zeros(size + BREAKS * _K * _K)
    options = {"maxiter": rounds, "maxcor": 6}
    flat = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    flat = flat.astype(np.float32)
    return Model(lexicon(), flat[:size].reshape(-1, 2 * _K), flat[size:].reshape(-1, _K, _K))


def save(model: Model, path: Path) -> None:
    weights = rounded(model.weights)
    np.savez_compressed(path, lexicon=model.lexicon, weights=weights, transitions=model.transitions)


def rounded(weights: F32) -> NDArray[np.float16]:
    """Coarse enough to compress well."""
    return (np.round(weights * 256) / 256).astype(np.float16)


def as_matrix(found: Features) -> Any:
    """A sparse one, with a row for each segment."""
    parts = (np.ones(len(found.indexes), np.float32), found.indexes, found.offsets)
    return sparse.csr_matrix(parts, (len(found.breaks), FEATURES))


class _Chain:
    """The labelled stretches of many opinions, end to end."""

    def __init__(self, examples: Sequence[Example]) -> None:
        blocks, breaks, allowed = [], [], []
        for found, states in examples:
            if states.all():
                continue
            near = np.convolve(~states.all(axis=1), np.ones(2 * _MARGIN + 1))[_MARGIN:-_MARGIN] > 0
            blocks.append(as_matrix(found)[near])
            breaks.append(found.breaks[near])
            allowed.append(states[near])
        self._matrix = sparse.vstack(blocks, format="csr")
        self._matrix.sum_duplicates()
        self._breaks, self._allowed = np.concatenate(breaks), np.concatenate(allowed)

    def loss(self, weights: F64, transitions: F64) -> tuple[float, F64]:
        fits = potentials(self._matrix @ weights, self._breaks, transitions)
        total, pairs = _expected(fits)
        allowed_total, allowed_pairs = _expected(fits * self._allowed[:, None, :])
        pairs -= allowed_pairs
        by_score = np.hstack([pairs.sum(axis=1), pairs.diagonal(axis1=1, axis2=2)])
        by_break = [pairs[self._breaks == kind].sum(axis=0) for kind in range(BREAKS)]
        slope = np.concatenate([(self._matrix.T @ by_score).ravel(), np.ravel(by_break)])
        return total - allowed_total, slope


def _expected(fits: F64) -> tuple[float, F64]:
    """The log of the weight of all paths, and each pair of states' share of it."""
    forward, backward, scales = passes(fits)
    pairs = forward[:-1, :, None] * fits * (backward[1:] / scales[:, None])[:, None, :]
    return float(np.log(scales).sum()), pairs
