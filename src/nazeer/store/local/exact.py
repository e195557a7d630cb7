"""The exact index, in parts. Each is a tantivy index in its own folder, and never changes.

Like a segment, a part counts only once a committed manifest names it. To drop a document or to
merge, a part is made again from the stored texts, so nothing of a removed one remains.

While an add is under way, its latest documents form a part that is not written yet, so that each
text is indexed only once. A reader indexes that part in memory.
"""

import mmap
import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import msgspec
import numpy as np
from xxhash import xxh3_64_hexdigest

from nazeer.index.exact import Node
from nazeer.kernels import I64
from nazeer.records import Document, Task
from nazeer.store.entry import DamagedError, size_of

if TYPE_CHECKING:
    from tantivy import Searcher

SUFFIX = ".exact"
MOST_BYTES = 48 << 20
"""Of text in a part. It bounds the time to remove one document."""
_TINY, _FAN_IN = 1 << 19, 4

Texts: TypeAlias = Mapping[int, tuple[Document, bytes]]
"""Documents with their texts, which are compressed."""
Read: TypeAlias = Callable[[Iterable[int]], Texts]


class Part(msgspec.Struct, frozen=True):
    name: str
    """Of its folder. Empty until it is written."""
    runs: list[tuple[int, int]]
    """Its docs, as ranges."""
    size: int
    """Bytes of text."""
    files: dict[str, str]
    """The checksum of each."""

    @classmethod
    def unwritten(cls, sizes: Mapping[int, int]) -> "Part":
        docs = np.sort(np.fromiter(sizes, np.int64))
        runs = np.split(docs, np.flatnonzero(np.diff(docs) > 1) + 1)
        return cls("", [(run.item(0), run.item(-1) + 1) for run in runs], sum(sizes.values()), {})

    @property
    def sizes(self) -> dict[int, int]:
        """Its docs, each with their mean size."""
        docs = self.docs
        return dict.fromkeys(docs, self.size // len(docs))

    @property
    def docs(self) -> list[int]:
        return [doc for run in self.runs for doc in range(*run)]


class ExactIndex:
    """Shared between threads. A part is checked and opened when it is first searched."""

    def __init__(self, folder: Path, parts: dict[Task, list[Part]]) -> None:
        self.folder, self.parts = folder, parts
        self._searchers: dict[Task, list[Searcher]] = {}
        self._lock = threading.Lock()

    def matching(self, kind: Task, node: Node, read: Read) -> I64:
        from nazeer.store.local import tantivy_index

        with self._lock:
            if kind not in self._searchers:
                parts = sorted(self.parts[kind], key=lambda part: part.size)
                self._searchers[kind] = [self._open(part, read) for part in parts]
        return tantivy_index.matching(self._searchers[kind], node)

    def check(self) -> None:
        """Raises DamagedError."""
        for part in (part for parts in self.parts.values() for part in parts):
            try:
                _check(self.folder, part)
            except FileNotFoundError:
                raise DamagedError(f"{part.name} is missing") from None

    def _open(self, part: Part, read: Read) -> "Searcher":
        from nazeer.store.local import tantivy_index

        # A writer may have swept the files away since this version was opened. The reader's
        # transaction still has the texts.
        with suppress(OSError):
            if part.name:
                _check(self.folder, part)
                return tantivy_index.opened(self.folder / part.name)
        return tantivy_index.in_memory(read(part.docs))


def to_merge(parts: Sequence[Part], size: int) -> list[Part]:
    """The parts to make again with new text of this size: several of about one size, or none."""
    ordered = sorted(parts, key=lambda part: part.size)
    totals = accumulate((part.size for part in ordered), initial=size)
    count = 0
    for at, total in enumerate(totals):
        largest = max(size, ordered[at - 1].size if at else 0)
        if total <= MOST_BYTES and (total < _TINY or total >= (_FAN_IN - 0.5) * largest):
            count = at
    return ordered[:count]


def new_name() -> str:
    return os.urandom(8).hex() + SUFFIX


def write(own: Path, texts: Texts) -> Part:
    """Into a new folder."""
    from nazeer.store.local import tantivy_index

    own.mkdir(mode=0o700)
    tantivy_index.write(own, texts)
    files = {}
    for path in own.iterdir():
        path.chmod(0o600)
        if not path.name.startswith("."):  # locks, and the list that only a writer reads
            files[path.name] = _checksum(path)
    part = Part.unwritten({doc: size_of(text) for doc, (_, text) in texts.items()})
    return msgspec.structs.replace(part, name=own.name, files=files)


def _check(folder: Path, part: Part) -> None:
    for name, expected in part.files.items():
        if _checksum(folder / part.name / name) != expected:
            raise DamagedError(f"{part.name} fails its checksum")


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        if not os.fstat(file.fileno()).st_size:
            return ""
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
            return xxh3_64_hexdigest(mapped)
