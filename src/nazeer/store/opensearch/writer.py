"""The Writer on OpenSearch.

There are no transactions, so order stands in for them: work is queued before the change that
calls for it, and a source's stamp is dropped first and written last. Wherever a writer stops,
the same add, run again, finishes the job.
"""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from nazeer.read.sources.options import files_of
from nazeer.read.sources.source import Supplied
from nazeer.records import Header, Judgment
from nazeer.store.authorities import AuthorityInfo, Link, VariantRow, without_texts
from nazeer.store.entry import Entry, Stored, decode_supplied, kind_of
from nazeer.store.opensearch import documents, rows, vectors
from nazeer.store.opensearch.cache import Memory
from nazeer.store.opensearch.client import Action, Client, ClusterError
from nazeer.store.opensearch.documents import all_of, number
from nazeer.store.opensearch.lock import LOCK, holder
from nazeer.store.opensearch.reader import Reader
from nazeer.store.opensearch.rows import Node
from nazeer.store.opensearch.state import FORMAT, STATE, State, new_version, state_in
from nazeer.store.opensearch.view import View, batched, binary
from nazeer.store.protocol import NEW_JUDGMENT_QUEUES, OUTDATED, SIGNATURE, ParsedSource, Queue


def whole(file: str) -> str:
    """The source under which an archive or a file of records is stamped as wholly added."""
    return f"{file}!"


