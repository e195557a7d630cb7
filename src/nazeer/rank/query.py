"""A situation's words to a weighted query."""

import math

import numpy as np

from nazeer.index.analyser import paired
from nazeer.index.bm25 import Query
from nazeer.index.hash_table import Table, slot_of
from nazeer.kernels import F32, I32, I64, U8, U32, Kernel, Matrix, Out, signed
from nazeer.rank.weights import Fitted, shipped

IDF_EXPONENT = 1.5


def query_of(terms: U32, fitted: Fitted | None = None) -> Query:
    return counted_query(terms, fitted or shipped())[0]


def counted_query(terms: U32, fitted: Fitted) -> tuple[Query, U8]:
    """A query of the words and adjacent pairs, and how often each occurs (up to 255)."""
    capacity = 2 * len(terms) + 1
    slots = np.zeros(2 << capacity.bit_length(), np.int32)
    keys, weights = np.empty(capacity, np.int64), np.empty(capacity, np.float32)
    counts = np.zeros(capacity, np.uint8)
    word_weights = fitted.words.weights.take(fitted.words.table.find(terms) + 1)
    size = _weigh(
        terms, word_weights, fitted.weights.pairs, fitted.repeats, slots, keys, weights, counts
    )
    return Query(keys[:size].astype(np.uint32), weights[:size], IDF_EXPONENT), counts[:size]


def pairs_of(query: Query) -> Query:
    """The query without its single words. The pairs stay in order of first appearance."""
    kept = (query.keys & 1 == 0).nonzero()[0]
    return Query(query.keys[kept], query.weights[kept], query.idf_exponent)


def joined(first: Query, second: Query) -> Query:
    table = Table(np.concatenate([first.keys, second.keys]))
    weights = np.bincount(table.places, np.concatenate([first.weights, second.weights]))
    return Query(table.keys.astype(np.uint32), weights.astype(np.float32), IDF_EXPONENT)


def full_score(query: Query, documents: int) -> float:
    """BM25's upper bound: the score of a document that alone has every term, many times.

    A share of this means much the same whatever the lengths of query and collection.
    """
    rarest = math.log((max(documents, 1) + 1) / 1.5)
    return max(float(query.weights.sum()), 1e-9) * math.pow(rarest, query.idf_exponent)


def find_hits(terms: U32, query_keys: Table) -> I32:
    """For each word, its place among the keys and that of its pair with the last word, or -1."""
    hits = np.empty((len(terms), 2), np.int32)
    _find_hits(terms, query_keys.slots, query_keys.keys, hits)
    return hits


@Kernel
def _find_hits(terms: U32, slots: I32, keys: I64, hits: Out[Matrix[I32]]) -> None:
    for at in range(len(terms)):
        hits[at, 0] = slots[slot_of(signed(terms[at]), slots, keys)] - 1
        hits[at, 1] = -1
        if at and hits[at, 0] >= 0 and hits[at - 1, 0] >= 0:
            pair = signed(paired(terms[at - 1], terms[at]))
            hits[at, 1] = slots[slot_of(pair, slots, keys)] - 1


@Kernel
def _weigh(
    terms: U32,
    word_weights: F32,
    pairs: float,
    repeats: F32,
    slots: Out[I32],
    keys: Out[I64],
    weights: Out[F32],
    counts: Out[U8],
) -> int:
    """Write each distinct word and pair, with its weight and count. Returns how many."""
    found, previous = 0, 0.0
    for at in range(len(terms)):
        term, weight = terms[at], word_weights[at]
        for is_pair in range(2 if at else 1):
            key = signed(paired(terms[at - 1], term)) if is_pair else signed(term)
            slot = slot_of(key, slots, keys)
            if not slots[slot]:
                keys[found] = key
                weights[found] = pairs * math.sqrt(previous * weight) if is_pair else weight
                found += 1
                slots[slot] = found
            counts[slots[slot] - 1] += counts[slots[slot] - 1] < 255
        previous = weight
    for at in range(found):
        weights[at] *= repeats[counts[at]]
    return found
