"""What ranking needs to know of every document, as arrays indexed by doc."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from nazeer.kernels import F32, I64, U8, Kernel, Mask, Out
from nazeer.records import Judgment, Task
from nazeer.store.entry import Entry
from nazeer.store.local.arrays import Arrays
from nazeer.store.protocol import Edges

KINDS: dict[Task, int] = {"cases": 1, "statutes": 2}
_COLUMNS = {"kinds": np.uint8, "days": np.int32, "ties": np.int64, "originals": np.int64}


class Graph:
    """Immutable: each change gives a new one. Doc 0 is never used."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.kinds: U8 = arrays["kinds"]
        self.days = arrays["days"]
        self.ties: I64 = arrays["ties"]
        self.originals: I64 = arrays["originals"]
        self.cited, self.applied = (
            Edges(*(arrays[f"{name}.{part}"] for part in Edges._fields))
            for name in ("cited", "applied")
        )
        self.slots = len(self.kinds)

    @classmethod
    def empty(cls) -> "Graph":
        none = Edges(np.zeros(2, np.int64), np.empty(0, np.int64), np.empty(0, np.float32))
        columns = {name: np.zeros(1, dtype) for name, dtype in _COLUMNS.items()}
        ids = np.empty(0, np.uint8)
        return cls({**columns, "ids": ids, **_named("cited", none), **_named("applied", none)})

    @cached_property
    def ids(self) -> list[str]:
        return self.arrays["ids"].tobytes().decode().split("\0")

    @cached_property
    def docs_by_id(self) -> dict[str, int]:
        return {self.ids[doc]: doc for doc in np.flatnonzero(self.kinds).tolist()}

    @cached_property
    def copies(self) -> I64:
        """The docs that are not their own original."""
        return np.flatnonzero(self.originals != np.arange(self.slots))

    @cached_property
    def groups(self) -> dict[int, list[int]]:
        """Each original that has copies, with itself and them."""
        groups: dict[int, list[int]] = {}
        for doc, to in zip(self.copies.tolist(), self.originals[self.copies].tolist(), strict=True):
            groups.setdefault(to, [to]).append(doc)
        return groups

    @cached_property
    def statutes(self) -> dict[int, list[int]]:
        docs = np.flatnonzero(self.kinds == KINDS["statutes"])
        statutes: dict[int, list[int]] = {}
        for doc, provision_id in zip(docs.tolist(), self.ties[docs].tolist(), strict=True):
            statutes.setdefault(provision_id, []).append(doc)
        return statutes

    @cached_property
    def citers(self) -> F32:
        return self.citers_before(None)

    def citers_before(self, date: datetime.date | None) -> F32:
        targets = self.cited.targets[self.votes(self.cited, date)]
        return np.bincount(targets, minlength=self.slots).astype(np.float32)

    def votes(self, edges: Edges, before: datetime.date | None) -> Mask:
        """Which edges are an original's own citations, and early enough."""
        voters = self.dated(before, None)
        voters[self.copies] = False
        return np.repeat(voters, np.diff(edges.starts)) & (edges.mentions > 0)

    def dated(self, before: datetime.date | None, after: datetime.date | None) -> Mask:
        passing: Mask = self.kinds == KINDS["cases"]
        if before or after:
            passing &= self.days >= (after.toordinal() if after else 1)
        if before:
            passing &= self.days < before.toordinal()
        return passing

    def with_documents(self, entries: Mapping[int, Entry | None]) -> "Graph":
        """None removes a document."""
        docs = list(entries)
        extra = max(max(docs) + 1 - self.slots, 0)
        columns = {name: np.pad(self.arrays[name], (0, extra)) for name in _COLUMNS}
        columns["originals"][self.slots :] = np.arange(self.slots, self.slots + extra)
        ids = self.ids + [""] * extra
        rows, applied = [], list[tuple[int, int, int]]()
        for doc, entry in entries.items():
            ids[doc] = entry.document.id if entry else ""
            if entry is None:
                rows.append((0, 0, 0, doc))
            elif isinstance(entry.document, Judgment):
                date = entry.document.header.date
                rows.append((KINDS["cases"], date.toordinal() if date else 0, entry.tie, doc))
                applied += [(doc, each.provision_id, each.mentions) for each in entry.parse.applied]
            else:
                rows.append((KINDS["statutes"], 0, entry.tie, doc))
        for column, values in zip(columns.values(), zip(*rows, strict=True), strict=True):
            column[docs] = values
        orphans = [copy for doc in docs for copy in self.groups.get(doc, ())]
        columns["originals"][orphans] = orphans
        cited = self.cited._replace(starts=np.pad(self.cited.starts, (0, extra), mode="edge"))
        return Graph({
            **columns,
            "ids": np.frombuffer("\0".join(ids).encode(), np.uint8),
            **_named("cited", cited),
            **_named("applied", _replaced(self.applied, len(ids), docs, applied)),
        })  # fmt: skip

    def with_originals(self, originals: Mapping[int, int]) -> "Graph":
        column = self.originals.copy()
        column[list(originals)] = list(originals.values())
        return Graph({**self.arrays, "originals": column})

    def with_links(self, citing: Iterable[int], links: Sequence[tuple[int, int, int]]) -> "Graph":
        """Replace what some judgments cite by rows of (citing, cited, mentions)."""
        cited = _replaced(self.cited, self.slots, sorted(citing), links)
        return Graph({**self.arrays, **_named("cited", cited)})


def gather(edges: Edges, docs: I64) -> Edges:
    starts = np.empty(len(docs) + 1, np.int64)
    size = _measure(edges.starts, len(edges.starts) - 1, docs, len(docs), starts)
    found = Edges(starts, np.empty(size, np.int64), np.empty(size, np.float32))
    if size:
        _copy(*edges, docs, len(docs), *found)
    return found


def _named(name: str, edges: Edges) -> Arrays:
    return {f"{name}.{part}": getattr(edges, part) for part in edges._fields}


def _replaced(
    edges: Edges, slots: int, docs: Sequence[int], rows: Sequence[tuple[int, int, int]]
) -> Edges:
    """Put the new rows behind the old, then read each doc's edges from the right place."""
    new = np.array(rows, np.int64).reshape(-1, 3)
    new = new[new[:, 0].argsort(kind="stable")]
    old = np.pad(edges.starts, (0, slots + 1 - len(edges.starts)), mode="edge")
    ends = old[-1] + np.cumsum(np.bincount(new[:, 0], minlength=slots))
    both = Edges(
        np.concatenate([old, ends]),
        np.concatenate([edges.targets, new[:, 1]]),
        np.concatenate([edges.mentions, new[:, 2].astype(np.float32)]),
    )
    places = np.arange(slots)
    places[list(docs)] += slots
    return gather(both, places)


@Kernel
def _measure(starts: I64, slots: int, docs: I64, size: int, found: Out[I64]) -> int:
    found[0] = 0
    for at in range(size):
        doc = docs[at]
        found[at + 1] = found[at] + (starts[doc + 1] - starts[doc] if 0 <= doc < slots else 0)
    return int(found[size])


@Kernel
def _copy(
    starts: I64, targets: I64, mentions: F32, docs: I64, size: int,
    found: I64, found_targets: Out[I64], found_mentions: Out[F32],
) -> int:  # fmt: skip
    for at in range(size):
        for step in range(found[at + 1] - found[at]):
            found_targets[found[at] + step] = targets[starts[docs[at]] + step]
            found_mentions[found[at] + step] = mentions[starts[docs[at]] + step]
    return 0
