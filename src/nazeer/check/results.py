"""The results of checking a draft. Offsets count characters in the draft."""

from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.citator.results import Case, CitedProvision, Span
from nazeer.records import Voice
from nazeer.results import (
    Authority,
    CaseResult,
    CaseWarning,
    Passage,
    RankedAuthority,
    Scope,
    StatuteResult,
)

Verdict: TypeAlias = Literal[
    "exact", "repunctuated", "abridged", "altered", "elsewhere", "not found", "not held"
]
Status: TypeAlias = Literal["verified", "attested", "conflict", "unverified"]
"""Verified is by the thing's own text, and attested by other judgments or the register. In a
conflict they give something else. Unverified means that nothing here confirms it."""
ProblemKind: TypeAlias = Literal[
    "citation", "quotation", "voice", "pinpoint", "provision", "standing", "unread"
]
Level: TypeAlias = Literal["correct", "confirm", "unchecked"]
"""To correct what the collection contradicts; to confirm what it doubts or cannot vouch for."""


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
    secondhand: bool = False
    """`passage` is another court's quotation of the case, whose text is absent or faulty."""
    cited: int | None = None
    """Its case's place in `DraftCheck.cases`. None for a provision's words."""


class CheckedPinpoint(Struct, frozen=True):
    """A draft's reference to paragraphs, or to a page, of a case."""

    start: int
    end: int
    status: Status
    doubt: str | None = None
    correction: str | None = None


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
    status: Status = "unverified"
    authority: Authority | None = None
    correction: str | None = None
    """The name and citation that the collection knows, where it differs."""
    pinpoints: tuple[CheckedPinpoint, ...] = ()


class CheckedProvision(CitedProvision, frozen=True):
    status: Status
    doubt: str | None


class Problem(Struct, frozen=True):
    """Something in the draft to work on."""

    kind: ProblemKind
    level: Level
    start: int
    end: int
    place: str
    """As "paragraph 12", "footnote 3" or "line 7"."""
    text: str
    """The draft's words."""
    message: str
    marks: tuple[Span, ...] = ()
    """The words of `text` that differ from `correction`."""
    correction: str | None = None
    """The citation or wording to copy."""
    correction_marks: tuple[Span, ...] = ()
    source: str | None = None
    """The id of a judgment, or the key of a case, that bears it out."""
    passage: Passage | None = None
    """In that judgment."""
    fails_strict: bool = True
    """True of every problem, and of an unverified paragraph or provision. It is false of what a
    sound draft has too, such as a report's page, a witness's words or "section 5 of the Act"."""


class DraftCheck(Struct, frozen=True):
    clear: bool
    """All that it cites and quotes was checked, and is right. It says nothing of standing."""
    summary: tuple[str, ...]
    """The outcome, the counts, and what the check does and does not cover."""
    problems: tuple[Problem, ...]
    """Those to correct and then those to confirm, each in the draft's order."""
    unchecked: tuple[Problem, ...]
    """What there was nothing to compare with, and no reason to doubt."""
    cases: tuple[CheckedCase, ...]
    quotations: tuple[Quotation, ...]
    unascribed: tuple[Span, ...]
    """Other quoted words. The draft does not give them as a case's, so they are not checked."""
    provisions: tuple[CheckedProvision, ...]
    missed: tuple[CaseResult, ...]
    """The strongest stored cases for the draft's text that it does not cite."""
    missed_provisions: tuple[StatuteResult, ...]
    scope: Scope
    notes: tuple[str, ...] = ()
    missed_authorities: tuple[RankedAuthority, ...] = ()
    """The strongest that it does not cite, with or without their text."""
