"""The derived files of one version of a collection, opened."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from nazeer.index.postings import Postings
from nazeer.index.segment import Segment
from nazeer.index.vectors import VectorTable
from nazeer.records import Task
from nazeer.store.authorities import AuthorityInfo
from nazeer.store.entry import DocInfo
from nazeer.store.local import arrays
from nazeer.store.local.arrays import File
from nazeer.store.local.authority_index import AuthorityIndex
from nazeer.store.local.database import checksum
from nazeer.store.local.exact import ExactIndex, Part
from nazeer.store.local.graph import KINDS, Graph
from nazeer.store.protocol import OUTDATED, SIGNATURE, StaleIndexError

FOLDER = "index"


class Manifest(msgspec.Struct, frozen=True):
    signature: str
    graph: File
    authorities: File
    segments: dict[Task, list[File]]
    tables: dict[str, int]
    """The checksum of each table that is checked whole."""
    exact: dict[Task, list[Part]]


def version_of(manifest: str) -> str:
    return f"{checksum(manifest):x}"


class Snapshot:
    """Shared between threads. What it remembers is true for as long as it lives."""

    def __init__(
        self, version: str, graph: Graph, parts: Mapping[Task, list[tuple[File, Segment]]],
        authorities: AuthorityIndex,
    ) -> None:  # fmt: skip
        self.version, self.graph, self.parts, self.authorities = version, graph, parts, authorities
        self.authority_infos: dict[int, AuthorityInfo] = {}
        self.infos: dict[int, DocInfo] = {}
        self.vectors: VectorTable | None = None
        self.misses = 0
        """How often documents have had to be read."""
        self.provisions: dict[int, tuple[str, str]] = {}
        self.memory: dict[Any, Any] = {}
        self.unchecked: dict[str, int] = {}
        """The tables that have not been read yet, with their checksums."""
        self.exact = ExactIndex(Path(), {kind: [] for kind in KINDS})

    @classmethod
    def empty(cls) -> "Snapshot":
        return cls("", Graph.empty(), {kind: [] for kind in KINDS}, AuthorityIndex.empty())

    @classmethod
    def open(cls, folder: Path, version: str, stored: str) -> "Snapshot":
        """Checks every file whole, so that no kernel is ever given damaged arrays."""
        if version != version_of(stored):
            raise StaleIndexError("its list of files fails its checksum")
        try:
            manifest = msgspec.json.decode(stored, type=Manifest)
        except msgspec.ValidationError:
            raise StaleIndexError(OUTDATED) from None
        if manifest.signature != SIGNATURE:
            raise StaleIndexError(OUTDATED)
        for part in (part for parts in manifest.exact.values() for part in parts):
            if not (folder / FOLDER / part.name).is_dir():
                raise StaleIndexError(f"{part.name} is missing")
        parts = {
            kind: [(file, Segment(arrays.read(folder / FOLDER, file))) for file in files]
            for kind, files in manifest.segments.items()
        }
        graph = Graph(arrays.read(folder / FOLDER, manifest.graph))
        authorities = AuthorityIndex(arrays.read(folder / FOLDER, manifest.authorities))
        snapshot = cls(version, graph, parts, authorities)
        authorities.file = manifest.authorities
        snapshot.unchecked = manifest.tables
        snapshot.exact = ExactIndex(folder / FOLDER, manifest.exact)
        return snapshot

    @cached_property
    def postings(self) -> dict[Task, Postings]:
        return {
            kind: Postings([segment for _, segment in pairs], self.graph.slots)
            for kind, pairs in self.parts.items()
        }
