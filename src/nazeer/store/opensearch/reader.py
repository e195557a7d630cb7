"""The Store, on a view of the two indexes."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal

import numpy as np

from nazeer.index.analyser import key_groups
from nazeer.index.bm25 import Query
from nazeer.index.exact import Node, TooBroadError
from nazeer.kernels import I8, I64, U32, Mask
from nazeer.records import Task
from nazeer.store.authorities import (
    AuthorityEdges,
    AuthorityFeatures,
    AuthorityInfo,
    Link,
    VariantRow,
    approved,
    edges_of,
)
from nazeer.store.entry import (
    DocInfo,
    Layout,
    Parse,
    decode_document,
    text_in,
    unpack,
    unpack_layout,
)
from nazeer.store.opensearch import authorities, documents, exact, rows
from nazeer.store.opensearch.cache import Memory
from nazeer.store.opensearch.client import ClusterError, Json
from nazeer.store.opensearch.doc_freqs import doc_freqs
from nazeer.store.opensearch.documents import all_of, number, of_kind
from nazeer.store.opensearch.match import Match
from nazeer.store.opensearch.stats import Size, sizes, stats
from nazeer.store.opensearch.vectors import CURRENT, VectorMatch
from nazeer.store.opensearch.view import View, batched, binary
from nazeer.store.protocol import (
    NO_FILTER,
    CollectionStats,
    DocFeatures,
    Edges,
    IndexFilter,
    Scored,
)

_IS_COPY = {"exists": {"field": "copy_of"}}


class Reader:
    """`memory` may be shared by all readers of one version."""

    def __init__(self, view: View, version: str, shards: int, memory: Memory) -> None:
        self.view, self.version, self._shards, self._memory = view, version, shards, memory

    def stats(self) -> CollectionStats:
        return self._memory.one(
            "stats", lambda: stats(self.view, self.size("cases"), self.size("statutes"))
        )

    def size(self, kind: Task) -> Size:
        return self._memory.one("sizes", lambda: sizes(self.view))[kind]

    def has_copies(self) -> bool:
        view, any_one = self.view, {"query": _IS_COPY, "size": 1}
        return self._memory.one(
            "copy", lambda: bool(view.search(view.links, any_one)["hits"]["hits"])
        )

    def match(self, kind: Task, query: Query) -> Match:
        return Match(self, kind, query)

    def count_vectors(self) -> int:
        view, all = self.view, {"query": CURRENT, "track_total_hits": True}
        return self._memory.one(
            "vectors", lambda: int(view.search(view.links, all)["hits"]["total"]["value"])
        )

    def match_vectors(self, query: I8) -> VectorMatch:
        return VectorMatch(self, query)

    def doc_freqs(self, kind: Task, keys: U32) -> I64:
        def fetch(missing: list[int]) -> dict[int, int]:
            present = self.size(kind).documents
            return doc_freqs(self.view, kind, missing, present, self._shards) if present else {}

        found = self._memory.each(kind, keys.tolist(), fetch)
        return np.array([found.get(key, 0) for key in keys.tolist()], np.int64)

    def term_matrix(self, docs: I64, keys: U32) -> Mask:
        hits = dict(self.view.columns_of(docs.tolist(), "bag"))
        present = np.zeros((len(keys), len(docs)), np.bool_)
        for at, doc in enumerate(docs.tolist()):
            present[:, at] = np.isin(keys, documents.keys_in(binary(hits[doc], "bag")))
        return present

    def groups(self, docs: Iterable[int]) -> dict[int, tuple[int, ...]]:
        """For each doc, its original and then that one's copies."""

        def fetch(missing: list[int]) -> dict[int, tuple[int, ...]]:
            numbers = (rows.row_number("node", doc) for doc in missing)
            copies = self.view.nodes("row", numbers, _IS_COPY)
            originals = {doc: copies[doc].original if doc in copies else doc for doc in missing}
            members = defaultdict(list)
            for doc, node in sorted(self.view.nodes("copy_of", set(originals.values())).items()):
                members[node.original].append(doc)
            return {doc: (to, *members.get(to, ())) for doc, to in originals.items()}

        return (
            self._memory.each("groups", docs, fetch)
            if self.has_copies()
            else {d: (d,) for d in docs}
        )

    def allowed(self, docs: I64, limits: IndexFilter) -> Mask:
        groups = {doc: g for doc, g in self.groups(docs.tolist()).items() if g[0] == doc}
        passing = {
            doc
            for batch in batched({each for group in groups.values() for each in group})
            for doc, _ in self.view.columns(
                all_of({"terms": {"doc": batch}}, *documents.within(limits))
            )
        }
        return np.array([not passing.isdisjoint(groups.get(d, ())) for d in docs.tolist()], bool)

    def doc_features(self, docs: I64, before: datetime.date | None = None) -> DocFeatures:
        def fetch_ties(missing: list[int]) -> dict[int, int]:
            return {d: hit["fields"]["tie"][0] for d, hit in self.view.columns_of(missing, "tie")}

        def fetch_citers(missing: list[int]) -> dict[int, int]:
            citers: dict[int, int] = {}
            for batch in batched(missing):
                voters = all_of({"terms": {"approved": batch}}, *documents.dated(before))
                citers |= self.view.tally_of(self.view.links, voters, "approved", batch)
            return citers

        wanted = docs.tolist()
        ties = self._memory.each("ties", wanted, fetch_ties)
        citers = self._memory.each(("citers", before), wanted, fetch_citers)
        return DocFeatures(
            np.array([ties.get(doc, 0) for doc in wanted], np.int64),
            np.array([citers.get(doc, 0) for doc in wanted], np.float32),
        )

    def cited(self, docs: I64) -> Edges:
        nodes = self._nodes(docs.tolist())
        return _edges([approved(nodes[doc].links) if doc in nodes else {} for doc in docs.tolist()])

    def applied(self, docs: I64) -> Edges:
        parses = self.parses(docs.tolist())
        lists = (parses[doc].applied if doc in parses else () for doc in docs.tolist())
        return _edges([{each.provision_id: each.mentions for each in applied} for applied in lists])

    def most_cited(self, kind: Task, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        def count_all() -> I64:
            voters = all_of(rows.of_type("node"), *documents.dated(limits.before))
            field = "approved" if kind == "cases" else "provision_ids"
            return np.fromiter(self.view.tally(self.view.links, voters, field), (np.int64, 2))

        docs, counts = self._memory.one(("most", kind, limits.before), count_all).T
        if kind == "cases" and limits != NO_FILTER:
            passing = self.allowed(docs, limits)
            docs, counts = docs[passing], counts[passing]
        if len(docs) > count > 0:
            leading = counts >= np.partition(counts, -count)[-count]
            docs, counts = docs[leading], counts[leading]
        order = np.lexsort((self.doc_features(docs).ties if kind == "cases" else docs, -counts))[
            :count
        ]
        return Scored(docs[order], counts[order].astype(np.float32))

    def postings(self, keys: Iterable[int]) -> Mapping[int, Sequence[int]]:
        wanted, found = set(map(int, keys)), defaultdict(list)
        for batch in batched(wanted):
            these = set(batch)
            for doc, hit in self.view.columns(all_of({"terms": {"marks": batch}}), "marks"):
                for key in these.intersection(hit["fields"]["marks"]):
                    found[key].append(doc)
        return {**found, **self._other_postings(wanted.difference(found))}

    def _other_postings(self, keys: set[int]) -> dict[int, list[int]]:
        """Of keys other than bands, which takes a request for each."""
        wanted = np.fromiter(keys, np.uint32)
        present = wanted[self.doc_freqs("cases", wanted) > 0].tolist()
        return {key: docs for key in present if (docs := self.docs_matching([[key]]).tolist())}

    def docs_matching(
        self, groups: Sequence[Sequence[int]], limits: IndexFilter = NO_FILTER
    ) -> I64:
        found = None
        for some in list(batched(key_groups(groups), 50)) or [[]]:
            query = all_of(*documents.within(limits), *map(documents.holding, some))
            docs = np.fromiter((doc for doc, _ in self.view.columns(query)), np.int64)
            found = docs if found is None else np.intersect1d(found, docs)
        assert found is not None
        return found

    def exact(self, kind: Task, node: Node, limits: IndexFilter = NO_FILTER) -> I64:
        filters = documents.within(limits) if kind == "cases" else [of_kind(kind)]
        try:
            hits = self.view.columns(all_of(exact.query_of(node), *filters))
            return np.fromiter((doc for doc, _ in hits), np.int64)
        except ClusterError as error:
            if any(sign in str(error) for sign in exact.TOO_BROAD):
                raise TooBroadError from None
            raise

    def originals(self, docs: I64) -> I64:
        groups = self.groups(docs.tolist())
        return np.array([groups[doc][0] for doc in docs.tolist()], np.int64)

    def days(self, docs: I64) -> I64:
        hits = self.view.columns_of(docs.tolist(), "day")
        days = {doc: hit["fields"]["day"][0] for doc, hit in hits if "fields" in hit}
        return np.array([days.get(doc, 0) for doc in docs.tolist()], np.int64)

    def names(self, kind: Literal["court", "judge"]) -> Mapping[str, int]:
        view = self.view
        return self._memory.one(kind, lambda: dict(view.tally(view.documents, all_of(), kind)))

    def provisions(self, provision_ids: Sequence[int]) -> Mapping[int, tuple[str, str]]:
        def fetch(missing: list[int]) -> dict[int, tuple[str, str]]:
            names: list[str] = []
            for batch in batched(missing, 40):  # a pattern may have 1,000 characters
                pattern = f"({'|'.join(map(str, batch))})\t.*"
                query = {"regexp": {"provisions": pattern}}
                names += self.view.tally_of(self.view.documents, query, "provisions", pattern)
            parts = sorted(name.split("\t", 2) for name in names)
            return {int(provision_id): (act, section) for provision_id, act, section in parts}

        return self._memory.each("provisions", provision_ids, fetch)

    def statutes(self) -> Mapping[int, Sequence[int]]:
        def fetch() -> dict[int, list[int]]:
            present: dict[int, list[int]] = {}
            for doc, hit in self.view.columns(of_kind("statutes"), "tie"):
                present.setdefault(hit["fields"]["tie"][0], []).append(doc)
            return present

        return self._memory.one("by provision", fetch)

    def docs(self, kind: Task) -> I64:
        hits = self.view.columns(of_kind(kind), "added")
        found = np.fromiter(((hit["fields"]["added"][0], d) for d, hit in hits), (np.int64, 2))
        docs: I64 = found[found[:, 0].argsort(), 1]
        return docs

    def lookup(self, ids: Sequence[str]) -> Mapping[str, int]:
        docs = {id: number(id) for id in ids}
        present = self._ids(docs.values())
        return {id: doc for id, doc in docs.items() if present.get(doc) == id}

    def ids(self, docs: Sequence[int]) -> list[str]:
        present = self._ids(docs)
        return [present.get(doc, "") for doc in docs]

    def ids_under(self, prefix: str) -> Mapping[str, str]:
        hits = self.view.columns({"prefix": {"path": prefix}}, "id", "source")
        return {binary(hit, "id").decode(): binary(hit, "source").decode() for _, hit in hits}

    def doc_infos(self, docs: Iterable[int]) -> Mapping[int, DocInfo]:
        def fetch(missing: list[int]) -> dict[int, DocInfo]:
            groups, infos = self.groups(missing), {}
            for doc, hit in self.view.columns_of(missing, "card", "digest"):
                document, digest = decode_document(binary(hit, "card")), binary(hit, "digest")
                copies = tuple(each for each in groups[doc] if each != doc)
                infos[doc] = DocInfo(doc, document, digest.decode(), groups[doc][0], copies)
            return infos

        return self._memory.each("infos", docs, fetch)

    def texts(self, docs: Iterable[int]) -> Mapping[int, bytes]:
        return {
            hit["sort"][0]: text_in(binary(hit, "text"), binary(hit, "digest").decode())
            for batch in batched(map(int, docs), 200)
            for hit in self._with_text(all_of({"terms": {"doc": batch}}), "digest")
        }

    def _with_text(self, query: Json, *fields: str) -> Iterator[Json]:
        view = self.view
        return view.scan(view.documents, query, 250, stored_fields=["text"], docvalue_fields=fields)

    def parses(self, docs: Iterable[int]) -> Mapping[int, Parse]:
        def fetch(missing: list[int]) -> dict[int, Parse]:
            hits = self.view.columns_of(missing, "parse")
            return {d: unpack(binary(hit, "parse")) for d, hit in hits if "fields" in hit}

        return self._memory.each("parses", docs, fetch)

    def layouts(self, docs: Iterable[int]) -> Mapping[int, Layout]:
        hits = self.view.columns_of(docs, "layout")
        return {d: unpack_layout(binary(hit, "layout")) for d, hit in hits if "fields" in hit}

    def links_from(self, docs: Iterable[int]) -> list[Link]:
        return [link for node in self._nodes(docs).values() for link in node.links]

    def links_to(self, docs: Iterable[int]) -> list[Link]:
        wanted = set(map(int, docs))
        return [link for link in self._links("cited", wanted) if link.cited in wanted]

    def links_to_authorities(self, numbers: Iterable[int]) -> list[Link]:
        wanted = set(map(int, numbers))
        return [link for link in self._links("linked", wanted) if link.authority in wanted]

    def latest_links_to(
        self, number: int, citers: int, before: datetime.date | None = None
    ) -> list[Link]:
        view, dated = self.view, documents.dated(before)
        body = {
            "query": all_of({"term": {"linked": number}}, {"exists": {"field": "day"}}, *dated),
            "size": min(citers, documents.MOST_HITS),
            "sort": [{"day": "desc"}],
            "stored_fields": "_none_",
        }
        latest = view.search(view.links, body)["hits"]["hits"]
        if len(latest) == citers:
            dated = documents.dated(before, datetime.date.fromordinal(latest[-1]["sort"][0]))
        nodes = view.nodes("linked", [number], *dated).values()
        return [link for node in nodes for link in node.links if link.authority == number]

    def adverse_to_authorities(self, numbers: Sequence[int]) -> list[Link]:
        def fetch(missing: list[int]) -> dict[int, list[Link]]:
            against: dict[int, list[Link]] = {number: [] for number in missing}
            for link in self._links("adverse", missing):
                if link.adverse and link.authority in against:
                    against[link.authority].append(link)
            return against

        found = self._memory.each("adverse", set(map(int, numbers)), fetch)
        return [link for links in found.values() for link in links]

    def authorities(self, numbers: Iterable[int]) -> Mapping[int, AuthorityInfo]:
        def fetch(missing: list[int]) -> dict[int, AuthorityInfo]:
            values = self.view.values_of("authority", missing)
            return {number: rows.decode_authority(value) for number, value in values.items()}

        return self._memory.each("authorities", numbers, fetch)

    def authority_of(self, docs: I64) -> I64:
        def fetch(missing: list[int]) -> dict[int, int]:
            infos = map(rows.decode_authority, self.view.having("text_of", missing).values())
            return {info.doc: info.number for info in infos if info.doc}

        groups = self.groups(docs.tolist())
        own = self._memory.each("own authorities", (each[0] for each in groups.values()), fetch)
        return np.array([own.get(groups[doc][0], 0) for doc in docs.tolist()], np.int64)

    def authority_edges(self, docs: I64) -> AuthorityEdges:
        nodes = self._nodes(docs.tolist())
        lists = [edges_of(nodes[doc].links) if doc in nodes else [] for doc in docs.tolist()]
        treatments = np.array([edge.treatment for each in lists for edge in each], np.uint8)
        edges = _edges([{edge.authority: edge.mentions for edge in each} for each in lists])
        return AuthorityEdges(*edges, treatments)

    def authority_features(
        self, numbers: I64, before: datetime.date | None = None
    ) -> AuthorityFeatures:
        wanted = numbers.tolist()
        counts = self._memory.each(
            ("authority citers", before),
            wanted,
            lambda missing: authorities.count_citers(self.view, missing, before),
        )
        return authorities.features(wanted, self.authorities(wanted), counts)

    def authorities_named(self, prefixes: Sequence[str], count: int) -> list[int]:
        return authorities.named(self.view, prefixes, count)

    def variants_with(self, keys: Iterable[int]) -> list[VariantRow]:
        return list(map(rows.decode_variant, self.view.having("variant_keys", keys).values()))

    def _links(self, field: str, values: Iterable[int]) -> list[Link]:
        """All the links of the judgments that have one of some values in a field."""
        return [link for node in self.view.nodes(field, values).values() for link in node.links]

    def _nodes(self, docs: Iterable[int]) -> dict[int, rows.Node]:
        def fetch(missing: list[int]) -> dict[int, rows.Node]:
            return {d: rows.decode_node(v) for d, v in self.view.values_of("node", missing).items()}

        return self._memory.each("nodes", docs, fetch)

    def _ids(self, docs: Iterable[int]) -> dict[int, str]:
        def fetch(missing: list[int]) -> dict[int, str]:
            return {d: binary(hit, "id").decode() for d, hit in self.view.columns_of(missing, "id")}

        return self._memory.each("ids", docs, fetch)


def _edges(targets: Sequence[Mapping[int, int]]) -> Edges:
    return Edges(
        np.cumsum([0, *map(len, targets)], dtype=np.int64),
        np.array([target for each in targets for target in each], np.int64),
        np.array([count for each in targets for count in each.values()], np.float32),
    )
