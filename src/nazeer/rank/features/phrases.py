"""A second look at a draft's leading cases: which of them its wording comes from.

A draft repeats the words of its authorities, and so does every judgment that quoted them. So the
credit for a pair of words is shared among the leaders that hold it, and some goes only to the
earliest.
"""

import datetime

import numpy as np

from nazeer.index.bm25 import Query, idf
from nazeer.kernels import F32, I64, U8, Kernel
from nazeer.rank.model import Features, leaders
from nazeer.rank.query import pairs_of
from nazeer.store.protocol import Store

LEADERS = 40
_STRETCH = 16
"""In pairs: about a sentence."""

_KINDS = ("shared phrases", "earliest phrases", "quoted phrases")
"""The last are those that it is the earliest to hold, and that few but other leaders repeat."""
_SHARED, _EARLIEST, _QUOTED = range(3)
NAMES = (*_KINDS, *(f"{kind}, best stretch" for kind in _KINDS))


def phrase_features(
    store: Store, query: Query, features: Features, scores: F32, ties: I64
) -> tuple[I64, Features]:
    """The places of the leading candidates, and their signals with those of the phrases added."""
    top = leaders(scores, ties, LEADERS)
    docs, keys, cases = features.items[top], pairs_of(query).keys, store.stats().cases
    infos = store.doc_infos(docs.tolist())
    days = [(infos[doc].header.date or datetime.date.max).toordinal() for doc in docs.tolist()]
    holders = store.doc_freqs("cases", keys)
    rarities = (idf(holders, cases) / idf(np.ones(1, np.int64), cases)) ** 2
    sums = np.zeros((2 + _STRETCH, len(_KINDS), len(docs)), np.float32)
    _credit(
        store.term_matrix(docs, keys).view(np.uint8), len(keys), len(docs), holders, rarities,
        np.array(days, np.int64), sums,
    )  # fmt: skip
    rows = np.vstack([np.log1p(sums[0]), np.sqrt(sums[1] / _STRETCH)])
    leading = Features(docs, features.names, features.table[:, top])
    return top, leading.plus(dict(zip(NAMES, rows, strict=True)))


@Kernel
def _credit(
    term_matrix: U8, pairs: int, size: int, holders: I64, rarities: F32, days: I64, sums: F32
) -> int:
    """`sums` has blocks of each kind for each leader: the total, the best stretch, then a ring of
    the totals as they stood at each of the last few pairs.
    """
    block = 3 * size
    for pair in range(pairs):
        count, earliest = 0, 1 << 30
        for at in range(size):
            count += term_matrix[pair * size + at]
            earliest = min(earliest, days[at] if term_matrix[pair * size + at] else 1 << 30)
        then = (2 + pair % _STRETCH) * block
        for at in range(block):
            sums[then + at] = sums[at]
        if not count:
            continue
        shared = np.float32(rarities[pair] / count)
        first = np.float32(rarities[pair] / np.sqrt(count))
        quoted = np.float32(rarities[pair] * (count > 1) * count / max(holders[pair], count))
        for at in range(size):
            held = np.float32(term_matrix[pair * size + at])
            source = held * np.float32(days[at] == earliest)
            sums[_SHARED * size + at] += held * shared
            sums[_EARLIEST * size + at] += source * first
            sums[_QUOTED * size + at] += source * quoted
        then = (2 + (pair + 1) % _STRETCH) * block
        for at in range(block):
            gained = sums[at] - sums[then + at]
            sums[block + at] = gained if gained > sums[block + at] else sums[block + at]
    return 0
