"""What ranking, linking and adding ask of whatever holds a collection.

The questions are few and coarse, so that the same code serves a folder and a cluster. A *doc* is
a store's own positive number for a document; nothing may depend on its value. A *provision id* is
the number of a provision, the same in every store.

Copies of a judgment stand together under the doc of one of them, the *original*. In a match they
take the best score among them and pass a filter if any of them does; links point only at originals.
"""

import datetime
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from msgspec import Struct

from nazeer.errors import NazeerError
from nazeer.index import analyser
from nazeer.index.bm25 import Query
from nazeer.index.exact import Node
from nazeer.kernels import F32, I8, I64, U32, Mask
from nazeer.read.sources.source import READER_VERSION, Supplied
from nazeer.records import Header, Progress, Task
from nazeer.store.authorities import (
    AuthorityEdges,
    AuthorityFeatures,
    AuthorityInfo,
    Link,
    VariantRow,
)
from nazeer.store.entry import DocInfo, Entry, Layout, Parse, Stored

DERIVATION = 8
"""Raise this when terms, parsing or linking change: a collection then rebuilds what it derived."""

SIGNATURE = f"{DERIVATION} {READER_VERSION} {analyser.SIGNATURE}"
"""Of the code that derives a collection's headers, terms and links."""

OUTDATED = "it was made by another version of Nazeer"

BATCH_POSTINGS = 7_000_000
"""About how much a writer is given at once."""


class StaleIndexError(NazeerError):
    """What is derived is outdated, missing or damaged. It must be rebuilt before it is read."""


class BenchFilter(Struct, frozen=True):
    """A judgment passes if it has one of the keys, or is one of the docs."""

    least: int
    keys: tuple[int, ...]
    docs: tuple[int, ...]
    """Those whose own header does not give the size, which is known from elsewhere."""


class IndexFilter(Struct, frozen=True):
    """Filters as a store applies them."""

    before: datetime.date | None = None
    after: datetime.date | None = None
    terms: tuple[tuple[int, ...], ...] = ()
    """A judgment must have at least one key from each of these groups."""
    bench: BenchFilter | None = None


NO_FILTER = IndexFilter()


class Scored(NamedTuple):
    docs: I64
    scores: F32


class Edges(NamedTuple):
    """What some judgments cite: the nth cites targets[starts[n]:starts[n + 1]], each once."""

    starts: I64
    targets: I64
    mentions: F32


class DocFeatures(NamedTuple):
    """One value for each doc that was asked about."""

    ties: I64
    """For breaking ties. A judgment's is a hash of its text; a statute's is its provision id."""
    citers: F32
    """How many originals cite it with approval."""


class CollectionStats(Struct, frozen=True):
    cases: int = 0
    statutes: int = 0
    copies: int = 0
    """Judgments that repeat another."""
    links: int = 0
    """Pairs of originals in which one cites the other with approval."""
    undated: int = 0
    earliest: datetime.date | None = None
    latest: datetime.date | None = None
    unlinked: int = 0
    """Judgments whose citations an unfinished add has yet to trace."""


