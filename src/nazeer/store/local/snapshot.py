"""The derived files of one version of a collection, opened."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from nazeer.index import analyser
from nazeer.index.postings import Postings
from nazeer.index.segment import Segment
from nazeer.records import Task
from nazeer.store.entry import DocInfo
from nazeer.store.local import arrays
from nazeer.store.local.arrays import DerivedFileError, File
from nazeer.store.local.graph import KINDS, Graph
from nazeer.store.protocol import DERIVATION

FOLDER = "index"
SIGNATURE = f"{DERIVATION} {analyser.SIGNATURE}"


class Manifest(msgspec.Struct, frozen=True):
    signature: str
    graph: File
    segments: dict[Task, list[File]]


class Snapshot:
    """Shared between threads. What it remembers is true for as long as it lives."""

    def __init__(
        self, version: str, graph: Graph, parts: Mapping[Task, list[tuple[File, Segment]]]
    ) -> None:
        self.version, self.graph, self.parts = version, graph, parts
        self.infos: dict[int, DocInfo] = {}
        self.misses = 0
        """How often cards have had to be read."""
        self.provisions: dict[int, tuple[str, str]] = {}
        self.memory: dict[Any, Any] = {}

    @classmethod
    def empty(cls) -> "Snapshot":
        return cls("", Graph.empty(), {kind: [] for kind in KINDS})

    @classmethod
    def open(cls, folder: Path, stored: str, *, check: bool = False) -> "Snapshot":
        try:
            manifest = msgspec.json.decode(stored, type=Manifest)
        except msgspec.DecodeError:
            manifest = None
        if not manifest or manifest.signature != SIGNATURE:
            raise DerivedFileError("the index was made by another version of Nazeer")
        graph = Graph(arrays.read(folder / FOLDER, manifest.graph, check=True))
        parts = {
            kind: [(f, Segment(arrays.read(folder / FOLDER, f, check=check))) for f in files]
            for kind, files in manifest.segments.items()
        }
        for kind, pairs in parts.items():
            for file, segment in pairs:
                docs = segment.docs  # scores are written at these places, unchecked
                inside = docs.min() > 0 and docs.max() < graph.slots
                if not inside or (graph.kinds[docs] != KINDS[kind]).any():
                    raise DerivedFileError(f"{file.name} names documents that are not held")
        return cls(manifest.graph.name, graph, parts)

    @cached_property
    def postings(self) -> dict[Task, Postings]:
        return {
            kind: Postings([segment for _, segment in pairs], self.graph.slots)
            for kind, pairs in self.parts.items()
        }
