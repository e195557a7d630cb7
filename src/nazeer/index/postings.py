"""BM25 over a set of segments."""

from collections.abc import Callable, Sequence

import numpy as np

from nazeer.index.bm25 import K1, B, Query, idf
from nazeer.index.segment import Segment
from nazeer.kernels import F32, I32, I64, U32, Kernel, Mask, Out, signed

_FULL_SCORE, _BINS = float(1 << 30), 2048


class Postings:
    """Idf and mean length are applied here, so that adding never rewrites a segment."""

    def __init__(self, segments: Sequence[Segment], slots: int) -> None:
        self.segments, self._slots = segments, slots
        self.documents = sum(len(each.docs) for each in segments)
        words = sum(int(each.lengths.sum()) for each in segments)
        self._idf_tables: dict[float, F32] = {}
        mean = max(words, 1) / max(self.documents, 1)
        self._norms = [(K1 * (1 - B + B / mean * s.lengths)).astype(np.float32) for s in segments]

    def doc_freqs(self, keys: U32) -> I64:
        doc_freqs = np.zeros(len(keys), np.int64)
        for segment in self.segments:
            doc_freqs += segment.locate(keys)[:, 1]
        return doc_freqs

    def scores(self, query: Query) -> tuple[I32, float]:
        """Each doc's score as an integer, and what one unit of it is worth."""
        keys, scores = query.keys, np.zeros(self._slots, np.int32)
        doc_freqs = np.zeros(len(keys), np.int64)
        spans = [segment.locate(keys) for segment in self.segments]
        for each in spans:
            doc_freqs += each[:, 1]
        if (idfs := self._idf_tables.get(query.idf_exponent)) is None:
            idfs = idf(np.arange(self.documents + 1), self.documents) ** query.idf_exponent
            self._idf_tables[query.idf_exponent] = idfs
        weights = np.empty(len(keys), np.float32)
        if unit := _scale(keys, query.weights, doc_freqs, idfs, weights):
            for segment, found, norms in zip(self.segments, spans, self._norms, strict=True):
                segment.score(found, weights, norms, scores)
        return scores, unit

    def term_matrix(self, docs: I64, keys: U32) -> Mask:
        columns = np.full(self._slots, -1, np.int32)
        columns[docs] = np.arange(len(docs))
        matrix = np.zeros((len(keys), len(docs)), np.bool_)
        for segment in self.segments:
            segment.mark(keys, columns[segment.docs], matrix)
        return matrix

    def postings(
        self, keys: U32, after: Callable[[Segment], None] = lambda _: None
    ) -> tuple[I64, I64]:
        """Pairs of a key's position and a doc that contains it, in order of position.

        `after` is called with each segment, once that has been read.
        """
        positions, docs = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for segment in self.segments:
            sizes, found = segment.postings(keys)
            positions.append(np.repeat(np.arange(len(keys)), sizes))
            docs.append(found)
            after(segment)
        at = np.concatenate(positions)
        order = at.argsort(kind="stable")
        return at[order], np.concatenate(docs)[order]


def best(scores: I32, ties: I64, count: int) -> I64:
    """The indexes of the highest scores above zero, best first. `ties` orders equal scores."""
    places, keys = np.empty(len(scores), np.int64), np.empty(len(scores), np.int64)
    found = _contenders(scores, ties, count, np.zeros(_BINS, np.int32), places, keys)
    return places[keys[:found].argsort()[:count]]


@Kernel
def _scale(keys: U32, weights: F32, doc_freqs: I64, idfs: F32, scaled: Out[F32]) -> float:
    """Multiply the weights by idf, in a unit that keeps every sum inside 31 bits.

    Returns the unit, or 0 if the query has words and none of them is indexed.
    """
    total, words, indexed = 0.0, 0, 0
    for at in range(len(keys)):
        scaled[at] = weights[at] * idfs[min(doc_freqs[at], len(idfs) - 1)]
        total += scaled[at]
        words |= keys[at] & 1
        indexed |= doc_freqs[at] * (keys[at] & 1)
    unit = np.float32(total / _FULL_SCORE)
    for at in range(len(keys)):
        scaled[at] /= unit
    return float(unit) if (indexed > 0 or not words) and total > 0 else 0.0


@Kernel
def _contenders(
    scores: I32, ties: I64, count: int, bins: Out[I32], places: Out[I64], keys: Out[I64]
) -> int:
    """List at least the best `count`, with keys that sort them, by way of a histogram."""
    most = np.int32(0)
    for at in range(len(scores)):
        most = max(most, scores[at])
    shift = 0
    while most >> shift >= _BINS:
        shift += 1
    for at in range(len(scores)):
        bins[max(scores[at], 0) >> shift] += 1
    level, above = signed(most >> shift), bins[most >> shift]
    while level and above < count:
        level -= 1
        above += bins[level]
    least, found = max(level << shift, 1), 0
    for at in range(len(scores)):
        if scores[at] >= least:
            places[found] = at
            keys[found] = (-signed(scores[at]) << 32) | (ties[at] >> 31)
            found += 1
    return found
