"""An immutable inverted index of term frequencies, for up to 32,768 documents.

A key that occurs in a tenth of the documents has a dense row, one count for each document, which
is scored many documents at a time. The rest have posting lists of 16-bit documents and 8-bit
counts. Their dictionary is a table of buckets, by a key's top bits, over 32-bit entries: the key's
low 20 bits and the list's length. A bucket gives its first entry and its first posting.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nazeer.cache import Arrays
from nazeer.index.hash_table import Table, slot_of
from nazeer.kernels import (
    F32,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    Kernel,
    Mask,
    Matrix,
    Out,
    inline,
    signed,
)

MOST_DOCUMENTS = 1 << 15
_LIST_DOCS = "holders"
"""What segment files call the documents of the posting lists."""


class Segment:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.docs: I64 = arrays["docs"]
        self.lengths: U32 = arrays["lengths"]
        self.size = len(arrays[_LIST_DOCS]) + int(arrays["dense_sizes"].sum())
        buckets = arrays["buckets"].reshape(-1, 2)
        dense = arrays["dense"].reshape(len(arrays["dense_keys"]), len(self.docs))
        self._dictionary = buckets, 33 - len(buckets).bit_length(), arrays["entries"]
        self._postings = arrays[_LIST_DOCS], arrays["counts"], dense

    @cached_property
    def _dense_dictionary(self) -> tuple[I32, I64, U32]:
        """Built on first use, so that merely opening a collection does not import Numba."""
        rows = Table(self.arrays["dense_keys"])
        return rows.slots, rows.keys, self.arrays["dense_sizes"]

    @classmethod
    def build(
        cls, docs: Sequence[int], lengths: Sequence[int], keys: list[bytes], counts: list[bytes]
    ) -> "Segment":
        """From each document's keys (32-bit) and their counts (8-bit)."""
        postings = np.left_shift(np.frombuffer(b"".join(keys), np.uint32), 32, dtype=np.uint64)
        postings |= (np.arange(len(docs), dtype=np.uint32) << 8).repeat(list(map(len, counts)))
        postings |= np.frombuffer(b"".join(counts), np.uint8)
        return cls._pack(np.array(docs, np.int64), np.array(lengths, np.uint32), postings)

    @classmethod
    def merge(cls, segments: Sequence["Segment"], without: Sequence[int] = ()) -> "Segment":
        postings = np.empty(sum(each.size for each in segments) + 1, np.uint64)
        kept: list[Mask] = [~np.isin(each.docs, without) for each in segments]
        size = first = 0
        for each, keep in zip(segments, kept, strict=True):
            renumbered = np.where(keep, first + np.cumsum(keep) - 1, -1)
            keys = each.arrays["dense_keys"]
            size += _unpack(*each._dictionary, keys, *each._postings, renumbered, postings[size:])
            first += int(keep.sum())
        docs, lengths = (
            np.concatenate([s.arrays[name][keep] for s, keep in zip(segments, kept, strict=True)])
            for name in ("docs", "lengths")
        )
        return cls._pack(docs, lengths, postings[:size])

    @classmethod
    def _pack(cls, docs: I64, lengths: U32, postings: U64) -> "Segment":
        """A posting is key << 32 | document << 8 | count."""
        postings.sort()
        # A row is larger than a list until a third of the documents have the key.
        size, dense_from = len(postings), max(len(docs) // 10, min(len(docs) // 3, 256), 8)
        bits = max(12, (size // 64).bit_length())
        # Memory that is never written to is never really taken, so the bounds can be loose.
        buckets, entries = np.empty((2**bits + 1, 2), np.uint32), np.empty(size, np.uint32)
        list_docs, counts = np.empty(size, np.uint16), np.empty(size, np.uint8)
        keys, sizes = np.empty((2, size // dense_from), np.uint32)
        dense = np.zeros((len(keys), len(docs)), np.uint8)
        rows = _lay_out(
            postings, dense_from, buckets, 32 - bits, entries, list_docs, counts, keys, sizes, dense
        )
        terms, listed = buckets[-1]
        arrays: Arrays = {
            "docs": docs,
            "lengths": lengths,
            "buckets": buckets.ravel(),
            "entries": entries[:terms],
            _LIST_DOCS: list_docs[:listed],
            "counts": counts[:listed],
            "dense_keys": keys[:rows],
            "dense_sizes": sizes[:rows],
            "dense": dense[:rows].ravel(),
        }
        return cls(arrays)

    def locate(self, keys: U32) -> I64:
        """Each key's span: (start, length) in the lists, or (-1 - row, length) for a dense row."""
        spans, listed = np.empty((len(keys), 2), np.int64), len(self._postings[0])
        _locate(*self._dictionary, listed, *self._dense_dictionary, keys, spans)
        return spans

    def score(self, spans: I64, weights: F32, norms: F32, scores: I32) -> None:
        """Set scores[doc] to the sum of weight * count / (count + norm).

        Each part is cut to an integer, so that a score depends neither on the order of the sum
        nor on how documents fell into segments.
        """
        sums, dense_terms = np.zeros(len(self.docs), np.int32), np.empty(len(spans), np.int64)
        _score(*self._postings, spans, weights, norms, sums, dense_terms, self.docs, scores)

    def mark(self, keys: U32, columns: I32, matrix: Mask) -> None:
        """Set matrix[key, column] for each document that has a column and contains the key."""
        if len(wanted := np.flatnonzero(columns >= 0)):
            _mark(*self._postings, self.locate(keys), wanted, columns, matrix)

    def postings(self, keys: U32) -> tuple[I64, I64]:
        """Each key's document frequency, and its documents, key after key."""
        spans = self.locate(keys)
        found = np.zeros(int(spans[:, 1].sum()), np.int64)
        _list(*self._postings, spans, found)
        return spans[:, 1], self.docs[found]


@Kernel
def _lay_out(
    postings: U64,
    dense_from: int,
    buckets: Out[Matrix[U32]],
    shift: int,
    entries: Out[U32],
    list_docs: Out[U16],
    counts: Out[U8],
    dense_keys: Out[U32],
    dense_sizes: Out[U32],
    dense: Out[Matrix[U8]],
) -> int:
    """Write sorted postings as lists and dense rows. Returns the number of rows."""
    bucket = terms = listed = rows = at = 0
    while at < len(postings):
        key = signed(postings[at] >> np.uint64(32))
        first, last = listed, -1
        while at < len(postings) and signed(postings[at] >> np.uint64(32)) == key:
            posting = signed(postings[at])
            document = (posting >> 8) & 0xFFFF
            listed -= document == last  # a metadata key can collide with a pair's
            list_docs[listed], counts[listed] = document, posting & 0xFF
            listed, at, last = listed + 1, at + 1, document
        if listed - first >= dense_from:
            for each in range(first, listed):
                dense[rows, list_docs[each]] = counts[each]
            dense_keys[rows], dense_sizes[rows] = key, listed - first
            rows, listed = rows + 1, first
            continue
        while bucket <= key >> shift:
            buckets[bucket, 0], buckets[bucket, 1] = terms, first
            bucket += 1
        entries[terms] = ((key & 0xFFFFF) << 12) | (listed - first)
        terms += 1
    for rest in range(bucket, len(buckets)):
        buckets[rest, 0], buckets[rest, 1] = terms, listed
    return rows


@Kernel
def _unpack(
    buckets: Matrix[U32],
    shift: int,
    entries: U32,
    dense_keys: U32,
    list_docs: U16,
    counts: U8,
    dense: Matrix[U8],
    renumbered: I64,
    postings: Out[U64],
) -> int:
    """The reverse of _lay_out, without the documents renumbered -1. Returns how many it wrote."""
    size = at = 0
    for bucket in range(len(buckets) - 1):
        for term in range(buckets[bucket, 0], buckets[bucket + 1, 0]):
            key = (bucket << shift) | (entries[term] >> 12)
            for _ in range(entries[term] & 0xFFF):
                postings[size] = (key << 32) | (renumbered[list_docs[at]] << 8) | counts[at]
                size += renumbered[list_docs[at]] >= 0
                at += 1
    for row in range(len(dense)):
        for document in range(len(renumbered)):
            count = dense[row, document]
            postings[size] = (signed(dense_keys[row]) << 32) | (renumbered[document] << 8) | count
            size += (count != 0) & (renumbered[document] >= 0)
    return size


@Kernel
def _locate(
    buckets: Matrix[U32],
    shift: int,
    entries: U32,
    listed: int,
    dense_slots: I32,
    dense_keys: I64,
    dense_sizes: U32,
    keys: U32,
    spans: Out[Matrix[I64]],
) -> None:
    """Offsets read from a file are clamped, so that a damaged one cannot crash the process."""
    terms = len(entries)
    for at in range(len(keys)):  # only prefetches, so that the cache misses overlap
        term = min(signed(buckets[keys[at] >> shift, 0]), terms - 1)
        spans[at, 0] = entries[term] if terms else 0
    for at in range(len(keys)):
        row = dense_slots[slot_of(signed(keys[at]), dense_slots, dense_keys)]
        if row:
            start, length = -signed(row), signed(dense_sizes[row - 1])
        else:
            bucket, low = keys[at] >> shift, signed(keys[at] & 0xFFFFF)
            start, length = signed(buckets[bucket, 1]), 0
            term, end = signed(buckets[bucket, 0]), min(signed(buckets[bucket + 1, 0]), terms)
            while term < end and entries[term] >> 12 < low:
                start += entries[term] & 0xFFF
                term += 1
            if term < end:
                length = signed(entries[term] & 0xFFF) * (entries[term] >> 12 == low)
            length *= start + length <= listed
        spans[at, 0], spans[at, 1] = start, length


@inline
def _term_score(weight: Any, count: Any, norm: Any) -> Any:
    return np.int32(weight * np.float32(count) / (np.float32(count) + norm))


@inline
def _dense_row(nth: int, rows: int, dense_terms: I64, spans: I64, weights: F32) -> tuple[int, Any]:
    """The row and weight of the query's nth dense term. Past the last, the weight is 0."""
    at = dense_terms[min(nth, rows - 1)]
    return -1 - spans[at, 0], weights[at] * np.float32(nth < rows)


@Kernel
def _score(
    list_docs: U16,
    counts: U8,
    dense: Matrix[U8],
    spans: Matrix[I64],
    weights: F32,
    norms: F32,
    sums: Out[I32],
    dense_terms: Out[I64],
    docs: I64,
    scores: Out[I32],
) -> int:
    """The result means nothing: it only stops the compiler from dropping the prefetch."""
    rows = prefetched = 0
    for at in range(len(spans)):
        dense_terms[rows] = at
        rows += spans[at, 0] < 0
        if spans[at, 0] >= 0 and spans[at, 1]:
            prefetched += list_docs[spans[at, 0]] + counts[spans[at, 0]]
    for at in range(len(spans)):
        start, weight = spans[at, 0], weights[at]
        for step in range(spans[at, 1] * (start >= 0)):
            posting = np.uint64(start + step)  # unsigned, to skip the test for a negative index
            document = min(signed(list_docs[posting]), len(docs) - 1)
            sums[document] += _term_score(weight, counts[posting], norms[document])
    for first in range(0, rows, 4):  # four rows at a time keep the memory busy
        a, weight_a = _dense_row(first, rows, dense_terms, spans, weights)
        b, weight_b = _dense_row(first + 1, rows, dense_terms, spans, weights)
        c, weight_c = _dense_row(first + 2, rows, dense_terms, spans, weights)
        d, weight_d = _dense_row(first + 3, rows, dense_terms, spans, weights)
        for at in range(len(docs)):
            sums[at] += (
                _term_score(weight_a, dense[a, at], norms[at])
                + _term_score(weight_b, dense[b, at], norms[at])
                + _term_score(weight_c, dense[c, at], norms[at])
                + _term_score(weight_d, dense[d, at], norms[at])
            )
    for document in range(len(docs)):
        scores[docs[document]] = sums[document]
    return prefetched


@Kernel
def _mark(
    list_docs: U16,
    counts: U8,
    dense: Matrix[U8],
    spans: Matrix[I64],
    wanted: I64,
    columns: I32,
    matrix: Out[Matrix[Mask]],
) -> None:
    for at in range(len(spans)):
        start, length = spans[at, 0], spans[at, 1]
        if start < 0:
            for document in wanted:
                matrix[at, columns[document]] = dense[-1 - start, document] > 0
        else:
            for posting in range(start, start + length):
                column = columns[min(signed(list_docs[posting]), len(columns) - 1)]
                if column >= 0:
                    matrix[at, column] = True


@Kernel
def _list(
    list_docs: U16, counts: U8, dense: Matrix[U8], spans: Matrix[I64], found: Out[I64]
) -> None:
    end, documents = 0, dense.shape[1]
    for at in range(len(spans)):
        start, length = spans[at, 0], spans[at, 1]
        written, end = end, end + length
        if start < 0:
            for document in range(documents):
                if dense[-1 - start, document] and written < end:
                    found[written] = document
                    written += 1
        else:
            for step in range(length):
                found[written + step] = min(signed(list_docs[start + step]), documents - 1)
