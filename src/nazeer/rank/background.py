"""Discounts what every story tells of: relatives, money, dates and pleas for help.

Left alone, these make any long story look like one of dowry, maintenance or cheating.
"""

from functools import cache

import numpy as np

from nazeer.cache import Arrays
from nazeer.index import encoder
from nazeer.index.analyser import tokens
from nazeer.index.bm25 import Query
from nazeer.index.hash_table import Table
from nazeer.kernels import F32
from nazeer.law.tables import rows
from nazeer.rank.catalogue_index import cached_from_tables


def discount_words(query: Query, share: float) -> Query:
    """The query, with the background's single words weighing less by `share`."""
    if not share:
        return query
    factors = np.where(_terms().find(query.keys) >= 0, 1 - share, 1).astype(np.float32)
    return query._replace(weights=query.weights * factors)


def discount_meaning(vectors: F32, share: float) -> F32:
    """The unit vectors, less `share` of the part of each that points towards the background."""
    if not share:
        return vectors
    direction = _direction()
    rest = vectors - share * np.outer(vectors @ direction, direction)
    return np.array(rest / np.linalg.norm(rest, axis=1, keepdims=True), np.float32)


def _sentences() -> list[str]:
    return [row[0] for row in rows("background.tsv")]


@cache
def _terms() -> Table:
    return Table(tokens(" ".join(_sentences())).terms)


@cache
def _direction() -> F32:
    return cached_from_tables(f"background-{encoder.WEIGHTS}", _encode)["direction"]


def _encode() -> Arrays:
    total = encoder.encode(_sentences()).sum(axis=0)
    return {"direction": total / np.linalg.norm(total)}
