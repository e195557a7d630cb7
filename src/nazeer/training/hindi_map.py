"""Fits the linear map from the multilingual model's space to the English encoder's.

The multilingual model gives a sentence and its translation nearly the same vector. So a map that
is fitted on English alone carries Hindi across too.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nazeer.collection import Collection
from nazeer.index import encoder, gist
from nazeer.kernels import F32
from nazeer.records import Judgment, Progress

_TEXTS, _WORDS, _RIDGE = 4000, 45, 0.3


def fit_hindi_map(collection: Collection, progress: Progress) -> F32:
    texts, model, sources = _texts(collection), encoder.hindi_model(), []
    for done, text in enumerate(texts, 1):
        sources.append(model.own_vector(text))
        progress("Encoding in both models", done, len(texts))
    return ridge(np.array(sources), encoder.encode(texts))


def ridge(sources: F32, targets: F32) -> F32:
    """The matrix that best takes each source, with a 1 appended, to its target."""
    inputs = np.column_stack([sources, np.ones(len(sources))])
    penalty = _RIDGE * np.eye(inputs.shape[1])
    return np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ targets).astype(np.float32)


def save_hindi_map(matrix: F32, path: Path) -> None:
    np.save(path, matrix.astype(np.float16))


def _texts(collection: Collection) -> Sequence[str]:
    """A few sentences from the facts of each of many judgments."""
    texts = set()
    for each in collection.documents("cases"):
        if isinstance(each, Judgment):
            told = gist.narrative(each.text, each.body, len(each.text), encoder.vocabulary())
            words = next(told, "").split()
            texts.add(" ".join(words[-_WORDS:]))
    return random.Random(0).sample(sorted(texts - {""}), min(_TEXTS, len(texts) - 1))
