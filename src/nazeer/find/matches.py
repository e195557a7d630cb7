"""Which documents meet an expression."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from nazeer.errors import UsageError
from nazeer.find.hits import Locator
from nazeer.find.plan import bounds
from nazeer.index.exact import NOTHING, And, Node, Not, TooBroadError, searched
from nazeer.kernels import I64
from nazeer.records import Task
from nazeer.store.protocol import IndexFilter, Store

_BATCH = 64
_MOST_THREADS = 3
"""Unpacking and scanning texts run in parallel, but the rest of the work does not."""


def matches(store: Store, kind: Task, locator: Locator, limits: IndexFilter) -> I64:
    """In order, copies included."""
    try:
        sure, unsure = _asked(store, kind, limits, *bounds(locator.node))
    except TooBroadError:
        try:
            sure, unsure = _asked(store, kind, limits, *bounds(locator.node, by_word=True))
        except TooBroadError:
            raise UsageError("The expression stands for too many words. Narrow it.") from None
    if not len(unsure):
        return sure
    having = cache(lambda phrase: store.exact(kind, phrase, limits))

    def met(docs: I64) -> I64:
        texts = store.texts(own := docs.tolist())
        if kind == "statutes":
            texts = {d: searched(i.document, texts[d]) for d, i in store.doc_infos(own).items()}
        ordered = {doc: texts[doc] for doc in own}
        return docs[locator(store, ordered, lambda phrase: np.isin(docs, having(phrase))).met]

    batches = np.split(unsure, range(_BATCH, len(unsure), _BATCH))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return np.sort(np.concatenate([sure, *pool.map(met, batches)]))


def _asked(
    store: Store, kind: Task, limits: IndexFilter, sure: Node, possible: Node
) -> tuple[I64, I64]:
    """The docs that match, and those that must be read to tell."""
    none = np.empty(0, np.int64)
    met = none if sure == NOTHING else store.exact(kind, sure, limits)
    return met, none if sure == possible else store.exact(kind, And((possible, Not(sure))), limits)