class ClusterWriter(Reader):
    """A `shared` writer is one of several that work side by side under one lock."""

    def __init__(self, client: Client, state: State, token: str, *, shared: bool = False) -> None:
        super().__init__(View(client), "", state.shards, Memory())
        self.token, self._client, self._shared = token, client, shared
        self.fault: str | None = None
        self.displaced: list[ParsedSource] = []
        """Readings that lost an id to another shared writer, and must be put again."""

    def check_signature(self) -> None:
        if (signature := self.state().signature) != SIGNATURE:
            self.fault = OUTDATED if signature else "it was incomplete"

    def inspect(self) -> None:
        """OpenSearch checks its own files."""

    def count(self) -> int:
        return self.size("cases").documents + self.size("statutes").documents

    def stored(self, docs: Sequence[int] | None = None) -> Iterator[Stored]:
        names = ("id", "source", "digest", "card", "supplied")
        for query in [all_of()] if docs is None else ({"terms": {"doc": b}} for b in batched(docs)):
            for hit in self._with_text(query, *names):
                id, source, digest, document, supplied = (
                    binary(hit, name).decode() if name in hit["fields"] else "" for name in names
                )
                text = binary(hit, "text")
                yield Stored.decode(hit["sort"][0], id, source, digest, document, supplied, text)

    @contextmanager
    def rebuilding(self, damaged: Sequence[Stored]) -> Iterator[None]:
        """If it stops part way, the state has no signature, and the next use starts it again."""
        view = self.view
        self.set_state(replace(self.state(), signature="", version="", format=FORMAT))
        for index, mappings in ((view.documents, documents.MAPPINGS), (view.links, rows.MAPPINGS)):
            self._client.send("PUT", f"{index}/_mapping", {"properties": mappings["properties"]})
        self._drop_stamps(each.source for each in damaged)
        self._drop_documents([each.doc for each in damaged])
        kept = ["stamp", "register", "state", "lock", vectors.TYPE]
        derived = {"bool": {"must_not": {"terms": {"type": kept}}}}
        for batch in batched(view.scan(view.links, derived, _source=False)):
            self.write(Action("delete", hit["_id"]) for hit in batch)
        yield
        view.refresh(view.documents, view.links)
        self.set_state(replace(self.state(), signature=SIGNATURE, version=new_version()))
        self.fault = None

    def reindex(self, entries: Mapping[int, tuple[str, Entry]]) -> None:
        self._index(entries, replacing=entries)
        self._index_nodes(entry for _, entry in entries.values())

    def supplied(self, docs: Iterable[int]) -> Mapping[int, Supplied]:
        hits = self.view.columns_of(docs, "supplied")
        return {doc: decode_supplied(binary(hit, "supplied")) for doc, hit in hits}

    def stamps(self, sources: Sequence[str]) -> Mapping[str, str]:
        return self.view.values_of("stamp", sources)

    def owners(self, ids: Sequence[str]) -> Mapping[str, str]:
        """An id whose doc is another's is in use too."""
        sources = self._sources(map(number, ids))
        return {id: sources[number(id)] for id in ids if number(id) in sources}

    def documents_from(self, sources: Sequence[str]) -> Mapping[str, Mapping[str, int]]:
        found: dict[str, dict[str, int]] = {}
        for batch in batched({str(number(source)) for source in sources}):
            hits = self.view.columns(all_of({"terms": {"origin": batch}}), "source", "id", "added")
            for doc, hit in sorted(hits, key=lambda pair: pair[1]["fields"]["added"]):
                source, id = binary(hit, "source").decode(), binary(hit, "id").decode()
                found.setdefault(source, {})[id] = doc
        return found

    def put(self, readings: Sequence[ParsedSource], moved: Sequence[str] = ()) -> None:
        entries = {number(e.document.id): (r.source, e) for r in readings for e in r.entries}
        owners = self._sources(entries)
        own = [
            doc for doc, source in owners.items() if source == entries[doc][0] or source in moved
        ]
        self._unindex(own)
        self.write(
            rows.drop(vectors.TYPE, doc)
            for doc, digest in self.view.values_of(vectors.TYPE, own).items()
            if digest != entries[doc][1].digest or kind_of(entries[doc][1].document) != "cases"
        )
        lost = self._index(entries, replacing=own)
        if lost:  # or else the reply to our own first try went astray
            owners = self._sources(lost)
            lost = {doc for doc in lost if owners.get(doc) != entries[doc][0]}
        self._index_nodes(entry for doc, (_, entry) in entries.items() if doc not in lost)
        displaced = {entries[doc][0] for doc in lost}
        if displaced and not self._shared:
            raise ClusterError(f"Another writer is changing {self._client.address}. Add again.")
        self.displaced += [each for each in readings if each.source in displaced]
        self.write(
            rows.put("stamp", r.source, r.stamp) for r in readings if r.source not in displaced
        )

    def _index(
        self, entries: Mapping[int, tuple[str, Entry]], replacing: Iterable[int]
    ) -> set[int]:
        """Write documents with their sources. Returns the new docs that proved to be taken."""
        judgments = [d for d, (_, e) in entries.items() if isinstance(e.document, Judgment)]
        self.write(_to_link(judgments))
        hits = self.view.columns_of(replacing, "added")
        now, added = time.time_ns(), {doc: hit["fields"]["added"][0] for doc, hit in hits}
        actions = (
            Action(
                "index" if doc in added else "create",
                str(doc),
                documents.body(*entry, added.get(doc, now + at)),
            )
            for at, (doc, entry) in enumerate(entries.items())
        )
        return set(map(int, self.write(actions, self.view.documents)))

    def _index_nodes(self, entries: Iterable[Entry]) -> None:
        judgments = (each for each in entries if isinstance(each.document, Judgment))
        self.write(rows.put_node(Node.of(each.document, each.parse)) for each in judgments)

    def delete(self, docs: Sequence[int]) -> None:
        self._unindex(docs)
        self._drop_documents(docs)

    def _drop_documents(self, docs: Sequence[int]) -> None:
        self.write(rows.drop(vectors.TYPE, doc) for doc in docs)
        self.write((Action("delete", str(doc)) for doc in docs), self.view.documents)

    def without_vectors(self) -> list[int]:
        if self.count_vectors() == self.size("cases").documents:
            return []
        hits = self.view.scan(self.view.links, vectors.CURRENT, _source=["key"])
        done = {hit["_source"]["key"] for hit in hits}
        return [doc for doc in self.docs("cases").tolist() if doc not in done]

    def set_vectors(self, encoded: Mapping[int, bytes], /) -> None:
        self.write(
            vectors.put_vectors(
                doc, hit["fields"]["tie"][0], binary(hit, "digest").decode(), encoded[doc]
            )
            for doc, hit in self.view.columns_of(encoded, "tie", "digest")
        )

    def _drop_stamps(self, sources: Iterable[str]) -> None:
        """With those of the archives that they lie in."""
        own = set(sources)
        files = {whole(file) for source in own for file in files_of(source)}
        self.write(rows.drop("stamp", each) for each in own | files)

    def set_originals(self, originals: Mapping[int, int]) -> None:
        self._revise(originals, lambda node: replace(node, original=originals[node.doc]))

    def set_links(self, links: Mapping[int, Sequence[Link]]) -> None:
        self._revise(links, lambda node: replace(node, links=tuple(links[node.doc])))

    def set_variants(self, variants: Sequence[VariantRow], gone: Collection[int]) -> None:
        self.write(chain(map(rows.put_variant, variants), (rows.drop("variant", n) for n in gone)))

    def set_authorities(self, infos: Sequence[AuthorityInfo], gone: Collection[int]) -> None:
        self.write(chain(map(rows.put_authority, infos), (rows.drop("authority", n) for n in gone)))

    def register(self) -> Mapping[int, Header]:
        found = self.view.values(rows.of_type("register"))
        return {number: msgspec.convert(header, Header) for number, header in found}

    def set_register(self, headers: Mapping[int, Header]) -> None:
        self.write(rows.put("register", n, msgspec.to_builtins(h)) for n, h in headers.items())

    def _other_postings(self, keys: set[int]) -> dict[int, list[int]]:
        """The linker asks only for bands, most of which no judgment holds."""
        return {}

    def enqueue(self, queue: Queue, values: Iterable[int] | Iterable[str]) -> None:
        self.write(rows.put(f"queue:{queue}", value) for value in values)

    def dequeue(self, queue: Queue, values: Iterable[int] | Iterable[str]) -> None:
        self.write(rows.drop(f"queue:{queue}", value) for value in values)

    def queued(self, queue: Queue, size: int) -> Iterator[list[Any]]:
        return batched((key for key, _ in self.view.values(rows.of_type(f"queue:{queue}"))), size)

    def clear(self, queue: Queue) -> None:
        for batch in self.queued(queue, documents.MOST_TERMS):
            self.dequeue(queue, batch)

    def catch_up(self) -> None:
        """See what other writers have done."""
        self.view.stale.update((self.view.documents, self.view.links))
        self._memory.clear()

    def commit(self) -> None:
        """What is written is already durable. This shows it to readers, under a new version."""
        self.view.refresh(self.view.documents, self.view.links)
        if not self._shared and not (state := self.state()).version:
            self.set_state(replace(state, version=new_version()))

    def state(self) -> State:
        """Raises if the lock has passed to another."""
        found = self._client.get(self.view.links, [STATE, LOCK])
        if holder(found) != self.token or not (state := state_in(found)):
            raise ClusterError(f"This writer has lost its lock on {self._client.address}.")
        return state

    def set_state(self, state: State) -> None:
        self._client.bulk(self.view.links, [state.action()])

    def write(self, actions: Iterable[Action], index: str | None = None) -> set[str]:
        """Returns the ids of the guarded actions that failed."""
        items, index = iter(actions), index or self.view.links
        if not (first := next(items, None)):
            return set()
        if (state := self.state()).version:
            self.set_state(replace(state, version=""))
        try:
            return self._client.bulk(index, chain([first], items))
        finally:
            self.view.stale.add(index)
            self._memory.clear()

    def _sources(self, docs: Iterable[int]) -> dict[int, str]:
        hits = self.view.columns_of(docs, "source")
        return {doc: binary(hit, "source").decode() for doc, hit in hits}

    def _revise(self, docs: Iterable[int], change: Callable[[Node], Node]) -> None:
        """Read, change and write each node, again if another writer came between."""
        for batch in batched(docs, 1000):
            ids = {rows.row_id("node", doc): doc for doc in batch}
            while ids:
                found = self._client.get(self.view.links, list(ids))
                nodes = {id: rows.decode_node(row["_source"]["value"]) for id, row in found.items()}
                # A writer that stopped may have left a document without its node.
                parses = self.parses(doc for id, doc in ids.items() if id not in found)
                for doc, info in self.doc_infos(parses).items():
                    nodes[rows.row_id("node", doc)] = Node.of(info.document, parses[doc])
                conflicts = self.write(
                    rows.guarded(rows.put_node(change(node)), found.get(id))
                    for id, node in nodes.items()
                )
                ids = {id: ids[id] for id in conflicts}

    def _unindex(self, docs: Sequence[int]) -> None:
        """Drop all that is derived from some documents."""
        if not docs:
            return
        sources, judgments = self._sources(docs), list(self.parses(docs))
        citers, dropped = {link.citing for link in self.links_to(docs)}, set(docs)
        orphans = self.view.nodes("copy_of", docs)
        self._drop_stamps(sources.values())
        self.write(_to_link(judgments))  # in case this writer stops with them still stored
        self._revise(citers, lambda node: replace(node, links=without_texts(node.links, dropped)))
        self.set_originals({doc: doc for doc in orphans})
        self.write(rows.drop("node", doc) for doc in judgments)


def _to_link(docs: Sequence[int]) -> Iterator[Action]:
    return (rows.put(f"queue:{queue}", doc) for queue in NEW_JUDGMENT_QUEUES for doc in docs)
