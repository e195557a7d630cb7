"""BM25 over a set of segments."""

from collections.abc import Sequence

import numpy as np

from nazeer.index.bm25 import K1, B, Query, idf
from nazeer.index.segment import Segment
from nazeer.kernels import F32, I32, I64, U32, Kernel, Mask, signed

_FULL_SCORE, _BINS = float(1 << 30), 2048


class Postings:
    """Idf and mean length are applied here, so that adding never rewrites a segment."""

    def __init__(self, segments: Sequence[Segment], slots: int) -> None:
        self.segments, self._slots = segments, slots
        self.documents = sum(len(each.docs) for each in segments)
        words = sum(int(each.lengths.sum()) for each in segments)
        self._rarities: dict[float, F32] = {}
        mean = max(words, 1) / max(self.documents, 1)
        self._norms = [(K1 * (1 - B + B / mean * s.lengths)).astype(np.float32) for s in segments]

    def doc_freqs(self, keys: U32) -> I64:
        doc_freqs = np.zeros(len(keys), np.int64)
        for segment in self.segments:
            segment.locate(keys, doc_freqs)
        return doc_freqs

    def scores(self, query: Query) -> tuple[I32, float]:
        """Each doc's score as an integer, and what one unit of it is worth."""
        keys, scores = query.keys, np.zeros(self._slots, np.int32)
        doc_freqs = np.zeros(len(keys), np.int64)
        places = [segment.locate(keys, doc_freqs) for segment in self.segments]
        if (rarities := self._rarities.get(query.idf_exponent)) is None:
            rarities = idf(np.arange(self.documents + 1), self.documents) ** query.idf_exponent
            self._rarities[query.idf_exponent] = rarities
        weights = np.empty(len(keys) + 1, np.float32)
        if not _scale(keys, query.weights, doc_freqs, len(keys), rarities, self.documents, weights):
            return scores, 0.0
        for segment, found, norms in zip(self.segments, places, self._norms, strict=True):
            segment.score(found, weights[:-1], norms, scores)
        return scores, weights.item(-1)

    def term_matrix(self, docs: I64, keys: U32) -> Mask:
        columns = np.full(self._slots, -1, np.int32)
        columns[docs] = np.arange(len(docs))
        held = np.zeros((len(keys), len(docs)), np.uint8)
        for segment in self.segments:
            segment.mark(keys, columns[segment.docs], held)
        return held.view(np.bool_)

    def postings(self, keys: U32) -> tuple[I64, I64]:
        """Pairs of a key's position and a doc that holds it, in order of position."""
        positions, docs = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for segment in self.segments:
            sizes, found = segment.postings(keys)
            positions.append(np.repeat(np.arange(len(keys)), sizes))
            docs.append(found)
        at = np.concatenate(positions)
        order = at.argsort(kind="stable")
        return at[order], np.concatenate(docs)[order]


def best(scores: I32, ties: I64, count: int) -> I64:
    """The places of the highest scores above zero: best first, then by ties."""
    places, keys = np.empty(len(scores), np.int64), np.empty(len(scores), np.int64)
    found = _contenders(scores, ties, len(scores), count, np.zeros(_BINS, np.int32), places, keys)
    return places[keys[:found].argsort()[:count]]


@Kernel
def _scale(
    keys: U32, weights: F32, doc_freqs: I64, size: int, rarities: F32, documents: int, scaled: F32
) -> int:
    """Weigh by rarity, in units that keep every sum inside 31 bits; the unit goes last.

    Returns whether any of the query's words is held, or it has none.
    """
    total, words, held = 0.0, 0, 0
    for at in range(size):
        scaled[at] = weights[at] * rarities[min(doc_freqs[at], documents)]
        total += scaled[at]
        words |= keys[at] & 1
        held |= doc_freqs[at] * (keys[at] & 1)
    scaled[size] = total / _FULL_SCORE
    for at in range(size):
        scaled[at] /= scaled[size]
    return int((held > 0 or not words) and total > 0)


@Kernel
def _contenders(
    scores: I32, ties: I64, size: int, count: int, bins: I32, places: I64, keys: I64
) -> int:
    """List at least the best `count`, with keys that sort them, by way of a histogram."""
    most = np.int32(0)
    for at in range(size):
        most = max(most, scores[at])
    shift = 0
    while most >> shift >= _BINS:
        shift += 1
    for at in range(size):
        bins[max(scores[at], 0) >> shift] += 1
    level, above = signed(most >> shift), bins[most >> shift]
    while level and above < count:
        level -= 1
        above += bins[level]
    least, found = max(level << shift, 1), 0
    for at in range(size):
        if scores[at] >= least:
            places[found] = at
            keys[found] = (-signed(scores[at]) << 32) | (ties[at] >> 31)
            found += 1
    return found
