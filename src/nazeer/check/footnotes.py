"""A draft's footnotes: where each is marked, where it stands, and which cases it gives."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from nazeer.citator.results import Span

MOST_SOURCES = 8
"""Of a longer string of citations, only so many are searched for a quotation."""
# The readers of Word and PDF write "[1]"; Markdown has "[^1]", and pasted text a raised figure.
_NUMBER = r"(?:\[\^?\d{1,4}\]|[⁰¹²³⁴-⁹]{1,4})"
_NOTE_OR_MARKER = re.compile(
    rf"(?m)^[ \t]*+(?P<note>{_NUMBER})|(?:(?<=\S)|(?<=[.,;:\"”’] )){_NUMBER}"
)
_IBID = re.compile(r"(?i)\W*(?:see\s)?(?:ibid|id|idem)\b")
_EARLIER_NOTE = re.compile(r"(?i)(?:\b(?:supra|above),?\s\(?(?:at\s)?|\()(?:note|f?n)\.?\s?(\d+)")
_AGAINST = re.compile(r"(?i)\W*(?:but\b|cf\b|compare|contrast|(?:see\s)?contra\b)")


class Footnote(NamedTuple):
    marker: Span
    span: Span
    cases: tuple[int, ...]
    """Those that it gives as a source."""


def footnotes_in(text: str, mentions: Sequence[tuple[Span, int]]) -> list[Footnote]:
    """In order. A numbered line is a note only if a marker above is waiting for it."""
    starts = [start for (start, _), _ in mentions]
    waiting: dict[str, list[Span]] = {}
    given: dict[str, tuple[int, ...]] = {}
    found: list[Footnote] = []
    end = 0
    for match in _NOTE_OR_MARKER.finditer(text):
        number = match[0].strip("[^] \t").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789"))
        if match.start() < end:
            continue
        if not match["note"]:
            waiting.setdefault(number, []).append(match.span())
        elif markers := waiting.pop(number, None):
            start, end = match.end(), text.find("\n", match.end()) % (len(text) + 1)
            named = mentions[bisect_left(starts, start) : bisect_left(starts, end)]
            cases = tuple(dict.fromkeys(case for _, case in named))
            if _AGAINST.match(text, start, end):
                cases = ()
            elif found and _IBID.match(text, start, end):
                cases = found[-1].cases + cases
            elif not cases and (earlier := _EARLIER_NOTE.search(text, start, end)):
                cases = given.get(earlier[1], ())
            given[number] = cases = cases[:MOST_SOURCES]
            found += [Footnote(marker, (match.start(), end), cases) for marker in markers]
    return found
