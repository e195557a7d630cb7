"""The results of show and graph. Offsets count characters in the whole text."""

import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.records import Binding, Opinion, OutcomeKind, Paragraph, VoiceSpan
from nazeer.results import (
    Authority,
    CaseResult,
    CaseWarning,
    Counterpart,
    OtherText,
    Passage,
    Pinpoint,
    RankedAuthority,
    Scope,
    StandingNote,
    Statement,
)

Span: TypeAlias = tuple[int, int]
MemoFormat: TypeAlias = Literal["docx", "md", "csv"]


class Case(Struct, frozen=True):
    """A stored judgment, as a list names it."""

    id: str
    title: str | None
    court: str | None
    date: datetime.date | None
    citations: tuple[str, ...]
    warnings: tuple[CaseWarning, ...]
    bench: int | None
    outcome: OutcomeKind | None
    binding: Binding | None


class CitedCase(Struct, frozen=True):
    """A case that a judgment cites, under the name and citations that it prints."""

    id: str | None
    """None where it is not stored."""
    name: str | None
    citations: tuple[str, ...]
    held: Case | None
    treatment: str | None
    passage: Passage
    spans: tuple[Span, ...]
    """Each mention."""
    authority: Authority | None = None
    """None where the reference is too vague or doubtful to mean any one case."""
    reported: bool = False
    """The passage gives the treatment as another court's."""
    partly: bool = False


class Caution(Struct, frozen=True):
    """A judgment followed this case, which has since been overruled. It is less than a warning."""

    key: str
    id: str | None
    name: str | None
    passage: Passage
    """Where the judgment follows it."""
    warning: CaseWarning
    """Against the case that it followed."""


class YearCount(Struct, frozen=True):
    """The judgments of one year that cite a case."""

    year: int
    count: int
    adverse: int


class CitingCase(Case, frozen=True):
    """A judgment that cites another."""

    treatment: str | None
    mentions: int
    passage: Passage
    reported: bool = False
    """The passage gives the treatment as another court's."""
    partly: bool = False


class CitedProvision(Struct, frozen=True):
    id: str | None
    """The id of its text, where that is stored."""
    act: str | None
    number: str
    heading: str | None
    clauses: tuple[str, ...]
    spans: tuple[Span, ...]
    """Each mention."""
    corresponds_to: tuple[Counterpart, ...]
    """In the other criminal code."""
    replaced: bool
    """It belongs to one of the three Acts that were replaced on 1 July 2024."""


class QuotedPassage(Struct, frozen=True):
    passage: Passage
    quoted_by: int
    """How many later judgments repeat its most quoted sentence."""


class ShownJudgment(Case, frozen=True, tag="judgment", tag_field="kind"):
    judges: tuple[str, ...]
    case_number: str | None
    status: str | None
    """A publisher's note, word for word."""
    cited_as: tuple[str, ...]
    """Reporter citations that citing courts use for it, and that its own header lacks."""
    copies: tuple[str, ...]
    head: str
    """The text above the first paragraph."""
    paragraphs: tuple[Paragraph, ...]
    opinions: tuple[Opinion, ...]
    voices: tuple[VoiceSpan, ...]
    question: Passage | None
    """Where the court says what it has to decide."""
    holdings: tuple[Passage, ...]
    order: Passage | None
    """Where it disposes of the case."""
    much_quoted: tuple[QuotedPassage, ...]
    cites: tuple[str, ...]
    cited_by: tuple[str, ...]
    """All of them: any that treat it adversely, then the latest first."""
    cited: tuple[CitedCase, ...]
    """Stored or not, in order of first mention."""
    citing: tuple[CitingCase, ...]
    """One page of cited_by, from `offset`."""
    offset: int
    provisions: tuple[CitedProvision, ...]
    scope: Scope
    key: str | None = None
    """Its authority's."""
    citations_by_year: tuple[YearCount, ...] = ()
    cautions: tuple[Caution, ...] = ()
    statements: tuple[Statement, ...] = ()
    """What citing courts say that it stands for."""
    pinpoints: tuple[Pinpoint, ...] = ()


class ShownAuthority(Authority, frozen=True, kw_only=True, tag="authority", tag_field="kind"):
    """A case whose text is not stored. All of this is from the register or from citing courts."""

    also_named: tuple[str, ...]
    cited_by: tuple[str, ...]
    """All of them: any that treat it adversely, then the latest first."""
    citing: tuple[CitingCase, ...]
    """One page of cited_by, from `offset`."""
    offset: int
    citations_by_year: tuple[YearCount, ...]
    scope: Scope


class EarlierHeading(Struct, frozen=True):
    """The subject of a section before an amendment gave its number to another. Model-written."""

    heading: str
    until: datetime.date


class ShownProvision(Struct, frozen=True, tag="provision", tag_field="kind"):
    id: str | None
    """None where its text is not stored."""
    title: str
    act: str | None
    number: str | None
    clause: str | None
    heading: str | None
    text: str | None
    identified: bool
    """The stored text came without a name, and was recognised by its heading."""
    copies: tuple[str, ...]
    plain_words: str | None
    """A model-written line on when it applies. It is not the law's text."""
    corresponds_to: tuple[Counterpart, ...]
    replaced: bool
    cited_count: int
    """Judgments that cite it."""
    counterpart_count: int
    """Other judgments, which cite only its counterpart."""
    cited_by: tuple[str, ...]
    """Both of those, the leading cases first."""
    cases: tuple[CaseResult, ...]
    """One page of cited_by, from `offset`."""
    via_counterpart: tuple[str, ...]
    """Those of `cases` that cite only the counterpart."""
    offset: int
    scope: Scope
    authorities: tuple[RankedAuthority, ...] = ()
    """On the first page, its leading cases, with or without their text."""
    standing: tuple[StandingNote, ...] = ()
    """Empty where none was found in this collection."""
    discussions: tuple[StandingNote, ...] = ()
    """Sentences on its validity that could not be read as rulings. Any may uphold it."""
    as_of: datetime.date | None = None
    """The date of the edition that `text` is from."""
    history: tuple[str, ...] = ()
    """That edition's footnotes to it."""
    cut_off: bool = False
    """`text` stops in mid-sentence, or is only the opening of another stored text."""
    clause_text: str | None = None
    """The part of `text` that `clause` names, where it can be told."""
    other_texts: tuple[OtherText, ...] = ()
    earlier_heading: EarlierHeading | None = None


Shown: TypeAlias = ShownJudgment | ShownAuthority | ShownProvision


class Edge(Struct, frozen=True):
    citing: str
    cited: str
    treatment: str | None
    mentions: int


class Graph(Struct, frozen=True):
    cases: tuple[Case, ...]
    """The earliest first; undated ones last."""
    edges: tuple[Edge, ...]
