"""Matters as they are shown, with their authorities as the collection now knows them."""

import datetime

from msgspec import Struct

from nazeer.citator.results import ShownProvision
from nazeer.matters.records import Search
from nazeer.memo.choices import Excerpt, Origin
from nazeer.results import Authority, CaseResult, CaseWarning, Passage


class ListedMatter(Struct, frozen=True):
    id: str
    """Random, so that it says nothing of the matter."""
    name: str | None
    """None if its file cannot be read."""
    authorities: int
    error: str | None = None


class ShownPassage(Struct, frozen=True):
    chosen: Excerpt
    passage: Passage | None
    """None if the collection no longer has these words."""
    by: Authority | None
    """The later judgment that they are from, for a case without text."""


class ShownItem(Struct, frozen=True):
    id: str
    name: str
    case: Authority | None
    provision: ShownProvision | None
    """This and `case` are both None if the collection no longer has it."""
    passages: tuple[ShownPassage, ...]
    note: str
    origin: Origin | None


class NewTreatment(Struct, frozen=True):
    case: Authority
    treatment: CaseWarning
    adverse: bool
    """Unlike following or distinguishing it."""


class News(Struct, frozen=True):
    since: datetime.date
    treatments: tuple[NewTreatment, ...]
    judgments: tuple[CaseResult, ...]
    """Now among the best for the matter's facts or latest searches, and not found before."""


class Undoable(Struct, frozen=True):
    step: int
    action: str


class ShownMatter(Struct, frozen=True):
    id: str | None
    name: str | None
    revision: int
    title: str
    facts: str
    searches: tuple[Search, ...]
    items: tuple[ShownItem, ...]
    """In the memo's order: cases, then provisions."""
    undo: Undoable | None
    news: News | None = None
    """Only from `open`."""
