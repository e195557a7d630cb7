"""BM25 on OpenSearch, with the same scores as on one machine.

Lucene keeps a document's length in one byte, so its BM25 only nominates candidates. A script then
scores those from their exact counts and lengths, on the shards that hold them. A query with more
keys than OpenSearch allows clauses is dealt into parts: each part nominates, and all keys score.

In a large collection only the strongest keys nominate. The facts of a case have about 70 postings
for each judgment, and the strongest 4 of those nominate 96% of the top 200 and all of the top 10.
"""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from nazeer.errors import UsageError
from nazeer.index.bm25 import K1, B, Query, idf
from nazeer.kernels import F32, I64, U32, Mask
from nazeer.records import Task
from nazeer.store.opensearch import documents
from nazeer.store.opensearch.client import Json
from nazeer.store.opensearch.stats import Size
from nazeer.store.opensearch.view import View, batched
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored

_CLAUSES = 900
"""Of the 1,024 that a query may have. The rest are for its filters."""
POSTINGS_EACH, LEAST_POSTINGS = 4, 1_000_000
"""The postings read to nominate: so many for each document, but at least so many in all."""
_SCRIPT_KEYS = 20_000
"""Keeps the script under Painless's limit of a million turns of its loops."""
_SCRIPT = """
BytesRef bag = doc['bag'].value;
byte[] bytes = bag.bytes;
List keys = params.keys, weights = params.weights;
double norm = params.base + params.slope * doc['length'].value, sum = 0;
int low = 0, last = bag.length / 5 - 1, size = keys.size();
for (int k = 0; k < size; k++) {
  long key = keys.get(k);
  int high = last;
  while (true) {
    int middle = (low + high) >>> 1, at = bag.offset + 5 * middle;
    long found = (bytes[at] & 255L) << 24 | (bytes[at + 1] & 255) << 16
      | (bytes[at + 2] & 255) << 8 | (bytes[at + 3] & 255);
    if (found == key) {
      int count = bytes[at + 4] & 255;
      sum += (double) weights.get(k) * count / (count + norm);
      break;
    }
    if (low == high) break;
    if (found < key) low = middle + 1; else high = middle;
  }
}
return Math.max(sum, 0);
"""


class Index(Protocol):
    """What a match asks of the reader that made it."""

    view: View

    def size(self, kind: Task) -> Size: ...
    def doc_freqs(self, kind: Task, keys: U32) -> I64: ...
    def has_copies(self) -> bool: ...
    def groups(self, docs: Iterable[int]) -> dict[int, tuple[int, ...]]: ...
    def allowed(self, docs: I64, limits: IndexFilter) -> Mask: ...


