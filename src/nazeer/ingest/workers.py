"""Reading sources in other processes, so that all cores work and no file can stop an add."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from importlib import import_module
from itertools import chain, islice
from typing import TypeAlias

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
_FEW_PDFS = 128
"""So many are analysed in about the time that workers would take to load the kernels for it."""


class ParsedBatch(msgspec.Struct):
    """The documents of some sources, and the sources that failed."""

    readings: list[ParsedSource] = []
    skipped: list[Skipped] = []
    incomplete: list[Skipped] = []


_Read: TypeAlias = list[tuple[Source, list[Document]]]


def parsed_batch(sources: Iterable[Source], analyser: Analyser) -> ParsedBatch:
    return _analysed(*_read(sources), analyser)


def _read(sources: Iterable[Source]) -> tuple[_Read, ParsedBatch]:
    """The documents, and a batch that as yet has only what went wrong."""
    from nazeer.read.documents import read_source

    result, read = ParsedBatch(), _Read()
    for source in sources:
        with _skipping(source, result):
            gaps: list[str] = []
            read.append((replace(source, data=None), read_source(source, gaps.append)))
            result.incomplete += [Skipped(source.key, gap) for gap in gaps]
    return read, result


def _analysed(read: _Read, result: ParsedBatch, analyser: Analyser) -> ParsedBatch:
    try:
        result.readings = _readings(read, analyser)
    except Exception:
        for each in read:
            with _skipping(each[0], result):
                result.readings += _readings([each], analyser)
    return result


def _readings(read: _Read, analyser: Analyser) -> list[ParsedSource]:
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
    first += islice(chunks, _FEW_PDFS if _are_pdfs(first) else 0)
    if len(first) <= _FEW_PDFS and _are_pdfs(first):
        yield from _read_few(first, processes)
        return
    yield from map_batches(
        _parse_in_worker,
        chain(first, chunks),
        on_lost=_blame,
        setup=_warm_up,
        timeout=_timeout,
        processes=processes,
    )


def _read_few(chunks: list[list[Source]], processes: int) -> Iterator[ParsedBatch]:
    """Workers only read, and the analysis is done here, where the kernels are needed anyway."""
    extracted = map_batches(
        _read,
        chunks,
        on_lost=lambda source, error: (_Read(), _blame(source, error)),
        setup=_load_readers,
        timeout=_timeout,
        processes=processes,
    )
    with closing(extracted):
        analyser = Analyser()
        yield from (_analysed(read, result, analyser) for read, result in extracted)


def _are_pdfs(chunks: list[list[Source]]) -> bool:
    return all(source.suffix == ".pdf" for chunk in chunks for source in chunk)


def _timeout(chunk: list[Source]) -> float:
    return parser_timeout(sum(source.size for source in chunk))


def _parse_in_worker(chunk: list[Source]) -> ParsedBatch:
    return parsed_batch(chunk, _worker_analyser())


@cache
def _worker_analyser() -> Analyser:
    """One for the worker's life, so that it stems each word once."""
    return Analyser()


def _warm_up() -> None:
    """Load or compile the kernels that reading needs, so that no file's time goes on that."""
    _load_readers()
    import_module("nazeer.ingest.prepare")
    load_kernels()


def _load_readers() -> None:
    import_module("nazeer.read.documents")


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
