"""The result of an exact search."""

from msgspec import Struct

from nazeer.results import CaseResult, Scope


class Found(Struct, frozen=True):
    total: int
    """Exact. The copies of a judgment count once."""
    cases: tuple[CaseResult, ...]
    offset: int
    expression: str
    """As it was understood, with every operator written out."""
    scope: Scope
    notes: tuple[str, ...] = ()