class Match(Protocol):
    """One query's scores over one kind of document."""

    def top(self, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        """Those that score above zero, best first; equal scores in order of DocFeatures.ties."""

    def scores(self, docs: I64) -> F32: ...


class Store(Protocol):
    """A view of a collection that does not change while it is open."""

    @property
    def version(self) -> str:
        """Differs whenever the contents do."""

    def stats(self) -> CollectionStats: ...

    def match(self, kind: Task, query: Query) -> Match:
        """If the query has words (odd keys), nothing matches unless one of them is indexed."""

    def count_vectors(self) -> int:
        """How many judgments have been encoded."""

    def match_vectors(self, query: I8) -> Match:
        """Judgments by their similarity in meaning, as index/vectors.py defines it."""

    def doc_freqs(self, kind: Task, keys: U32) -> I64:
        """How many documents hold each key."""

    def term_matrix(self, docs: I64, keys: U32) -> Mask:
        """A row for each key, of whether each of a few distinct judgments holds it."""

    def allowed(self, docs: I64, limits: IndexFilter) -> Mask: ...

    def doc_features(self, docs: I64, before: datetime.date | None = None) -> DocFeatures:
        """With a date, only earlier judgments count as citers."""

    def cited(self, docs: I64) -> Edges:
        """The originals that each judgment cites with approval."""

    def applied(self, docs: I64) -> Edges:
        """The ids of the provisions that each judgment cites; mentions as in Applied."""

    def most_cited(self, kind: Task, count: int, limits: IndexFilter = NO_FILTER) -> Scored:
        """Originals, or provision ids, by their number of citers (above zero), then by tie."""

    def postings(self, keys: Iterable[int]) -> Mapping[int, Sequence[int]]:
        """The judgments, copies included, that hold each key. Keys that none holds are absent."""

    def docs_matching(
        self, groups: Sequence[Sequence[int]], limits: IndexFilter = NO_FILTER
    ) -> I64:
        """Every judgment, copies included, that holds a key from each group, within limits."""

    def exact(self, kind: Task, node: Node, limits: IndexFilter = NO_FILTER) -> I64:
        """In order, every doc that has these very words, copies included. Or TooBroadError."""

    def originals(self, docs: I64) -> I64: ...

    def days(self, docs: I64) -> I64:
        """Each judgment's date as an ordinal, or 0."""

    def names(self, kind: Literal["court", "judge"]) -> Mapping[str, int]:
        """Each name, with the number of judgments that bear it."""

    def provisions(self, provision_ids: Sequence[int]) -> Mapping[int, tuple[str, str]]:
        """The Act and number of provisions that judgments cite. Of several names, the greatest."""

    def statutes(self) -> Mapping[int, Sequence[int]]:
        """The docs of the stored statutes, by provision id."""

    def docs(self, kind: Task) -> I64:
        """All of a kind, copies included."""

    def lookup(self, ids: Sequence[str]) -> Mapping[str, int]: ...

    def ids(self, docs: Sequence[int]) -> list[str]: ...

    def ids_under(self, prefix: str) -> Mapping[str, str]:
        """The id and source of each document whose source begins so."""

    def doc_infos(self, docs: Iterable[int]) -> Mapping[int, DocInfo]:
        """Like texts and parses, it leaves out a doc that is no longer stored."""

    def texts(self, docs: Iterable[int]) -> Mapping[int, bytes]:
        """As UTF-8."""

    def parses(self, docs: Iterable[int]) -> Mapping[int, Parse]: ...

    def layouts(self, docs: Iterable[int]) -> Mapping[int, Layout]:
        """Of those that are judgments."""

    def links_from(self, docs: Iterable[int]) -> list[Link]:
        """To any authority, whether or not its text is stored."""

    def links_to(self, docs: Iterable[int]) -> list[Link]: ...

    def links_to_authorities(self, numbers: Iterable[int]) -> list[Link]: ...

    def latest_links_to(
        self, number: int, citers: int, before: datetime.date | None = None
    ) -> list[Link]:
        """To one authority, from so many of the latest judgments and any of the same date.

        The undated count as the earliest. With a date, they and later ones are left out.
        """

    def adverse_to_authorities(self, numbers: Sequence[int]) -> list[Link]:
        """Those links to these authorities that are adverse."""

    def authorities(self, numbers: Iterable[int]) -> Mapping[int, AuthorityInfo]:
        """It leaves out a number that is no authority's."""

    def authority_of(self, docs: I64) -> I64:
        """Each judgment's own authority, or 0 while an add has yet to make it."""

    def authority_edges(self, docs: I64) -> AuthorityEdges:
        """The authorities that each judgment cites, in any way."""

    def authority_features(
        self, numbers: I64, before: datetime.date | None = None
    ) -> AuthorityFeatures:
        """With a date, only earlier judgments count as citers."""

    def authorities_named(self, prefixes: Sequence[str], count: int) -> list[int]:
        """Those with words that begin with the most prefixes; then by popularity and number."""

    def variants_with(self, keys: Iterable[int]) -> list[VariantRow]:
        """Those that have any of these among `VariantRow.all_keys`, each once."""


Queue: TypeAlias = Literal[
    "copies", "withdrawn", "documents", "affected", "variants", "unfinished", "authorities", "links"
]
"""The linker's lists of work to do, which outlast a crash."""

NEW_JUDGMENT_QUEUES: tuple[Queue, ...] = ("copies", "documents", "links")


class ParsedSource(Struct, frozen=True):
    """The documents that one source gave."""

    source: str
    stamp: str
    entries: list[Entry]
    is_record: bool = False


class Writer(Store, Protocol):
    """The one writer of a collection. It sees its own changes; readers may not until commit."""

    fault: str | None
    """Why the index must be rebuilt before anything else is asked of this writer."""

    def inspect(self) -> None:
        """Look for damage beyond what opening finds. Sets `fault`, or raises DamagedError."""

    def count(self) -> int:
        """The number of documents. Like `stored`, it needs no index."""

    def stored(self, docs: Sequence[int] | None = None) -> Iterator[Stored]:
        """These documents, or all, with their text."""

    def rebuilding(self, damaged: Sequence[Stored]) -> AbstractContextManager[None]:
        """Drop these documents and all that is derived. The block must `reindex` the rest."""

    def reindex(self, entries: Mapping[int, tuple[str, Entry]]) -> None:
        """In a rebuild, store the source and the new entry of each doc."""

    def supplied(self, docs: Iterable[int]) -> Mapping[int, Supplied]: ...

    def stamps(self, sources: Sequence[str]) -> Mapping[str, str]: ...

    def owners(self, ids: Sequence[str]) -> Mapping[str, str]:
        """The source of each id that is in use."""

    def documents_from(self, sources: Sequence[str]) -> Mapping[str, Mapping[str, int]]:
        """For each source, the ids and docs of its documents."""

    def put(self, readings: Sequence[ParsedSource], moved: Sequence[str] = ()) -> None:
        """Store entries whose ids are free, the source's own, or those of a `moved` source.

        A replaced document keeps its doc and loses its links. Judgments join the
        NEW_JUDGMENT_QUEUES.
        """

    def delete(self, docs: Sequence[int]) -> None:
        """Drop documents, their links and their sources' stamps. Links to them lose `cited`."""

    def set_originals(self, originals: Mapping[int, int]) -> None: ...

    def set_links(self, links: Mapping[int, Sequence[Link]]) -> None:
        """Replace all the links from each of some judgments."""

    def set_variants(self, variants: Sequence[VariantRow], gone: Collection[int]) -> None: ...

    def set_authorities(self, infos: Sequence[AuthorityInfo], gone: Collection[int]) -> None: ...

    def register(self) -> Mapping[int, Header]:
        """All of its rows. They are not derived, so they outlast a rebuild."""

    def set_register(self, headers: Mapping[int, Header]) -> None:
        """Add or replace some rows."""

    def without_vectors(self) -> list[int]:
        """The judgments that have yet to be encoded."""

    def set_vectors(self, vectors: Mapping[int, bytes], /) -> None:
        """They last as long as the judgment's text does, through rebuilds and corrections."""

    def enqueue(self, queue: Queue, values: Iterable[int] | Iterable[str]) -> None: ...

    def queued(self, queue: Queue, size: int) -> Iterator[list[Any]]:
        """The queue's values, in batches. They stay in it until it is cleared."""

    def clear(self, queue: Queue) -> None: ...

    def commit(self) -> None: ...


class Damage(Struct, frozen=True):
    what: str
    repaired: bool


class Backend(Protocol):
    """A place where a collection is kept."""

    @property
    def location(self) -> str:
        """Safe to print."""

    @property
    def folder(self) -> Path:
        """On this computer, for files that belong with the collection."""

    def exists(self) -> bool: ...

    def reading(self) -> AbstractContextManager[Store]:
        """Safe to call from many threads. Raises if it is missing, or StaleIndexError."""

    def writing(self, progress: Progress) -> AbstractContextManager[Writer]:
        """Creates the collection if need be, and waits for any other writer."""
