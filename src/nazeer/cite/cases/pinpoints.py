"""The paragraphs of a cited case that a judgment refers to, or quotes, by number."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from nazeer.text.sentences import Span

_LONGEST_RANGE = 5
_NUMBER = r"[1-9]\d{0,2}(?:\.\d\d?)?(?!\d)"
_PARAGRAPHS = (
    rf"\b[Pp]ara(?:graph)?s?\.? ?(?:[Nn]os?\. ?)?"
    rf"(?P<numbers>{_NUMBER}(?:(?: ?[,&–-] ?| and | to ){_NUMBER}){{0,8}})"
)
_BEFORE = re.compile(
    rf"{_PARAGRAPHS},? (?:of|in) (?:(?:the|its) (?:judgment|decision|report) "
    r"(?:of this Court )?(?:in|of) )?(?:the case of )?$"
)
_AFTER = re.compile(
    r"(?:[\s,;:()\[\]]|at\b|in\b|vide\b|see\b|SCC\b|SCR\b|(?:pp?\.|pages?) ?[\d-]+){0,12}"
    rf"{_PARAGRAPHS}(?!,? of (?!the (?:said|report|judg|deci)))"
)
# As in: held as under: (SCC p. 378, para 102) "102. In the backdrop ...
_QUOTES = re.compile(
    rf"""(?::|\b(?:under|follows|thus)\.?)[\s:—–-]*
    (?: \(SCC\b[^()\n]{{0,30}}?{_PARAGRAPHS.replace(" ", "[ ]")}\)
      | ["“‘'][ ]?(?P<quoted>{_NUMBER})\.?[ ](?=[A-Z.…]) )""",
    re.VERBOSE,
)
_LEAD_IN = 500
_OF_A_STATUTE = re.compile(r"(?i)\b(?:reads?|provides?|runs)\b[^.]{0,30}$")


def pinpoints_of(text: str, mentions: Sequence[Span], others: Sequence[Span]) -> list[str]:
    """Each once. `others` are the mentions of other cases, in order."""
    found: list[str] = []
    for start, end in mentions:
        following = others[bisect_left(others, (start, 0)) :][:1]
        limit = min([end + _LEAD_IN, *(first for first, _ in following)])
        line_end = text.find("\n", end, limit)
        quotes = _QUOTES.search(text, end, limit if line_end < 0 else min(limit, line_end + 60))
        if quotes and _OF_A_STATUTE.search(text, end, quotes.start()) and quotes["quoted"]:
            quotes = None
        matches = [
            _BEFORE.search(text, max(start - 90, 0), start),
            _AFTER.match(text, end, max(limit, end)),
            # The mention may have taken in a pinpoint that stands between parallel citations.
            re.compile(_PARAGRAPHS).search(text, start, end),
            quotes,
        ]
        for match in filter(None, matches):
            found += _numbers(match["numbers"] or match["quoted"])
    return list(dict.fromkeys(found))


def _numbers(listed: str) -> Iterator[str]:
    for first, last in re.findall(rf"({_NUMBER})(?:(?: ?[–-] ?| to )({_NUMBER}))?", listed):
        is_short_range = (first + last).isdecimal() and last
        if is_short_range and 0 < int(last) - int(first) <= _LONGEST_RANGE:
            yield from map(str, range(int(first), int(last) + 1))
        else:
            yield first
