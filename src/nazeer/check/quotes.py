"""Finds the quotations in a draft."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from nazeer.check.spans import Spans
from nazeer.law.tables import speech_cues
from nazeer.read.paragraphs import numbering
from nazeer.text.footnotes import MARKER
from nazeer.text.sentences import Span

_FEWEST_WORDS = 4
"""Anything shorter may be only a term."""
# A quotation may hold others, and one of several paragraphs may open each of them.
_CURLY = r"(?:[^“”]++|(?<!\n)“[^“”\n]{0,400}+”)++"
_STRAIGHT = r'[^"“”]++'
# An apostrophe stands inside a word, or after a plural if the quotation is closed later.
_APOSTROPHE = r"(?<=\w)['’](?=\w)|(?<=s)['’](?=\s[a-z][^'‘’\n]{0,400}+(?<!\s)['’](?!\w))"
_WRAP = r"(?<=[\w, \r])\n(?=[a-z])"
_QUOTED = re.compile(
    rf"""
    “( {_CURLY} (?:(?<=\n)“{_CURLY}){{0,20}}+ )”                    # “curly”
    | (?<![\w.?!]) ["“] (?=\S)                                      # "straight"
        ( {_STRAIGHT} (?:(?<=\n)"(?=\S){_STRAIGHT}){{0,20}}+ ) ["”] (?!\w)
    | (?<!\S) "[ ] ( [^"“”\n]++ ) " (?!\w)                          # " spaced "
    | (?<![\w.?!)&]) ['‘] (?=\S) ( (?:[^'‘’\n]++|{_APOSTROPHE}|{_WRAP})++ ) ['’]    # 'single'
    """,
    re.VERBOSE,
)
_LONGEST = 30_000
"""More than this between two quotation marks comes of a stray one."""
_LINE = re.compile(r"(?m)^(?P<indent>[ \t>]*+)(?P<words>[^\n]*\S)")
_LEADS_IN = re.compile(
    r"(?i)(?::[-–— ]{0,3}|\b(?:as under|as follows|thus)[.,]?[-–— ]{0,3})"
    rf"(?:{MARKER}| ?\([^()]{{1,40}}\))?$"
)
_SAYS_VERBATIM = re.compile(
    r"(?i)\b(?:as (?:here)?under|as (?:follows|below)|thus|reads?|reproduced|extracted|quoted|"
    r"(?:following|these) (?:terms|words|observations?|passage|extract))\b[^.]{0,40}\W*$"
)
_SAYS = re.compile(rf"(?i)\b(?:{speech_cues('court')}|extract|passage|para|portion)")
_BREAKS_OFF = re.compile(rf"(?i)\b(?:{speech_cues('court')})(?: that)?[ ,–—-]{{0,3}}$")
_PARAGRAPH_END = re.compile(
    r"""(?:(?<=[.;:?!…)\]”"’'-])|(?=\n[ \t>]*\n))[ \t]*\r?\n[\s>]*+(?![a-z]+\b(?!\)))"""
)
_DEFINES = re.compile(
    r"(?i)(?:[(\[]|\b(?:hereinafter|for short|in short|for brevity|referred to as),?(?: called)?)"
    r" ?(?:the )?$"
)
_DEEPER = 2
"""A block is indented if it stands this many spaces further in than the paragraph above."""
_MOST_FLUSH = 12
"""How many lines without an indent are tried as one quotation."""


class Quote(NamedTuple):
    start: int
    end: int
    marked: bool
    """Whether it stands between quotation marks."""
    sure_until: int
    """Up to here the words are given as a quotation. The rest may be the draft's own."""
    set_off: bool = False
    """Whether it is indented as a passage of its own, and is no item of a list."""
    is_short: bool = False
    """It has too few words to tell anything, unless it is plainly given as a case's."""

    def moved(self, by: int) -> "Quote":
        return self._replace(
            start=self.start + by, end=self.end + by, sure_until=self.sure_until + by
        )


class _Line(NamedTuple):
    start: int
    end: int
    indent: int


def quotes_in(text: str) -> list[Quote]:
    """In order. A block without quotation marks may have others inside it."""
    spans = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
    numbered = [at for at, _ in numbering(text)]
    marked = [
        # One that runs on into the draft's next paragraph may have lost its closing mark.
        Quote(
            start, end, True, min([end, *numbered[(at := bisect_right(numbered, start)) : at + 1]])
        )
        for start, end in spans
        if end - start <= _LONGEST
    ]
    inside = Spans((each.start - 1, each.sure_until) for each in marked)
    found = sorted([*marked, *_blocks(text, inside, set(numbered))])
    sized = (x._replace(is_short=not is_long_enough(text[x.start : x.end])) for x in found)
    return [each for each in sized if not each.is_short or _may_be_borrowed(text, each)]


def _may_be_borrowed(text: str, quote: Quote) -> bool:
    """Unlike a term that the draft defines."""
    is_defined = _DEFINES.search(text, max(quote.start - 40, 0), max(quote.start - 1, 0))
    has_a_word = re.search(r"[^\W\d]{3}", text[quote.start : quote.end])
    return quote.marked and bool(has_a_word) and not is_defined


def is_long_enough(words: str) -> bool:
    return len(words.split(None, _FEWEST_WORDS)) >= _FEWEST_WORDS


def paragraphs_of(text: str) -> list[Span]:
    """The paragraphs of a quotation. A line that was only wrapped does not end one."""
    breaks = [each.span() for each in _PARAGRAPH_END.finditer(text)]
    starts, ends = [0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(text)]
    return [(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _blocks(text: str, marked: Spans, numbered: set[int]) -> Iterator[Quote]:
    """Lines that are indented, or that follow words such as "held as under:"."""
    lines = [
        _Line(*each.span("words"), len(each["indent"].replace(">", "\t").expandtabs(4)))
        for each in _LINE.finditer(text)
    ]
    for at, (lead, first) in enumerate(pairwise(lines)):
        said, block = text[max(lead.start, lead.end - 200) : lead.end], [first]
        is_indented = first.indent >= lead.indent + _DEEPER
        stands_apart = is_indented and not text[first.start].islower()
        leads_in = bool(_LEADS_IN.search(said) or (stands_apart and _BREAKS_OFF.search(said)))
        is_marked = marked.touches(first.start, first.start + 1)
        if not (is_indented or (leads_in and not is_marked)):
            continue
        for line in map(lines.__getitem__, range(at + 2, len(lines))):
            if is_indented:
                is_over = line.indent < lead.indent + _DEEPER
            else:
                is_over = len(block) == _MOST_FLUSH or line.start in numbered
            if is_over or line.end - first.start > _LONGEST:
                break
            block.append(line)
        if is_marked:
            yield from _after_the_marks(text, block, marked) if leads_in else ()
            continue
        start, end = first.start, min(block[-1].end, first.start + _LONGEST)
        sure_until = start
        if leads_in and is_indented and (_SAYS.search(said) or _SAYS_VERBATIM.search(said)):
            sure_until = end
        elif leads_in and _SAYS_VERBATIM.search(said):
            sure_until += paragraphs_of(text[start:end])[0][1]
        is_passage = said.endswith(".") and text[start].isupper() and text[end - 1] == "."
        yield Quote(start, end, False, sure_until, is_indented and is_passage)


def _after_the_marks(text: str, block: list[_Line], marked: Spans) -> Iterator[Quote]:
    """The lines of a block that lie outside the quotation marks with which it opens."""
    for is_marked, run in groupby(block, lambda line: marked.touches(line.start, line.end)):
        lines = list(run)
        if not is_marked and text[lines[0].start] not in "([":
            yield Quote(lines[0].start, lines[-1].end, False, lines[0].start, set_off=True)
