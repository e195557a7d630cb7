"""Authorities, and the links to them, as a store keeps them.

An *authority* is a case, whether or not its text is stored. A *variant* is one way in which a case
is printed: by a citing court, in its own header, or in the register. Authorities are made by
joining variants. Both are known by numbers that are hashes, and so the same in every store.
"""

import datetime
from collections.abc import Container, Iterable
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_intdigest

from nazeer.kernels import F32, I64, U8
from nazeer.records import Header, Treatment

StatedBench: TypeAlias = int | Literal["constitution"]
"""A number of judges, or a Constitution Bench, which has five or more."""

ASIDE, PLAIN, FOLLOWED, DISTINGUISHED, ADVERSE = range(5)
"""Codes for how one judgment treats a case. Where it does several things, the highest counts.
ASIDE is for a case that only counsel or a dissent cites."""
_VOTE_WEIGHTS = np.array([0.5, 1, 1.5, 0.5, 0], np.float32)


def number_of(text: str | bytes) -> int:
    """A positive 63-bit hash."""
    data = text.encode(errors="replace") if isinstance(text, str) else text
    return xxh3_64_intdigest(data) >> 1 or 1


def treatment_code(kind: str | None, aside: bool = False) -> int:
    if kind is None:
        return ASIDE if aside else PLAIN
    return {"followed": FOLLOWED, "distinguished": DISTINGUISHED}.get(kind, ADVERSE)


class Variant(Struct, frozen=True, array_like=True, gc=False):
    name: str | None
    citations: tuple[str, ...]
    year: int | None = None
    bench: StatedBench | None = None
    origin: Literal["reference", "stored", "register"] = "reference"
    court: str | None = None
    date: datetime.date | None = None
    digest: str = ""
    """Of a stored judgment's text, which tells apart two with one header."""

    @property
    def header(self) -> Header:
        return Header(self.name, self.court, self.date, citations=self.citations)


class VariantRow(Struct, frozen=True, array_like=True, gc=False):
    """A variant, with who prints it and what it was joined to."""

    number: int
    variant: Variant
    keys: tuple[int, ...]
    """Other variants find it under these."""
    sought: tuple[int, ...]
    """It looks for headers under these."""
    pair: int
    """The key of the references that name much the same parties, or 0."""
    sources: dict[int, int]
    """Each judgment that prints it, with that judgment's original. The register is doc 0."""
    copy_of: int = 0
    """For the header of a copy, the number of its original's header."""
    family: int = 0
    """Shared by all variants that were weighed together. 0 until it has been weighed."""
    authority: int = 0
    """0 if it is too doubtful or vague to mean any one case."""

    @property
    def all_keys(self) -> list[int]:
        """What `Store.variants_with` finds it by."""
        return [*self.keys, self.number, *filter(None, (self.family, self.authority))]


class AuthorityInfo(Struct, frozen=True, array_like=True, gc=False):
    number: int
    """The hash of its key."""
    key: str
    name: str | None
    citations: tuple[str, ...]
    year: int | None
    date: datetime.date | None
    court: str | None
    bench: int | None
    doc: int | None
    """The original of its text, where that is stored."""
    listed: bool
    """The register has it."""
    own_citations: tuple[str, ...]
    """Those that its own header or the register gives."""
    names: tuple[str, ...]
    """The commonest ways of naming it."""
    words: tuple[str, ...]
    """Lookup finds it by the beginning of any of these."""
    popularity: int
    """About how many judgments cite it. `Store.authority_features` has the exact count."""


class Link(Struct, frozen=True, array_like=True, gc=False):
    """A reference that was traced to an authority."""

    citing: int
    position: int
    """Its place in the citing judgment's Parse.cites."""
    authority: int
    cited: int | None
    """The original of the authority's text, where that is stored."""
    spans: tuple[tuple[int, int], ...]
    treatment: Treatment | None = None
    quote: str | None = None
    aside: bool = False
    """Only counsel or a dissent makes the reference."""

    @property
    def mentions(self) -> int:
        return len(self.spans)

    @property
    def kind(self) -> str | None:
        return self.treatment.kind if self.treatment else None

    @property
    def adverse(self) -> bool:
        """Such a link is shown, but does not vote."""
        return treatment_code(self.kind) == ADVERSE


class Edge(NamedTuple):
    """All of one judgment's links to one authority."""

    authority: int
    cited: int | None
    mentions: int
    treatment: int


def edges_of(links: Iterable[Link]) -> list[Edge]:
    """Of one judgment's links, in order of first mention."""
    edges: dict[int, Edge] = {}
    for link in links:
        mentions, code = link.mentions, treatment_code(link.kind, link.aside)
        if before := edges.get(link.authority):
            mentions, code = mentions + before.mentions, max(code, before.treatment)
        edges[link.authority] = Edge(link.authority, link.cited, mentions, code)
    return list(edges.values())


def approved(links: Iterable[Link]) -> dict[int, int]:
    """The mentions of each stored judgment that one judgment cites and never speaks against."""
    return {e.cited: e.mentions for e in edges_of(links) if e.cited and e.treatment != ADVERSE}


def without_texts(links: Iterable[Link], docs: Container[int | None]) -> tuple[Link, ...]:
    """The links as they stand once some cited judgments are dropped."""
    return tuple(replace(link, cited=None) if link.cited in docs else link for link in links)


class AuthorityEdges(NamedTuple):
    """The nth judgment cites the authorities targets[starts[n]:starts[n + 1]], each once."""

    starts: I64
    targets: I64
    mentions: F32
    treatments: U8

    @property
    def weights(self) -> F32:
        """What each citation is worth as a vote, by its treatment."""
        return _VOTE_WEIGHTS[self.treatments]


def columns_of(info: AuthorityInfo) -> tuple[int, int, int, int]:
    """An authority's first four features, which do not depend on its citers."""
    court = number_of(info.court) if info.court else 0
    return info.doc or 0, info.year or 0, info.bench or 0, court


class AuthorityFeatures(NamedTuple):
    """One value for each authority that was asked about. Unknown is 0."""

    docs: I64
    years: I64
    benches: I64
    courts: I64
    """The `number_of` each court's name."""
    citers: F32
    """How many originals cite it, in any way."""
    followed: F32
    adverse: F32
    latest: I64
    """The date of its latest citer, as an ordinal."""
    mean_day: F32
    """The mean of its citers' dates."""
