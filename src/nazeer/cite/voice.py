"""Finds a sentence, and tells whether the court speaks in it or a quotation or dissent does."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, cached_property

from nazeer.records import Header

_LONGEST_SENTENCE = 700
_LONGEST_QUOTATION = 5000

_DISSENT = (
    r"(?i)[(\[]\s?(?:partly\s)?dissent(?:ing)?\b|J\.?,?\s\(?dissenting\W{0,6}$|"
    r"(?:^\W{0,6}|\.\s)(?:a\s)?dissent(?:ing)?(?:\s(?:opinion|judgment))?\s?(?:[:.]|$)|"
    r"^\W{0,6}minority\s(?:opinion|judgment|view)\W{0,6}$|\bI\s(?:\w+\s){0,2}dissent\b|"
    r"\b(?:I\s(?:\w+,?\s){0,4}unable|my\sinability|I\scannot)\s(?:\w+\s){0,4}(?:agree|concur)\b"
    r"[^.]{0,80}(?:brother|brethren|sister|majority|colleague)"
)
_DISSENT_CUES = ("dissent", "minority", "agree", "concur")
_NEW_OPINION = (
    r"(?i)\W{0,6}(?:order(?:\sof\sthe\scourt)?|by\sthe\scourt)\W{0,6}$|"
    r".{3,60}\bC?\.?J\.\s?(?:\([^)]{1,60}\))?[\s:-]{0,6}$"
)


def sentence_around(text: str, offset: int, names: Sequence[tuple[int, int]]) -> tuple[int, int]:
    """The span of the sentence at an offset. No full stop within one of the names ends it."""
    start = max(offset - _LONGEST_SENTENCE, 0)
    end = min(offset + _LONGEST_SENTENCE, len(text))
    for stop in _sentence_end().finditer(text, start, end + 3):
        index = bisect_right(names, (stop.start(), len(text))) - 1
        if index >= 0 and stop.start() < names[index][1] - 1:
            continue
        if stop.start() >= offset:
            end = stop.end() - (stop[0] == "\n")
            break
        start = stop.end()
    opening = re.compile(r"\s*(?:\d{1,3}\\?\.\s+)?").match(text, start, offset)
    return (opening.end() if opening else start), max(end, offset + 1)


class Voice:
    """Who is speaking at each place in a judgment."""

    def __init__(self, text: str, header: Header) -> None:
        self._text = text
        self._header = header

    def is_the_courts(self, start: int, end: int) -> bool:
        # On a bench of several, "I" is one judge, who may be in the minority.
        alone = len(self._header.judges) > 1 and re.search(
            r"\bI,?\s[a-z]|\bmy\s", self._text[start:end]
        )
        return not (alone or self._is_quoted(start, end) or self._is_dissent(start))

    def _is_quoted(self, start: int, end: int) -> bool:
        before = self._text[max(start - _LONGEST_QUOTATION, 0) : start + 1]
        after = self._text[end - 1 : end + _LONGEST_QUOTATION]
        # Quotation marks are often lost, so either one of the pair is enough.
        following = re.search(r'["“”]', after)
        if following and _closes(after, following.start()):
            return True
        paragraph = re.split(r"\n\d{1,3}\.\s", before)[-1]
        mark = max(map(paragraph.rfind, '"“”'))
        if mark >= 0 and not _closes(paragraph + " ", mark):
            return True
        *earlier, line = paragraph.split("\n")
        lead = earlier[-1][-200:] if earlier else ""
        introduced = lead.rstrip(" -—").endswith(":") and not re.search(
            r"\b(?:[Ww]e|[Oo]ur)\b", lead
        )
        return introduced or line.lstrip().startswith((". .", "..", "…", "'", "‘"))

    def _is_dissent(self, offset: int) -> bool:
        dissents, opinions = self._turns
        index = bisect_left(dissents, offset)
        if not index:
            return False
        return bisect_left(opinions, offset) == bisect_right(opinions, dissents[index - 1])

    @cached_property
    def _turns(self) -> tuple[list[int], list[int]]:
        """Where dissents start, and where other opinions do."""
        dissents, opinions = [], []
        start = 0
        for line in self._text.split("\n"):
            lower = line.lower()
            if any(cue in lower for cue in _DISSENT_CUES) and (found := re.search(_DISSENT, line)):
                dissents.append(start + found.start())
            elif dissents and re.match(_NEW_OPINION, line):
                opinions.append(start)
            start += len(line) + 1
        return dissents, opinions


def _closes(text: str, mark: int) -> bool:
    if text[mark] != '"':
        return text[mark] == "”"
    before, after = text[mark - 1 : mark], text[mark + 1 : mark + 2]
    if before.strip() and before not in "([:-":
        return True
    return after in ("\n", "") and before != "\n"


@cache
def _sentence_end() -> re.Pattern[str]:
    return re.compile(
        r"[.?](?<!\b[A-Za-z]\.)(?<!\b(?:Mr|Dr|No|vs|Vs|Co|ss|Ss|JJ|cl)\.)"
        r"(?<!\b(?:Art|Sec|Ltd|Ors|Anr|Smt|Mrs|Pvt)\.)"
        r"[\"”’')]{0,2}(?=\s{1,3}[\"“(]?[A-Z])"
        # A line that stops at a comma, a small word or an initial goes on in the next.
        r"|\n(?:(?<![a-z,]\n)(?<!\b[A-Za-z]\.\n)(?<![vV]s\.\n)|(?=\d{1,3}\.))"
    )
