"""The cases that each of a draft's footnotes gives as a source."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from nazeer.text.footnotes import footnotes
from nazeer.text.sentences import Span

MOST_SOURCES = 8
"""Of a longer string of citations, only so many are searched for a quotation."""
_IBID = re.compile(r"(?i)\W*(?:see\s)?(?:ibid|id|idem)\b")
_EARLIER_NOTE = re.compile(
    r"(?i)(?:\b(?:supra|above),?\s\(?(?:at\s)?|\()(?:note|f?n)\.?\s?(\d{1,4})"
)
_AGAINST = re.compile(r"(?i)\W*(?:but\b|cf\b|compare|contrast|(?:see\s)?contra\b)")


class CitingNote(NamedTuple):
    marker: Span
    span: Span
    cases: tuple[int, ...]


def citing_notes(text: str, mentions: Sequence[tuple[Span, int]]) -> list[CitingNote]:
    """One for each marker, in order. "Ibid." and "supra note 1" are followed."""
    starts = [start for (start, _), _ in mentions]
    given: dict[int, tuple[int, ...]] = {}
    found: list[CitingNote] = []
    for note in footnotes(text):
        start, end = note.words, note.span[1]
        named = mentions[bisect_left(starts, start) : bisect_left(starts, end)]
        cases = tuple(dict.fromkeys(case for _, case in named))
        if _AGAINST.match(text, start, end):
            cases = ()
        elif found and _IBID.match(text, start, end):
            cases = found[-1].cases + cases
        elif not cases and (earlier := _EARLIER_NOTE.search(text, start, end)):
            cases = given.get(int(earlier[1]), ())
        given[note.number] = cases = cases[:MOST_SOURCES]
        found += [CitingNote(marker, note.span, cases) for marker in note.markers]
    return found
