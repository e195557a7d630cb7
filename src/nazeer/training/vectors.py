"""What is fitted in the encoder's space: the average judgment, and the map from Hindi."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nazeer.collection import Collection
from nazeer.index import encoder, gist
from nazeer.index.hindi_encoder import MAP_FILE
from nazeer.index.vectors import SCALE, VectorTable
from nazeer.ingest.vectors import vectors_of
from nazeer.kernels import F32
from nazeer.law.tables import rows
from nazeer.rank.weights import AVERAGE_FILE
from nazeer.records import Judgment, Progress

_JUDGMENTS, _WORDS, _RIDGE = 1800, 45, 0.1


def average_judgment(collection: Collection) -> F32:
    """The mean vector of a sample that does not depend on ids or order."""
    with collection.reading() as store:
        docs = store.docs("cases")
        sample = docs[np.argsort(store.doc_features(docs).ties, kind="stable")[:_JUDGMENTS]]
        vectors = VectorTable.of(vectors_of(store, sample.tolist())).rows
    return np.array(vectors.mean(axis=0) / SCALE, np.float32)


def fit_hindi_map(collection: Collection, progress: Progress) -> F32:
    """The multilingual model gives a sentence and its translation nearly the same vector.

    So a map that is fitted on English alone carries Hindi across too.
    """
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


def save(average: F32, hindi_map: F32, folder: Path | None) -> None:
    """In a folder, or else in place of the shipped files."""
    for array, path in ((average, AVERAGE_FILE), (hindi_map.astype(np.float16), MAP_FILE)):
        np.save(folder / path.name if folder else path, array)


def _texts(collection: Collection) -> Sequence[str]:
    """A few sentences from the facts of each of many judgments, and the catalogue's wording."""
    texts = set()
    for each in collection.documents("cases"):
        if isinstance(each, Judgment):
            told = gist.narrative(each.text, each.body, len(each.text), encoder.vocabulary())
            words = next(told, "").split()
            texts.add(" ".join(words[-_WORDS:]))
    facts = sorted(texts - {""})
    everyday = [row[-1] for row in (*rows("examples.tsv"), *rows("plain-words.tsv")[::2])]
    return random.Random(0).sample(facts, min(_JUDGMENTS, len(facts))) + everyday
