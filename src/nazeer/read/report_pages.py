"""Where each page of the law report begins, for pinpoints."""

import re
from bisect import bisect_right
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from nazeer.records import Pages

_ALONE = re.compile(r"\n ?(\d{1,4}) ?(?=\n)")
_MARKED = re.compile(r"PG\sNO\.?\s(\d{1,4})\b")
_SHORTEST_PAGE = 1900
_OPENING = 24
"""This many characters are enough to find a page's first line again."""


class Turn(NamedTuple):
    """Where a page begins."""

    number: int
    offset: int
    opening: str


def lift(text: str) -> tuple[str, list[Turn]]:
    """JUDIS's text without the numbers that it prints above each page, and where they stood."""
    if text.find("HEADNOTE:", 0, 20_000) < 0:
        return text, []
    numbers: dict[tuple[int, int], int] = {}
    for one, other in pairwise(_ALONE.finditer(text)):
        if 0 < int(other[1]) - int(one[1]) <= 3 and other.start() - one.start() > 300:
            numbers |= {one.span(): int(one[1]), other.span(): int(other[1])}
    pieces, turns, done, size = [], [], 0, 0
    for (start, end), number in numbers.items():
        pieces.append(text[done:start])
        done, size = end, size + start - done
        turns.append(Turn(number, size, _opening(text, end)))
    return "".join([*pieces, text[done:]]), turns


def numbered(pages: list[str], first: int) -> list[Turn]:
    """Where the report's own pages begin, once they are joined by line feeds."""
    offsets = accumulate((len(page) + bool(page) for page in pages), initial=0)
    return [
        Turn(number, offset, _opening(page, 0))
        for number, offset, page in zip(count(first), offsets, pages)
    ]


def _opening(text: str, at: int) -> str:
    return text[at : at + 4 * _OPENING].strip().partition("\n")[0][:_OPENING].rstrip(" -")


def located(turns: list[Turn], text: str, notes: int = 0) -> Pages:
    """The pages in the rebuilt text, which lacks some of the spaces and hyphens.

    It has also gained footnotes, of at most `notes` characters.
    """
    starts: list[tuple[int, int]] = []
    lost = 0
    for number, offset, opening in turns:
        near = offset - lost
        earliest = max(near - 300, starts[-1][0] + 1 if starts else 0)
        at = text.find(opening, earliest, near + 300 + notes)
        if opening and at >= 0:
            starts.append((at, number))
            lost = offset - at
    return tuple(starts)


def marked(text: str) -> Pages:
    """The pages that some years' copies mark "PG NO 771", words which stay in the text."""
    return tuple((mark.start(), int(mark[1])) for mark in _MARKED.finditer(text))


def page_at(pages: Pages, offset: int) -> int | None:
    """None where a number is missing, or too far from one to be sure."""
    if not pages:
        return None
    after = bisect_right(pages, offset, key=lambda page: page[0])
    start, number = pages[max(after - 1, 0)]
    if 0 < after < len(pages):
        return number if pages[after][1] == number + 1 else None
    if abs(offset - start) > _SHORTEST_PAGE:
        return None
    return number if after else number - 1 or None
