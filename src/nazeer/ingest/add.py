"""Adding and removing: what to read, which id it takes, and when to commit."""

import gc
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from nazeer.authorities.links import link, withdraw
from nazeer.errors import NotFoundError
from nazeer.ingest.workers import ParsedBatch, read_all
from nazeer.read.acts.bare_act import statute_id
from nazeer.read.sources.source import Source, told_in
from nazeer.records import Progress, Skipped, Statute
from nazeer.store.entry import Entry, digest_of
from nazeer.store.protocol import BATCH_POSTINGS, Store, Writer

BATCH_SECONDS = 3.0
"""How much finished work an interruption can cost."""
_COUNTED = 200_000
"""Up to this many files are listed first, so that progress has a total."""
_YOUNG_OBJECTS = 200_003
_HELD_AS_AN_ACT = "it is held as a bare Act, and was left as it is; to update it, give --act NAME"


class Renamed(Struct, frozen=True):
    source: str
    wanted: str
    id: str
    repeated: bool
    """The same source gave the id twice, as when an Act repeats a section number."""


class AddReport(Struct):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    """Files and records, which were not read again."""
    renamed: list[Renamed] = []
    skipped: list[Skipped] = []
    removed: int = 0
    """Documents that an updated source no longer gives."""


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Adding makes millions of objects and hardly a cycle, so looking for cycles is wasted."""
    young, *older = gc.get_threshold()
    gc.set_threshold(young and _YOUNG_OBJECTS, *older)
    try:
        yield
    finally:
        if young != _YOUNG_OBJECTS:  # or else another thread's add will put it back
            gc.set_threshold(young, *older)


@_collecting_seldom()
def add(writer: Writer, found: Iterable[Source | Skipped], progress: Progress) -> AddReport:
    report, items = AddReport(), iter(found)
    first = list(islice(_until_heavy(items), _COUNTED))
    more = list(islice(items, 1))
    sources = changed(writer, chain(first, more, items), report)
    with closing(read_all(sources)) as parsed_batches:
        store(writer, parsed_batches, report, progress, None if more else len(first))
    link(writer, progress)
    writer.commit()
    return report


def changed(
    writer: Writer, found: Iterable[Source | Skipped], report: AddReport
) -> Iterator[Source]:
    """Pass over what is held as it stands, and what was named twice."""
    items, seen = iter(found), set[int]()
    while batch := list(islice(_until_heavy(items), 256)):
        sources = [each for each in batch if isinstance(each, Source)]
        stamps = writer.stamps([each.key for each in sources])
        # An Act that was added as records is held under the key of their file.
        unsure = {s.within or s.key for s in sources if stamps.get(s.key) != s.stamp and not s.act}
        former = writer.documents_from(list(unsure)) if unsure else {}
        for each in batch:
            if isinstance(each, Skipped):
                report.skipped.append(each)
            elif each.within and each.within in former:
                if hash(each.within) not in seen:
                    seen.add(hash(each.within))
                    report.skipped.append(Skipped(each.within, _HELD_AS_AN_ACT))
            elif hash(each.key) not in seen:
                seen.add(hash(each.key))
                stamp = stamps.get(each.key, "")
                if stamp != each.stamp:
                    each = _as_before(writer, each, stamp, former.get(each.key, {}))
                if stamp == each.stamp:
                    report.unchanged += 1
                else:
                    yield each


def _as_before(writer: Writer, source: Source, stamp: str, own: Mapping[str, int]) -> Source:
    """A source that is added again keeps its kind and its Act, unless it is given others."""
    if source.act or source.kind == "cases":
        return source
    kind, act = told_in(stamp)
    if not kind and own and source.id not in own:
        # Removing one section drops its Act's stamp, but the others tell as much.
        for info in writer.doc_infos(islice(own.values(), 1)).values():
            held = info.document
            if isinstance(held, Statute) and held.act and held.number:
                is_split = held.id.startswith(statute_id(held.act, held.number))
                kind, act = ("statutes", held.act) if is_split else (None, None)
    return source.told(kind, act) if kind and source.kind in (None, kind) else source


def _until_heavy(items: Iterator[Source | Skipped]) -> Iterator[Source | Skipped]:
    """Members of archives carry their content, so a batch is bounded in bytes too."""
    size = 0
    for each in items:
        yield each
        size += len(each.data or b"") if isinstance(each, Source) else 0
        if size > 8 << 20:
            return


def store(
    writer: Writer, parsed_batches: Iterable[ParsedBatch], report: AddReport, progress: Progress,
    total: int | None = None,
) -> None:  # fmt: skip
    """Put all that was read, committing every batch but the last."""
    batch, postings, done, due = ParsedBatch(), 0, 0, time.monotonic() + BATCH_SECONDS
    try:
        for parsed_batch in parsed_batches:
            report.skipped += parsed_batch.skipped
            batch.readings += parsed_batch.readings
            batch.words += parsed_batch.words
            postings += sum(len(e.counts) + 100 for r in parsed_batch.readings for e in r.entries)
            done += len(parsed_batch.readings)
            progress("Reading", done + report.unchanged + len(report.skipped), total)
            if postings > BATCH_POSTINGS or time.monotonic() > due:
                full, batch, postings = batch, ParsedBatch(), 0
                _put(writer, full, report)
                del full
                writer.commit()
                due = time.monotonic() + BATCH_SECONDS
    except KeyboardInterrupt:
        if batch.readings:  # empty while a put is under way, which must not be committed
            _put(writer, batch, report)
            writer.commit()
        raise
    _put(writer, batch, report)


def held(store: Store, ids: Sequence[str]) -> list[int]:
    docs = store.lookup(ids)
    if missing := [id for id in ids if id not in docs]:
        raise NotFoundError(f"Nothing was removed: the collection has no {', '.join(missing)}.")
    return list(docs.values())


def remove(writer: Writer, ids: Sequence[str], progress: Progress) -> None:
    docs = held(writer, ids)
    withdraw(writer, docs)
    writer.delete(docs)
    link(writer, progress)
    writer.commit()


def _put(writer: Writer, batch: ParsedBatch, report: AddReport) -> None:
    former = writer.documents_from([reading.source for reading in batch.readings])
    taken = set(writer.owners([e.document.id for r in batch.readings for e in r.entries]))
    readings, replaced, dropped = [], list[int](), list[int]()
    for reading in batch.readings:
        own, entries = dict(former.get(reading.source, {})), list[Entry]()
        given = set[str]()
        for entry in reading.entries:
            wanted = entry.document.id
            if id := _former_id(wanted, own):
                replaced.append(own.pop(id))
                report.updated += 1
            else:
                id = _free_id(writer, entry, reading.source, taken)
                report.added += 1
                if id != wanted:
                    report.renamed.append(Renamed(reading.source, wanted, id, wanted in given))
            taken.add(id)
            given.add(wanted)
            if id != wanted:
                entry = replace(entry, document=replace(entry.document, id=id))
            entries.append(entry)
        dropped += own.values()
        report.removed += len(own)
        readings.append(replace(reading, entries=entries))
    if replaced or dropped:
        withdraw(writer, replaced + dropped)
    if dropped:
        writer.delete(dropped)
    writer.put(readings, batch.words)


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
