"""Changes to the exact index. Parts are written on another thread, while the writer goes on."""

from collections.abc import Collection, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

from nazeer.records import Task
from nazeer.store.entry import Entry, kind_of, size_of
from nazeer.store.local import exact
from nazeer.store.local.exact import ExactIndex, Part, Read


class ExactWriter:
    def __init__(self, folder: Path, parts: Mapping[Task, list[Part]]) -> None:
        self._folder, self._thread = folder, ThreadPoolExecutor(1)
        self._written = {kind: [part for part in own if part.name] for kind, own in parts.items()}
        self._waiting = {
            kind: {doc: size for part in own if not part.name for doc, size in part.sizes.items()}
            for kind, own in parts.items()
        }
        """The size of each document that is in no written part."""
        self._pending: tuple[Task, list[int], Future[Part]] | None = None
        self.unfinished = ""
        """The name of the part that is being written, which a sweep must spare."""

    def add(self, entries: Mapping[int, Entry]) -> None:
        """Passes over the docs that it has. To change one, drop it first."""
        parts = (part for own in self._written.values() for part in own)
        known = {doc for part in parts for doc in part.docs}
        for doc, entry in entries.items():
            if doc not in known:
                self._waiting[kind_of(entry.document)][doc] = size_of(entry.text)

    def drop(self, docs: Collection[int]) -> None:
        if not (dropped := set(docs)):
            return
        self.wait()
        for kind, parts in self._written.items():
            for part in [part for part in parts if not dropped.isdisjoint(part.docs)]:
                self._reopen(kind, part)
            for doc in dropped:
                self._waiting[kind].pop(doc, None)

    def clear(self) -> None:
        self.wait()
        for kind in self._written:
            self._written[kind], self._waiting[kind] = [], {}

    def write(self, read: Read, *, everything: bool = False) -> None:
        """Start on the documents that wait: all of them, or as many as fill whole parts."""
        for kind in self._waiting:
            while free := self._free(kind):
                size = sum(free.values())
                if size < exact.MOST_BYTES and not everything:
                    break
                self.wait()  # so that the texts of only one part are in memory
                for part in exact.to_merge(self._written[kind], size):
                    free |= self._reopen(kind, part)
                before = accumulate(free.values(), initial=0)
                docs = [doc for doc, at in zip(free, before, strict=False) if at < exact.MOST_BYTES]
                self.unfinished = exact.new_name()
                folder = self._folder / self.unfinished
                future = self._thread.submit(exact.write, folder, read(docs))
                self._pending = kind, docs, future

    def wait(self) -> None:
        """Until the part that is being written is on disk."""
        if self._pending:
            kind, docs, future = self._pending
            self._written[kind].append(future.result())
            self._pending, self.unfinished = None, ""
            for doc in docs:
                del self._waiting[kind][doc]

    def index(self) -> ExactIndex:
        """With every change so far."""
        if self._pending and self._pending[2].done():
            self.wait()
        parts = {kind: list(own) for kind, own in self._written.items()}
        for kind, waiting in self._waiting.items():
            if waiting:
                parts[kind].append(Part.unwritten(waiting))
        return ExactIndex(self._folder, parts)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _free(self, kind: Task) -> dict[int, int]:
        """The documents that wait, and are not being written."""
        taken = set(self._pending[1] if self._pending else ())
        return {doc: size for doc, size in self._waiting[kind].items() if doc not in taken}

    def _reopen(self, kind: Task, part: Part) -> dict[int, int]:
        self._written[kind].remove(part)
        self._waiting[kind] |= (sizes := part.sizes)
        return sizes
