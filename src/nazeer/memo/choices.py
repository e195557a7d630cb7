"""What a user chooses for a memo, besides its authorities."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from nazeer.citator.results import Span
from nazeer.records import Filters


class Excerpt(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Words to quote. If `text` is given and is no longer at these offsets, it is looked for."""

    start: int
    end: int
    text: str | None = None
    by: str | None = None
    """The id of a later judgment, if these are its words on what the case decided."""
    holding: bool = False
    """It was picked as the court's statement of its rule."""
    quoted: bool = False
    """The later judgment gives the words as a quotation from the case."""


Choice: TypeAlias = Span | str | Excerpt


class Origin(Struct, frozen=True, omit_defaults=True):
    """The search that an authority came from. It never has the facts that were searched for."""

    filters: Filters = Filters()
    kind: Literal["facts", "exact"] = "facts"
    expression: str | None = None
    """Of an exact search."""
    date: datetime.date | None = None


class Choices(Struct, frozen=True):
    """The mappings are by an authority's id or key, or a provision's name, as it is given here."""

    ids: Sequence[str]
    provisions: Sequence[str]
    situation: str | None
    title: str | None
    passages: Mapping[str, Sequence[Choice]]
    notes: Mapping[str, str]
    origins: Mapping[str, Origin]
