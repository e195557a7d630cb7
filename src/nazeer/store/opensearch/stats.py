"""Counting what a collection holds."""

import datetime
from typing import NamedTuple

from nazeer.records import Task
from nazeer.store.opensearch import rows
from nazeer.store.opensearch.documents import of_kind
from nazeer.store.opensearch.view import View
from nazeer.store.protocol import CollectionStats

_KINDS: tuple[Task, ...] = ("cases", "statutes")


class Size(NamedTuple):
    documents: int
    words: int
    dated: int
    earliest: datetime.date | None
    latest: datetime.date | None


def sizes(view: View) -> dict[Task, Size]:
    each = {"words": {"sum": {"field": "length"}}, "days": {"stats": {"field": "day"}}}
    aggs = {kind: {"filter": of_kind(kind), "aggs": each} for kind in _KINDS}
    found, sizes = view.search(view.documents, {"aggs": aggs})["aggregations"], {}
    for kind in _KINDS:
        documents, words, days = (found[kind][name] for name in ("doc_count", "words", "days"))
        first, last = (_date(days[name]) for name in ("min", "max"))
        sizes[kind] = Size(documents, int(words["value"]), days["count"], first, last)
    return sizes


def stats(view: View, cases: Size, statutes: Size) -> CollectionStats:
    aggs = {
        "copies": {"value_count": {"field": "copy_of"}},
        "links": {"value_count": {"field": "approved"}},
        "unlinked": {"filter": rows.of_type("queue:links")},
    }
    found = view.search(view.links, {"aggs": aggs})["aggregations"]
    return CollectionStats(
        cases=cases.documents,
        statutes=statutes.documents,
        copies=found["copies"]["value"],
        links=found["links"]["value"],
        undated=cases.documents - cases.dated,
        earliest=cases.earliest,
        latest=cases.latest,
        unlinked=found["unlinked"]["doc_count"],
    )


def _date(day: float | None) -> datetime.date | None:
    return datetime.date.fromordinal(int(day)) if day else None
