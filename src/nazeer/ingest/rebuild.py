"""Finding damage, and rebuilding all that is derived from the stored text."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice

from msgspec.structs import replace

from nazeer.authorities.links import link
from nazeer.authorities.register import restore_register
from nazeer.errors import NazeerError
from nazeer.ingest.supplied import from_format_1
from nazeer.ingest.vectors import encode_after_add
from nazeer.ingest.workers import read_all
from nazeer.read.sources.source import Source, Supplied
from nazeer.records import Judgment, Progress
from nazeer.store.entry import DamagedError, Entry, Stored
from nazeer.store.protocol import BATCH_POSTINGS, OUTDATED, Backend, Damage, Writer

_STAGE = "Rebuilding the index"


@contextmanager
def writing(backend: Backend, progress: Progress) -> Iterator[Writer]:
    """The collection's writer, once its index is current and whole."""
    with backend.writing(progress) as writer:
        if writer.fault:
            rebuild(writer, progress)
        yield writer


def verify(backend: Backend, progress: Progress) -> list[Damage]:
    """A document that is itself damaged is dropped, so that adding its file restores it."""
    try:
        if not backend.exists():
            with backend.reading():  # raises, unless the place reads as an empty collection
                return []
        with backend.writing(progress) as writer:
            writer.inspect()
            damaged, total = [], writer.count()
            for done, each in enumerate(writer.stored(), 1):
                damaged += [] if each.document else [each]
                progress("Checking", done, total)
            found = [
                Damage(f"{each.id} was damaged, so it was dropped. Add {each.source} again.", False)
                for each in damaged
            ]
            if writer.fault not in (None, OUTDATED):
                found.append(Damage(f"The index has been rebuilt, since {writer.fault}.", True))
            if found or writer.fault:
                had_vectors = writer.count_vectors()
                rebuild(writer, progress, damaged)
                if had_vectors:
                    encode_after_add(writer, progress)
            return found
    except DamagedError as error:
        return [Damage(str(error), repaired=False)]


def rebuild(writer: Writer, progress: Progress, damaged: Sequence[Stored] = ()) -> None:
    """Parse every stored text again, on all cores, under what the user supplied."""
    waiting: dict[str, tuple[str, Supplied]] = {}

    def sources() -> Iterator[Source]:
        for each in _with_supplied(writer):
            if not (document := each.document) or not each.supplied:
                raise DamagedError(f"{each.id} fails its checksum")
            waiting[key := str(each.doc)] = each.source, each.supplied
            # A statute has no header to parse again, so it keeps the names that it has.
            fields = each.supplied.fields if isinstance(document, Judgment) else {}
            yield Source(key, each.id, "", len(document.text), fields=fields, stored=document)

    with writer.rebuilding(damaged), closing(read_all(sources())) as batches:
        entries = dict[int, tuple[str, Entry]]()
        done, postings, total = 0, 0, writer.count()
        progress(_STAGE, done, total)
        for batch in batches:
            for skipped in batch.skipped:
                source = waiting[skipped.source][0]
                raise NazeerError(f"The index could not be rebuilt. {source}: {skipped.cause}")
            for reading in batch.readings:
                (entry,), (source, supplied) = reading.entries, waiting.pop(reading.source)
                entries[int(reading.source)] = source, replace(entry, supplied=supplied)
                postings += len(entry.counts)
            progress(_STAGE, done := done + len(batch.readings), total)
            if postings > BATCH_POSTINGS:
                writer.reindex(entries)
                entries, postings = {}, 0
        writer.reindex(entries)
        restore_register(writer)
        link(writer, progress)


def _with_supplied(writer: Writer) -> Iterator[Stored]:
    """Every document. What was supplied for one in format 1 is worked out from its stamp."""
    stored = writer.stored()
    while batch := list(islice(stored, 100)):
        stamps = writer.stamps([each.source for each in batch if not each.supplied])
        for each in batch:
            if each.document and not each.supplied:
                supplied = from_format_1(each.document, each.source, stamps.get(each.source, ""))
                each = replace(each, supplied=supplied)
            yield each
