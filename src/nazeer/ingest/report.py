"""What an add did."""

from msgspec import Struct
from msgspec.structs import astuple

from nazeer.records import Skipped


class Renamed(Struct, frozen=True):
    source: str
    wanted: str
    id: str
    repeated: bool
    """The same source gave the id twice, as when an Act repeats a section number."""


class Known(Struct, frozen=True):
    """A source, and the id of the stored document that goes with it."""

    source: str
    id: str


class AddReport(Struct):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    """Files and records that the collection already had."""
    renamed: list[Renamed] = []
    skipped: list[Skipped] = []
    removed: int = 0
    """Documents that an updated source no longer gives."""
    duplicates: list[Known] = []
    """Files whose text is already stored under another id."""
    missing: list[Known] = []
    """Stored documents whose files have left a folder that was added."""
    incomplete: list[Skipped] = []
    """Acts that were added without some of the sections in their tables of contents."""

    def __add__(self, other: "AddReport") -> "AddReport":
        return AddReport(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))
