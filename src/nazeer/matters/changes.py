"""The changes that can be made to a matter.

Each says what to do, not what the result is, so it applies as well after another tab's change.
An `id` is a document's id, an authority's key, or an item's own id.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from nazeer.matters.records import Line, Search
from nazeer.memo.choices import Choice

_Choices: TypeAlias = Annotated[list[Choice], Meta(max_length=200)]


class _Change(Struct, frozen=True, forbid_unknown_fields=True, tag=str.lower, tag_field="do"):
    pass


class Add(_Change, frozen=True):
    """Shortlist an authority. If it is there already, add these passages to its own."""

    id: Line
    passages: _Choices | None = None
    """None has the program pick them."""
    search: Search | None = None
    """The search that found it."""
    is_provision: bool = False
    """`id` is a provision's name, such as "420 IPC"."""
    with_holding: bool = False
    """Also quote its holding, or a later court's statement of it, if no passage is one."""


class Remove(_Change, frozen=True):
    id: Line


class Unquote(_Change, frozen=True):
    """Leave out the passage that is at these offsets."""

    id: Line
    start: int
    end: int


class Raise(_Change, frozen=True):
    """Move it up one place."""

    id: Line


class _Writing(_Change, frozen=True, kw_only=True):
    was: str | None = None
    """The text that the writer began with. If it has since changed, both versions are kept."""


class Note(_Writing, frozen=True):
    id: Line
    text: str


class Facts(_Writing, frozen=True):
    text: str


class Title(_Change, frozen=True):
    """Of the memo."""

    text: Line


class Keep(_Change, frozen=True):
    search: Search


class Forget(_Change, frozen=True):
    search: Search


class Clear(_Change, frozen=True):
    """Empty the shortlist."""


Change: TypeAlias = Add | Remove | Unquote | Raise | Note | Facts | Title | Keep | Forget | Clear
