"""Counting what a collection holds."""

import datetime
from typing import NamedTuple

from nazeer.cluster import rows
from nazeer.cluster.documents import of_kind
from nazeer.cluster.view import View
from nazeer.index.store import Census
from nazeer.records import Task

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
        held, words, days = (found[kind][name] for name in ("doc_count", "words", "days"))
        first, last = (_date(days[name]) for name in ("min", "max"))
        sizes[kind] = Size(held, int(words["value"]), days["count"], first, last)
    return sizes


def census(view: View, cases: Size, statutes: Size) -> Census:
    aggs = {
        "copies": {"value_count": {"field": "copy_of"}},
        "links": {"value_count": {"field": "approved"}},
        "unlinked": {"filter": rows.of_type("queue:documents")},
    }
    found = view.search(view.links, {"aggs": aggs})["aggregations"]
    return Census(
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
