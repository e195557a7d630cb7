"""Finds the quotations in a draft."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

_FEWEST_WORDS = 4
"""Anything shorter is a term, not a quotation."""
# A quotation may hold others, and one of several paragraphs may open each of them.
_CURLY = r"(?:[^“”]++|(?<!\n)“[^“”\n]{0,400}+”)++"
_STRAIGHT = r'[^"“”]++'
# An apostrophe stands inside a word, or after a plural if the quotation is closed later.
_APOSTROPHE = r"(?<=\w)['’](?=\w)|(?<=s)['’](?=\s[a-z][^'‘’\n]{0,400}+(?<!\s)['’](?!\w))"
_QUOTED = re.compile(
    rf"""
    “( {_CURLY} (?:(?<=\n)“{_CURLY}){{0,20}}+ )”                    # “curly”
    | (?<![\w.?!]) ["“] (?=\S)                                      # "straight"
        ( {_STRAIGHT} (?:(?<=\n)"(?=\S){_STRAIGHT}){{0,20}}+ ) ["”] (?!\w)
    | (?<![\w.?!)&]) ['‘] (?=\S) ( (?:[^'‘’\n]++|{_APOSTROPHE})++ ) ['’]    # 'single'
    """,
    re.VERBOSE,
)
_LONGEST = 30_000
"""More than this between two quotation marks comes of a stray one."""
_BLOCK = re.compile(r""":[-–— ]{0,3}\s*\n[\s>]*+(?!["“'‘])([^\n]{40,8000})""")


class Quote(NamedTuple):
    start: int
    end: int
    marked: bool
    """Whether it stands between quotation marks."""


def quotes_in(text: str) -> list[Quote]:
    return [
        Quote(start, end, marked)
        for start, end, marked in sorted(_spans(text))
        if end - start <= _LONGEST and len(text[start:end].split()) >= _FEWEST_WORDS
    ]


def _spans(text: str) -> Iterator[tuple[int, int, bool]]:
    """Words in quotation marks, and each line after a colon, which may have been indented."""
    marked = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
    yield from ((start, end, True) for start, end in marked)
    for match in _BLOCK.finditer(text):
        before = bisect_left(marked, (match.start(1), 0))
        if not before or marked[before - 1][1] <= match.start(1):
            yield match.start(1), match.start(1) + len(match[1].rstrip()), False