class Match:
    def __init__(self, reader: Index, kind: Task, query: Query) -> None:
        self._reader, self._kind, self._view = reader, kind, reader.view
        self._documents, words, *_ = reader.size(kind)
        self._slope = K1 * B * max(self._documents, 1) / max(words, 1)
        keys, places = np.unique(query.keys, return_inverse=True)
        doc_freqs = reader.doc_freqs(kind, keys)
        idfs = idf(doc_freqs, self._documents)
        weights = np.bincount(places, query.weights, len(keys)) * idfs**query.idf_exponent
        words_indexed = doc_freqs[keys & 1 == 1] > 0
        used = (doc_freqs > 0) & (words_indexed.any() or not len(words_indexed))
        self._keys, self._weights = keys[used], weights[used]
        self._boosts = self._weights / idfs[used]  # Lucene multiplies by its own idf
        self._by_weight = np.argsort(-self._weights)[: np.count_nonzero(self._weights > 0)]
        postings = doc_freqs[used][self._by_weight].cumsum()
        most = max(POSTINGS_EACH * self._documents, LEAST_POSTINGS)
        self._strongest = self._by_weight[: postings.searchsorted(most) + 1]
        self._own: dict[int, tuple[float, int]] = {}
        """The score and tie of each document that has been scored."""

    def top(self, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        depth, docs, scores = 2 * count + 200, np.empty(0, np.int64), np.empty(0, np.float32)
        # What passes a filter may match only by its commoner words.
        order = self._strongest if limits == NO_FILTER else self._by_weight
        while count > 0 and len(self._keys):
            depth = min(depth, documents.MOST_HITS)
            found, is_all = self._nominate(order, depth, limits)
            if limits != NO_FILTER and self._reader.has_copies():
                # The copy that matches need not be the one that passes the limits.
                found |= self._nominate(order, depth, NO_FILTER)[0]
            docs = np.fromiter({group[0] for group in self._groups(found).values()}, np.int64)
            if limits != NO_FILTER and self._reader.has_copies():
                docs = docs[self._reader.allowed(docs, limits)]
            scores = self.scores(docs)
            docs, scores = docs[scores > 0], scores[scores > 0]
            if len(docs) < count and len(order) < len(self._by_weight):
                order = self._by_weight
                continue
            if is_all or len(docs) >= count:
                break
            if depth == documents.MOST_HITS:
                raise UsageError(f"A cluster ranks no more than {depth:,} documents at once.")
            depth *= 4
        ties = np.array([self._own.get(doc, (0, 0))[1] for doc in docs.tolist()], np.int64)
        order = np.lexsort((ties, -scores))[:count]
        return Scored(docs[order], scores[order])

    def scores(self, docs: I64) -> F32:
        if not len(self._keys):
            return np.zeros(len(docs), np.float32)
        groups = self._groups(docs.tolist())
        self._score({each for group in groups.values() for each in group}.difference(self._own))
        best = {
            group[0]: max(self._own.get(each, (0, 0))[0] for each in group)
            for doc, group in groups.items()
            if doc == group[0]
        }
        return np.array([best.get(doc, 0) for doc in docs.tolist()], np.float32)

    def _groups(self, docs: Iterable[int]) -> dict[int, tuple[int, ...]]:
        return self._reader.groups(docs) if self._kind == "cases" else {d: (d,) for d in docs}

    def _nominate(self, order: I64, depth: int, limits: IndexFilter) -> tuple[set[int], bool]:
        """Candidates by the keys at these places, and whether they include all that match."""
        filters = documents.within(limits) if limits != NO_FILTER else []
        if self._documents <= depth:
            everything = documents.all_of(documents.of_kind(self._kind), *filters)
            return {doc for doc, _ in self._view.columns(everything)}, True
        clauses = [
            {"term": {self._kind: {"value": token, "boost": boost}}}
            for token, boost in zip(
                documents.tokens(self._keys[order]), self._boosts[order].tolist(), strict=True
            )
        ]
        parts = -(-len(clauses) // _CLAUSES)
        found, is_all = set[int](), True
        for part in range(parts):
            query = {"should": clauses[part::parts], "minimum_should_match": 1, "filter": filters}
            hits = self._ranked({"bool": query}, depth, search_type="dfs_query_then_fetch")
            found.update(doc for _, _, doc in hits)
            is_all &= len(hits) < depth
        return found, is_all

    def _score(self, docs: set[int]) -> None:
        for start in range(0, len(self._keys), _SCRIPT_KEYS):
            params = {
                "keys": self._keys[start : start + _SCRIPT_KEYS].tolist(),
                "weights": self._weights[start : start + _SCRIPT_KEYS].tolist(),
                "base": K1 * (1 - B),
                "slope": self._slope,
            }
            script = {"source": _SCRIPT, "params": params}
            for batch in batched(docs):
                these = documents.all_of(documents.of_kind(self._kind), {"terms": {"doc": batch}})
                query = {"script_score": {"query": these, "script": script}}
                for score, tie, doc in self._ranked(query, len(batch)):
                    self._own[doc] = score + self._own.get(doc, (0, 0))[0], tie

    def _ranked(self, query: Json, size: int, **params: str) -> list[tuple[float, int, int]]:
        body = {"query": query, "size": size, "sort": ["_score", "tie", "doc"]}
        reply = self._view.search(
            self._view.documents, body | {"stored_fields": "_none_"}, **params
        )
        return [hit["sort"] for hit in reply["hits"]["hits"]]
