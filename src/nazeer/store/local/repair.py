"""Finding damage, and rebuilding all that is derived from the stored text."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

import msgspec
import zstandard

from nazeer.authorities.links import link
from nazeer.errors import NazeerError
from nazeer.index.analyser import Analyser
from nazeer.ingest.prepare import prepare
from nazeer.records import Document, Progress
from nazeer.store.entry import Entry, decompress, digest_of, unpack
from nazeer.store.local import database
from nazeer.store.local.arrays import DerivedFileError
from nazeer.store.local.reader import decode_document
from nazeer.store.local.snapshot import Snapshot
from nazeer.store.local.writer import LocalWriter
from nazeer.store.protocol import BATCH_POSTINGS, Damage


def verify(
    connection: sqlite3.Connection, folder: Path, manifest: str, progress: Progress
) -> list[Damage]:
    """A document whose own text is damaged is dropped, so that adding its file restores it."""
    try:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        return [
            Damage(
                f"{database.NAME} is damaged ({' '.join(verdict.split())}). "
                "Restore it from a backup, or add the files to a new collection.",
                repaired=False,
            )
        ]
    lost = {
        doc: Damage(f"The text of {id} was damaged, so it was dropped. Add {source} again.", False)
        for doc, id, source, document in _stored(connection, "Checking", progress)
        if document is None
    }
    found = list(lost.values())
    try:
        Snapshot.open(folder, manifest, check=True)
        for (parse,) in connection.execute("SELECT parse FROM parses"):
            unpack(parse)
    except (DerivedFileError, ValueError, sqlite3.OperationalError) as error:
        found.append(Damage(f"The index was damaged ({error}), and has been rebuilt.", True))
    if found:
        LocalWriter(connection, Snapshot.empty(), folder).drop_rows(list(lost))
        rebuild(connection, folder, progress)
    return found


def rebuild(connection: sqlite3.Connection, folder: Path, progress: Progress) -> LocalWriter:
    """In one transaction, so that no reader sees a part of the collection."""
    tables = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for name in {name for (name,) in tables}.difference(database.TRUTH_TABLES):
        connection.execute(f'DROP TABLE "{name}"')
    database.run(connection, database.DERIVED)
    writer = LocalWriter(connection, Snapshot.empty(), folder)
    analyser, batch, postings = Analyser(collect_words=True), dict[int, Entry](), 0
    for doc, id, _, document in _stored(connection, "Rebuilding the index", progress):
        if document is None:
            raise NazeerError(f"The stored text of {id} is damaged. Run: nazeer status --verify")
        batch[doc] = entry = prepare(document, analyser)
        info = msgspec.json.encode(entry.document).decode()
        connection.execute("UPDATE documents SET card = ? WHERE doc = ?", (info, doc))
        if (postings := postings + len(entry.counts)) > BATCH_POSTINGS:
            writer.index(batch, analyser.take_words())
            batch, postings = {}, 0
    writer.index(batch, analyser.take_words())
    link(writer, progress)
    writer.commit()
    return writer


def _stored(
    connection: sqlite3.Connection, stage: str, progress: Progress
) -> Iterator[tuple[int, str, str, Document | None]]:
    docs = connection.execute("SELECT doc FROM documents ORDER BY doc").fetchall()
    sql = "SELECT id, source, digest, card, text FROM documents LEFT JOIN texts USING (doc)"
    for done, (doc,) in enumerate(docs, 1):
        id, source, digest, info, stored = connection.execute(
            f"{sql} WHERE doc = ?", (doc,)
        ).fetchone()
        try:
            text = decompress(stored)
            document = msgspec.structs.replace(decode_document(info), text=text.decode())
        except (zstandard.ZstdError, msgspec.DecodeError, TypeError, ValueError, MemoryError):
            yield doc, id, source, None
        else:
            yield doc, id, source, document if digest_of(text) == digest else None
        progress(stage, done, len(docs))
