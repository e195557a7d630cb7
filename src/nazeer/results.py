"""The results of a search. `to_json` encodes each as the command line and the API print it."""

import datetime
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeVar, overload

import msgspec
from msgspec import Struct

from nazeer.records import Binding, Citation, OutcomeKind, Provision, Voice

T = TypeVar("T")


class Passage(Struct, frozen=True):
    """Word for word from a judgment."""

    paragraph: str | None
    text: str
    start: int
    """Where it stands in the judgment's text."""
    end: int
    marks: tuple[tuple[int, int], ...] = ()
    """The words that matched, as offsets into the passage."""
    voice: Voice | None = None
    """Whose words they are. None where that is not clear."""
    author: str | None = None
    """Who wrote the opinion that it is in, where the judgment has several."""
    holding: bool = False
    """It was picked as the court's statement of its rule."""
    page: int | None = None
    """The law report's page on which it starts, where the copy prints them."""


class Lazy(Sequence[T]):
    """Reading judgments takes longer than ranking them, so it waits until someone looks."""

    def __init__(self, read: Callable[[], Sequence[T]]) -> None:
        self._read = read

    @cached_property
    def _items(self) -> tuple[T, ...]:
        return tuple(self._read())

    @overload
    def __getitem__(self, at: int) -> T: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[T]: ...
    def __getitem__(self, at: int | slice) -> T | Sequence[T]:
        return self._items[at]

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._items == tuple(other)

    def __hash__(self) -> int:
        return hash(self._items)

    def __repr__(self) -> str:
        return repr(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self._items,)


class CaseWarning(Struct, frozen=True):
    """A reason to read a case with care, and the words that it rests on."""

    kind: str
    by: str | None
    """The id of the judgment that says so; None for a publisher's note."""
    quote: str
    title: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    reported: bool = False
    """The quotation says that another court, or a legislature, did it."""
    partly: bool = False
    overruler: str | None = None
    """The name of the case that did it. Unless `reported`, that is the judgment `by`."""
    overruler_key: str | None = None
    """That case's authority."""
    larger_bench: str | None = None
    """For a reference to a larger bench: the name of one that has since discussed the case."""
    larger_bench_key: str | None = None


Fit: TypeAlias = Literal["close", "loose"]
"""A loose result is only the best that the collection has. Baseline rankers give None."""


class CaseResult(Struct, frozen=True):
    id: str
    title: str | None
    court: str | None
    date: datetime.date | None
    citations: tuple[str, ...]
    score: float
    passages: Sequence[Passage]
    cited_by_similar: tuple[str, ...]
    """The judgments like the situation that cite it, the most similar first."""
    copies: tuple[str, ...]
    warnings: tuple[CaseWarning, ...]
    named: bool = False
    """The situation itself cites it."""
    bench: int | None = None
    outcome: OutcomeKind | None = None
    binding: Binding | None = None
    fit: Fit | None = None


class Statement(Struct, frozen=True):
    """A court's own words on what another case decided."""

    by: str
    """The id of the judgment that they are from."""
    paragraph: str | None
    text: str
    start: int = 0
    """Where it stands in that judgment's text."""
    end: int = 0
    title: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    quoted: bool = False
    """The court gives the words as a quotation from the case."""
    repeated_by: tuple[str, ...] = ()
    """Other judgments that say nearly the same."""
    marks: tuple[tuple[int, int], ...] = ()
    """The words that matched the query, as offsets into the text."""
    voice: Voice | None = None
    """Who in that judgment states or quotes the rule. None where that is not clear."""
    author: str | None = None


class Pinpoint(Struct, frozen=True):
    """A paragraph of a case that citing courts refer to, by the number that they give it."""

    paragraph: str
    count: int
    by: tuple[str, ...]


class Authority(Struct, frozen=True):
    """A case, whether or not its text is stored."""

    key: str
    """For `show` and `memo`. It goes on meaning this case as the collection changes."""
    id: str | None
    """Of its text, where that is stored."""
    name: str | None
    citations: tuple[str, ...]
    year: int | None
    """Of the decision where that is known, and otherwise of its first report."""
    court: str | None
    bench: int | None
    cited_by_count: int
    statements: Sequence[Statement] = ()
    warnings: tuple[CaseWarning, ...] = ()
    date: datetime.date | None = None
    listed: bool = False
    """The register has it."""
    pinpoints: Sequence[Pinpoint] = ()
    outcome: OutcomeKind | None = None
    """Known only from its own text."""
    binding: Binding | None = None


class RankedAuthority(Authority, frozen=True, kw_only=True):
    score: float
    named: bool
    """The situation itself cites it."""
    cited_by_similar: tuple[str, ...]
    """The judgments like the situation that cite it, the most similar first."""
    passages: Sequence[Passage]
    """From its own text, where that is stored."""
    copies: tuple[str, ...]
    fit: Fit | None = None


Direct: TypeAlias = Literal["case", "provision", "unknown"]
"""What a search meant, if it was only a name, a citation or a provision."""


