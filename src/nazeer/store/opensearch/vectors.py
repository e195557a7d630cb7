"""Similarity by meaning on OpenSearch, with the same scores as on one machine.

A script scores each judgment's row of vectors on the shard that has it. That needs no plugin and
is exact, but its time grows with the collection.
"""

from collections.abc import Sequence

import numpy as np

from nazeer.index import vectors
from nazeer.index.encoder import DIMENSIONS
from nazeer.kernels import F32, I8, I64
from nazeer.store.opensearch import rows
from nazeer.store.opensearch.client import Action, Json
from nazeer.store.opensearch.documents import all_of
from nazeer.store.opensearch.match import Index
from nazeer.store.opensearch.view import PAGE, batched
from nazeer.store.protocol import NO_FILTER, IndexFilter, Scored

TYPE = "vectors"
CURRENT = {"term": {"recipe": vectors.RECIPE}}
_ZERO = 512
"""The query travels as a string, which Painless reads far faster than a list. This stands for 0."""
_SCRIPT = f"""
if (doc['vectors'].size() == 0) return 0;
BytesRef stored = doc['vectors'].value;
byte[] bytes = stored.bytes;
String query = params.query;
int count = stored.length / {DIMENSIONS}, best = Integer.MIN_VALUE, total = 0, first = 0;
for (int row = 0; row < count; row++) {{
  int dot = 0, at = stored.offset + row * {DIMENSIONS};
  for (int k = 0; k < {DIMENSIONS}; k++) dot += bytes[at + k] * (query.charAt(k) - {_ZERO});
  if (dot > best) best = dot;
  if (row == 0) first = dot;
  total += dot;
}}
return {vectors.OFFSET} + ({vectors.BEST} * best + {vectors.MEAN} * total / count
  + {vectors.FIRST} * first) / {vectors.SCALE**2};
"""


def put_vectors(doc: int, tie: int, digest: str, own: bytes) -> Action:
    return rows.put(TYPE, doc, digest, recipe=vectors.RECIPE, of=doc, tie=tie, vectors=own or None)


class VectorMatch:
    def __init__(self, reader: Index, query: I8) -> None:
        self._reader = reader
        spelled = "".join(chr(_ZERO + each) for each in query.tolist())
        self._script = {"source": _SCRIPT, "params": {"query": spelled}}
        self._own: dict[int, tuple[float, int]] = {}
        """The score and tie of each judgment that has been scored."""

    def top(self, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        """Under a filter, only among the PAGE most similar of the whole collection."""
        depth = 2 * count + 200 if limits == NO_FILTER else PAGE // 4
        while True:
            found = self._score(CURRENT, depth := min(depth, PAGE))
            docs = np.fromiter({each[0] for each in self._reader.groups(found).values()}, np.int64)
            if limits != NO_FILTER:
                docs = docs[self._reader.allowed(docs, limits)]
            if len(docs) >= count or len(found) < depth or depth == PAGE:
                break
            depth *= 4
        scores = self.scores(docs)
        ties = np.array([self._own.get(doc, (0, 0))[1] for doc in docs.tolist()], np.int64)
        order = np.lexsort((ties, -scores))[: min(count, int(np.count_nonzero(scores)))]
        return Scored(docs[order], scores[order])

    def scores(self, docs: I64) -> F32:
        groups = self._reader.groups(docs.tolist())
        unknown = {each for group in groups.values() for each in group}.difference(self._own)
        for batch in batched(unknown):
            self._score(all_of(CURRENT, {"terms": {"of": batch}}), len(batch))
        best = {
            doc: max(self._own.get(each, (0, 0))[0] for each in group)
            for doc, group in groups.items()
            if doc == group[0]
        }
        return np.array([best.get(doc, 0) for doc in docs.tolist()], np.float32)

    def _score(self, these: Json, size: int) -> Sequence[int]:
        query = {"script_score": {"query": these, "script": self._script}}
        body = {"query": query, "size": size, "sort": ["_score", "tie", "of"]}
        view = self._reader.view
        hits = view.search(view.links, body | {"stored_fields": "_none_"})["hits"]["hits"]
        found = {doc: (score, tie) for score, tie, doc in (hit["sort"] for hit in hits)}
        self._own |= found
        return list(found)
