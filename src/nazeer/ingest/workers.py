"""Reading sources in other processes, so that all cores work and no file can stop an add."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from itertools import chain, islice

import msgspec
from msgspec.structs import replace

from nazeer.errors import NazeerError
from nazeer.index.analyser import Analyser
from nazeer.kernels import load_kernels
from nazeer.processes import ChildLost, map_batches
from nazeer.read.isolated import NATIVE_FORMATS, parser_timeout
from nazeer.read.sources.source import Source
from nazeer.records import Document, Skipped
from nazeer.store.protocol import ParsedSource

_CHUNK_BYTES, _CHUNK_SOURCES = 1 << 20, 128


class ParsedBatch(msgspec.Struct):
    """The documents of some sources, and the sources that failed."""

    readings: list[ParsedSource] = []
    skipped: list[Skipped] = []
    incomplete: list[Skipped] = []


def parsed_batch(sources: Iterable[Source], analyser: Analyser) -> ParsedBatch:
    from nazeer.read.documents import read_source

    result, read = ParsedBatch(), list[tuple[Source, list[Document]]]()
    for source in sources:
        with _skipping(source, result):
            gaps: list[str] = []
            read.append((source, read_source(source, gaps.append)))
            result.incomplete += [Skipped(source.key, gap) for gap in gaps]
    try:
        result.readings = _readings(read, analyser)
    except Exception:
        for each in read:
            with _skipping(each[0], result):
                result.readings += _readings([each], analyser)
    return result


def _readings(read: list[tuple[Source, list[Document]]], analyser: Analyser) -> list[ParsedSource]:
    from nazeer.ingest.prepare import prepare_all

    entries = iter(prepare_all([each for _, documents in read for each in documents], analyser))
    return [
        ParsedSource(
            source.key,
            source.stamp,
            [replace(each, supplied=source.supplied) for each in islice(entries, len(found))],
            source.is_record,
        )
        for source, found in read
    ]


@contextmanager
def _skipping(source: Source, result: ParsedBatch) -> Iterator[None]:
    try:
        yield
    except NazeerError as error:
        result.skipped.append(Skipped(source.key, str(error)))
    except Exception as error:  # no one file may stop the rest
        result.skipped.append(Skipped(source.key, f"reading it failed: {error!r}"))


def read_all(sources: Iterable[Source], processes: int = 0) -> Generator[ParsedBatch, None, None]:
    """Parse sources in the order given. A little plain text is not worth starting a worker."""
    chunks = _chunks(sources)
    first = list(islice(chunks, 2))
    if len(first) < 2 and all(s.suffix not in NATIVE_FORMATS for chunk in first for s in chunk):
        yield from (parsed_batch(chunk, Analyser()) for chunk in first)
        return
    yield from map_batches(
        _parse_in_worker,
        chain(first, chunks),
        on_lost=_blame,
        setup=_warm_up,
        timeout=lambda chunk: parser_timeout(sum(source.size for source in chunk)),
        processes=processes,
    )


def _parse_in_worker(chunk: list[Source]) -> ParsedBatch:
    return parsed_batch(chunk, _worker_analyser())


@cache
def _worker_analyser() -> Analyser:
    """One for the worker's life, so that it stems each word once."""
    return Analyser()


def _warm_up() -> None:
    """Load or compile the kernels that reading needs, so that no file's time goes on that."""
    for module in ("nazeer.read.documents", "nazeer.ingest.prepare"):
        import_module(module)
    load_kernels()


def _blame(source: Source, error: ChildLost) -> ParsedBatch:
    return ParsedBatch(skipped=[Skipped(source.key, f"its parser {error}")])


def _chunks(sources: Iterable[Source]) -> Iterator[list[Source]]:
    chunk, size = list[Source](), 0
    for source in sources:
        chunk.append(source)
        size += _CHUNK_BYTES if source.suffix == ".pdf" else source.size
        if size >= _CHUNK_BYTES or len(chunk) == _CHUNK_SOURCES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
