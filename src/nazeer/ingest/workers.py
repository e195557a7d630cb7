"""Reading sources in other processes, so that all cores work and no file can stop an add."""

import gc
import os
import struct
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import chain, islice
from queue import SimpleQueue
from typing import IO

import msgspec

from nazeer.errors import NazeerError
from nazeer.index.analyser import Analyser, tokens
from nazeer.ingest import child
from nazeer.read.sources.source import Source
from nazeer.records import Document, Skipped
from nazeer.store.protocol import ParsedSource

_SIZE = struct.Struct("<Q")
_CHUNK_BYTES, _CHUNK_SOURCES = 1 << 20, 128
_AHEAD = 48
"""Enough chunks to keep the workers busy while the writer merges segments."""
_NATIVE_FORMATS = frozenset({".pdf", ".docx", ".html", ".htm", ".xhtml"})
"""Parsed by libraries that can crash or hang."""


class ParsedBatch(msgspec.Struct):
    """What came of some sources."""

    readings: list[ParsedSource] = []
    skipped: list[Skipped] = []
    words: list[str] = []


def parsed_batch(sources: Iterable[Source], analyser: Analyser) -> ParsedBatch:
    from nazeer.read.documents import read_source

    result, read = ParsedBatch(), list[tuple[Source, list[Document]]]()
    for source in sources:
        with _skipping(source, result):
            read.append((source, read_source(source)))
    try:
        result.readings = _readings(read, analyser)
    except Exception:
        for each in read:
            with _skipping(each[0], result):
                result.readings += _readings([each], analyser)
    result.words = analyser.take_words()
    return result


def _readings(read: list[tuple[Source, list[Document]]], analyser: Analyser) -> list[ParsedSource]:
    from nazeer.ingest.prepare import prepare_all

    entries = iter(prepare_all([each for _, documents in read for each in documents], analyser))
    return [ParsedSource(s.key, s.stamp, list(islice(entries, len(found)))) for s, found in read]


@contextmanager
def _skipping(source: Source, result: ParsedBatch) -> Iterator[None]:
    try:
        yield
    except NazeerError as error:
        result.skipped.append(Skipped(source.key, str(error)))
    except Exception as error:  # no one file may stop the rest
        result.skipped.append(Skipped(source.key, f"reading it failed: {error!r}"))


def read_all(sources: Iterable[Source], processes: int = 0) -> Generator[ParsedBatch, None, None]:
    """In the order given. A little plain text is read here, to spare starting a worker."""
    chunks, count = _chunks(sources), processes or _cores()
    first = list(islice(chunks, max(count, 2)))
    if len(first) < 2 and all(s.suffix not in _NATIVE_FORMATS for chunk in first for s in chunk):
        yield from (parsed_batch(chunk, Analyser(collect_words=True)) for chunk in first)
        return
    count = min(count, len(first))
    workers: list[_Worker] = []
    idle: SimpleQueue[_Worker] = SimpleQueue()
    pending: deque[Future[list[ParsedBatch]]] = deque()

    def read(chunk: list[Source]) -> list[ParsedBatch]:
        worker = idle.get()
        try:
            return worker.read(chunk)
        finally:
            idle.put(worker)

    stopping, pool = threading.Event(), ThreadPoolExecutor(count)
    try:
        for _ in range(count):
            workers.append(_Worker(stopping))
            idle.put(workers[-1])
        for chunk in chain(first, chunks):
            pending.append(pool.submit(read, chunk))
            while pending and (pending[0].done() or len(pending) > _AHEAD + 8 * count):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        stopping.set()
        for worker in workers:
            worker.kill()
        pool.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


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


class _Worker:
    command = (sys.executable, "-P", "-m", __name__)

    def __init__(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        self._process, self._is_ready = None, False
        if child.can_fork():
            tokens("")  # loads what runs kernels, once for all
            self._process = child.fork(serve)

    def read(self, chunk: list[Source]) -> list[ParsedBatch]:
        """If the process is lost, find the source to blame by trying them one at a time."""
        if self._stopping.is_set():
            return []
        megabytes = sum(source.size for source in chunk) / 1e6
        seconds = float(os.environ.get("NAZEER_READ_SECONDS") or 60 + 120 * megabytes)
        process = self._ready()
        timer = threading.Timer(seconds, self.kill)
        timer.start()
        try:
            _send(process.stdin, chunk)
            return [msgspec.msgpack.decode(_receive(process.stdout), type=ParsedBatch)]
        except (OSError, EOFError):
            hung = timer.finished.wait(0.05)
            self.close()
        finally:
            timer.cancel()
        if len(chunk) > 1:
            return [result for source in chunk for result in self.read([source])]
        cause = f"was still at work after {seconds:.0f} seconds" if hung else "crashed"
        return [ParsedBatch(skipped=[Skipped(chunk[0].key, f"its parser {cause}")])]

    def _ready(self) -> child.Child:
        self._process = process = self._process or child.spawn(self.command)
        if not self._is_ready:
            try:
                _receive(process.stdout)
            except EOFError:
                raise NazeerError(f"Could not start a worker: {' '.join(self.command)}") from None
            self._is_ready = True
        return process

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process, self._is_ready = self._process, None, False
        if process:
            process.close()


def _send(pipe: IO[bytes], message: object) -> None:
    data = msgspec.msgpack.encode(message)
    pipe.write(_SIZE.pack(len(data)) + data)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    if len(prefix := pipe.read(_SIZE.size)) == _SIZE.size:
        (size,) = _SIZE.unpack(prefix)
        if len(data := pipe.read(size)) == size:
            return data
    raise EOFError


def serve() -> None:
    requests, replies = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not reach the pipe
    analyser = Analyser(collect_words=True)
    gc.disable()
    with suppress(EOFError, BrokenPipeError):
        _send(replies, None)
        while True:
            chunk = msgspec.msgpack.decode(_receive(requests), type=list[Source])
            _send(replies, parsed_batch(chunk, analyser))
            gc.collect(0)  # only what is new, since the parsers' caches are large


if __name__ == "__main__":
    serve()
