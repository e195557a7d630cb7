"""Adds comments to a user's Word file, and changes nothing else in it."""

import io
import re
import zipfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import docx
from docx.oxml.ns import qn
from docx.text.run import Run

from nazeer.errors import ReadError
from nazeer.formatting import printable
from nazeer.read.word.text import Piece, pieces_of_docx

_CHANGED_PARTS = re.compile(r"\[Content_Types]\.xml|word/(_rels/)?(document\d*|comments)\.xml.*")


class Comment(NamedTuple):
    start: int
    """An offset into the file's text."""
    end: int
    text: str


class _Place(NamedTuple):
    """One character: its element, as Piece numbers them, and its offset in that piece."""

    element: int
    offset: int


def with_comments(data: bytes, text: str, comments: Sequence[Comment]) -> bytes:
    """The Word file `data`, whose text is `text`, with each comment on its words.

    Word allows no comment in a footnote or a text box, so there it goes on the mark or the box.
    """
    locate = _Locator(pieces_of_docx(data), text)
    try:
        document = docx.Document(io.BytesIO(data))
    except (KeyError, ValueError) as error:
        raise ReadError(
            "comments need an ordinary Word file; in Word, save it as 'Word Document (.docx)'"
        ) from error
    elements = list(document.element.iter("*"))
    ranges = [sorted(locate(each.start, each.end)) for each in comments]
    cuts: dict[int, set[int]] = defaultdict(set)
    for first, last in ranges:
        cuts[first.element].add(first.offset)
        cuts[last.element].add(last.offset + 1)
    # Text goes first: splitting its run moves the marks that share that run.
    in_order = sorted(cuts, key=lambda at: elements[at].tag != qn("w:t"))
    runs = {at: _runs_of(elements[at], cuts[at]) for at in in_order}
    for comment, places in zip(comments, ranges, strict=True):
        ends = [
            Run(next(run for start, run in reversed(runs[at]) if start <= offset), document)
            for at, offset in places
        ]
        lines = "\n".join(map(printable, comment.text.split("\n")))
        document.add_comment(ends, lines, author="Nazeer", initials="N")
    document.save(saved := io.BytesIO())
    return _with_other_parts_of(data, saved)


class _Locator:
    """Finds a span of the text among the pieces. The two differ only in white space."""

    def __init__(self, pieces: Sequence[Piece], text: str) -> None:
        self._before = [0, *accumulate(int(not each.isspace()) for each in text)]
        self._pieces: list[tuple[int, str]] = []
        self._starts: list[int] = []
        seen = 0
        for words, element in pieces:
            size = len("".join(words.split()))
            if size and element is not None:
                self._pieces.append((element, words))
                self._starts.append(seen)
            seen += size
        if seen != self._before[-1]:
            raise ReadError("the text that was checked is not that of this Word file")

    def __call__(self, start: int, end: int) -> tuple[_Place, _Place]:
        first, last = self._before[start], self._before[end] - 1
        return self._place(first, step=1), self._place(max(first, last), step=0)

    def _place(self, count: int, step: int) -> _Place:
        """Of the character with `count` others before it, not counting white space.

        An automatic number has no place, so it takes the next character's (step 1) or the last's.
        """
        at = bisect_right(self._starts, count) - 1
        if at >= 0:
            element, words = self._pieces[at]
            offsets = [offset for offset, each in enumerate(words) if not each.isspace()]
            if count - self._starts[at] < len(offsets):
                return _Place(element, offsets[count - self._starts[at]])
            if not step or at + 1 == len(self._pieces):
                return _Place(element, offsets[-1])
        return _Place(self._pieces[at + 1][0], 0)


def _runs_of(element: Any, cuts: set[int]) -> list[tuple[int, Any]]:
    """The element's runs, each with the offset at which it starts. Text is split at the cuts."""
    if not (around := list(element.iterancestors(qn("w:r")))):  # an equation is in no run
        return [(0, next(element.iterancestors(qn("w:p"))).add_r())]
    run = around[-1]
    if element.tag != qn("w:t") or element.getparent() is not run:
        return [(0, run)]

    def add_run(children: Sequence[Any]) -> Any:
        added = run.makeelement(run.tag, run.attrib)
        added.extend([*map(deepcopy, run.findall(qn("w:rPr"))), *children])
        run.addprevious(added)
        return added

    content = [child for child in run if child.tag != qn("w:rPr")]
    at, words = content.index(element), element.text
    if before := content[:at]:
        add_run(before)
    runs = []
    for start, end in pairwise(sorted({0, len(words), *cuts})):
        stretch = deepcopy(element)
        stretch.text = words[start:end]
        stretch.set(qn("xml:space"), "preserve")
        runs.append((start, add_run([stretch])))
    if after := content[at + 1 :]:
        add_run(after)
    run.getparent().remove(run)
    return runs


def _with_other_parts_of(original: bytes, saved: io.BytesIO) -> bytes:
    """python-docx rewrites every part that it knows, so take the untouched ones as they were."""
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(original)) as old,
        zipfile.ZipFile(saved) as new,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as result,
    ):
        kept = {name for name in old.namelist() if not _CHANGED_PARTS.fullmatch(name)}
        for name in new.namelist():
            result.writestr(name, (old if name in kept else new).read(name))
    return packed.getvalue()
