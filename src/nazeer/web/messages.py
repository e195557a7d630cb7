"""The API's requests, and those responses that only the server gives.

No field here is a path or an address, and none may become one.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from nazeer.citator.results import MemoFormat, Span
from nazeer.find.results import Sort
from nazeer.ingest.report import AddReport
from nazeer.records import Task
from nazeer.store.protocol import CollectionStats

_Top: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
_Limit: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
_Offset: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000_000)]
_Line: TypeAlias = Annotated[str, Meta(max_length=1000)]
_Ids: TypeAlias = Annotated[list[_Line], Meta(max_length=1000)]
_Day: TypeAlias = Annotated[str, Meta(max_length=50, description="ISO, or day first.")]


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    """Unknown fields are refused, so that a misspelt filter is not silently ignored."""


class _Filtered(Question, frozen=True, kw_only=True):
    before: _Day | None = None
    after: _Day | None = None
    court: _Line | None = None
    judge: _Line | None = None
    provision: _Line | None = None
    bench: Annotated[int, Meta(ge=1, description="This many judges, or more.")] | None = None
    outcome: _Line | None = None


class Search(_Filtered, frozen=True):
    """A situation, or judgments to steer towards, or both."""

    text: str = ""
    top: _Top = 10
    like: _Line | Annotated[list[_Line], Meta(max_length=50)] | None = None
    ranker: Literal["default", "similar", "bm25", "most-cited"] = "default"


class Find(_Filtered, frozen=True):
    expression: str
    top: _Top = 10
    offset: _Offset = 0
    sort: Sort = "relevance"
    kind: Literal["cases", "statutes"] | None = None


class Lookup(Question, frozen=True):
    text: _Line
    top: _Limit = 10
    statements: bool = True


class Show(Question, frozen=True):
    id: _Line
    offset: _Offset = 0
    limit: _Limit = 20


class ShowProvision(Question, frozen=True):
    text: _Line = ""
    act: _Line | None = None
    number: _Line | None = None
    offset: _Offset = 0
    limit: _Limit = 10


class Cite(Question, frozen=True):
    text: str


class Check(Question, frozen=True):
    text: str
    top: _Limit = 10


class Chosen(Question, frozen=True):
    ids: _Ids


class Memo(_Filtered, frozen=True):
    """`passages` gives, by id, the offsets or the very words to quote."""

    ids: _Ids = []
    format: MemoFormat = "docx"
    situation: str | None = None
    passages: dict[str, Annotated[list[Span | str], Meta(max_length=200)]] = {}
    provisions: _Ids = []
    title: _Line | None = None
    notes: dict[str, Annotated[str, Meta(max_length=200_000)]] = {}


class ListOfAuthorities(Question, frozen=True):
    """`text` is the draft."""

    text: str
    format: MemoFormat = "docx"
    title: _Line | None = None


class WithCitation(Question, frozen=True):
    """`passage` is the offsets, or the very words."""

    id: _Line
    passage: Span | str


class Count(_Filtered, frozen=True):
    pass


class List(_Filtered, frozen=True):
    """`folder_key` is the key of one of a listing's `folders`."""

    text: _Line = ""
    top: _Limit = 50
    offset: _Offset = 0
    kind: Task | None = None
    undated: bool = False
    copies: bool = False
    act: _Line | None = None
    folder_key: _Line | None = None


class Edit(Question, frozen=True):
    """The fields to correct. The others are left as they are."""

    id: _Line
    title: _Line | None = None
    date: _Day | None = None
    court: _Line | None = None
    judges: _Ids = []
    citations: _Ids = []
    case_number: _Line | None = None
    act: _Line | None = None
    number: _Line | None = None


class Reset(Question, frozen=True):
    id: _Line


class Remove(Question, frozen=True):
    """Some ids, or else all of an Act or of a folder."""

    ids: _Ids = []
    act: _Line | None = None
    folder_key: _Line | None = None


class Removed(Struct, frozen=True):
    removed: int
    copies: list[str]
    """Other texts of the same judgments, which are still stored."""


class SetForum(Question, frozen=True):
    """Null forgets the forum."""

    name: _Line | None


class Years(Question, frozen=True):
    """`years` is such as "2024", "2020-2024" or "all". `court` goes with "high-court"."""

    source: Literal["supreme-court", "high-court", "update"] = "supreme-court"
    years: _Line = ""
    court: _Line = ""


class Fetch(Question, frozen=True):
    """`years` goes with "supreme-court", and with `court` for "high-court"."""

    source: Literal["aila", "supreme-court", "high-court", "update", "register", "model", "hindi"]
    years: _Line = ""
    court: _Line = ""


class Text(Struct, frozen=True):
    text: str


class User(Struct, frozen=True):
    """Who is calling: the server's owner or, behind a proxy, whoever it names (if it does)."""

    name: str | None
    behind_proxy: bool


class CollectionStatus(CollectionStats, frozen=True, kw_only=True):
    """The collection's counts, which are zero if it has not been made yet."""

    courts: dict[str, int] = field(default_factory=dict)
    can_add: bool


class Names(Struct, frozen=True):
    """For suggesting filters, the commonest first."""

    courts: list[str]
    judges: list[str]


class Download(Struct, frozen=True):
    """What a fetch would download."""

    size: int
    judgments: int
    missing_years: tuple[int, ...]
    sets: tuple[str, ...] = ()
    """What was looked at, such as "Delhi High Court, 2020-2024"."""
    notes: tuple[str, ...] = ()
    register: bool = False
    """An update would read the register again."""


class Job(Struct, frozen=True):
    """The latest add or fetch."""

    state: Literal["idle", "running", "done", "stopped", "failed"] = "idle"
    stage: str | None = None
    done: int = 0
    total: int | None = None
    report: AddReport | None = None
    notes: tuple[str, ...] = ()
    error: str | None = None


class Failure(Struct, frozen=True):
    """One line that names the cause."""

    error: str
