"""Which segment files a collection has: adding, dropping documents and merging."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import numpy as np

from nazeer.index.segment import MOST_DOCUMENTS, Segment
from nazeer.records import Task
from nazeer.store.entry import Entry, kind_of
from nazeer.store.local import arrays
from nazeer.store.local.arrays import File

Part: TypeAlias = tuple[File, Segment]

_MOST_POSTINGS = 36_000_000
"""Bounds the memory that a merge takes, and the time to remove one document."""
_SMALL = 2_000_000


def extended(
    folder: Path, existing: Mapping[Task, list[Part]], entries: Mapping[int, Entry]
) -> dict[Task, list[Part]]:
    parts = dict(existing)
    for kind in parts:
        docs = [doc for doc, entry in entries.items() if kind_of(entry.document) == kind]
        for start in range(0, len(docs), MOST_DOCUMENTS):
            batch = docs[start : start + MOST_DOCUMENTS]
            segment = Segment.build(
                batch,
                [entries[doc].length for doc in batch],
                [entries[doc].keys for doc in batch],
                [entries[doc].counts for doc in batch],
            )
            parts[kind] = added(folder, parts[kind], segment)
    return parts


def added(folder: Path, parts: Sequence[Part], segment: Segment) -> list[Part]:
    """Merge the smallest once they outweigh the next. Small ones cost little, so merge sooner."""
    ordered = sorted([*parts, _saved(folder, segment)], key=lambda part: part[1].size)
    merging = postings = documents = 0
    for count, (_, each) in enumerate(ordered, 1):
        documents += len(each.docs)
        if postings + each.size > _MOST_POSTINGS or documents > MOST_DOCUMENTS:
            break
        if postings >= each.size * (0.5 if each.size < _SMALL else 2.5):
            merging = count
        postings += each.size
    if merging < 2:
        return ordered
    return [_merged(folder, ordered[:merging]), *ordered[merging:]]


def without(folder: Path, parts: Sequence[Part], docs: Sequence[int]) -> list[Part]:
    """Rewrite rather than mark, so that counts stay exact and nothing of a document remains."""
    kept = []
    for part in parts:
        dropped = np.isin(part[1].docs, docs)
        if not dropped.all():
            kept.append(_merged(folder, [part], docs) if dropped.any() else part)
    return kept


def _merged(folder: Path, parts: Sequence[Part], dropping: Sequence[int] = ()) -> Part:
    checked = [Segment(arrays.read(folder, file)) for file, _ in parts]
    return _saved(folder, Segment.merge(checked, dropping))


def _saved(folder: Path, segment: Segment) -> Part:
    file = arrays.write(folder, ".segment", segment.arrays)
    arrays.release(mapped := arrays.read(folder, file))
    return file, Segment(mapped)
