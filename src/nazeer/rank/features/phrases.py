"""Features for reranking a draft's top cases, by which of them its wording comes from.

A draft repeats the words of its authorities, and so does every judgment that quoted them. So the
credit for a pair of words is shared among the top cases that contain it, and some goes only to the
earliest.
"""

import datetime

import numpy as np

from nazeer.index.bm25 import idf
from nazeer.kernels import F32, I64, Kernel, Mask, Matrix, Out
from nazeer.rank.model import Features, top_k
from nazeer.rank.query import pairs_of
from nazeer.rank.retrieve import Evidence
from nazeer.store.protocol import Store

_STRETCH = 16
"""In pairs: about a sentence."""

_KINDS = ("shared phrases", "earliest phrases", "quoted phrases")
"""A case's quoted phrases are those it used first, and that mostly other top cases repeat."""
_SHARED, _EARLIEST, _QUOTED = range(3)
NAMES = (*_KINDS, *(f"{kind}, best stretch" for kind in _KINDS))


def phrase_features(
    store: Store, evidence: Evidence, features: Features, scores: F32, ties: I64
) -> tuple[I64, Features]:
    """The indexes of the top candidates, and their features with the phrase features added."""
    top = top_k(scores, ties, evidence.settings.reranked)
    docs, keys, cases = features.items[top], pairs_of(evidence.query).keys, store.stats().cases
    infos = store.doc_infos(docs.tolist())
    days = [(infos[doc].header.date or datetime.date.max).toordinal() for doc in docs.tolist()]
    doc_freqs = evidence.doc_freqs[evidence.query.keys & 1 == 0]
    idfs = (idf(doc_freqs, cases) / idf(np.ones(1, np.int64), cases)) ** 2
    totals, peaks = np.zeros((2, len(_KINDS), len(docs)), np.float32)
    history = np.zeros((_STRETCH, totals.size), np.float32)
    matrix = np.ascontiguousarray(store.term_matrix(docs, keys))
    _credit(matrix, doc_freqs, idfs, np.array(days, np.int64), totals, peaks, history)
    table = np.vstack([features.table[:, top], np.log1p(totals), np.sqrt(peaks / _STRETCH)])
    return top, Features(docs, features.names + NAMES, table)


@Kernel
def _credit(
    matrix: Matrix[Mask],
    doc_freqs: I64,
    idfs: F32,
    days: I64,
    totals: Out[Matrix[F32]],
    peaks: Out[Matrix[F32]],
    history: Out[Matrix[F32]],
) -> None:
    """Sum each kind of credit for each case. `peaks` takes the most gained in any one stretch.

    `history` is a ring buffer of the totals as they stood before each of the last few pairs.
    """
    pairs, size = matrix.shape
    for pair in range(pairs):
        count, earliest = 0, 1 << 30
        for at in range(size):
            count += matrix[pair, at]
            earliest = min(earliest, days[at] if matrix[pair, at] else 1 << 30)
        for kind in range(3):
            for at in range(size):
                history[pair % _STRETCH, np.uint64(kind * size + at)] = totals[kind, at]
        if not count:
            continue
        shared = np.float32(idfs[pair] / count)
        first = np.float32(idfs[pair] / np.sqrt(count))
        quoted = np.float32(idfs[pair] * (count > 1) * count / max(doc_freqs[pair], count))
        for at in range(size):
            present = np.float32(matrix[pair, at])
            source = present * np.float32(days[at] == earliest)
            totals[_SHARED, at] += present * shared
            totals[_EARLIEST, at] += source * first
            totals[_QUOTED, at] += source * quoted
        for kind in range(3):
            for at in range(size):
                before = history[(pair + 1) % _STRETCH, np.uint64(kind * size + at)]
                peaks[kind, at] = max(peaks[kind, at], totals[kind, at] - before)
