"""How many documents of the whole collection hold each key."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from nazeer.records import Task
from nazeer.store.opensearch.client import ClusterError, Json
from nazeer.store.opensearch.documents import EVERY, all_of, tokens
from nazeer.store.opensearch.view import View, batched

_RECOUNTED = 2000
"""Up to this frequency, a key is counted again where deleted documents may have inflated it."""


def doc_freqs(
    view: View, kind: Task, keys: list[int], documents: int, shards: int
) -> dict[int, int]:
    """Lucene's dictionaries answer at once, but count a deleted document until a merge drops it."""
    view.refresh(view.documents)
    spelled, counts = tokens(keys), Counter[str]()
    with ThreadPoolExecutor(min(shards, 16)) as pool:
        for batch in batched([EVERY, *spelled], 20_000):
            for found in pool.map(partial(_in_shard, view, kind, batch), range(shards)):
                counts.update(found)
    if (stored := counts[EVERY]) != documents:
        rare = [token for token in spelled if 0 < counts[token] <= _RECOUNTED]
        counts = Counter(
            {token: round(n * documents / max(stored, 1)) for token, n in counts.items()}
        )
        for batch in batched(rare, 250):
            for token, count in _count(view, kind, batch).items():
                counts[token] = count
    return {key: counts[token] for key, token in zip(keys, spelled, strict=True)}


def _in_shard(view: View, kind: Task, spelled: list[str], shard: int) -> dict[str, int]:
    """The term vector of a made-up document carries its shard's statistics."""
    body = {"doc": {kind: " ".join(spelled)}, "fields": [kind], "term_statistics": True}
    body |= dict.fromkeys(("field_statistics", "positions", "offsets", "payloads"), False)
    path = f"{view.documents}/_termvectors"
    reply = view.client.send("POST", path, body, preference=f"_shards:{shard}")
    if not reply.get("found"):
        raise ClusterError(f"Shard {shard} of {view.client.address} gave no statistics.")
    terms: Json = reply["term_vectors"][kind]["terms"]
    return {token: each.get("doc_freq", 0) for token, each in terms.items()}


def _count(view: View, kind: Task, spelled: list[str]) -> dict[str, int]:
    each = {"filters": {"filters": {token: {"term": {kind: token}} for token in spelled}}}
    body = {"query": all_of({"terms": {kind: spelled}}), "aggs": {"each": each}}
    buckets = view.search(view.documents, body)["aggregations"]["each"]["buckets"]
    return {token: buckets[token]["doc_count"] for token in spelled}
