"""Correcting a stored document, and dropping corrections."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from nazeer.authorities.links import link, withdraw
from nazeer.errors import ReadError, UsageError
from nazeer.index.analyser import Analyser
from nazeer.ingest.add import stored_docs
from nazeer.ingest.put import revised
from nazeer.ingest.supplied import fields_in
from nazeer.read.sources.columns import fields_of
from nazeer.read.sources.source import Supplied
from nazeer.records import Document, Progress, Task
from nazeer.store.entry import DamagedError, Stored, kind_of
from nazeer.store.protocol import ParsedSource, Writer

FIELDS: dict[Task, tuple[str, ...]] = {
    "cases": ("title", "date", "court", "judges", "citations", "case_number"),
    "statutes": ("title", "act", "number"),
}
_BATCH = 500


def edit(writer: Writer, id: str, cells: Mapping[str, str], progress: Progress) -> None:
    """The cells are read as a row of --metadata is."""
    try:
        corrections = fields_of(dict(cells))
    except ReadError as error:
        raise UsageError(str(error)) from None
    (stored,) = writer.stored(stored_docs(writer, [id]))
    document, supplied = _whole(stored)
    allowed = FIELDS[kind_of(document)]
    if not cells or cells.keys() - allowed:
        raise UsageError(f"Say what to correct in {id}, out of: {', '.join(allowed)}.")
    supplied = replace(supplied, corrections=supplied.corrections | corrections)
    analyser = Analyser()
    entry = revised(document, supplied, analyser)
    if blank := [n for n in cells if n not in corrections or n not in fields_in(entry.document)]:
        raise UsageError(f"'{cells[blank[0]]}' gives no {blank[0].replace('_', ' ')}.")
    withdraw(writer, [stored.doc])
    stamp = writer.stamps([stored.source]).get(stored.source, "")
    writer.put([ParsedSource(stored.source, stamp, [entry])])
    link(writer, progress)
    writer.commit()


def reset(writer: Writer, ids: Sequence[str] | None, progress: Progress) -> int:
    """Drop the corrections and metadata of these, or of every judgment. Returns their number."""
    docs = stored_docs(writer, ids) if ids is not None else writer.docs("cases").tolist()
    docs = [doc for doc, said in writer.supplied(docs).items() if said.corrections or said.metadata]
    analyser = Analyser()
    for start in range(0, len(docs), _BATCH):
        readings = []
        for stored in writer.stored(batch := docs[start : start + _BATCH]):
            document, supplied = _whole(stored)
            kind = "statutes" if kind_of(document) == "statutes" else supplied.kind
            supplied = replace(supplied, corrections={}, metadata={}, kind=kind)
            entry = revised(document, supplied, analyser)
            # With no stamp, the next add reads its file and its own columns again.
            readings.append(ParsedSource(stored.source, "", [entry]))
        withdraw(writer, batch)
        writer.put(readings)
        progress("Reading headers", start + len(batch), len(docs))
    link(writer, progress)
    writer.commit()
    return len(docs)


def _whole(stored: Stored) -> tuple[Document, Supplied]:
    if stored.document is None or stored.supplied is None:
        raise DamagedError(f"{stored.id} fails its checksum")
    return stored.document, stored.supplied
