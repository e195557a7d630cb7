"""The Store, on a SQLite transaction and the snapshot that it names."""

import datetime
import re
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np

from nazeer.index.analyser import key_groups
from nazeer.index.bm25 import Query
from nazeer.index.exact import Node
from nazeer.index.postings import best
from nazeer.index.segment import Segment
from nazeer.index.vectors import RECIPE, VectorTable
from nazeer.kernels import F32, I8, I32, I64, U32, Mask
from nazeer.records import Task
from nazeer.store.authorities import (
    AuthorityEdges,
    AuthorityFeatures,
    AuthorityInfo,
    Link,
    VariantRow,
)
from nazeer.store.entry import (
    DamagedError,
    DocInfo,
    Layout,
    Parse,
    decode_document,
    text_in,
    unpack,
    unpack_layout,
)
from nazeer.store.local.database import EACH, checksum, listed, table_checksum
from nazeer.store.local.exact import ExactIndex, Texts
from nazeer.store.local.graph import KINDS, gather
from nazeer.store.local.snapshot import Snapshot
from nazeer.store.protocol import (
    NO_FILTER,
    CollectionStats,
    DocFeatures,
    Edges,
    IndexFilter,
    Queue,
    Scored,
)

T = TypeVar("T")
_LAST_DAY = datetime.date.max.toordinal()
_FEW = 128
"""So many authorities are found without a kernel, so that a lookup need not load Numba."""
_VECTOR_UNIT = 2.0**-24
_MOST_INFOS, _MOST_MEMORIES, _BUSY = 60_000, 64, 200
_decode_links = msgspec.msgpack.Decoder(list[Link]).decode
_decode_variant = msgspec.msgpack.Decoder(VariantRow).decode
_decode_authority = msgspec.msgpack.Decoder(AuthorityInfo).decode


