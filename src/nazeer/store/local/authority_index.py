"""The arrays by which authorities, variants and links are found. Their rows are in SQLite."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from nazeer.index.hash_table import Table
from nazeer.kernels import I64
from nazeer.store.authorities import (
    ADVERSE,
    FOLLOWED,
    AuthorityEdges,
    AuthorityFeatures,
    AuthorityInfo,
    Link,
    VariantRow,
    columns_of,
    edges_of,
)
from nazeer.store.local.arrays import Arrays, File
from nazeer.store.local.graph import Graph

_TABLES = {
    "variants": ("key", "variant"),
    "authorities": ("number", "doc", "year", "bench", "court", "popularity"),
    "words": ("word", "authority"),
    "edges": ("citing", "authority", "cited", "mentions", "treatment"),
}
"""The columns of each table. Its rows are in order of the first."""
_SMALL = {"doc", "year", "bench", "popularity", "citing", "cited", "mentions", "treatment"}


class AuthorityIndex:
    """Immutable: each change gives a new one."""

    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.file: File | None = None
        """Where it is saved, once it has been."""

    @classmethod
    def empty(cls) -> "AuthorityIndex":
        """Each table begins with a row of zeros, which stands for anything that is not there."""
        return cls({
            f"{table}.{name}": np.zeros(1, np.int32 if name in _SMALL else np.int64)
            for table, names in _TABLES.items() for name in names
        })  # fmt: skip

    def variants_with(self, keys: Iterable[int]) -> list[int]:
        rows = _rows_with(self.arrays["variants.key"], np.sort(_array(keys)))[1]
        return _distinct(self.arrays["variants.variant"][rows])

    def row_numbers(self) -> dict[str, list[int]]:
        """The rows that each of two tables in SQLite must have."""
        return {
            "variants": _distinct(self.arrays["variants.variant"]),
            "authorities": _distinct(self.arrays["authorities.number"]),
        }

    def known(self, authorities: Iterable[int]) -> list[int]:
        """Those that exist."""
        return _distinct(self.arrays["authorities.number"][self.places(_array(authorities))])

    def places(self, authorities: I64) -> I64:
        """Their rows in the table of authorities."""
        if "_table" in vars(self):
            return self.hashed_places(authorities)
        numbers = self.arrays["authorities.number"]
        places = numbers.searchsorted(authorities).clip(max=len(numbers) - 1)
        found: I64 = places * (numbers[places] == authorities)
        return found

    def hashed_places(self, authorities: I64) -> I64:
        """As `places`, but quicker for many, since a binary search keeps missing the cache."""
        places: I64 = np.maximum(self._table.find(authorities), 0)
        return places

    def named(self, prefixes: Sequence[str], count: int) -> list[int]:
        words, owners = self.arrays["words.word"], self._word_places
        matches = np.zeros(len(self.arrays["authorities.number"]), np.int64)
        distinct = set(prefixes)
        firsts = words.searchsorted(_word_numbers(distinct, b"\0"))
        lasts = words.searchsorted(_word_numbers(distinct, b"\xff"), "right")
        for first, last in zip(firsts, lasts, strict=True):
            matches[owners[first:last]] += 1
        places = np.flatnonzero(matches[1:]) + 1
        merit = (matches[places] << 32) + self.arrays["authorities.popularity"][places]
        if len(places) > count:
            leading = merit >= np.partition(merit, -count)[-count]
            places, merit = places[leading], merit[leading]
        best = places[np.argsort(-merit, kind="stable")[:count]]
        return list(self.arrays["authorities.number"][best].tolist())

    def edges(self, docs: I64) -> AuthorityEdges:
        starts, rows = _rows_with(self.arrays["edges.citing"], docs.astype(np.int32))
        return AuthorityEdges(
            starts,
            self.arrays["edges.authority"][rows],
            self.arrays["edges.mentions"][rows].astype(np.float32),
            self.arrays["edges.treatment"][rows].astype(np.uint8),
        )

    def citing(self, column: str, values: Iterable[int]) -> list[int]:
        """The judgments that have an edge with one of these values in a column."""
        edges, wanted = self.arrays[f"edges.{column}"], _array(values)
        has_value = edges == wanted[0] if len(wanted) == 1 else np.isin(edges, wanted)
        return _distinct(self.arrays["edges.citing"][has_value])

    def adverse(self) -> dict[int, list[int]]:
        """The judgments that treat each authority adversely."""
        rows = np.flatnonzero(self.arrays["edges.treatment"] == ADVERSE)
        targets, citers = self.arrays["edges.authority"][rows], self.arrays["edges.citing"][rows]
        against: dict[int, list[int]] = {}
        for target, citing in zip(targets.tolist(), citers.tolist(), strict=True):
            against.setdefault(target, []).append(citing)
        return against

    def with_any_edge(self, docs: Iterable[int]) -> list[int]:
        citing, wanted = self.arrays["edges.citing"], _array(docs).astype(np.int32)
        return _distinct(wanted[citing.take(citing.searchsorted(wanted), mode="clip") == wanted])

    def by_doc(self, graph: Graph) -> I64:
        """The authority of each doc."""
        own, docs = np.zeros(graph.slots, np.int64), self.arrays["authorities.doc"]
        own[docs] = self.arrays["authorities.number"] * (docs > 0)
        return own[graph.originals]

    def features(self, graph: Graph, before: datetime.date | None) -> AuthorityFeatures:
        """Of every row in the table of authorities."""
        voters = graph.dated(before, None)
        voters[graph.copies] = False
        citing, size = self.arrays["edges.citing"], len(self.arrays["authorities.number"])
        counted = voters[citing] & (self._edge_places > 0)
        places, days = self._edge_places[counted], graph.days[citing[counted]].astype(np.int64)
        treatments = self.arrays["edges.treatment"][counted]
        latest = np.zeros(size, np.int64)
        np.maximum.at(latest, places, days)
        citers, followed, adverse, dated, total_days = (
            np.bincount(places, weights, size)
            for weights in (None, treatments == FOLLOWED, treatments == ADVERSE, days > 0, days)
        )
        docs, years, benches, courts = (
            self.arrays[f"authorities.{name}"].astype(np.int64)
            for name in ("doc", "year", "bench", "court")
        )
        return AuthorityFeatures(
            docs, years, benches, courts,
            citers.astype(np.float32), followed.astype(np.float32), adverse.astype(np.float32),
            latest, (total_days / np.maximum(dated, 1)).astype(np.float32),
        )  # fmt: skip

    def with_variants(self, rows: Sequence[VariantRow], gone: Collection[int]) -> "AuthorityIndex":
        keys = [row.all_keys for row in rows]
        numbers = [row.number for row in rows]
        owners = np.repeat(_array(numbers), list(map(len, keys)))
        new = np.column_stack([_array(chain.from_iterable(keys)), owners])
        return self._replaced("variants", "variant", [*numbers, *gone], new)

    def with_authorities(
        self, infos: Sequence[AuthorityInfo], gone: Collection[int]
    ) -> "AuthorityIndex":
        numbers = [*(info.number for info in infos), *gone]
        rows = [(info.number, *columns_of(info), info.popularity) for info in infos]
        owners = np.repeat(_array(numbers[: len(infos)]), [len(info.words) for info in infos])
        words = _word_numbers([word for info in infos for word in info.words], b"\0")
        index = self._replaced("authorities", "number", numbers, np.array(rows, np.int64))
        return index._replaced("words", "authority", numbers, np.column_stack([words, owners]))

    def with_links(self, links: Mapping[int, Sequence[Link]]) -> "AuthorityIndex":
        rows = [
            (doc, edge.authority, edge.cited or 0, edge.mentions, edge.treatment)
            for doc, own in links.items()
            for edge in edges_of(own)
        ]
        return self._replaced("edges", "citing", list(links), np.array(rows, np.int64))

    @cached_property
    def _table(self) -> Table:
        return Table(self.arrays["authorities.number"])

    @cached_property
    def _edge_places(self) -> I64:
        return self.places(self.arrays["edges.authority"])

    @cached_property
    def _word_places(self) -> I64:
        return self.places(self.arrays["words.authority"])

    def _replaced(
        self, table: str, column: str, values: Sequence[int], rows: I64
    ) -> "AuthorityIndex":
        """Drop the rows that have one of some values in a column, and put in new ones."""
        names = [f"{table}.{name}" for name in _TABLES[table]]
        kept = ~np.isin(self.arrays[f"{table}.{column}"], _array(values))
        new = rows.reshape(-1, len(names))
        new = new[new[:, 0].argsort(kind="stable")]
        places = self.arrays[names[0]][kept].searchsorted(new[:, 0], "right")
        columns = {
            n: np.insert(self.arrays[n][kept], places, new[:, at]) for at, n in enumerate(names)
        }
        return AuthorityIndex({**self.arrays, **columns})


def _array(values: Iterable[int]) -> I64:
    return np.fromiter(values, np.int64)


def _distinct(values: I64) -> list[int]:
    ordered = np.sort(values)
    return list(ordered[(np.diff(ordered, prepend=0) != 0) & (ordered != 0)].tolist())


def _rows_with(column: I64, values: I64) -> tuple[I64, I64]:
    """The rows of a sorted column that have each value in turn, and where each value's begin."""
    first = column.searchsorted(values)
    counts = (column.searchsorted(values, "right") - first) * (values > 0)
    starts = np.concatenate([[0], counts.cumsum()])
    return starts, np.arange(starts[-1]) + np.repeat(first - starts[:-1], counts)


def _word_numbers(words: Iterable[str], padding: bytes) -> I64:
    """Numbers that sort as the words' first eight bytes do."""
    padded = b"".join([word.encode(errors="replace")[:8].ljust(8, padding) for word in words])
    return np.asarray(np.frombuffer(padded, ">u8") >> 1, np.int64)
