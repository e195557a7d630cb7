"""A situation's words to a weighted query."""

import math

import numpy as np

from nazeer.compiled import I64, U32
from nazeer.index.store import Query
from nazeer.index.table import Table
from nazeer.index.terms import pair_keys
from nazeer.rank.fitted import Fitted, shipped

RARITY = 1.5


def query_of(terms: U32, fitted: Fitted | None = None) -> Query:
    return counted_query(terms, fitted or shipped())[0]


def counted_query(terms: U32, fitted: Fitted) -> tuple[Query, I64]:
    """Its words and pairs, and how often it has each."""
    table = Table(np.concatenate([terms, pair_keys(terms)]))
    counts, words = np.bincount(table.places), fitted.words(terms)
    weights = np.empty(len(counts), np.float32)
    pairs = np.sqrt(words[:-1] * words[1:]) * np.float32(fitted.weights.pairs)
    weights[table.places] = np.concatenate([words, pairs])
    weights *= (1 + np.log(counts, dtype=np.float32)) ** fitted.weights.repeats
    return Query(table.keys.astype(np.uint32), weights, RARITY), counts


def joined(first: Query, second: Query) -> Query:
    table = Table(np.concatenate([first.keys, second.keys]))
    weights = np.bincount(table.places, np.concatenate([first.weights, second.weights]))
    return Query(table.keys.astype(np.uint32), weights.astype(np.float32), RARITY)


def full_score(query: Query, documents: int) -> float:
    """What a document would approach by repeating every term, if no other held them.

    A share of this means much the same whatever the lengths of query and collection.
    """
    rarest = math.log((max(documents, 1) + 1) / 1.5)
    return max(float(query.weights.sum()), 1e-9) * math.pow(rarest, query.rarity)
