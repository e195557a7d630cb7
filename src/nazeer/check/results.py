"""The results of checking a draft. Offsets count characters in the draft."""

from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.citator.results import Case, CitedProvision, Span
from nazeer.records import Voice
from nazeer.results import CaseResult, CaseWarning, Passage, RankedAuthority, Scope, StatuteResult

Verdict: TypeAlias = Literal[
    "exact", "repunctuated", "abridged", "altered", "elsewhere", "not found", "not held"
]


class Difference(Struct, frozen=True):
    """Words in which a quotation departs from its source. Either side may be empty."""

    draft: str
    judgment: str


class Quotation(Struct, frozen=True):
    """Words that a draft ascribes to a case."""

    text: str
    start: int
    end: int
    case: str
    """The case, as the draft names it."""
    verdict: Verdict
    found: bool | None
    """Whether the words are in that judgment. None where it is not stored."""
    id: str | None = None
    """The judgment that `passage` is from: another than the one cited, if "elsewhere"."""
    passage: Passage | None = None
    """The real words, or the nearest to them."""
    differences: tuple[Difference, ...] = ()
    voice: Voice | None = None
    """Whose words they are in the judgment. None if that is not clear, or they were not found."""
    caution: str | None = None
    """Says whose they are, where the draft gives another's words as the court's."""


class CheckedCase(Struct, frozen=True):
    """A case that a draft cites, under the name and citations that it prints."""

    id: str | None
    """None where it is not stored."""
    name: str | None
    citations: tuple[str, ...]
    spans: tuple[Span, ...]
    held: Case | None
    warnings: tuple[CaseWarning, ...]
    doubt: str | None
    """Why the name and the citation may not belong together."""


class DraftCheck(Struct, frozen=True):
    cases: tuple[CheckedCase, ...]
    quotations: tuple[Quotation, ...]
    unascribed: tuple[Span, ...]
    """Other quoted words. The draft does not give them as a case's, so they are not checked."""
    provisions: tuple[CitedProvision, ...]
    missed: tuple[CaseResult, ...]
    """The strongest stored cases for the draft's text that it does not cite."""
    missed_provisions: tuple[StatuteResult, ...]
    scope: Scope
    notes: tuple[str, ...] = ()
    missed_authorities: tuple[RankedAuthority, ...] = ()
    """The strongest that it does not cite, with or without their text."""
