"""Adding and removing: what to read, and when to commit."""

import gc
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path

from nazeer.authorities.links import link, withdraw
from nazeer.errors import NotFoundError
from nazeer.ingest.bulk_repeats import BulkRepeats
from nazeer.ingest.put import put
from nazeer.ingest.report import AddReport, Known
from nazeer.ingest.supplied import remembered
from nazeer.ingest.vectors import encode_after_add
from nazeer.ingest.workers import ParsedBatch, read_all
from nazeer.read.sources.bulk import is_repacked
from nazeer.read.sources.contents import printable
from nazeer.read.sources.options import is_gone
from nazeer.read.sources.source import Source
from nazeer.records import Progress, Skipped
from nazeer.store.protocol import BATCH_POSTINGS, Store, Writer

BATCH_SECONDS = 3.0
"""How much finished work an interruption can cost."""
_COUNTED = 200_000
"""Up to this many files are listed first, so that progress has a total."""
_YOUNG_OBJECTS = 200_003
_STORED_AS_AN_ACT = (
    "it is stored as a bare Act, and was left as it is; to update it, give --act NAME"
)


@contextmanager
def _rare_garbage_collection() -> Iterator[None]:
    """Adding makes millions of objects and hardly a cycle, so looking for cycles is wasted."""
    young, *older = gc.get_threshold()
    gc.set_threshold(young and _YOUNG_OBJECTS, *older)
    try:
        yield
    finally:
        if young != _YOUNG_OBJECTS:  # or else another thread's add will put it back
            gc.set_threshold(young, *older)


@_rare_garbage_collection()
def add(writer: Writer, found: Iterable[Source | Skipped], progress: Progress) -> AddReport:
    report, items = AddReport(), iter(found)
    first = list(islice(_until_heavy(items), _COUNTED))
    more = list(islice(items, 1))
    sources = changed(writer, chain(first, more, items), report)
    with closing(read_all(sources)) as parsed_batches:
        store(writer, parsed_batches, report, progress, None if more else len(first))
    link(writer, progress)
    writer.commit()
    encode_after_add(writer, progress)
    return report


def changed(
    writer: Writer, found: Iterable[Source | Skipped], report: AddReport
) -> Iterator[Source]:
    """The sources to read, each with what the user supplied for it before."""
    items, seen, repeats = iter(found), set[int](), BulkRepeats(writer, report)
    while batch := list(islice(_until_heavy(items), 256)):
        batch = repeats.once_each(batch)
        sources = [each for each in batch if isinstance(each, Source)]
        stamps = writer.stamps([each.key for each in sources])
        unsure = {
            each.key: each.within
            for each in sources
            if stamps.get(each.key) != each.stamp or each.metadata or each.kind
        }
        # An Act that was added from records is stored under the key of their file.
        former = writer.documents_from([*unsure, *set(filter(None, unsure.values()))])
        supplied = writer.supplied(doc for key in unsure for doc in former.get(key, {}).values())
        for each in batch:
            if isinstance(each, Skipped):
                report.skipped.append(each)
            elif each.within and each.within in former:
                if hash(each.within) not in seen:
                    seen.add(hash(each.within))
                    report.skipped.append(Skipped(each.within, _STORED_AS_AN_ACT))
            elif hash(each.key) not in seen:
                seen.add(hash(each.key))
                own = former.get(each.key, {}).values()
                source, is_news = remembered(each, [supplied[doc] for doc in own])
                if is_news or stamps.get(each.key) != each.stamp:
                    yield source
                else:
                    report.unchanged += 1


def missing(writer: Writer, paths: Iterable[str | os.PathLike[str]]) -> list[Known]:
    """The documents whose files were in these folders, and are gone."""
    folders = [Path(path).resolve() for path in paths if Path(path).is_dir()]
    prefixes = [printable(str(folder).removesuffix(os.sep) + os.sep) for folder in folders]
    return [
        Known(source, id)
        for prefix in prefixes
        for id, source in sorted(writer.ids_under(prefix).items())
        if is_gone(source) and not is_repacked(source)
    ]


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
            report.incomplete += parsed_batch.incomplete
            batch.readings += parsed_batch.readings
            postings += sum(len(e.counts) + 100 for r in parsed_batch.readings for e in r.entries)
            done += len(parsed_batch.readings)
            progress("Reading", done + report.unchanged + len(report.skipped), total)
            if postings > BATCH_POSTINGS or time.monotonic() > due:
                full, batch, postings = batch, ParsedBatch(), 0
                put(writer, full, report)
                del full
                writer.commit()
                due = time.monotonic() + BATCH_SECONDS
    except KeyboardInterrupt:
        if batch.readings:  # empty while a put is under way, which must not be committed
            put(writer, batch, report)
            writer.commit()
        raise
    put(writer, batch, report)


def stored_docs(store: Store, ids: Sequence[str]) -> list[int]:
    docs = store.lookup(ids)
    if absent := [id for id in ids if id not in docs]:
        raise NotFoundError(f"Nothing was changed: the collection has no {', '.join(absent)}.")
    return list(docs.values())


def remove(writer: Writer, ids: Sequence[str], progress: Progress) -> list[str]:
    """Returns the ids of their copies that remain."""
    docs = stored_docs(writer, ids)
    copies = {copy for info in writer.doc_infos(docs).values() for copy in info.copies}
    remaining = sorted(writer.ids(list(copies.difference(docs))))
    withdraw(writer, docs)
    writer.delete(docs)
    link(writer, progress)
    writer.commit()
    return remaining