class Counterpart(Struct, frozen=True):
    """The matching provision in the other criminal code."""

    act: str
    number: str
    clause: str | None
    heading: str | None


Basis = Literal["named", "judgments", "text", "catalogue", "statistics"]
"""Why a provision is listed: the situation names it; similar judgments cite it; its own text
matches; its line in the built-in catalogue matches; or the built-in statistics suggest it."""


Relation: TypeAlias = Literal["earlier", "later", "order unknown", "cut short"]


class OtherText(Struct, frozen=True):
    """A stored text of a provision whose words differ from the one that is shown."""

    id: str
    relation: Relation
    as_of: datetime.date | None
    text: str


class StandingNote(Struct, frozen=True):
    """What has happened to a provision, and the words that say so."""

    kind: Literal["struck down", "read down", "repealed", "amended", "possible", "discussed"]
    quote: str
    by: str
    """The id of the judgment, or of the edition's text."""
    title: str | None = None
    court: str | None = None
    date: datetime.date | None = None
    partly: bool = False
    reported: bool = False
    """The quotation says that an earlier case did it."""
    since: str | None = None
    """Adverse treatment of the judgment `by`, such as "overruled". The ruling may not stand."""
    amended_since: bool = False
    """The stored edition notes a later amendment, so its words may not be those ruled on."""
    by_edition: bool = False
    """The quotation is the stored edition's, and not a judgment's."""

    @property
    def verdict(self) -> str:
        return self.kind.capitalize() + " in part" * self.partly

    def described(self, case: str) -> str:
        """In a sentence, given the words that name the judgment `by`."""
        if self.kind == "possible":
            return f"It may have been struck down or read down. See {case}."
        if self.by_edition:
            return f"{self.verdict}, according to the stored edition."
        where = f"{', as reported' * self.reported} in {case}"
        since = f" That judgment was later {self.since}." if self.since else ""
        amended = " It was amended afterwards." * self.amended_since
        extent = " The ruling itself may be narrower." * self.reported
        return f"{self.verdict}{where}.{since}{amended}{extent}"


class StatuteResult(Struct, frozen=True):
    id: str | None
    """None where its text is not in the collection."""
    act: str | None
    number: str | None
    heading: str | None
    score: float
    applied_in: tuple[str, ...]
    """The ten most similar judgments that cite it or its counterpart."""
    applied_count: int
    via_counterpart: tuple[str, ...]
    """Those of applied_in that cite only the counterpart."""
    corresponds_to: tuple[Counterpart, ...]
    copies: tuple[str, ...]
    basis: tuple[Basis, ...]
    plain_words: str | None = None
    """A model-written line on when it applies. It is not the law's text. It is left out where the
    stored text has a quite different heading, as an old version may."""
    identified: bool = False
    """The stored text came without a name, and was recognised by its heading."""
    clause: str | None = None
    """The one that the situation names. `corresponds_to` is then that of the clause."""
    fit: Fit | None = None
    """None from a ranker other than the default."""
    matter: str | None = None
    """The everyday matter, such as "A bounced cheque", for which it is usually cited."""
    standing: tuple[StandingNote, ...] = ()
    """That it was struck down, read down or repealed. Empty where none was found."""
    cut_off: bool = False
    """Its best stored text stops in mid-sentence."""


class Scope(Struct, frozen=True):
    """What was searched. Warnings can come only from these judgments."""

    cases: int
    statutes: int
    earliest: datetime.date | None
    latest: datetime.date | None
    undated_left_out: int = 0
    forum: str | None = None
    """The court for which cases are marked as binding."""


class Understood(Struct, frozen=True):
    """A Hindi word or phrase of the situation, and the English that it was read as."""

    words: str
    meaning: str


class Results(Struct, frozen=True):
    cases: tuple[CaseResult, ...]
    statutes: tuple[StatuteResult, ...]
    scope: Scope
    notes: tuple[str, ...] = ()
    authorities: tuple[RankedAuthority, ...] = ()
    """One ranking of all cases, with or without their text. `cases` has only stored ones."""
    direct: Direct | None = None
    understood: tuple[Understood, ...] = ()
    nothing_close: bool = False
    """Every case, authority and provision that is listed is a loose fit."""


class LookedUp(Struct, frozen=True):
    authorities: tuple[Authority, ...]
    """The best first."""
    scope: Scope


class Citations(Struct, frozen=True):
    """All that a text cites."""

    provisions: tuple[Provision, ...]
    cases: tuple[Citation, ...]


class Status(Struct, frozen=True):
    location: str
    cases: int
    statutes: int
    copies: int
    links: int
    undated: int
    earliest: datetime.date | None
    latest: datetime.date | None
    unlinked: int
    courts: dict[str, int]
    encoded: int = 0
    """The judgments that have vectors, and so are also found by meaning."""


def to_json(result: object) -> bytes:
    return msgspec.json.encode(result, enc_hook=list)
