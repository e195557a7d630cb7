"""How well the words around a judgment's citations match a query.

Only the top voters are read. A stored index of every citation's words ranked no better, and had
three quarters as many postings as the judgments themselves.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nazeer.index.analyser import word_offsets
from nazeer.index.bm25 import K1, Query, idf
from nazeer.index.hash_table import Table
from nazeer.kernels import F32, I32, I64, U32, Kernel, Matrix, Out
from nazeer.rank.query import find_hits
from nazeer.store.authorities import Link
from nazeer.store.protocol import Store

_BEFORE, _AFTER = 450, 750
"""In characters. A court states a case's rule after naming it more often than before."""
_MARGIN = 30
"""Keeps the words that are cut in two out of the windows."""
_MOST_CACHED = 16_000_000
"""In words, of four bytes each."""


class Contexts(NamedTuple):
    """The words around one judgment's citations."""

    terms: U32
    """In order, without the stretches in which nothing is cited."""
    windows: I64
    """A row for each mention: its edge, and where its words begin and end in `terms`."""
    edges: int
    """How many authorities it cites. They are in the order of `Store.authority_edges`."""


class ContextCache:
    """The contexts read so far from the latest version of a collection."""

    def __init__(self) -> None:
        self._latest: tuple[str, dict[int, Contexts]] = "", {}
        self._size = 0

    def get(self, store: Store, docs: Sequence[int]) -> list[Contexts]:
        version, known = self._latest
        if version != store.version or self._size > _MOST_CACHED:
            known = {}
            self._latest, self._size = (store.version, known), 0
        if missing := [doc for doc in docs if doc not in known]:
            links = defaultdict(list)
            for link in store.links_from(missing):
                links[link.citing].append(link)
            for doc, text in store.texts(missing).items():
                known[doc] = _contexts(text, links[doc])
                self._size += len(known[doc].terms)
        return [known[doc] for doc in docs]


def context_scores(query: Query, doc_freqs: I64, cases: int, contexts: Sequence[Contexts]) -> F32:
    """For each edge of each judgment in turn, the BM25 score of its best mention."""
    scores = np.zeros(sum(each.edges for each in contexts), np.float32)
    if not contexts:
        return scores
    table = Table(query.keys)
    weights = np.bincount(table.places, query.weights * idf(doc_freqs, cases) ** query.idf_exponent)
    hits = find_hits(np.concatenate([each.terms for each in contexts]), table)
    sizes = [(each.edges, len(each.terms), len(each.windows)) for each in contexts]
    _best_windows(
        hits.ravel(),
        np.concatenate([each.windows for each in contexts]),
        np.array(sizes, np.int64),
        weights.astype(np.float32),
        np.empty(hits.size + 1, np.int32),
        np.empty(hits.size + 1, np.int32),
        np.zeros(len(weights), np.int32),
        scores,
    )
    return scores


def _contexts(data: bytes, links: Sequence[Link]) -> Contexts:
    """Only the stretches around citations are split into words, joined into one text."""
    edges = {each: at for at, each in enumerate(dict.fromkeys(link.authority for link in links))}
    text, pieces, windows = data.decode(), [], []
    read = skipped = 0
    for start, end, edge in sorted((*s, edges[x.authority]) for x in links for s in x.spans):
        first, last = max(start - _BEFORE - _MARGIN, read), end + _AFTER + _MARGIN
        if last > read:
            pieces.append(text[first:last])
            read, skipped = last, skipped + first - read
        windows.append((edge, start - _BEFORE - skipped, end + _AFTER - skipped))
    terms, offsets = word_offsets("".join(pieces).encode())
    table = np.array(windows, np.int64).reshape(-1, 3)
    table[:, 1:] = offsets.searchsorted(table[:, 1:])
    return Contexts(terms.copy(), table, len(edges))


@Kernel
def _best_windows(
    hits: I32,
    windows: Matrix[I64],
    sizes: Matrix[I64],
    weights: F32,
    found: Out[I32],
    before: Out[I32],
    counts: Out[I32],
    scores: Out[F32],
) -> None:
    """`hits` has two for each word, and `sizes` each judgment's edges, words and windows.

    Few words match, so they are first listed in `found`, and `before` counts those before each hit.
    """
    size = 0
    for at in range(len(hits)):
        before[at], found[size] = size, hits[at]
        size += hits[at] >= 0
    before[len(hits)] = size
    edges = words = done = 0
    for judgment in range(len(sizes)):
        for window in range(done, done + sizes[judgment, 2]):
            edge = edges + windows[window, 0]
            first = before[2 * (words + windows[window, 1])]
            last = before[2 * (words + windows[window, 2])]
            for at in range(first, last):
                counts[found[at]] += 1
            score = 0.0
            for at in range(first, last):
                count, counts[found[at]] = counts[found[at]], 0
                score += weights[found[at]] * count / (count + K1)
            scores[edge] = max(scores[edge], score)
        edges, words = edges + sizes[judgment, 0], words + sizes[judgment, 1]
        done += sizes[judgment, 2]
