"""A store with a few judgments hidden, so that the source of a query cannot answer it."""

import datetime
from typing import Any

import numpy as np

from nazeer.index.bm25 import Query
from nazeer.kernels import F32, I8, I64, U32, Mask
from nazeer.records import Task
from nazeer.store.protocol import NO_FILTER, DocFeatures, IndexFilter, Match, Scored, Store


class HoldoutStore:
    """Overrides what the ranker reads, and forwards the rest to the store."""

    def __init__(self, store: Store, hidden: I64) -> None:
        self._store, self._hidden = store, hidden
        self._cited_by_hidden = store.cited(hidden).targets

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def match(self, kind: Task, query: Query) -> Match:
        return _Match(self._store.match(kind, query), self._hidden)

    def match_vectors(self, query: I8) -> Match:
        return _Match(self._store.match_vectors(query), self._hidden)

    def doc_freqs(self, kind: Task, keys: U32) -> I64:
        from_hidden: I64 = self._store.term_matrix(self._hidden, keys).sum(axis=1)
        return self._store.doc_freqs(kind, keys) - from_hidden * (kind == "cases")

    def allowed(self, docs: I64, index_filter: IndexFilter) -> Mask:
        return self._store.allowed(docs, index_filter) & ~np.isin(docs, self._hidden)

    def doc_features(self, docs: I64, before: datetime.date | None = None) -> DocFeatures:
        ties, citers = self._store.doc_features(docs, before)
        from_hidden = (docs[:, None] == self._cited_by_hidden).sum(axis=1, dtype=np.float32)
        return DocFeatures(ties, citers - from_hidden)


class _Match:
    def __init__(self, match: Match, hidden: I64) -> None:
        self._match, self._hidden = match, hidden

    def top(self, count: int, index_filter: IndexFilter = NO_FILTER) -> Scored:
        docs, scores = self._match.top(count + len(self._hidden), index_filter)
        shown = (docs[:, None] != self._hidden).all(axis=1)
        return Scored(docs[shown][:count], scores[shown][:count])

    def scores(self, docs: I64) -> F32:
        return self._match.scores(docs)
