"""The paragraphs of a cited case that a judgment refers to, or quotes, by number."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from nazeer.text.sentences import Span

_LONGEST_RANGE = 5
_NUMBER = r"[1-9]\d{0,2}(?:\.\d\d?)?(?!\d)"
PARAGRAPHS = (
    rf"\b[Pp]ara(?:graph)?s?\.? ?(?:[Nn]os?\. ?)?"
    rf"(?P<numbers>{_NUMBER}(?:(?: ?[,&–-] ?| and | to ){_NUMBER}){{0,8}})"
)
_BEFORE = re.compile(
    rf"{PARAGRAPHS},? (?:of|in) (?:(?:the|its) (?:judgment|decision|report) "
    r"(?:of this Court )?(?:in|of) )?(?:the case of )?$"
)
_AFTER = re.compile(
    r"(?:[\s,;:()\[\]]|at\b|in\b|vide\b|see\b|SCC\b|SCR\b|(?:pp?\.|pages?) ?[\d-]+){0,12}"
    rf"{PARAGRAPHS}(?!,? of (?!the (?:said|report|judg|deci)))"
)
# As in: held as under: (SCC p. 378, para 102) "102. In the backdrop ...
_QUOTES = re.compile(
    rf"""(?::|\b(?:under|follows|thus)\.?)[\s:—–-]*
    (?: \(SCC\b[^()\n]{{0,30}}?{PARAGRAPHS.replace(" ", "[ ]")}\)
      | ["“‘'][ ]?(?P<quoted>{_NUMBER})\.?[ ](?=[A-Z.…]) )""",
    re.VERBOSE,
)
_LEAD_IN = 500
_OF_A_STATUTE = re.compile(r"(?i)\b(?:reads?|provides?|runs)\b[^.]{0,30}$")


def pinpoints_of(text: str, mentions: Sequence[Span], others: Sequence[Span]) -> list[str]:
    """Each once. `others` are the mentions of other cases, in order."""
    matches = (match for span in mentions for match in pinpoint_matches(text, span, others))
    found = (each for m in matches for each in numbers_in(m["numbers"] or m["quoted"]))
    return list(dict.fromkeys(found))


def pinpoint_matches(text: str, mention: Span, others: Sequence[Span]) -> Iterator[re.Match[str]]:
    """Each has the group "numbers", or else "quoted" for the number that opens a quotation."""
    start, end = mention
    following = bisect_left(others, (start, 0))
    limit = min([end + _LEAD_IN, *(first for first, _ in others[following : following + 1])])
    line_end = text.find("\n", end, limit)
    quotes = _QUOTES.search(text, end, limit if line_end < 0 else min(limit, line_end + 60))
    if quotes and _OF_A_STATUTE.search(text, end, quotes.start()) and quotes["quoted"]:
        quotes = None
    matches = [
        _BEFORE.search(text, max(start - 90, 0), start),
        _AFTER.match(text, end, max(limit, end)),
        # The mention may have taken in a pinpoint that stands between parallel citations.
        re.compile(PARAGRAPHS).search(text, start, end),
        quotes,
    ]
    return filter(None, matches)


def numbers_in(listed: str) -> Iterator[str]:
    """The 3, 4, 5 and 9 of "3-5 and 9". Of a long range, only the first."""
    for first, last in re.findall(rf"({_NUMBER})(?:(?: ?[–-] ?| to )({_NUMBER}))?", listed):
        is_short_range = (first + last).isdecimal() and last
        if is_short_range and 0 < int(last) - int(first) <= _LONGEST_RANGE:
            yield from map(str, range(int(first), int(last) + 1))
        else:
            yield first
