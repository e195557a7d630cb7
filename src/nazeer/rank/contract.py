"""What every ranker is given, and what it gives back."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from nazeer.cite.scan import Scan
from nazeer.index.bm25 import Query
from nazeer.kernels import I64, U32, Mask
from nazeer.records import Provision
from nazeer.results import Basis, Direct, Fit, Understood
from nazeer.store.protocol import NO_FILTER, Edges, IndexFilter, Scored, Store

NO_DOCS: I64 = np.empty(0, np.int64)
NOTHING = Scored(NO_DOCS, np.empty(0, np.float32))


class Reasons(NamedTuple):
    """Why a provision is listed. The fields are those of its StatuteResult."""

    basis: tuple[Basis, ...] = ("text",)
    fit: Fit | None = None
    matter: str | None = None


class Situation(NamedTuple):
    text: str
    terms: U32
    """Its words in order."""
    index_filter: IndexFilter = NO_FILTER
    like: tuple[int, ...] = ()
    """Judgments to steer towards."""
    cites: Scan | None = None
    """What the text cites, if it has been parsed already."""
    gloss: str | None = None
    """A text in Devanagari, put into English word by word. `terms` and `cites` are then of this."""

    @property
    def english(self) -> str:
        return self.text if self.gloss is None else self.gloss


class Depth(NamedTuple):
    """How many of each are wanted. A ranker skips the work for a task at 0."""

    cases: int
    statutes: int
    authorities: int = 0


class Voters(NamedTuple):
    """The most similar judgments, in order, and the cases and provisions that they cite."""

    docs: I64
    cited: Edges | None
    applied: Edges | None


class AuthorityRanking(NamedTuple):
    ranked: Scored
    """The numbers of authorities that pass the filters, best first."""
    named: tuple[int, ...] = ()
    """Those that the situation cites."""
    voters: Voters = Voters(NO_DOCS, None, None)
    """With the authorities, rather than the stored cases, for which each votes."""


class Ranking(NamedTuple):
    cases: Scored = NOTHING
    """Originals that pass the filters, best first."""
    provisions: Scored = NOTHING
    """Provision ids, best first."""
    voters: Voters = Voters(NO_DOCS, None, None)
    named_cases: tuple[int, ...] = ()
    name: Callable[[int], tuple[str, str]] | None = None
    """The Act and number of a provision that the collection neither stores nor cites."""
    basis: tuple[Reasons, ...] = ()
    """The reasons for each provision. If empty, each was found by its own text."""
    notes: tuple[str, ...] = ()
    named_provisions: Mapping[int, Provision] = {}
    query: Query | None = None
    """What passages should match, if not the situation's words as they stand."""
    authorities: AuthorityRanking | None = None
    """None from a ranker that knows only documents."""
    direct: Direct | None = None
    are_close: Callable[[I64], Mask] | None = None
    """Whether each of some judgments fits closely. None from a ranker that cannot tell."""
    understood: tuple[Understood, ...] = ()


Ranker: TypeAlias = Callable[[Store, Situation, Depth], Ranking]
