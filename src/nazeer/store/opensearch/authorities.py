"""Questions about authorities that take an aggregation or a ranked query."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np

from nazeer.store.authorities import AuthorityFeatures, AuthorityInfo, columns_of
from nazeer.store.opensearch.client import Json
from nazeer.store.opensearch.documents import all_of, dated
from nazeer.store.opensearch.view import View, batched

CiterCounts = tuple[int, int, int, int, float]
"""The features that depend on an authority's citers."""
_BATCH = 5000
"""Three aggregations of this many stay well inside OpenSearch's limit of 65,535 buckets."""


def count_citers(
    view: View, numbers: Sequence[int], before: datetime.date | None
) -> dict[int, CiterCounts]:
    found = {}
    for batch in batched(numbers, _BATCH):
        aggs: Json = {
            field: {"terms": {"field": field, "include": batch, "size": _BATCH}}
            for field in ("voted", "followed", "opposed")
        }
        aggs["voted"]["aggs"] = {"days": {"stats": {"field": "day"}}}
        query = all_of({"terms": {"voted": batch}}, *dated(before))
        reply = view.search(view.links, {"query": query, "aggs": aggs})["aggregations"]
        followed, opposed = (
            {each["key"]: each["doc_count"] for each in reply[field]["buckets"]}
            for field in ("followed", "opposed")
        )
        for each in reply["voted"]["buckets"]:
            number, days = each["key"], each["days"]
            found[number] = (
                each["doc_count"], followed.get(number, 0), opposed.get(number, 0),
                int(days["max"] or 0), days["avg"] or 0.0,
            )  # fmt: skip
    return found


def features(
    numbers: Sequence[int], infos: Mapping[int, AuthorityInfo], counts: Mapping[int, CiterCounts]
) -> AuthorityFeatures:
    own = np.array([columns_of(infos[n]) if n in infos else (0,) * 4 for n in numbers], np.int64)
    cited = np.array([counts.get(number, (0,) * 5) for number in numbers], np.float64)
    docs, years, benches, courts = own.reshape(-1, 4).T.copy()
    citers, followed, adverse, latest, mean_day = cited.reshape(-1, 5).T.astype(np.float32, "C")
    return AuthorityFeatures(
        docs, years, benches, courts, citers, followed, adverse, latest.astype(np.int64), mean_day
    )


def named(view: View, prefixes: Sequence[str], count: int) -> list[int]:
    should = [{"constant_score": {"filter": {"prefix": {"name_words": p}}}} for p in set(prefixes)]
    body = {
        "query": {"bool": {"should": should, "minimum_should_match": 1}},
        "sort": ["_score", {"popularity": "desc"}, "authority"],
        "size": count,
        "_source": ["key"],
    }
    hits = view.search(view.links, body)["hits"]["hits"] if should else []
    return [hit["_source"]["key"] for hit in hits]
