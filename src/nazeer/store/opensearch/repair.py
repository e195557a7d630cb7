"""Finding damage, and rebuilding all that is derived from the stored text."""

from collections.abc import Iterator

import msgspec
import zstandard
from msgspec.structs import replace

from nazeer.authorities.links import STEPS, link
from nazeer.index.analyser import Analyser
from nazeer.ingest.prepare import prepare
from nazeer.records import Document, Progress
from nazeer.store.entry import decompress, digest_of
from nazeer.store.opensearch.documents import all_of
from nazeer.store.opensearch.reader import decode_document
from nazeer.store.opensearch.state import SIGNATURE
from nazeer.store.opensearch.view import batched, binary
from nazeer.store.opensearch.writer import ClusterWriter
from nazeer.store.protocol import Damage


def verify(writer: ClusterWriter, progress: Progress) -> list[Damage]:
    """A document whose own text is damaged is dropped, so that adding its file restores it."""
    state = writer.state()
    lost = [each for each in _stored(writer, "Checking", progress) if each[3] is None]
    found = [
        Damage(f"The text of {id} was damaged, so it was dropped. Add {source} again.", False)
        for _, id, source, _ in lost
    ]
    if state.signature != SIGNATURE:
        found.append(Damage("The index was out of date or incomplete, and has been rebuilt.", True))
    if found:
        writer.set_state(replace(state, signature="", version=""))
        writer.drop_stamps(source for _, _, source, _ in lost)
        writer.drop_documents([doc for doc, *_ in lost])
        _rebuild(writer, progress)
        writer.set_state(replace(state, signature=SIGNATURE, version=""))
        writer.commit()
    return found


def _rebuild(writer: ClusterWriter, progress: Progress) -> None:
    for type in ("node", "learned", "words"):
        writer.drop_all(type)
    for queue in STEPS:
        writer.clear(queue)
    analyser = Analyser(collect_words=True)
    for batch in batched(_stored(writer, "Rebuilding the index", progress), 500):
        entries = {
            doc: (source, prepare(document, analyser))
            for doc, _, source, document in batch
            if document
        }
        writer.index(entries, analyser.take_words(), replacing=entries)
        writer.index_nodes(entry for _, entry in entries.values())
    link(writer, progress)
    writer.commit()


def _stored(
    writer: ClusterWriter, stage: str, progress: Progress
) -> Iterator[tuple[int, str, str, Document | None]]:
    total = writer.size("cases").documents + writer.size("statutes").documents
    for done, hit in enumerate(writer.stored(all_of(), "id", "source", "digest", "card"), 1):
        id, source, digest = (binary(hit, name).decode() for name in ("id", "source", "digest"))
        try:
            text = decompress(binary(hit, "text"))
            document = replace(decode_document(binary(hit, "card")), text=text.decode())
        except (zstandard.ZstdError, msgspec.DecodeError, KeyError, ValueError, MemoryError):
            yield hit["sort"][0], id, source, None
        else:
            yield hit["sort"][0], id, source, document if digest_of(text) == digest else None
        progress(stage, done, total)
