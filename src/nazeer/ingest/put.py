"""Storing a batch: which document each entry is, and so which id it takes."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from nazeer.authorities.links import withdraw
from nazeer.index.analyser import Analyser
from nazeer.ingest.report import AddReport, Known, Renamed
from nazeer.ingest.supplied import described, merged
from nazeer.ingest.workers import ParsedBatch
from nazeer.read.sources.options import is_gone
from nazeer.read.sources.source import Supplied
from nazeer.records import Document, Judgment
from nazeer.store.entry import Entry, decompress, digest_of, kind_of
from nazeer.store.protocol import ParsedSource, Writer


def put(writer: Writer, batch: ParsedBatch, report: AddReport) -> None:
    former = writer.documents_from([reading.source for reading in batch.readings])
    wanted_ids = [entry.document.id for reading in batch.readings for entry in reading.entries]
    taken = set(writer.owners(wanted_ids))
    new = [reading for reading in batch.readings if reading.source not in former]
    twins = _Twins(writer, new, busy={doc for own in former.values() for doc in own.values()})
    supplied = writer.supplied(twins.busy)
    readings, replaced, dropped = [], list[int](), list[int]()
    for reading in batch.readings:
        own, entries, given = dict(former.get(reading.source, {})), list[Entry](), set[str]()
        if reading.source not in former and (same := twins.of(reading)):
            if same[0].document.id != reading.entries[0].document.id:
                report.duplicates.append(Known(reading.source, same[0].document.id))
            if moving := twins.move(reading, same):
                readings.append(replace(reading, entries=moving))
            changed = [each.supplied for each in moving] != [each.supplied for each in same]
            report.updated += len(moving) if changed else 0
            report.unchanged += not (moving and changed)
            continue
        for entry in reading.entries:
            wanted = entry.document.id
            is_alone = len(own) == len(reading.entries) == 1 and kind_of(entry.document) == "cases"
            if id := _former_id(wanted, own) or (next(iter(own)) if is_alone else None):
                replaced.append(doc := own.pop(id))
                entry = _corrected(entry, supplied[doc])
                report.updated += 1
            else:
                id = _free_id(writer, entry, reading.source, taken)
                report.added += 1
                if id != wanted:
                    report.renamed.append(Renamed(reading.source, wanted, id, wanted in given))
            taken.add(id)
            given.add(wanted)
            entries.append(replace(entry, document=replace(entry.document, id=id)))
        dropped += own.values()
        report.removed += len(own)
        readings.append(replace(reading, entries=entries))
        twins.note(entries)
    if outdated := [*replaced, *dropped, *twins.moved]:
        withdraw(writer, outdated)
    if dropped:
        writer.delete(dropped)
    writer.put(readings, list(twins.moved.values()))


def revised(document: Document, supplied: Supplied, analyser: Analyser) -> Entry:
    """The entry of a document, with its text, once the user has supplied this."""
    from nazeer.ingest.prepare import prepare

    document, supplied = described(document, supplied)
    return replace(prepare(document, analyser), supplied=supplied)


def _with_text(entry: Entry) -> Document:
    return replace(entry.document, text=decompress(entry.text).decode())


def _corrected(entry: Entry, old: Supplied) -> Entry:
    """A file that is read again keeps the corrections to its document."""
    if not (corrections := merged(old, entry.supplied).corrections):
        return entry
    return revised(_with_text(entry), replace(entry.supplied, corrections=corrections), Analyser())


class _Twin(NamedTuple):
    document: Document
    supplied: Supplied


class _Twins:
    """Finds the documents that a new source only repeats: it was moved, renamed or copied.

    A file repeats any judgment with its text. A record or a section must have the id too, since
    test collections and Acts give one text several ids. Conflicting metadata makes it another.
    """

    def __init__(self, writer: Writer, new: Sequence[ParsedSource], busy: set[int]) -> None:
        self.busy = busy
        """The docs that this batch replaces."""
        self.moved: dict[int, str] = {}
        """The docs that change their source, with the one that they had."""
        entries = [entry for reading in new for entry in reading.entries]
        texts = writer.postings({entry.parse.bands[0] for entry in entries if entry.parse.bands})
        ids = [id for each in entries for id in _usual_ids(each)]
        docs = set(writer.lookup(ids).values()).union(*texts.values()) - busy
        infos, digests = writer.doc_infos(docs), {entry.digest for entry in entries}
        infos = {doc: info for doc, info in infos.items() if info.digest in digests}
        supplied = writer.supplied(infos)
        self._docs = {info.document.id: doc for doc, info in infos.items()}
        self._sources = writer.owners(list(self._docs))
        self._by_digest: dict[str, list[_Twin]] = {}
        for doc, info in sorted(infos.items(), key=lambda pair: pair[1].document.id):
            self._by_digest.setdefault(info.digest, []).append(_Twin(info.document, supplied[doc]))

    def note(self, entries: Sequence[Entry]) -> None:
        """Later sources of the batch may repeat these."""
        for entry in entries:
            twin = _Twin(entry.document, entry.supplied)
            self._by_digest.setdefault(entry.digest, []).append(twin)

    def of(self, reading: ParsedSource) -> list[_Twin]:
        """A twin for each of its entries, or else nothing."""
        found: dict[str, _Twin] = {}
        for entry in reading.entries:
            by_text = isinstance(entry.document, Judgment) and not reading.is_record
            fields, ids = entry.supplied.fields, _usual_ids(entry)
            fitting = [
                twin
                for twin in self._by_digest.get(entry.digest, ())
                if twin.document.id not in found
                and (twin.document.id in ids or (by_text and kind_of(twin.document) == "cases"))
                and entry.supplied.kind in (None, kind_of(twin.document))
                and _agree(fields, twin.supplied.columns | twin.supplied.metadata)
            ]
            if not fitting:
                return []
            twin = min(fitting, key=lambda twin: twin.document.id not in ids)
            found[twin.document.id] = twin
        return list(found.values())

    def move(self, reading: ParsedSource, twins: Sequence[_Twin]) -> list[Entry]:
        """The entries by which this source takes over from one that is gone, or that said less."""
        pairs = list(zip(reading.entries, twins, strict=True))
        ids = [twin.document.id for twin in twins]
        if any(id not in self._docs or self._docs[id] in self.moved for id in ids):
            return []
        says_more = any(e.supplied.fields.keys() - t.supplied.fields.keys() for e, t in pairs)
        if not says_more and not all(is_gone(self._sources[id]) for id in ids):
            return []
        self.moved |= {self._docs[id]: self._sources[id] for id in ids}
        entries = []
        for entry, twin in pairs:
            supplied = merged(twin.supplied, entry.supplied)
            if supplied.fields == entry.supplied.fields and (
                kind_of(entry.document) == kind_of(twin.document) == "cases"
            ):
                document = replace(entry.document, id=twin.document.id)
                entries.append(replace(entry, document=document, supplied=supplied))
            else:
                document = replace(twin.document, text=_with_text(entry).text)
                entries.append(revised(document, supplied, Analyser()))
        return entries


def _agree(first: Mapping[str, str], second: Mapping[str, str]) -> bool:
    return all(first[name] == second[name] for name in first.keys() & second.keys())


def _usual_ids(entry: Entry) -> tuple[str, str]:
    """The id that it asks for, and the one that it gets if that is in use."""
    return entry.document.id, f"{entry.document.id}-{entry.digest[:8]}"


def _former_id(wanted: str, own: Mapping[str, int]) -> str | None:
    """The id that this source gave the document before."""
    if not own or wanted in own:
        return wanted if own else None
    suffixed = re.compile(rf"{re.escape(wanted)}-[0-9a-f]{{8}}")
    return next(filter(suffixed.fullmatch, own), None)


def _free_id(writer: Writer, entry: Entry, source: str, taken: set[str]) -> str:
    id, digest = entry.document.id, entry.digest
    while id in taken:
        id = f"{entry.document.id}-{digest[:8]}"
        taken.update(writer.owners([id]))
        digest = digest_of(f"{digest}{source}".encode())
    return id
