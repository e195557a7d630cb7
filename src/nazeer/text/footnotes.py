"""How footnotes stand in a text: "[1]" at the marker, and later a line that opens with "[1]".

The readers of Word and PDF files write this form, and the citation parser and draft check read it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nazeer.text.sentences import Span

MARKER = r"(?:\[\^?\d{1,4}\]|[⁰¹²³⁴-⁹]{1,4})"
"""Also matches Markdown's "[^1]", and the raised figures of pasted text."""
LEADS_ON = (":", "-", "—", "–")
"""A block that ends in one of these introduces the next, so no note is put between them."""

_NOTE_OR_MARKER = re.compile(
    rf"(?m)^[ \t]*+(?P<note>{MARKER})|(?:(?<=\S)|(?<=[.,;:\"”’] )){MARKER}"
)
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


class Footnote(NamedTuple):
    number: int
    markers: list[Span]
    span: Span
    """The note's line, with its number."""
    words: int
    """The offset after its number."""


def marker(number: int) -> str:
    return f"[{number}]"


def number_of(printed: str) -> int:
    """The 1 of "[1]", "(1)" or "¹"."""
    return int(re.sub(r"\D", "", printed.translate(_LOWERED)))


def footnotes(text: str) -> Iterator[Footnote]:
    """The notes in order. A numbered line is a note only if a marker above has its number."""
    waiting: dict[int, list[Span]] = {}
    end = 0
    for found in _NOTE_OR_MARKER.finditer(text):
        if found.start() < end:
            continue
        number = number_of(found[0])
        if not found["note"]:
            waiting.setdefault(number, []).append(found.span())
        elif markers := waiting.pop(number, None):
            end = at if (at := text.find("\n", found.end())) >= 0 else len(text)
            yield Footnote(number, markers, (found.start(), end), found.end())
