"""A situation's words to a weighted query."""

import numpy as np

from nazeer.index.compiled import U32
from nazeer.index.store import Query
from nazeer.index.terms import bag


def query_of(terms: U32) -> Query:
    keys, counts = bag(terms)
    return Query(keys, 1 + np.log(counts, dtype=np.float32), rarity=1.5)
