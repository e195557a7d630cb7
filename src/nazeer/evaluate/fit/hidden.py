"""A store with a few judgments hidden, so that the source of a query cannot answer it."""

import datetime
from typing import Any

import numpy as np

from nazeer.compiled import F32, I64, U32, Mask
from nazeer.index.store import NO_LIMITS, Limits, Match, Query, Scored, Store, Traits
from nazeer.records import Task


class Hiding:
    """Stands for the store in the ranker's first stage."""

    def __init__(self, store: Store, hidden: I64) -> None:
        self._store, self._hidden = store, hidden
        self._their_targets = store.cited(hidden).targets

    def __getattr__(self, name: str) -> Any:
        return getattr(self._store, name)

    def match(self, kind: Task, query: Query) -> Match:
        return _Match(self._store.match(kind, query), self._hidden)

    def frequencies(self, kind: Task, keys: U32) -> I64:
        theirs: I64 = self._store.holds(self._hidden, keys).sum(axis=1)
        return self._store.frequencies(kind, keys) - theirs * (kind == "cases")

    def allowed(self, docs: I64, limits: Limits) -> Mask:
        return self._store.allowed(docs, limits) & ~np.isin(docs, self._hidden)

    def traits(self, docs: I64, before: datetime.date | None = None) -> Traits:
        ties, citers = self._store.traits(docs, before)
        theirs = (docs[:, None] == self._their_targets).sum(axis=1, dtype=np.float32)
        return Traits(ties, citers - theirs)


class _Match:
    def __init__(self, match: Match, hidden: I64) -> None:
        self._match, self._hidden = match, hidden

    def top(self, count: int, limits: Limits = NO_LIMITS) -> Scored:
        docs, scores = self._match.top(count + len(self._hidden), limits)
        shown = (docs[:, None] != self._hidden).all(axis=1)
        return Scored(docs[shown][:count], scores[shown][:count])

    def scores(self, docs: I64) -> F32:
        return self._match.scores(docs)
