"""Changes to the exact index. They are made on another thread, while the writer goes on."""

from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from nazeer.records import Task
from nazeer.store.entry import Entry, kind_of, size_of
from nazeer.store.local import exact
from nazeer.store.local.exact import ExactIndex, Part, Read, Texts


class ExactWriter:
    def __init__(self, folder: Path, parts: Mapping[Task, list[Part]]) -> None:
        self._folder = folder
        self._parts = {kind: list(own) for kind, own in parts.items()}
        self._thread = ThreadPoolExecutor(1)
        self._pending: list[tuple[Task, Future[Part]]] = []

    def add(self, entries: Mapping[int, Entry], read: Read) -> None:
        for kind, parts in self._settled().items():
            new = {
                d: (e.document, e.text) for d, e in entries.items() if kind_of(e.document) == kind
            }
            if new:
                merged = exact.to_merge(parts, sum(size_of(text) for _, text in new.values()))
                docs = [doc for part in merged for doc in part.docs]
                self._replace(kind, merged, {**read(docs), **new})

    def drop(self, docs: Collection[int], read: Read) -> None:
        for kind in self._settled():
            for part in exact.holding(self._parts[kind], docs):
                self._settled()  # so that the texts of only one part are in memory
                self._replace(kind, [part], read(set(part.docs).difference(docs)))

    def clear(self) -> None:
        for parts in self._settled().values():
            parts.clear()

    def index(self) -> ExactIndex:
        """With every change so far."""
        return ExactIndex(self._folder, {k: list(parts) for k, parts in self._settled().items()})

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _replace(self, kind: Task, old: list[Part], texts: Texts) -> None:
        for part in old:
            self._parts[kind].remove(part)
        if texts:
            self._pending.append((kind, self._thread.submit(exact.write, self._folder, texts)))

    def _settled(self) -> dict[Task, list[Part]]:
        while self._pending:
            kind, future = self._pending[0]
            self._parts[kind].append(future.result())
            del self._pending[0]
        return self._parts
