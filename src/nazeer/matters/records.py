"""A matter as it is kept. These records are its file's format: to change them, raise FORMAT."""

import datetime
from typing import Annotated, Literal, TypeAlias, TypedDict

from msgspec import Meta, Struct

from nazeer.memo.choices import Excerpt, Origin

FORMAT = 1

Line: TypeAlias = Annotated[str, Meta(max_length=1000)]


class TypedFilters(TypedDict, total=False):
    """The filters of `search`, as they were typed."""

    before: Line
    after: Line
    court: Line
    judge: Line
    provision: Line
    bench: int
    outcome: Line


class Search(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    """The facts, or the expression of an exact search."""
    kind: Literal["facts", "exact"] = "facts"
    filters: TypedFilters = {}


class Item(Struct, frozen=True, omit_defaults=True):
    """An authority on the shortlist."""

    id: str
    """A document's id, an authority's key or a provision's name, as it was when chosen."""
    kind: Literal["case", "statute", "provision"]
    """A statute is a provision whose text was stored."""
    name: str
    """Shown if the collection no longer has it."""
    key: str | None = None
    """Its authority's key, which finds a case again if its id changes."""
    digest: str | None = None
    """Of its text, which shows whether the id still means the same document."""
    passages: tuple[Excerpt, ...] = ()
    note: str = ""
    origin: Origin | None = None


class Contents(Struct, frozen=True):
    title: str = ""
    """The memo's."""
    facts: str = ""
    searches: tuple[Search, ...] = ()
    items: tuple[Item, ...] = ()


class Step(Struct, frozen=True, omit_defaults=True):
    """What one change replaced, which is enough to undo it."""

    number: int
    action: str
    """Such as "Remove Alpha v. Beta"."""
    order: tuple[str, ...]
    """The ids on the shortlist before it."""
    items: tuple[Item, ...] = ()
    """Those that it changed or removed."""
    searches: tuple[Search, ...] = ()
    """Those that it removed."""
    title: str | None = None
    facts: str | None = None


class Seen(Struct, frozen=True):
    """What the collection had when the matter was last opened. Anything else is news."""

    date: datetime.date
    treatments: dict[str, tuple[str, ...]] = {}
    """By each item's id."""
    judgments: dict[str, tuple[str, ...]] = {}
    """By a digest of each query."""
    version: str = ""
    """Of the collection, if all this was seen in one. While that stays, there can be no news."""


class Matter(Struct, frozen=True):
    name: str | None
    """None for the unnamed shortlist, which has no facts and is never written to disk."""
    seen: Seen
    contents: Contents = Contents()
    history: tuple[Step, ...] = ()
    revision: int = 0
    format: int = FORMAT
