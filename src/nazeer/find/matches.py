"""Which documents meet an expression."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain, pairwise

import numpy as np

from nazeer.errors import UsageError
from nazeer.find.hits import Locator
from nazeer.find.plan import bounds
from nazeer.index.exact import NOTHING, And, Node, Not, Phrase, TooBroadError, searched
from nazeer.kernels import I64
from nazeer.records import Task
from nazeer.store.protocol import IndexFilter, Store

_BATCH = 64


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
    batches = [unsure[start : start + _BATCH] for start in range(0, len(unsure), _BATCH)]
    met = [sure]
    for docs, texts in zip(batches, _read(store, kind, batches), strict=True):

        def has(phrase: Phrase, docs: I64 = docs) -> np.ndarray:
            return np.isin(docs, having(phrase))

        own = docs.tolist()
        met.append(docs[locator(store, {doc: texts[doc] for doc in own}, has).met])
    return np.sort(np.concatenate(met))


def _asked(
    store: Store, kind: Task, limits: IndexFilter, sure: Node, possible: Node
) -> tuple[I64, I64]:
    """The docs that match, and those that must be read to tell."""
    none = np.empty(0, np.int64)
    met = none if sure == NOTHING else store.exact(kind, sure, limits)
    return met, none if sure == possible else store.exact(kind, And((possible, Not(sure))), limits)


def _read(store: Store, kind: Task, batches: Sequence[I64]) -> Iterator[Mapping[int, bytes]]:
    """Unpacking texts takes nearly as long as scanning them, so it runs one batch ahead."""

    def read(docs: I64) -> Mapping[int, bytes]:
        texts = store.texts(docs.tolist())
        if kind == "cases":
            return texts
        return {d: searched(i.document, texts[d]) for d, i in store.doc_infos(texts).items()}

    with ThreadPoolExecutor(1) as pool:
        futures = (pool.submit(read, batch) for batch in batches)
        for future, _ in pairwise(chain(futures, [None])):
            assert future
            yield future.result()
