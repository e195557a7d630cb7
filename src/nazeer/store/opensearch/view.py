"""Searching a collection's two indexes: as they are now, or as they were at one moment."""

from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from nazeer.store.opensearch import rows
from nazeer.store.opensearch.client import Client, ClusterError, Json
from nazeer.store.opensearch.documents import MOST_TERMS, all_of

T = TypeVar("T")
PAGE = 10_000
_KEEP = "5m"


def batched(values: Iterable[T], size: int = MOST_TERMS) -> Iterator[list[T]]:
    items = iter(values)
    while batch := list(islice(items, size)):
        yield batch


def binary(hit: Json, field: str) -> bytes:
    """Doc values come without their padding."""
    return b64decode(hit["fields"][field][0] + "==")


class View:
    """The indexes as they are now. Changes are seen once their index is marked `stale`."""

    def __init__(self, client: Client) -> None:
        self.client, self.documents = client, client.address.name
        self.links = rows.index_of(self.documents)
        self.stale = {self.documents, self.links}

    def refresh(self, *indexes: str) -> None:
        for index in self.stale.intersection(indexes):
            self.client.send("POST", f"{index}/_refresh")
            self.stale.discard(index)

    def search(self, index: str, body: Json, **params: Any) -> Json:
        body = {"size": 0, "track_total_hits": False, **body}
        return self._search(index, body, {**params, "allow_partial_search_results": False})

    def _search(self, index: str, body: Json, params: Json) -> Json:
        self.refresh(index)
        return self.client.send("POST", f"{index}/_search", body, **params)

    def scan(self, index: str, query: Json, page: int = 0, **wanted: Any) -> Iterator[Json]:
        """Every hit. Its "sort" holds its doc or row number."""
        order, page = "doc" if index == self.documents else "row", page or PAGE
        body = {"query": query, "size": page, "sort": [order], **wanted}
        while True:
            hits = self.search(index, body)["hits"]["hits"]
            yield from hits
            if len(hits) < page:
                return
            body["search_after"] = hits[-1]["sort"]

    def columns(self, query: Json, *fields: str) -> Iterator[tuple[int, Json]]:
        """The doc and hit of every document that matches."""
        hits = self.scan(self.documents, query, stored_fields="_none_", docvalue_fields=fields)
        return ((hit["sort"][0], hit) for hit in hits)

    def columns_of(self, docs: Iterable[int], *fields: str) -> Iterator[tuple[int, Json]]:
        for batch in batched(docs, 2000):
            yield from self.columns(all_of({"terms": {"doc": batch}}), *fields)

    def values(self, query: Json) -> Iterator[tuple[Any, Any]]:
        """The key and value of every row that matches."""
        hits = self.scan(self.links, query, 5000, _source=["key", "value"])
        return ((hit["_source"]["key"], hit["_source"].get("value")) for hit in hits)

    def values_of(self, type: str, keys: Iterable[int] | Iterable[str]) -> dict[Any, Any]:
        wanted = set[int | str](keys)
        return {
            key: value
            for batch in batched(rows.row_number(type, key) for key in wanted)
            for key, value in self.values(all_of(rows.of_type(type), {"terms": {"row": batch}}))
            if key in wanted
        }

    def having(self, field: str, values: Iterable[int], *others: Json) -> dict[Any, Any]:
        """The keys and values of the rows that have any of these values in a field."""
        return {
            key: value
            for batch in batched(values)
            for key, value in self.values(all_of({"terms": {field: batch}}, *others))
        }

    def nodes(self, field: str, values: Iterable[int], *others: Json) -> dict[int, rows.Node]:
        return {d: rows.decode_node(v) for d, v in self.having(field, values, *others).items()}

    def tally(
        self, index: str, query: Json, field: str, after: str | None = None
    ) -> Iterator[tuple[Any, int]]:
        """Each value of a field in order, with its exact number of documents."""
        composite: Json = {"size": PAGE, "sources": [{"value": {"terms": {"field": field}}}]}
        while True:
            if after is not None:
                composite["after"] = {"value": after}
            reply = self.search(index, {"query": query, "aggs": {"all": {"composite": composite}}})
            buckets = reply["aggregations"]["all"]["buckets"]
            yield from ((each["key"]["value"], each["doc_count"]) for each in buckets)
            if len(buckets) < PAGE:
                return
            after = buckets[-1]["key"]["value"]

    def tally_of(
        self, index: str, query: Json, field: str, only: Sequence[int] | str
    ) -> dict[Any, int]:
        """The same for a few values, listed or fitting a pattern."""
        terms = {"field": field, "include": only, "size": PAGE}
        reply = self.search(index, {"query": query, "aggs": {"all": {"terms": terms}}})
        return {each["key"]: each["doc_count"] for each in reply["aggregations"]["all"]["buckets"]}


class FrozenView(View):
    """A point in time of each index. One that expires or loses its node is taken again."""

    def __init__(self, client: Client, is_unchanged: Callable[[], bool]) -> None:
        super().__init__(client)
        self.stale, self._is_unchanged = set(), is_unchanged
        self._points: dict[str, str] = {}

    def open(self) -> None:
        for index in (self.documents, self.links):
            self.client.patiently(partial(self._open, index))

    def close(self) -> None:
        if points := list(self._points.values()):
            self._points = {}
            self._release(points)

    def _open(self, index: str) -> None:
        if index in self._points:
            self._release([self._points.pop(index)])
        path = f"{index}/_search/point_in_time"
        reply = self.client.once("POST", path, keep_alive=_KEEP, allow_partial_pit_creation=False)
        self._points[index] = reply["pit_id"]

    def _release(self, points: list[str]) -> None:
        with suppress(ClusterError):  # they expire anyway
            self.client.once("DELETE", "_search/point_in_time", {"pit_id": points})

    def _search(self, index: str, body: Json, params: Json) -> Json:
        def attempt() -> Json:
            point = {"id": self._points[index], "keep_alive": _KEEP}
            return self.client.once("POST", "_search", {**body, "pit": point}, **params)

        def afresh() -> Json:
            self._open(index)
            if not self._is_unchanged():
                raise ClusterError(f"{self.client.address} changed while it was read. Try again.")
            return attempt()

        with suppress(ClusterError, KeyError):
            return attempt()
        return self.client.patiently(afresh)
