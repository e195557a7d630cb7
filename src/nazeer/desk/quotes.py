"""The quotations in a draft, and the cases to which it may be ascribing each."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nazeer.desk.results import Span

_FEWEST_WORDS = 4
"""Anything shorter is a term, not a quotation."""
_MOST_NEAR = 4
_REACH = 1200
"""How far back in its paragraph a quotation's case may be named."""
# A quotation may hold others, and one of several paragraphs may open each of them.
_CURLY = r"(?:[^“”]++|(?<!\n)“[^“”\n]{0,400}+”)++"
_STRAIGHT = r'[^"“”]++'
# An apostrophe stands inside a word, or after a plural if the quotation is closed later.
_APOSTROPHE = r"(?<=\w)['’](?=\w)|(?<=s)['’](?=\s[a-z][^'‘’\n]{0,400}+(?<!\s)['’](?!\w))"
_QUOTED = re.compile(
    rf"“({_CURLY}(?:(?<=\n)“{_CURLY}){{0,20}}+)”"
    rf'|(?<![\w.?!])["“](?=\S)({_STRAIGHT}(?:(?<=\n)"(?=\S){_STRAIGHT}){{0,20}}+)["”](?!\w)'
    rf"|(?<![\w.?!)&])['‘](?=\S)((?:[^'‘’\n]++|{_APOSTROPHE})++)['’]"
)
_LONGEST = 30_000
"""More than this between two quotation marks comes of a stray one."""
_ONLY_REFERRED_TO = re.compile(
    r"(?i)\b(?:referring\sto|following|relying\s(?:up)?on|considering|citing|including|contrary\sto)"
    r"\s(?:the\s(?:decision|judgment)\sin\s)?$"
)
_WHEREIN = re.compile(r"[\W\s]{0,4}(?:where(?:in)?|(?:in\s)?which)\b")
_BLOCK = re.compile(r""":[-–— ]{0,3}\s*\n[\s>]*+(?!["“'‘])([^\n]{40,8000})""")
_JOINED_TO_NEXT = re.compile(
    r"(?i)[\s.,;:]{0,4}[(\[]\s?(?:(?:see|per|vide)\b:?\s?)?|[\s,;:–—-]{0,4}(?:(?:see|per|vide)\s)?"
    r"|\.?\s(?:see\s|per\s)?|,?\s(?:as\s)?(?:[\w’']+\s){0,6}in\s(?:the\scase\sof\s)?"
)
_NEW_SENTENCE_GOES_ON = re.compile(r",?\s+[a-z]")
_SPEAKS_OF_THE_CASE = re.compile(
    r"(?i)\b(?:held|observed|observations?|bench|lordships?|that\scase|said\s(?:case|judgment)|"
    r"court\s(?:\w+\s){0,2}(?:said|added|stated|went\son|ruled|noted|explained)|para(?:graph)?s?\.?\s\d)"
)
_SPEAKS_OF_ANOTHER = re.compile(
    r"(?i)\b(?:section|article|rule|clause|letter|notice|agreement|witness|complaint|affidavit|"
    r"impugned|petitioner|respondent|appellant|plaintiff|defendant|PW|FIR)\b"
)
_SENTENCE_BREAK = re.compile(r"(?:^|(?<=[a-z0-9)]{2}))[.?!][”\"]?\s+(?=[A-Z])")


class Quote(NamedTuple):
    start: int
    end: int
    cases: tuple[int, ...]
    """Those named near it, the likeliest first."""
    marked: bool
    """It stands between quotation marks."""
    ascribed: bool
    """The draft plainly gives it as the first case's words, so their absence is a fault."""


def quotes_in(text: str, mentions: Sequence[tuple[Span, int]]) -> list[Quote]:
    """`mentions` are in order, each with the number of its case."""
    starts = [start for (start, _), _ in mentions]
    found = []
    for start, end, marked in sorted(_spans(text)):
        if end - start > _LONGEST or len(text[start:end].split()) < _FEWEST_WORDS:
            continue
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        earlier = mentions[max(first - _MOST_NEAR, 0) : first][::-1]
        cases, ascribed = [case for _, case in earlier], False
        if earlier:
            ascribed = _leads_to(text, earlier[0][0], start)
        if last < len(mentions):
            span, case = mentions[last]
            if _follows(text, end + marked, span, rival=ascribed):
                cases, ascribed = [case, *cases], True
            elif "\n" not in text[end : min(span[0], end + _REACH)]:
                cases.append(case)
        found.append(Quote(start, end, tuple(dict.fromkeys(cases)), marked, ascribed and marked))
    return found


def _spans(text: str) -> Iterator[tuple[int, int, bool]]:
    """Also what follows a colon on a line of its own, as an indent does not outlive its file."""
    marked = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(text)]
    yield from ((start, end, True) for start, end in marked)
    for match in _BLOCK.finditer(text):
        before = bisect_left(marked, (match.start(1), 0))
        if not before or marked[before - 1][1] <= match.start(1):
            yield match.start(1), match.start(1) + len(match[1].rstrip()), False


def _leads_to(text: str, mention: Span, start: int) -> bool:
    """Whether the words from a case's name up to a quotation give it as that case's."""
    first, named = mention
    referred = _ONLY_REFERRED_TO.search(text, max(first - 40, 0), first)
    if start - named > _REACH or (referred and not _WHEREIN.match(text, named)):
        return False
    lines = [line for line in text[named:start].rstrip("\"“'‘> \t\r\n").split("\n") if line.strip()]
    sentences = [each for line in lines for each in _SENTENCE_BREAK.split(line)]
    if len(sentences) <= 1:
        return True
    lead = sentences[-1]
    if _SPEAKS_OF_THE_CASE.search(lead):
        return len(lines) <= 3 and "impugned" not in lead
    return len(lines) == 1 and not _SPEAKS_OF_ANOTHER.search(lead)


def _follows(text: str, end: int, mention: Span, *, rival: bool) -> bool:
    """Whether a case is given as the source straight after a quotation."""
    if mention[0] - end > 80 or not _JOINED_TO_NEXT.fullmatch(text, end, mention[0]):
        return False
    between = text[end : mention[0]]
    if "(" in between or "[" in between:
        return True
    closed = "." in text[end - 2 : end + 1] or "\n" in between
    return not (closed and (rival or _NEW_SENTENCE_GOES_ON.match(text, mention[1])))
