"""The statute runs' parts: the cosines of every pair of a situation's and a statute's phrases."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import Struct

from nazeer.paper.bert import Bert
from nazeer.paper.cache import fingerprint, open_shelf
from nazeer.paper.cases import Scores
from nazeer.paper.sentences import Vectors
from nazeer.records import Progress

STAGE = "Encoding phrases"
_BATCH = 256
# Rounding puts a phrase's cosine with itself near 1, and must not decide between statutes.
_SAME = 1 - 1e-5


class Cosines(Struct, frozen=True):
    """Each statute's cosine statistics over all pairs of phrases, or zero if it has none."""

    largest: Scores
    second: Scores
    """Equal to the largest if there is only one pair."""
    mean: Scores


class Statutes:
    def __init__(
        self, phrases: Sequence[set[str]], bert: Bert, path: Path, progress: Progress
    ) -> None:
        distinct = sorted(set().union(*phrases), key=lambda phrase: (len(phrase), phrase))
        row = {phrase: n for n, phrase in enumerate(distinct)}
        self._rows = [np.array(sorted(row[phrase] for phrase in own), np.intp) for own in phrases]
        self._bert = bert
        self._vectors = _encode(distinct, bert, path, progress)

    def cosines(self, asked: set[str]) -> Cosines:
        return summarise(self._bert.encode_situation(sorted(asked)), self._vectors, self._rows)


def summarise(asked: Vectors, stored: Vectors, statutes: Sequence[np.ndarray]) -> Cosines:
    """Compare a situation's phrases with each statute's, given as its rows of `stored`."""
    largest, second, mean = np.zeros((3, len(statutes)))
    if not len(asked):
        return Cosines(largest, second, mean)
    # A stored phrase's two best cosines and its mean are all that a statute needs of it, so memory
    # does not grow with the situation.
    best = np.empty((len(stored), 0), np.float32)
    for start in range(0, len(asked), _BATCH):
        best = np.sort(np.hstack([best, stored @ asked[start : start + _BATCH].T]))[:, -2:]
    best[best > _SAME] = 1
    means = stored @ asked.mean(axis=0)
    for n, rows in enumerate(statutes):
        if len(rows):
            top = np.sort(best[rows], axis=None)[-2:]
            second[n], largest[n], mean[n] = top[0], top[-1], means[rows].mean(dtype=np.float64)
    return Cosines(largest, second, mean)


def _encode(phrases: list[str], bert: Bert, path: Path, progress: Progress) -> Vectors:
    keys = {phrase: fingerprint(bert.digest, bert.pooling, phrase) for phrase in phrases}
    with open_shelf(path) as shelf:
        cached = shelf.stored_keys()
        missing = [phrase for phrase in phrases if keys[phrase] not in cached]
        for start in range(0, len(missing), _BATCH):
            progress(STAGE, len(phrases) - len(missing) + start, len(phrases))
            batch = missing[start : start + _BATCH]
            vectors = bert.encode(batch)
            shelf.put((keys[each], row.tobytes()) for each, row in zip(batch, vectors, strict=True))
        if missing:
            progress(STAGE, len(phrases), len(phrases))
        shelf.keep_only(keys.values())
        stored = b"".join(shelf[key] for key in keys.values())
    return np.frombuffer(stored, np.float32).reshape(-1, bert.size)
