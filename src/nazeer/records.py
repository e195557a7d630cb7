"""The basic records. All are frozen; unknown is None; offsets count characters."""

import datetime
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

Task: TypeAlias = Literal["cases", "statutes"]

OutcomeKind: TypeAlias = Literal[
    "allowed", "partly allowed", "dismissed", "mixed",
    "disposed of", "remanded", "referred", "answered", "withdrawn",
]  # fmt: skip
""""Mixed" is for several cases that end differently; "referred" is to a larger bench."""

Binding: TypeAlias = Literal["supreme court", "forum", "persuasive"]
"""How a case stands in the user's forum. "Forum" takes in the High Court above it."""

Pages: TypeAlias = tuple[tuple[int, int], ...]
"""The offset and number of each page of the law report, where a copy prints them."""

Progress: TypeAlias = Callable[[str, int, int | None], None]
"""Called with a stage's name, how much of it is done, and its total where that is known."""


def no_progress(stage: str, done: int, total: int | None) -> None:
    """The default Progress, which reports nothing."""


class Header(Struct, frozen=True):
    """What identifies a judgment."""

    title: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    judges: tuple[str, ...] = ()
    case_number: str | None = None
    citations: tuple[str, ...] = ()
    status: str | None = None
    """A publisher's note on later treatment, word for word."""
    bench: int | None = None
    """How many judges sat. `judges` may name fewer, as some copies name only the author."""
    outcome: OutcomeKind | None = None


class Judgment(Struct, frozen=True, tag=True):
    id: str
    text: str
    """The whole text, header included, with one block of prose on each line."""
    header: Header = Header()
    body: int = 0
    """Where in the text the header ends."""
    pages: Pages = ()


class Statute(Struct, frozen=True, tag=True):
    """The text of one section, article or rule."""

    id: str
    text: str
    heading: str | None = None
    act: str | None = None
    number: str | None = None
    identified: bool = False
    """The Act and number were not given, but recognised from the heading."""
    history: tuple[str, ...] = ()
    """The edition's footnotes to it, most of which record amendments."""
    as_of: datetime.date | None = None
    """The date that its edition states, or else that of the last amendment which it notes."""


Document: TypeAlias = Judgment | Statute


class Paragraph(Struct, frozen=True):
    number: str | None
    """As printed in this copy."""
    text: str
    start: int
    end: int
    page: int | None = None
    """The law report's page on which it starts."""


Voice: TypeAlias = Literal[
    "court", "concurrence", "dissent", "counsel", "lower court", "headnote", "quoted"
]
OpinionKind: TypeAlias = Literal["majority", "concurrence", "dissent"]


class Opinion(Struct, frozen=True):
    """One judge's reasons, or the court's."""

    author: str | None
    kind: OpinionKind | None
    start: int
    end: int


class VoiceSpan(Struct, frozen=True, gc=False):
    """A stretch of a judgment, and whose words it is."""

    voice: Voice | None
    start: int
    end: int


LazyVoices: TypeAlias = Callable[[], Sequence[VoiceSpan]]
"""A text's voices, which are worked out at most once, and only if they are asked for."""


def voice_at(spans: Sequence[VoiceSpan], start: int, end: int | None = None) -> Voice | None:
    """Whose words stand at an offset, or fill most of a range. The spans are in order."""
    end = max(end or 0, start + 1)
    shares: dict[Voice | None, int] = {}
    for index in range(bisect_right(spans, start, key=lambda span: span.end), len(spans)):
        span = spans[index]
        if span.start >= end:
            break
        shares[span.voice] = shares.get(span.voice, 0) + min(span.end, end) - max(span.start, start)
    return max(shares, key=shares.__getitem__, default=None)


class Provision(Struct, frozen=True, gc=False):
    """One mention of a section, article or rule."""

    act: str | None
    number: str
    clause: str | None = None
    text: str = ""
    start: int = 0
    end: int = 0


class Citation(Struct, frozen=True, gc=False):
    """One mention of a case: by name, by reporter citations, or both."""

    name: str | None
    citations: tuple[str, ...]
    text: str
    start: int
    end: int
    id: str | None = None
    """The stored judgment that it means."""


TreatmentKind: TypeAlias = Literal[
    "overruled",
    "reversed",
    "recalled",
    "per incuriam",
    "superseded",
    "disapproved",
    "referred to a larger bench",
    "doubted",
    "distinguished",
    "followed",
]
TREATMENT_KINDS: tuple[TreatmentKind, ...] = get_args(TreatmentKind)
"""The most adverse first."""
BAD_LAW = TREATMENT_KINDS[: TREATMENT_KINDS.index("disapproved")]
"""After these a case is no authority, unless they are limited."""
REFERRED: TreatmentKind = "referred to a larger bench"
ADVERSE_KINDS = TREATMENT_KINDS[: TREATMENT_KINDS.index("distinguished")]


class Treatment(Struct, frozen=True, gc=False):
    """What a judgment says of a case's standing, and where its decisive passage stands."""

    kind: TreatmentKind
    start: int
    end: int
    reported: bool = False
    """The passage says that another court, or a legislature, did it."""
    partly: bool = False
    overruler: int | None = None
    """Which of the same text's references is said to have done it."""
    by_lower_court: bool = False
    """It is reported of a High Court or a tribunal."""

    @property
    def adverse(self) -> bool:
        return self.kind in ADVERSE_KINDS


class Reference(Struct, frozen=True, gc=False, array_like=True):
    """All that one text says of one case: its full mentions and short ones, taken together."""

    name: str | None
    citations: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    treatment: Treatment | None = None
    year: int | None = None
    """Given with the name in place of a citation, as in "Alpha v. Beta (1990)"."""
    aside: bool = False
    """Only counsel or a dissent cites it, so its vote counts for less."""


class Filters(Struct, frozen=True):
    """Limits on the judgments returned. A date limit leaves out undated ones."""

    before: datetime.date | None = None
    """Exclusive. Later judgments do not vote for what they cite, either."""
    after: datetime.date | None = None
    """Inclusive."""
    court: str | None = None
    judge: str | None = None
    provision: str | None = None
    bench: int | None = None
    """This many judges, or more."""
    outcome: str | None = None


class Skipped(Struct, frozen=True):
    """A file or record that could not be added."""

    source: str
    cause: str
