"""The results of list and counts."""

import datetime

from msgspec import Struct

from nazeer.records import OutcomeKind, Task


class Listed(Struct, frozen=True):
    """A stored judgment or statute text."""

    id: str
    kind: Task
    title: str | None
    """The parties, or a section's heading."""
    court: str | None = None
    date: datetime.date | None = None
    judges: tuple[str, ...] = ()
    citations: tuple[str, ...] = ()
    case_number: str | None = None
    bench: int | None = None
    outcome: OutcomeKind | None = None
    act: str | None = None
    number: str | None = None
    copies: tuple[str, ...] = ()
    """The other stored texts of the same judgment or provision."""


class ActCount(Struct, frozen=True):
    name: str
    count: int


class Folder(Struct, frozen=True):
    """A folder, archive or file of records from which documents were added."""

    key: str
    """Stands for its path, which is never shown."""
    name: str
    count: int


class Listing(Struct, frozen=True):
    total: int
    offset: int
    documents: tuple[Listed, ...]
    """One page: judgments, the latest first, and then statute texts by Act and number."""
    acts: tuple[ActCount, ...]
    """Like `folders`, these count all that passed the filters."""
    folders: tuple[Folder, ...]
    notes: tuple[str, ...] = ()


class Counts(Struct, frozen=True):
    """How many judgments pass the filters, and how many would with each value of one filter."""

    total: int
    court: dict[str, int]
    judge: dict[str, int]
    bench: dict[int, int]
    """Of this many judges, or more."""
    outcome: dict[str, int]
