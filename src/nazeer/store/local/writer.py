"""The Writer, on one SQLite transaction at a time. New files count only once it commits."""

import os
import shutil
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec

from nazeer.index.exact import fields_of
from nazeer.index.segment import Segment
from nazeer.index.vectors import RECIPE
from nazeer.read.sources.source import Supplied
from nazeer.records import Document, Header, Judgment
from nazeer.store.authorities import AuthorityInfo, Link, VariantRow, approved, without_texts
from nazeer.store.entry import (
    DamagedError,
    DocInfo,
    Entry,
    Parse,
    Stored,
    decode_supplied,
    kind_of,
    pack,
)
from nazeer.store.local import arrays, database, exact, segments
from nazeer.store.local.authority_index import AuthorityIndex
from nazeer.store.local.database import checksum
from nazeer.store.local.exact import ExactIndex
from nazeer.store.local.exact_writer import ExactWriter
from nazeer.store.local.graph import KINDS, Graph
from nazeer.store.local.reader import Reader
from nazeer.store.local.snapshot import FOLDER, Manifest, Snapshot, version_of
from nazeer.store.protocol import NEW_JUDGMENT_QUEUES, SIGNATURE, ParsedSource, Queue

_MOST_VARIANTS = 60_000


class LocalWriter(Reader):
    def __init__(self, connection: sqlite3.Connection, snapshot: Snapshot, folder: Path) -> None:
        super().__init__(connection, snapshot)
        self.fault: str | None = None
        self.is_format_1 = False
        """Its rows have no checksums until the rebuild writes them."""
        self._folder = folder / FOLDER
        self._approved: dict[int, list[tuple[int, int, int]]] = {}
        """Changes to the graph's edges, which are made together at the commit."""
        self._latest: dict[int, Parse] = {}
        """Of the last batch, which linking is about to ask for."""
        self._variants: dict[int, VariantRow] = {}
        """Those last written, which each later step of linking asks for again."""
        self._unsaved: dict[int, VariantRow] = {}
        """Those of them that SQLite has yet to be given. Linking sets most of them twice."""
        self._builder = ThreadPoolExecutor(1)
        """Always the same thread, since the allocator keeps what each new one has freed."""
        self._committed = connection.total_changes if snapshot.version else -1
        self._exact = ExactWriter(self._folder, snapshot.exact.parts)

    def close(self) -> None:
        """Waits until no more files are being written."""
        self._exact.close()

    def exact_index(self) -> ExactIndex:
        return self._exact.index()

    def parses(self, docs: Iterable[int]) -> Mapping[int, Parse]:
        wanted, latest = list(docs), self._latest
        stored = super().parses([doc for doc in wanted if doc not in latest])
        return {**stored, **{doc: latest[doc] for doc in wanted if doc in latest}}

    def _after_reading(self, segment: Segment) -> None:
        """Or else a long add would come to have the whole index resident."""
        arrays.release(segment.arrays)

    def variants_with(self, keys: Iterable[int]) -> list[VariantRow]:
        numbers, known = self.snapshot.authorities.variants_with(keys), self._variants
        rest = iter(self.variant_rows([number for number in numbers if number not in known]))
        return [known.get(number) or next(rest) for number in numbers]

    def inspect(self) -> None:
        # A rebuild replaces every derived table, so then only the others need to be sound.
        for scope in ("documents", "texts", "sources") if self.fault else (1,):
            (verdict,) = self.sql.execute(f"PRAGMA integrity_check({scope})").fetchone()
            if verdict != "ok":
                raise sqlite3.DatabaseError(verdict)
        try:
            for start in range(0, self.snapshot.graph.slots, 1000):
                self.rows("documents", range(start, start + 1000))
                self.rows("parses", range(start, start + 1000), KINDS["cases"])
                self.rows("layouts", range(start, start + 1000), KINDS["cases"])
                self.links_from(range(start, start + 1000))
            for table, numbers in self.snapshot.authorities.row_numbers().items():
                for start in range(0, len(numbers), 10_000):
                    self.checked_rows(table, numbers[start : start + 10_000])
            if not self.fault and len(self.register()) != len(self.query("SELECT 1 FROM register")):
                raise DamagedError("rows of the register were damaged (fetch it again)")
            self.exact_index().check()
            if self.read_vectors()[1]:
                raise DamagedError("some of its vectors were damaged")
        except DamagedError as error:
            self.fault = error.args[0]

    def count(self) -> int:
        return int(self.sql.execute("SELECT count(*) FROM documents").fetchone()[0])

    def stored(self, docs: Sequence[int] | None = None) -> Iterator[Stored]:
        if docs is None:
            docs = [doc for (doc,) in self.query("SELECT doc FROM documents ORDER BY doc")]
        sql = """SELECT doc, CAST(id AS BLOB), CAST(source AS BLOB), CAST(digest AS BLOB),
            CAST(document AS BLOB), CAST(supplied AS BLOB), checksum, text
            FROM documents LEFT JOIN texts USING (doc) WHERE doc = ?"""
        for doc in docs:
            ((_, *cells, written, text),) = self.query(sql, (doc,))
            row = [(cell or b"").decode(errors="replace") for cell in cells]
            id, source, digest, document, supplied = row
            text = text if self.is_format_1 or checksum(doc, *row) == written else b""
            yield Stored.decode(doc, id, source, digest, document, supplied, text)

    @contextmanager
    def rebuilding(self, damaged: Sequence[Stored]) -> Iterator[None]:
        """In one transaction, so that no reader sees a part of the collection."""
        for table in database.derived_tables(self.sql):
            if table != "vectors":
                self.sql.execute(f'DROP TABLE "{table}"')
            else:
                self.select("DELETE FROM vectors WHERE doc NOT IN {}", self.read_vectors()[0])
        database.run(self.sql, f"{database.REGISTER};{database.DERIVED}")
        self.select("DELETE FROM register WHERE number NOT IN {}", self.register())
        self.snapshot, self._committed = Snapshot.empty(), -1
        self._exact.clear()
        self._drop_rows([each.doc for each in damaged])
        yield
        self.commit()
        self.fault, self.is_format_1 = None, False

    def reindex(self, entries: Mapping[int, tuple[str, Entry]]) -> None:
        self._store_entries(entries)
        self._exact.write(self.packed_texts)

    def _store_entries(self, entries: Mapping[int, tuple[str, Entry]]) -> None:
        with self._indexing({doc: entry for doc, (_, entry) in entries.items()}):
            rows = [
                (doc, e.document.id, source, e.digest, _json(e.document), _json(e.supplied))
                for doc, (source, e) in entries.items()
            ]
            self._write_rows("documents", rows)

    def supplied(self, docs: Iterable[int]) -> Mapping[int, Supplied]:
        return {row[0]: decode_supplied(row[-1]) for row in self.rows("documents", docs)}

    def stamps(self, sources: Sequence[str]) -> Mapping[str, str]:
        return dict(self.select("SELECT * FROM sources WHERE source IN {}", sources))

    def owners(self, ids: Sequence[str]) -> Mapping[str, str]:
        return dict(self.select("SELECT id, source FROM documents WHERE id IN {}", ids))

    def documents_from(self, sources: Sequence[str]) -> Mapping[str, Mapping[str, int]]:
        found: dict[str, dict[str, int]] = {}
        sql = "SELECT source, id, doc FROM documents WHERE source IN {} ORDER BY doc"
        for source, id, doc in self.select(sql, sources):
            found.setdefault(source, {})[id] = doc
        return found

    def put(self, readings: Sequence[ParsedSource], moved: Sequence[str] = ()) -> None:
        rows = [(reading.source, entry) for reading in readings for entry in reading.entries]
        old = self.lookup([entry.document.id for _, entry in rows])
        replacing = {old[e.document.id]: e for _, e in rows if e.document.id in old}
        self._exact.drop(self._reworded(replacing))
        self._unindex(list(old.values()))
        fresh = iter(range(self._last_doc() + 1, 1 << 62))
        docs = [old.get(entry.document.id) or next(fresh) for _, entry in rows]
        self._store_entries(dict(zip(docs, rows, strict=True)))
        self.sql.executemany(
            "REPLACE INTO texts VALUES (?, ?)",
            [(doc, entry.text) for doc, (_, entry) in zip(docs, rows, strict=True)],
        )
        self._drop_stale_vectors(old.values())
        self.select("DELETE FROM sources WHERE source IN {}", moved)
        self.sql.executemany(
            "REPLACE INTO sources VALUES (?, ?)", [(r.source, r.stamp) for r in readings]
        )

    def _reworded(self, entries: Mapping[int, Entry]) -> list[int]:
        """The stored docs whose new entries give the exact index other words."""

        def words(each: Entry | DocInfo) -> object:
            return kind_of(each.document), each.digest, fields_of(each.document, b"")

        stored = self.doc_infos(entries)
        return [doc for doc, info in stored.items() if words(info) != words(entries[doc])]

    def _write_rows(self, table: str, rows: Sequence[tuple[object, ...]]) -> None:
        """Each with its checksum, for `Reader.rows`."""
        if rows:
            sql = f"REPLACE INTO {table} VALUES ({'?, ' * len(rows[0])}?)"
            self.sql.executemany(sql, [(*row, checksum(*row)) for row in rows])

    @contextmanager
    def _indexing(self, entries: Mapping[int, Entry]) -> Iterator[None]:
        """Segments are built on another core while the rows, the caller's too, are written."""
        judgments = {d: e for d, e in entries.items() if isinstance(e.document, Judgment)}
        graph = self.snapshot.graph
        self._exact.add(entries)
        parts = self._builder.submit(segments.extended, self._folder, self.snapshot.parts, entries)
        try:
            yield
            self._write_rows("layouts", [(doc, e.layout) for doc, e in judgments.items()])
            self._write_rows("parses", [(doc, pack(e.parse)) for doc, e in judgments.items()])
            self._count_names([(entry.document, entry.parse) for entry in judgments.values()], 1)
            for queue in NEW_JUDGMENT_QUEUES:
                self.enqueue(queue, judgments)
            if entries:
                graph = graph.with_documents(entries)
        finally:
            wait([parts])
        self.snapshot = Snapshot("", graph, parts.result(), self.snapshot.authorities)
        self._latest = {doc: entry.parse for doc, entry in judgments.items()}

    def delete(self, docs: Sequence[int]) -> None:
        self._exact.drop(docs)
        self._unindex(docs)
        self._drop_rows(docs)

    def _drop_rows(self, docs: Sequence[int]) -> None:
        theirs = "SELECT source FROM documents WHERE doc IN {}"
        self.select(f"DELETE FROM sources WHERE source IN ({theirs})", docs)
        self.select("DELETE FROM documents WHERE doc IN {}", docs)
        self.select("DELETE FROM texts WHERE doc IN {}", docs)
        self._drop_stale_vectors(docs)

    def without_vectors(self) -> list[int]:
        sql = "SELECT doc FROM vectors WHERE recipe = ?"
        done = {doc for (doc,) in self.query(sql, (RECIPE,))} if self.has_vector_table() else ()
        return [doc for doc in self.docs("cases").tolist() if doc not in done]

    def set_vectors(self, vectors: Mapping[int, bytes]) -> None:
        self.sql.execute(database.VECTORS)
        infos = self.doc_infos(vectors).items()
        self._write_rows("vectors", [(doc, RECIPE, i.digest, vectors[doc]) for doc, i in infos])
        self._use(self.snapshot.graph)

    def _drop_stale_vectors(self, docs: Iterable[int]) -> None:
        """Those of the docs that are gone, or are no longer the same judgment."""
        if self.has_vector_table():
            cases, wanted = set(self.docs("cases").tolist()), set(docs)
            digest = "SELECT digest FROM documents WHERE documents.doc = vectors.doc"
            self.select(
                f"DELETE FROM vectors WHERE doc IN {{}} AND digest IS NOT ({digest})", wanted
            )
            self.select("DELETE FROM vectors WHERE doc IN {}", wanted - cases)

    def set_originals(self, originals: Mapping[int, int]) -> None:
        if originals:
            self._use(self.snapshot.graph.with_originals(originals))

    def set_links(self, links: Mapping[int, Sequence[Link]]) -> None:
        if not links:
            return
        self._set_rows("links", {doc: own for doc, own in links.items() if own}, links)
        self._use_index(self.snapshot.authorities.with_links(links))
        for doc, own in links.items():
            self._approved[doc] = [(doc, cited, n) for cited, n in approved(own).items()]

    def set_variants(self, variants: Sequence[VariantRow], gone: Collection[int]) -> None:
        if variants or gone:
            if gone or len(self._variants) > _MOST_VARIANTS:
                self._save_variants(set(gone))
                self._variants.clear()
            self._unsaved |= (rows := {row.number: row for row in variants})
            self._variants |= rows
            self._use_index(self.snapshot.authorities.with_variants(variants, gone))

    def _save_variants(self, gone: Collection[int] = ()) -> None:
        self._set_rows("variants", {n: r for n, r in self._unsaved.items() if n not in gone}, gone)
        self._unsaved = {}

    def set_authorities(self, infos: Sequence[AuthorityInfo], gone: Collection[int]) -> None:
        if infos or gone:
            self._set_rows("authorities", {info.number: info for info in infos}, gone)
            self._use_index(self.snapshot.authorities.with_authorities(infos, gone))

    def register(self) -> Mapping[int, Header]:
        """Without any row that is damaged."""
        decode = msgspec.msgpack.Decoder(Header).decode
        rows = self.query("SELECT number, CAST(header AS BLOB), checksum FROM register")
        return {row[0]: decode(row[1]) for row in rows if checksum(*row[:-1]) == row[-1]}

    def set_register(self, headers: Mapping[int, Header]) -> None:
        self._set_rows("register", headers, ())

    def _set_rows(self, table: str, values: Mapping[int, object], gone: Iterable[int]) -> None:
        self.select(f"DELETE FROM {table} WHERE rowid IN {{}}", gone)
        encoded = dict(zip(values, map(msgspec.msgpack.encode, values.values()), strict=True))
        self._write_rows(table, [(key, encoded[key]) for key in sorted(encoded)])

    def enqueue(self, queue: Queue, values: Iterable[int] | Iterable[str]) -> None:
        if items := list(values):
            row = queue, msgspec.msgpack.encode(items)
            self.sql.execute("INSERT INTO queues VALUES (?, ?)", row)

    def queued(self, queue: Queue, size: int) -> Iterator[list[Any]]:
        # Linking follows the last document, and leaves a core free for the rest of the index.
        self._exact.write(self.packed_texts, everything=True)
        values = sorted(self.waiting(queue))
        return (values[start : start + size] for start in range(0, len(values), size))

    def clear(self, queue: Queue) -> None:
        self.sql.execute("DELETE FROM queues WHERE queue = ?", (queue,))

    def commit(self) -> None:
        self._save_variants()
        if self.sql.total_changes == self._committed:
            return
        is_last = not self.query("SELECT 1 FROM queues LIMIT 1")
        self._exact.write(self.packed_texts, everything=is_last)
        graph = self.snapshot.graph
        if self._approved:
            edges = [edge for own in self._approved.values() for edge in own]
            graph = graph.with_links(self._approved, edges)
        index = self.snapshot.authorities
        index.file = index.file or arrays.write(self._folder, ".graph", index.arrays)
        files = {kind: [file for file, _ in parts] for kind, parts in self.snapshot.parts.items()}
        tables = {
            table: database.table_checksum(self.sql, table)
            for table in database.derived_tables(self.sql)
            if table not in database.CHECKED_BY_ROW
        }
        graph_file = arrays.write(self._folder, ".graph", graph.arrays)
        if is_last:
            self._exact.wait()
        parts = self.exact_index().parts
        stored = _json(Manifest(SIGNATURE, graph_file, index.file, files, tables, parts))
        self.sql.execute("UPDATE state SET version = ?, manifest = ?", (version_of(stored), stored))
        if os.name == "posix":  # the new names must be on disk before the database points to them
            descriptor = os.open(self._folder, os.O_RDONLY)
            os.fsync(descriptor)
            os.close(descriptor)
        self.sql.execute("COMMIT")
        self.sql.execute("BEGIN IMMEDIATE")
        self._committed, self._approved = self.sql.total_changes, {}
        self._use(graph)
        sweep(self._folder, stored + self._exact.unfinished)

    def _use(self, graph: Graph) -> None:
        self.snapshot = Snapshot("", graph, self.snapshot.parts, self.snapshot.authorities)

    def _use_index(self, authorities: AuthorityIndex) -> None:
        self.snapshot = Snapshot("", self.snapshot.graph, self.snapshot.parts, authorities)

    def _last_doc(self) -> int:
        row = self.sql.execute("SELECT seq FROM sqlite_sequence").fetchone()
        return int(row[0]) if row else 0

    def _unindex(self, docs: Sequence[int]) -> None:
        """Drop all that is derived from some documents."""
        if not docs:
            return
        infos, parses = self.doc_infos(docs), self.parses(docs)
        self._count_names([(infos[doc].document, parse) for doc, parse in parses.items()], -1)
        citers, dropped = {link.citing for link in self.links_to(docs)}, set(docs)
        kept = {doc: without_texts(self.links_from([doc]), dropped) for doc in citers}
        self.set_links(kept | dict.fromkeys(parses, ()))
        self.select("DELETE FROM parses WHERE doc IN {}", docs)
        self.select("DELETE FROM layouts WHERE doc IN {}", docs)
        self._latest = {}
        parts = {k: segments.without(self._folder, p, docs) for k, p in self.snapshot.parts.items()}
        graph = self.snapshot.graph.with_documents(dict.fromkeys(docs))
        self.snapshot = Snapshot("", graph, parts, self.snapshot.authorities)

    def _count_names(self, judgments: Sequence[tuple[Document, Parse]], step: int) -> None:
        headers = [each.header for each, _ in judgments if isinstance(each, Judgment)]
        names = Counter(("court", header.court) for header in headers if header.court)
        names.update(("judge", judge) for header in headers for judge in set(header.judges))
        provisions = Counter(
            (a.provision_id, a.act, a.number) for _, p in judgments for a in p.applied
        )
        for table, marks, counts in (
            ("names", "?, ?", names),
            ("provisions", "?, ?, ?", provisions),
        ):
            self.sql.executemany(
                f"INSERT INTO {table} VALUES ({marks}, ?) "
                "ON CONFLICT DO UPDATE SET uses = uses + excluded.uses",
                [(*key, step * count) for key, count in counts.items()],
            )
            if step < 0:
                self.sql.execute(f"DELETE FROM {table} WHERE NOT uses")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def sweep(folder: Path, manifest: str) -> None:
    """Delete the files that a committed manifest does not name. Open mappings outlive them."""
    for path in folder.iterdir():
        if path.suffix in (".segment", ".graph") and path.name not in manifest:
            with suppress(OSError):  # Windows refuses while it is mapped; a later sweep gets it
                path.unlink()
        elif path.suffix == exact.SUFFIX and path.name not in manifest:
            shutil.rmtree(path, ignore_errors=True)
