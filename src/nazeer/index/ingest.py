"""Adding and removing: what to read, which id it takes, and when to commit."""

import gc
import re
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice

from msgspec import Struct
from msgspec.structs import replace

from nazeer.errors import NotFoundError
from nazeer.index.entry import Entry, digest_of
from nazeer.index.links import link, withdraw
from nazeer.index.store import BATCH_POSTINGS, Store, Writer
from nazeer.index.workers import Harvest, read_all
from nazeer.read.source import Source
from nazeer.records import Progress, Skipped

BATCH_SECONDS = 3.0
"""How much finished work an interruption can cost."""
_COUNTED = 200_000
"""Up to this many files are listed first, so that progress has a total."""
_YOUNG_OBJECTS = 200_003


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
    with closing(read_all(sources)) as harvests:
        store(writer, harvests, report, progress, None if more else len(first))
    link(writer, progress)
    writer.commit()
    return report


def changed(
    writer: Writer, found: Iterable[Source | Skipped], report: AddReport
) -> Iterator[Source]:
    """Pass over what is held as it stands, and what was named twice."""
    items, seen = iter(found), set[int]()
    while batch := list(islice(_until_heavy(items), 256)):
        stamps = writer.stamps([each.key for each in batch if isinstance(each, Source)])
        for each in batch:
            if isinstance(each, Skipped):
                report.skipped.append(each)
            elif hash(each.key) not in seen:
                seen.add(hash(each.key))
                if stamps.get(each.key) == each.stamp:
                    report.unchanged += 1
                else:
                    yield each


def _until_heavy(items: Iterator[Source | Skipped]) -> Iterator[Source | Skipped]:
    """Members of archives carry their content, so a batch is bounded in bytes too."""
    size = 0
    for each in items:
        yield each
        size += len(each.data or b"") if isinstance(each, Source) else 0
        if size > 8 << 20:
            return


def store(
    writer: Writer, harvests: Iterable[Harvest], report: AddReport, progress: Progress,
    total: int | None = None,
) -> None:  # fmt: skip
    """Put all that was read, committing every batch but the last."""
    batch, postings, done, due = Harvest(), 0, 0, time.monotonic() + BATCH_SECONDS
    try:
        for harvest in harvests:
            report.skipped += harvest.skipped
            batch.readings += harvest.readings
            batch.words += harvest.words
            postings += sum(len(e.counts) + 100 for r in harvest.readings for e in r.entries)
            done += len(harvest.readings)
            progress("Reading", done + report.unchanged + len(report.skipped), total)
            if postings > BATCH_POSTINGS or time.monotonic() > due:
                full, batch, postings = batch, Harvest(), 0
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


def _put(writer: Writer, batch: Harvest, report: AddReport) -> None:
    former = writer.held_from([reading.source for reading in batch.readings])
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
