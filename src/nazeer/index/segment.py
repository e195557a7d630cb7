"""An immutable inverted index of raw counts, for up to 32,768 documents.

A key that a tenth of the documents hold has a dense row, one count for each document, which is
scored many documents at a time. The rest have lists of 16-bit documents and 8-bit counts. Their
dictionary is a table of buckets, by a key's top bits, over 32-bit entries: the key's low 20 bits
and the list's length.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nazeer.index.hash_table import Table, slot_of
from nazeer.kernels import F32, I32, I64, U8, U16, U32, U64, Kernel, Mask, inline, signed

MOST_DOCUMENTS = 1 << 15


class Segment:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self.docs: I64 = arrays["docs"]
        self.lengths: U32 = arrays["lengths"]
        self.size = len(arrays["holders"]) + int(arrays["dense_sizes"].sum())
        self._dictionary = (
            arrays["buckets"], 33 - (len(arrays["buckets"]) // 2).bit_length(),
            arrays["entries"], len(arrays["entries"]), len(arrays["holders"]),
        )  # fmt: skip
        self._dense = *Table(arrays["dense_keys"]).parts, arrays["dense_sizes"]
        self._lists = arrays["holders"], arrays["counts"], arrays["dense"], len(self.docs)

    @classmethod
    def build(
        cls, docs: Sequence[int], lengths: Sequence[int], keys: list[bytes], counts: list[bytes]
    ) -> "Segment":
        """From each document's keys (32-bit) and their counts (8-bit)."""
        ends = np.cumsum([len(each) for each in counts])
        postings = np.empty(ends[-1], np.uint64)
        flat_keys = np.frombuffer(b"".join(keys), np.uint32)
        _combine(flat_keys, np.frombuffer(b"".join(counts), np.uint8), ends, len(ends), postings)
        return cls._pack(np.array(docs, np.int64), np.array(lengths, np.uint32), postings)

    @classmethod
    def merge(cls, segments: Sequence["Segment"], without: Sequence[int] = ()) -> "Segment":
        postings = np.empty(sum(each.size for each in segments) + 1, np.uint64)
        kept: list[Mask] = [~np.isin(each.docs, without) for each in segments]
        size = first = 0
        for each, keep in zip(segments, kept, strict=True):
            places = np.where(keep, first + np.cumsum(keep) - 1, -1)
            buckets, shift, entries, _, _ = each._dictionary
            dense = each.arrays["dense_keys"]
            size += _unpack(
                buckets, shift, entries, dense, len(dense), *each._lists, places, postings[size:]
            )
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
        # A row is longer than a list until a third hold the key, and short lists score quickly.
        size, common = len(postings), max(len(docs) // 10, min(len(docs) // 3, 256), 8)
        bits = max(12, (size // 64).bit_length())
        # Memory that is never written to is never really taken, so the bounds can be loose.
        buckets, entries = np.empty(2 * 2**bits + 2, np.uint32), np.empty(size + 1, np.uint32)
        holders, counts = np.empty(size + 1, np.uint16), np.empty(size + 1, np.uint8)
        most = size // common + 1
        dense_keys, dense_sizes = np.empty(most, np.uint32), np.empty(most, np.uint32)
        dense = np.zeros(most * len(docs), np.uint8)
        rows = _lay_out(
            postings, size, len(docs), common, buckets, 32 - bits, entries, holders, counts,
            dense_keys, dense_sizes, dense,
        )  # fmt: skip
        terms, listed = buckets[-2:]
        return cls({
            "docs": docs, "lengths": lengths, "buckets": buckets, "entries": entries[:terms],
            "holders": holders[:listed], "counts": counts[:listed],
            "dense_keys": dense_keys[:rows], "dense_sizes": dense_sizes[:rows],
            "dense": dense[: rows * len(docs)],
        })  # fmt: skip

    def locate(self, keys: U32, doc_freqs: I64) -> I64:
        """Where each key's postings are. Adds their number to `frequencies`."""
        places = np.empty(2 * len(keys) + 1, np.int64)
        _locate(*self._dictionary, *self._dense, keys, len(keys), places, doc_freqs)
        return places

    def score(self, places: I64, weights: F32, norms: F32, scores: I32) -> None:
        """Set scores[doc] to the sum of weight * count / (count + norm).

        Each part is cut to an integer, so that a score does not depend on the order of the sum,
        nor so on how documents fell into segments.
        """
        size = len(weights)
        sums, waiting = np.zeros(len(self.docs), np.int32), np.empty(size + 1, np.int64)
        _score(*self._lists, places, weights, size, norms, sums, waiting, self.docs, scores)

    def mark(self, keys: U32, columns: I32, held: U8) -> None:
        """Set held[key, column] for each document that has a column and holds the key."""
        if len(wanted := np.flatnonzero(columns >= 0)):
            places = self.locate(keys, np.zeros(len(keys), np.int64))
            size, width = held.shape
            _mark(*self._lists, places, size, width, wanted, len(wanted), columns, held)

    def postings(self, keys: U32) -> tuple[I64, I64]:
        """How many documents hold each key, and those documents, key after key."""
        sizes = np.zeros(len(keys), np.int64)
        places = self.locate(keys, sizes)
        found = np.zeros(int(sizes.sum()) + 1, np.int64)
        _list(*self._lists, places, len(keys), found)
        return sizes, self.docs[found[:-1]]


@Kernel
def _combine(keys: U32, counts: U8, ends: I64, documents: int, postings: U64) -> int:
    start = 0
    for document in range(documents):
        for at in range(start, ends[document]):
            postings[at] = (signed(keys[at]) << 32) | (document << 8) | counts[at]
        start = ends[document]
    return 0


@Kernel
def _lay_out(
    postings: U64, size: int, documents: int, common: int, buckets: U32, shift: int,
    entries: U32, holders: U16, counts: U8, dense_keys: U32, dense_sizes: U32, dense: U8,
) -> int:  # fmt: skip
    bucket = terms = listed = rows = at = 0
    while at < size:
        key = signed(postings[at] >> np.uint64(32))
        first, last = listed, -1
        while at < size and signed(postings[at] >> np.uint64(32)) == key:
            posting = signed(postings[at])
            document = (posting >> 8) & 0xFFFF
            listed -= document == last  # a fact's key can be a pair's too
            holders[listed], counts[listed] = document, posting & 0xFF
            listed, at, last = listed + 1, at + 1, document
        if listed - first >= common:
            for each in range(first, listed):
                dense[rows * documents + holders[each]] = counts[each]
            dense_keys[rows], dense_sizes[rows] = key, listed - first
            rows, listed = rows + 1, first
            continue
        while bucket <= key >> shift:
            buckets[2 * bucket], buckets[2 * bucket + 1] = terms, first
            bucket += 1
        entries[terms] = ((key & 0xFFFFF) << 12) | (listed - first)
        terms += 1
    for rest in range(bucket, (1 << (32 - shift)) + 1):
        buckets[2 * rest], buckets[2 * rest + 1] = terms, listed
    return rows


@Kernel
def _unpack(
    buckets: U32, shift: int, entries: U32, dense_keys: U32, rows: int, holders: U16, counts: U8,
    dense: U8, documents: int, places: I64, postings: U64,
) -> int:  # fmt: skip
    size = at = 0
    for bucket in range(1 << (32 - shift)):
        for term in range(buckets[2 * bucket], buckets[2 * bucket + 2]):
            key = (bucket << shift) | (entries[term] >> 12)
            for _ in range(entries[term] & 0xFFF):
                postings[size] = (key << 32) | (places[holders[at]] << 8) | counts[at]
                size += places[holders[at]] >= 0
                at += 1
    for row in range(rows):
        for document in range(documents):
            count = dense[row * documents + document]
            postings[size] = (signed(dense_keys[row]) << 32) | (places[document] << 8) | count
            size += (count != 0) & (places[document] >= 0)
    return size


@Kernel
def _locate(
    buckets: U32, shift: int, entries: U32, terms: int, listed: int, dense_slots: I32, mask: int,
    dense_keys: I64, dense_sizes: U32, keys: U32, size: int, places: I64, doc_freqs: I64,
) -> int:  # fmt: skip
    """A place is (start, length) in the lists, or (-1 - row, length) for a dense row.

    Files are mapped without being checked, so nothing read from one is trusted as an index.
    """
    for at in range(size):  # a loop of its own, so that the cache misses overlap
        term = min(signed(buckets[2 * (keys[at] >> shift)]), terms - 1)
        places[2 * at] = entries[term] if terms else 0
    for at in range(size):
        row = dense_slots[slot_of(signed(keys[at]), dense_slots, mask, dense_keys)]
        if row:
            start, length = -signed(row), signed(dense_sizes[row - 1])
        else:
            bucket, low = 2 * (keys[at] >> shift), signed(keys[at] & 0xFFFFF)
            start, length = signed(buckets[bucket + 1]), 0
            term, end = signed(buckets[bucket]), min(signed(buckets[bucket + 2]), terms)
            while term < end and entries[term] >> 12 < low:
                start += entries[term] & 0xFFF
                term += 1
            if term < end:
                length = signed(entries[term] & 0xFFF) * (entries[term] >> 12 == low)
            length *= start + length <= listed
        places[2 * at], places[2 * at + 1] = start, length
        doc_freqs[at] += length
    return 0


@inline
def _part(weight: Any, count: Any, norm: Any) -> Any:
    return np.int32(weight * np.float32(count) / (np.float32(count) + norm))


@Kernel
def _score(
    holders: U16, counts: U8, dense: U8, documents: int, places: I64, weights: F32, size: int,
    norms: F32, sums: I32, waiting: I64, docs: I64, scores: I32,
) -> int:  # fmt: skip
    rows = touched = 0
    for at in range(size):  # sets the dense terms apart, and starts the lists on their way to cache
        waiting[rows] = at
        rows += places[2 * at] < 0
        if places[2 * at] >= 0 and places[2 * at + 1]:
            touched += holders[places[2 * at]] + counts[places[2 * at]]
    for at in range(size):
        start, weight = places[2 * at], weights[at]
        for posting in range(start, start + places[2 * at + 1] * (start >= 0)):
            document = min(signed(holders[posting]), documents - 1)
            sums[document] += _part(weight, counts[posting], norms[document])
    for first in range(0, rows, 4):  # four rows at a time keep the memory busy
        a, for_a = _row(first, rows, waiting, places, weights, documents)
        b, for_b = _row(first + 1, rows, waiting, places, weights, documents)
        c, for_c = _row(first + 2, rows, waiting, places, weights, documents)
        d, for_d = _row(first + 3, rows, waiting, places, weights, documents)
        for at in range(documents):
            norm = norms[at]
            sums[at] += (
                _part(for_a, dense[a + at], norm) + _part(for_b, dense[b + at], norm)
                + _part(for_c, dense[c + at], norm) + _part(for_d, dense[d + at], norm)
            )  # fmt: skip
    for document in range(documents):
        scores[docs[document]] = sums[document]
    return touched


@inline
def _row(
    nth: int, rows: int, waiting: I64, places: I64, weights: F32, documents: int
) -> tuple[int, Any]:
    """Where the nth dense row starts, and its weight; past the last, a weight of nothing."""
    at = waiting[min(nth, rows - 1)]
    return (-1 - places[2 * at]) * documents, weights[at] * np.float32(nth < rows)


@Kernel
def _mark(
    holders: U16, counts: U8, dense: U8, documents: int, places: I64, size: int, width: int,
    wanted: I64, few: int, columns: I32, held: U8,
) -> int:  # fmt: skip
    for at in range(size):
        start, length = places[2 * at], places[2 * at + 1]
        if start < 0:
            for each in range(few):
                count = dense[(-1 - start) * documents + wanted[each]]
                held[at * width + columns[wanted[each]]] = count > 0
        else:
            for posting in range(start, start + length):
                column = columns[min(signed(holders[posting]), documents - 1)]
                if column >= 0:
                    held[at * width + column] = 1
    return 0


@Kernel
def _list(
    holders: U16, counts: U8, dense: U8, documents: int, places: I64, size: int, found: I64
) -> int:
    end = 0
    for at in range(size):
        start, length = places[2 * at], places[2 * at + 1]
        written, end = end, end + length
        if start < 0:
            for document in range(documents):
                if dense[(-1 - start) * documents + document] and written < end:
                    found[written] = document
                    written += 1
        else:
            for step in range(length):
                found[written + step] = min(signed(holders[start + step]), documents - 1)
    return 0
