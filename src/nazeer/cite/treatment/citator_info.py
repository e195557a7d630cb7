"""Reads a law report's CITATOR INFO block: the later cases that treat this judgment.

Each entry is a code, a page of the All India Reporter, and paragraphs: "O 1988 SC 584 (2,5)".
"""

import re

from msgspec import Struct

from nazeer.records import TreatmentKind

_WITHIN = 3000
"""The block opens within so many characters of a judgment's start."""
_HEADING = re.compile(r"CITATOR INFO\s?:?")
_ENTRY = re.compile(
    r"\s*(?P<entry>(?P<code>[A-Z&*]{1,6})?\s*(?P<year>\d{4})\s+SC\s?(?P<page>\d{1,4})"
    r"(?:\s*\([\w,.&-]{0,400}\)?)?)"
)
_ADVERSE_CODES: dict[str, TreatmentKind] = {"O": "overruled", "NF": "doubted"}
"""Overruled, and not followed."""


class Note(Struct, frozen=True):
    kind: TreatmentKind
    citation: str
    """Of the later case."""
    quote: str


def adverse_entries(text: str) -> str | None:
    """A judgment's adverse entries, word for word, one on each line."""
    heading = _HEADING.search(text, 0, _WITHIN)
    return (
        "\n".join(each.quote for each in notes_in(text, heading.end())) or None if heading else None
    )


def notes_in(entries: str, start: int = 0) -> list[Note]:
    """The adverse ones among a run of entries."""
    notes = []
    while found := _ENTRY.match(entries, start):
        start = found.end()
        if kind := _ADVERSE_CODES.get(found["code"]):
            notes.append(Note(kind, f"AIR {found['year']} SC {found['page']}", found["entry"]))
    return notes
