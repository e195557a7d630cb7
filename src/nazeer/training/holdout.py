"""A store with a few judgments hidden, so that the source of a query cannot answer it."""

import datetime
from typing import Any

import numpy as np

from nazeer.index.bm25 import Query
from nazeer.kernels import F32, I64, U32, Mask
from nazeer.records import Task
from nazeer.store.protocol import NO_FILTER, DocFeatures, IndexFilter, Match, Scored, Store


class Hiding:
    """Stands for the store in the ranker's first stage."""

    def __init__(self, store: Store, hidden: I64) -> None:
        self._store, self._hidden = store, hidden
        self._their_targets = store.cited(hidden).targets

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def match(self, kind: Task, query: Query) -> Match:
        return _Match(self._store.match(kind, query), self._hidden)

    def doc_freqs(self, kind: Task, keys: U32) -> I64:
        theirs: I64 = self._store.term_matrix(self._hidden, keys).sum(axis=1)
        return self._store.doc_freqs(kind, keys) - theirs * (kind == "cases")

    def allowed(self, docs: I64, limits: IndexFilter) -> Mask:
        return self._store.allowed(docs, limits) & ~np.isin(docs, self._hidden)

    def doc_features(self, docs: I64, before: datetime.date | None = None) -> DocFeatures:
        ties, citers = self._store.doc_features(docs, before)
        theirs = (docs[:, None] == self._their_targets).sum(axis=1, dtype=np.float32)
        return DocFeatures(ties, citers - theirs)


class _Match:
    def __init__(self, match: Match, hidden: I64) -> None:
        self._match, self._hidden = match, hidden

    def top(self, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        docs, scores = self._match.top(count + len(self._hidden), limits)
        shown = (docs[:, None] != self._hidden).all(axis=1)
        return Scored(docs[shown][:count], scores[shown][:count])

    def scores(self, docs: I64) -> F32:
        return self._match.scores(docs)
