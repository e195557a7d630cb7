"""The Gazette's layout, where each section's heading stands beside it in the margin.

A PDF stores those headings apart from their sections and in no dependable order, so only their
place on the page ties the two together.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

import pypdfium2
import pypdfium2.raw
from msgspec import Struct

from nazeer.read.hyphens import mend
from nazeer.read.pdf import _PDFIUM
from nazeer.text.characters import plain_characters

_SAME_LINE = 3
_BESIDE = 14
"""How far a heading's first line may be above or below its section's, in points."""

_WIDEST_PAGE = 2000
_SECTION = re.compile(r"\d{1,3}[A-Z]{0,3}\. ?(?=[A-Z(\"“‘'])")
_ACT_NUMBER = re.compile(r"(?:Ord\. ?)?(?:\d+|[IVXLC]+) of ?\d{4}\.?")


class _Run(Struct, frozen=True):
    """A word or a line, and its place in points from the page's lower left corner."""

    text: str
    left: float
    right: float
    y: float


def pages_with_headings(data: bytes) -> list[str]:
    """Each page's main column, with every heading moved in after its section's number."""
    with _PDFIUM, pypdfium2.PdfDocument(data) as document:
        pages = [list(_words(page.get_textpage())) for page in document]
    # Facing pages mirror each other.
    columns = [_column(pages[0::2]), _column(pages[1::2])]
    return [_page(words, *columns[index % 2]) for index, words in enumerate(pages)]


def _words(page: pypdfium2.PdfTextPage) -> Iterator[_Run]:
    # PDFium marks a hyphen at a line's end with U+FFFE, and drops the line end.
    for word in re.finditer(r"[^\s\ufffe]+\ufffe?", page.get_text_range()):
        ends = (word.start(), word.end() - 1)
        first, last = (pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex(page, at) for at in ends)
        if min(first, last) >= 0:
            left, y, _, _ = page.get_charbox(first, loose=True)
            right = page.get_charbox(last, loose=True)[2]
            yield _Run(word[0].replace("\ufffe", "-"), left, right, y)


def _column(pages: list[list[_Run]]) -> tuple[int, int]:
    """The edges of the main column: the widest band of the page that is well covered."""
    covered: Counter[int] = Counter()
    for word in (word for page in pages for word in page if "___" not in word.text):
        # The four points more bridge the space between words.
        covered.update(range(int(max(word.left, 0)), int(min(word.right + 4, _WIDEST_PAGE))))
    enough = max(covered.values(), default=0) / 10
    bands = groupby(range(_WIDEST_PAGE), lambda x: covered[x] > enough)
    widest = max((list(band) for is_covered, band in bands if is_covered), key=len, default=[0])
    return widest[0], widest[-1] - 3


def _page(words: list[_Run], left: int, right: int) -> str:
    head = next((word.y for word in words if word.text == "GAZETTE"), None)
    if head is not None and head >= max(word.y for word in words) - 2 * _BESIDE:
        words = [word for word in words if word.y < head - _BESIDE / 2]
    body = _lines(words, lambda word: word.right > left and word.left < right)
    margin = _lines(words, lambda word: word.right <= left)
    margin += _lines(words, lambda word: word.left >= right)
    starts = [line for line in body if _SECTION.match(line.text)]
    headings = _headings([line for line in margin if not _ACT_NUMBER.fullmatch(line.text)], starts)
    lines = []
    for line in body:
        if line in headings and (number := _SECTION.match(line.text)):
            lines.append(f"{number[0].strip()} {headings[line]}.—{line.text[number.end() :]}")
        else:
            lines.append(line.text)
    return plain_characters("\n".join(lines))


def _lines(words: list[_Run], wanted: Callable[[_Run], bool]) -> list[_Run]:
    rows: list[list[_Run]] = []
    for word in sorted(filter(wanted, words), key=lambda word: -word.y):
        if not rows or rows[-1][0].y - word.y > _SAME_LINE:
            rows.append([])
        rows[-1].append(word)
    ordered = (sorted(row, key=lambda word: word.left) for row in rows)
    return [
        _Run(" ".join(word.text for word in row), row[0].left, row[-1].right, row[0].y)
        for row in ordered
    ]


def _headings(margin: list[_Run], starts: list[_Run]) -> dict[_Run, str]:
    notes: list[list[_Run]] = []
    for line in margin:
        above = notes[-1][-1] if notes else None
        is_apart = above is None or not 0 < above.y - line.y < _BESIDE * 1.5
        if is_apart or (above and above.text.endswith(".") and line.text[0].isupper()):
            notes.append([])
        notes[-1].append(line)
    headings: dict[_Run, str] = {}
    for note in notes if starts else ():
        start = min(starts, key=lambda line: abs(line.y - note[0].y))
        # A long heading pushes the next one down the margin.
        if -_BESIDE < start.y - note[0].y < _BESIDE * 3:
            text = mend("\n".join(line.text for line in note), "\n").replace("\n", " ")
            headings.setdefault(start, text.removesuffix("."))
    return headings
