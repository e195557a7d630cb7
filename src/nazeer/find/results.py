"""The result of an exact search."""

from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.results import CaseResult, Passage, Scope

Sort: TypeAlias = Literal["relevance", "newest", "oldest", "cited"]


class FoundStatute(Struct, frozen=True):
    id: str
    act: str | None
    number: str | None
    heading: str | None
    passages: tuple[Passage, ...]


class Found(Struct, frozen=True):
    total: int
    """Of judgments. Exact. The copies of a judgment count once."""
    cases: tuple[CaseResult, ...]
    offset: int
    expression: str
    """As it was understood, with every operator written out."""
    scope: Scope
    notes: tuple[str, ...] = ()
    statutes: tuple[FoundStatute, ...] = ()
    statute_total: int = 0
    """Exact. The texts of one provision count once."""
    cited_by: dict[str, int] = {}
    """For the id of each case shown, how many stored judgments cite it."""