class Reader:
    def __init__(self, connection: sqlite3.Connection, snapshot: Snapshot) -> None:
        self.sql, self.snapshot = connection, snapshot

    @property
    def version(self) -> str:
        return self.snapshot.version

    def stats(self) -> CollectionStats:
        return self._remembered("stats", self._count)

    def match(self, kind: Task, query: Query) -> "_Match":
        return self._match(kind, *self.snapshot.postings[kind].scores(query))

    def count_vectors(self) -> int:
        sql = "SELECT count(*) FROM vectors WHERE recipe = ?"
        return self._remembered(
            "vectors", lambda: self.query(sql, (RECIPE,))[0][0] if self.has_vector_table() else 0
        )

    def match_vectors(self, query: I8) -> "_Match":
        if (table := self.snapshot.vectors) is None:
            vectors, damaged = self.read_vectors()
            if damaged:
                raise DamagedError("a row of its vectors fails its checksum")
            table = self.snapshot.vectors = VectorTable.of(vectors)
        scores = np.zeros(self.snapshot.graph.slots, np.int32)
        scores[table.docs] = table.scores(query) / _VECTOR_UNIT
        return self._match("cases", scores, _VECTOR_UNIT)

    def has_vector_table(self) -> bool:
        return bool(self.query("SELECT 1 FROM sqlite_master WHERE name = 'vectors'"))

    def read_vectors(self) -> tuple[dict[int, bytes], list[int]]:
        """Those of the current recipe, and the docs whose rows are damaged."""
        vectors, damaged = {}, []
        sql = """SELECT doc, recipe, CAST(digest AS BLOB), CAST(vectors AS BLOB), checksum
            FROM vectors"""
        for doc, recipe, digest, own, written in self.query(sql) if self.has_vector_table() else ():
            if checksum(doc, recipe, (digest or b"").decode(errors="replace"), own) != written:
                damaged.append(doc)
            elif recipe == RECIPE:
                vectors[doc] = own
        return vectors, damaged

    def _match(self, kind: Task, scores: I32, unit: float) -> "_Match":
        graph = self.snapshot.graph
        if kind == "cases" and len(copies := graph.copies):
            np.maximum.at(scores, graph.originals[copies], scores[copies])
            scores[copies] = 0
        return _Match(self, scores, unit)

    def doc_freqs(self, kind: Task, keys: U32) -> I64:
        return self.snapshot.postings[kind].doc_freqs(keys)

    def term_matrix(self, docs: I64, keys: U32) -> Mask:
        return self.snapshot.postings["cases"].term_matrix(docs, keys)

    def allowed(self, docs: I64, limits: IndexFilter) -> Mask:
        return self.passing(limits)[docs]

    def passing(self, limits: IndexFilter) -> Mask:
        def compute() -> Mask:
            passing = np.zeros(self.snapshot.graph.slots, np.bool_)
            passing[self.snapshot.graph.originals[self.docs_matching((), limits)]] = True
            return passing

        return self._remembered(limits, compute)

    def doc_features(self, docs: I64, before: datetime.date | None = None) -> DocFeatures:
        graph = self.snapshot.graph
        if before is None:
            return DocFeatures(graph.ties[docs], graph.citers[docs])
        citers = self._remembered(before, lambda: graph.citers_before(before))
        return DocFeatures(graph.ties[docs], citers[docs])

    def cited(self, docs: I64) -> Edges:
        return gather(self.snapshot.graph.cited, docs)

    def applied(self, docs: I64) -> Edges:
        return gather(self.snapshot.graph.applied, docs)

    def most_cited(self, kind: Task, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        graph = self.snapshot.graph
        if kind == "cases":
            docs = np.arange(graph.slots)
            ties, citers = self.doc_features(docs, limits.before)
            counts = (citers * self.passing(limits)).astype(np.int32)
        else:
            cited = graph.applied.targets[graph.votes(graph.applied, limits.before)]
            docs, totals = self._remembered(
                (kind, limits.before), lambda: np.unique(cited, return_counts=True)
            )
            ties, counts = docs, totals.astype(np.int32)
        top = best(counts, ties, count)
        return Scored(docs[top], counts[top].astype(np.float32))

    def postings(self, keys: Iterable[int]) -> Mapping[int, Sequence[int]]:
        wanted = np.sort(np.fromiter(keys, np.uint32))  # so that each segment is read in order
        positions, found = self.snapshot.postings["cases"].postings(wanted, self._after_reading)
        starts = np.flatnonzero(np.diff(positions, prepend=-1))
        docs = found.tolist()
        lists = [docs[a:b] for a, b in pairwise([*starts.tolist(), len(docs)])]
        return dict(zip(wanted[positions[starts]].tolist(), lists, strict=True))

    def _after_reading(self, segment: Segment) -> None:
        """A reader keeps its pages for the next search."""

    def docs_matching(
        self, groups: Sequence[Sequence[int]], limits: IndexFilter = NO_FILTER
    ) -> I64:
        return np.flatnonzero(self._within(groups, limits))

    def _within(self, groups: Sequence[Sequence[int]], limits: IndexFilter) -> Mask:
        passing = self.snapshot.graph.dated(limits.before, limits.after)
        if bench := limits.bench:
            large = np.zeros_like(passing)
            large[self.docs_matching([bench.keys])] = large[list(bench.docs)] = True
            passing &= large
        for group in key_groups((*groups, *limits.terms)):
            holding = np.zeros_like(passing)
            holding[self.snapshot.postings["cases"].postings(np.array(group, np.uint32))[1]] = True
            passing &= holding
        return passing

    def exact(self, kind: Task, node: Node, limits: IndexFilter = NO_FILTER) -> I64:
        docs = self.exact_index().matching(kind, node, self.packed_texts)
        if limits == NO_FILTER:
            return docs
        passing = self._remembered(("within", limits), lambda: self._within((), limits))
        return docs[passing[docs]]

    def exact_index(self) -> ExactIndex:
        return self.snapshot.exact

    def originals(self, docs: I64) -> I64:
        return self.snapshot.graph.originals[docs]

    def days(self, docs: I64) -> I64:
        return self.snapshot.graph.days[docs].astype(np.int64)

    def names(self, kind: Literal["court", "judge"]) -> Mapping[str, int]:
        sql = "SELECT name, uses FROM names WHERE kind = ? AND uses"
        return self._remembered(kind, lambda: dict(self.query(sql, (kind,))))

    def provisions(self, provision_ids: Sequence[int]) -> Mapping[int, tuple[str, str]]:
        known = self.snapshot.provisions
        if missing := [provision_id for provision_id in provision_ids if provision_id not in known]:
            sql = "SELECT id, max(act), number FROM provisions WHERE uses AND id IN {}"
            known |= {row[0]: row[1:] for row in self.select(f"{sql} GROUP BY id", missing)}
        return {
            provision_id: known[provision_id]
            for provision_id in provision_ids
            if provision_id in known
        }

    def statutes(self) -> Mapping[int, Sequence[int]]:
        return self.snapshot.graph.statutes

    def docs(self, kind: Task) -> I64:
        return np.flatnonzero(self.snapshot.graph.kinds == KINDS[kind])

    def lookup(self, ids: Sequence[str]) -> Mapping[str, int]:
        docs = self.snapshot.graph.docs_by_id
        return {id: docs[id] for id in ids if id in docs}

    def ids(self, docs: Sequence[int]) -> list[str]:
        return list(map(self.snapshot.graph.ids.__getitem__, docs))

    def ids_under(self, prefix: str) -> Mapping[str, str]:
        sql = "SELECT id, source FROM documents WHERE source >= ? AND source < ?"
        return dict(self.query(sql, (prefix, prefix + "\U0010ffff")))

    def doc_infos(self, docs: Iterable[int]) -> Mapping[int, DocInfo]:
        snapshot, graph = self.snapshot, self.snapshot.graph
        if len(snapshot.infos) > _MOST_INFOS:
            snapshot.infos = {}
        known, wanted = snapshot.infos, list(docs)
        if missing := [doc for doc in wanted if doc not in known]:
            snapshot.misses += 1
            if snapshot.misses == _BUSY and snapshot.version and graph.slots < _MOST_INFOS // 3:
                missing = list(range(graph.slots))  # a process that goes on searching needs most
            for doc, _, _, digest, info, _ in self.rows("documents", missing):
                original = graph.originals.item(doc)
                copies = tuple(each for each in graph.groups.get(original, ()) if each != doc)
                known[doc] = DocInfo(doc, decode_document(info), digest, original, copies)
        return {doc: known[doc] for doc in wanted if doc in known}

    def texts(self, docs: Iterable[int]) -> Mapping[int, bytes]:
        infos = self.doc_infos(docs)
        texts = dict(self.select("SELECT doc, text FROM texts WHERE doc IN {}", infos))
        return {doc: text_in(texts.get(doc, b""), info.digest) for doc, info in infos.items()}

    def packed_texts(self, docs: Iterable[int]) -> Texts:
        """Checked, but still compressed."""
        infos = self.doc_infos(sorted(docs))
        texts = dict(self.select("SELECT doc, text FROM texts WHERE doc IN {}", infos))
        for doc, info in infos.items():
            text_in(texts.get(doc, b""), info.digest)
        return {doc: (info.document, texts[doc]) for doc, info in infos.items()}

    def layouts(self, docs: Iterable[int]) -> Mapping[int, Layout]:
        return {doc: unpack_layout(own) for doc, own in self.rows("layouts", docs, KINDS["cases"])}

    def parses(self, docs: Iterable[int]) -> Mapping[int, Parse]:
        return {doc: unpack(parse) for doc, parse in self.rows("parses", docs, KINDS["cases"])}

    def links_from(self, docs: Iterable[int]) -> list[Link]:
        rows = self.checked_rows("links", self.snapshot.authorities.with_any_edge(docs))
        return [link for _, links in rows for link in _decode_links(links)]

    def links_to(self, docs: Iterable[int]) -> list[Link]:
        wanted = set(map(int, docs))
        links = self.links_from(self.snapshot.authorities.citing("cited", wanted))
        return [link for link in links if link.cited in wanted]

    def links_to_authorities(self, numbers: Iterable[int]) -> list[Link]:
        wanted = set(map(int, numbers))
        links = self.links_from(self.snapshot.authorities.citing("authority", wanted))
        return [link for link in links if link.authority in wanted]

    def latest_links_to(
        self, number: int, citers: int, before: datetime.date | None = None
    ) -> list[Link]:
        docs = np.array(self.snapshot.authorities.citing("authority", [number]), np.int64)
        days = self.snapshot.graph.days[docs]
        kept = (days > 0) & (days < before.toordinal()) if before else days >= 0
        kept &= days >= np.sort(days[kept])[-citers:].min(initial=_LAST_DAY)
        return [link for link in self.links_from(docs[kept].tolist()) if link.authority == number]

    def adverse_to_authorities(self, numbers: Sequence[int]) -> list[Link]:
        against = self._remembered("adverse", self.snapshot.authorities.adverse)
        known: dict[int, list[Link]] = self._remembered("adverse links", dict)
        wanted = [number for number in numbers if number in against]
        for number in set(wanted).difference(known):
            links = self.links_from(against[number])
            known[number] = [link for link in links if link.authority == number and link.adverse]
        return [link for number in wanted for link in known[number]]

    def authorities(self, numbers: Iterable[int]) -> Mapping[int, AuthorityInfo]:
        snapshot = self.snapshot
        if len(snapshot.authority_infos) > _MOST_INFOS:
            snapshot.authority_infos = {}
        known, wanted = snapshot.authority_infos, list(map(int, numbers))
        if missing := [number for number in wanted if number not in known]:
            rows = self.checked_rows("authorities", snapshot.authorities.known(missing))
            known |= {number: _decode_authority(info) for number, info in rows}
        return {number: known[number] for number in wanted if number in known}

    def authority_of(self, docs: I64) -> I64:
        index, graph = self.snapshot.authorities, self.snapshot.graph
        return self._remembered("own authorities", lambda: index.by_doc(graph))[docs]

    def authority_edges(self, docs: I64) -> AuthorityEdges:
        return self.snapshot.authorities.edges(docs)

    def authority_features(
        self, numbers: I64, before: datetime.date | None = None
    ) -> AuthorityFeatures:
        index, graph = self.snapshot.authorities, self.snapshot.graph
        columns = self._remembered(("authorities", before), lambda: index.features(graph, before))
        places = index.hashed_places(numbers) if len(numbers) > _FEW else index.places(numbers)
        return AuthorityFeatures._make(column[places] for column in columns)

    def authorities_named(self, prefixes: Sequence[str], count: int) -> list[int]:
        return self.snapshot.authorities.named(prefixes, count)

    def variants_with(self, keys: Iterable[int]) -> list[VariantRow]:
        return self.variant_rows(self.snapshot.authorities.variants_with(keys))

    def variant_rows(self, numbers: list[int]) -> list[VariantRow]:
        return [_decode_variant(row) for _, row in self.checked_rows("variants", numbers)]

    def select(self, sql: str, values: Iterable[int] | Iterable[str]) -> list[Any]:
        """Run a statement in which {} stands for a list of values."""
        return self.query(sql.format(EACH), (listed(values),))

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """Run a statement, having checked each table the first time that it is read."""
        if unchecked := self.snapshot.unchecked:
            self.check_tables(name for name in re.findall(r"\w+", sql) if name in unchecked)
        return self.sql.execute(sql, parameters).fetchall()

    def check_tables(self, tables: Iterable[str]) -> None:
        for table in tables:
            if (expected := self.snapshot.unchecked.get(table)) is not None:
                # The checksum covers the rows. Only SQLite can compare its indexes with them.
                indexes = "SELECT 1 FROM pragma_index_list(?) WHERE origin = 'c'"
                if table_checksum(self.sql, table) != expected or (
                    self.sql.execute(indexes, (table,)).fetchall()
                    and self.sql.execute(f"PRAGMA integrity_check({table})").fetchall() != [("ok",)]
                ):
                    raise DamagedError(f"its table of {table} fails its checksum")
                self.snapshot.unchecked.pop(table, None)

    def rows(self, table: str, docs: Iterable[int], kind: int = 0) -> list[Any]:
        """The rows of those docs that are stored, from a table whose last column is a checksum."""
        kinds = self.snapshot.graph.kinds
        stored = {doc for doc in map(int, docs) if 0 < doc < len(kinds) and kinds.item(doc)}
        wanted = sorted(doc for doc in stored if not kind or kinds.item(doc) == kind)
        return self.checked_rows(table, wanted)

    def checked_rows(self, table: str, wanted: list[int]) -> list[Any]:
        """The rows with these keys, which are sorted and must all be there."""
        rows = self.select(f"SELECT * FROM {table} WHERE rowid IN {{}}", wanted)
        if [row[0] for row in rows if checksum(*row[:-1]) == row[-1]] != wanted:
            raise DamagedError(f"a row of its {table} is lost or fails its checksum")
        return [row[:-1] for row in rows]

    def waiting(self, queue: Queue) -> set[Any]:
        rows = self.query("SELECT items FROM queues WHERE queue = ?", (queue,))
        return {item for (items,) in rows for item in msgspec.msgpack.decode(items)}

    def _count(self) -> CollectionStats:
        graph = self.snapshot.graph
        days, cases = graph.days[graph.days > 0], len(self.docs("cases"))
        return CollectionStats(
            cases=cases,
            statutes=len(self.docs("statutes")),
            copies=len(graph.copies),
            links=int(graph.citers.sum(dtype=np.int64)),
            undated=cases - len(days),
            earliest=datetime.date.fromordinal(days.min()) if len(days) else None,
            latest=datetime.date.fromordinal(days.max()) if len(days) else None,
            unlinked=len(self.waiting("links")),
        )

    def _remembered(self, key: Hashable, compute: Callable[[], T]) -> T:
        memory = self.snapshot.memory
        value: T | None = memory.get(key)
        if value is None:
            if len(memory) > _MOST_MEMORIES:
                memory.clear()
            value = memory[key] = compute()
        return value


class _Match:
    def __init__(self, reader: Reader, scores: I32, unit: float) -> None:
        self._reader, self._scores, self._unit = reader, scores, np.float32(unit)

    def top(self, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        scores = self._scores
        if limits != NO_FILTER:
            scores = scores * self._reader.passing(limits)
        docs = best(scores, self._reader.snapshot.graph.ties, count)
        return Scored(docs, self.scores(docs))

    def scores(self, docs: I64) -> F32:
        return np.multiply(self._scores[docs], self._unit, dtype=np.float32)
