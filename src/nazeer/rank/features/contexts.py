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
from nazeer.store.authorities import Link, edges_of
from nazeer.store.protocol import Store

_BEFORE, _AFTER = 450, 750
"""In characters. A court states a case's rule after naming it more often than before."""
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


def context_scores(store: Store, query: Query, contexts: Sequence[Contexts]) -> F32:
    """For each edge of each judgment in turn, the BM25 score of its best mention."""
    table = Table(query.keys)
    idfs = idf(store.doc_freqs("cases", query.keys), store.stats().cases) ** query.idf_exponent
    weights = np.bincount(table.places, query.weights * idfs).astype(np.float32)
    scores, first = np.zeros(sum(each.edges for each in contexts), np.float32), 0
    counts = np.zeros(len(weights), np.int32)
    for terms, windows, edges in contexts:
        _best_windows(find_hits(terms, table), windows, weights, counts, scores[first:])
        first += edges
    return scores


def _contexts(text: bytes, links: Sequence[Link]) -> Contexts:
    terms, offsets = word_offsets(text)
    edges = {edge.authority: at for at, edge in enumerate(edges_of(links))}
    mentions = [(edges[link.authority], *span) for link in links for span in link.spans]
    edge, starts, ends = np.array(mentions, np.int64).reshape(-1, 3).T
    first, last = offsets.searchsorted(starts - _BEFORE), offsets.searchsorted(ends + _AFTER)
    size = len(terms) + 1
    kept = (np.bincount(first, minlength=size) - np.bincount(last, minlength=size)).cumsum() > 0
    places = kept.cumsum() - kept
    return Contexts(
        terms[kept[:-1]], np.column_stack([edge, places[first], places[last]]), len(edges)
    )


@Kernel
def _best_windows(
    hits: Matrix[I32], windows: Matrix[I64], weights: F32, counts: Out[I32], scores: Out[F32]
) -> None:
    """`counts` is all zeros before and after."""
    for window in range(len(windows)):
        edge, first, last = windows[window, 0], windows[window, 1], windows[window, 2]
        for at in range(first, last):
            for term in (hits[at, 0], hits[at, 1]):
                if term >= 0:
                    counts[term] += 1
        score = 0.0
        for at in range(first, last):
            for term in (hits[at, 0], hits[at, 1]):
                if term >= 0 and counts[term]:
                    score += weights[term] * counts[term] / (counts[term] + K1)
                    counts[term] = 0
        scores[edge] = max(scores[edge], score)
