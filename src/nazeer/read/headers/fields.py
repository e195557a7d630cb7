"""What every layout prints in much the same way: titles, dates, case numbers and citations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from nazeer.cite.cases.reporters import find_citations
from nazeer.errors import ReadError
from nazeer.text import words
from nazeer.text.dates import parse_date

LAST_YEAR = 2035
"""A later year in a header is a misprint. It is fixed so that a text reads the same on any day."""

LONGEST_LINE = 2000
"""No pattern is tried on more of a line than this, which keeps the time linear."""

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DAY = r"\d\d?\s{0,2}(?:st|nd|rd|th)?"
_GAP = r"[\s,./-]{0,4}"
DATE = (
    rf"(?<!\d)(?:{_DAY}\s{{0,2}}(?:day\s)?(?:of\s)?{_GAP}{_MONTH}{_GAP}\d{{4}}"
    rf"|{_MONTH}{_GAP}{_DAY}(?!\d){_GAP}\d{{4}}"
    rf"|\d\d? ?[./-] ?\d\d? ?[./-] ?\d{{4}}|\d{{4}}[./-]\d\d?[./-]\d\d?"
    rf"|\d\d?[./-](?:\d\d?|{_MONTH})[./-]\d\d)(?!\d)"
)
_DATE = re.compile(DATE, re.I)
_ONLY_A_DATE = re.compile(
    rf"[(\[%]? ?(?:(?:dated?|order|decided|on|this|the|[a-z]{{3,6}}day)\W{{1,4}}){{0,4}}({DATE})"
    r"(?:[T ][\d:]{5,8})?\W{0,3}(?:/.{0,40})?",
    re.I,
)
VERSUS = re.compile(rf"\s{words.VERSUS}\.?\s", re.I)
_IN_RE = re.compile(r"(?:in\s+)?re\b|in the matter of\b|suo mot[ou]\b", re.I)
_NO_TITLE = re.compile(
    r"(?i)(?:(?:in\s+)?re|in the matter of)\W*$"
    r"|(?:the )?hon\W{0,2}(?:ou?ra)?ble\b.{0,20}justice\b.* (?-i:V)\. "
)
"""A bare lead-in, or a judge whose initial is V."""
_SMALL_WORD = re.compile(
    rf"{words.VERSUS}|of|the|and|by|for|in|re|its|his|her|through|thr|to|at|on|others"
    r"|another|ors|anr|etc|dead|alias|since|deceased|lrs|ltd|pvt|co|s/o|d/o|w/o|m/s"
)
_NUMBERED = re.compile(
    r"(?:(?:\d\W{0,2}|nos?(?:\(s\))?\W{0,3}|_\s?)(?:of|/)\s?|[a-z)]-\d{1,6}-)((?:19|20)\d\d)\b",
    re.I,
)
_KIND = re.compile(
    r"(?i:appeal|petition|appln|application|suit|case\b|revision|reference|writ|misc|\bnos?\b)"
    r"|^\W{0,3}[A-Z][A-Za-z]{0,4}[.(A-Z-]"
)
_JURISDICTION = re.compile(
    r"^.{0,60}?jurisdiction(?! case)\W{0,4}|^\(\d\d?\) |^[\s+*%#(\[]+|^case\s?:-?\s?", re.I
)


@dataclass(slots=True)
class Found:
    """A header as it is being read."""

    end: int = 0
    title: str | None = None
    court: str | None = None
    dates: list[date] = field(default_factory=list)
    """The most trusted first."""
    judges: list[str] = field(default_factory=list)
    """Listed as the bench."""
    publishers_judges: list[str] = field(default_factory=list)
    """A publisher's own list of the bench, above the court's."""
    authors: list[str] = field(default_factory=list)
    case_number: str | None = None
    citations: list[str] = field(default_factory=list)
    status: str | None = None

    def add_date(self, text: str) -> None:
        if day := date_in(text):
            self.dates.append(day)


def lines(text: str, at: int, most: int) -> Iterator[tuple[str, int]]:
    """The next few lines that are not blank, stripped, each with the offset after it."""
    size = len(text)
    while most and at < size:
        end = text.find("\n", at) + 1 or size
        if line := text[at:end].strip():
            most -= 1
            yield line[:LONGEST_LINE], end
        at = end


def date_in(text: str) -> date | None:
    match = _DATE.search(text)
    return _parsed(match[0]) if match else None


def is_date(line: str) -> bool:
    return len(line) < 70 and _ONLY_A_DATE.fullmatch(line) is not None


def is_title(line: str) -> bool:
    """Whether a line names a case, rather than being a sentence that mentions one."""
    if len(line) > 400 or not (VERSUS.search(line) or _IN_RE.match(line)):
        return False
    if re.match(r"\d+[.)]\s|(?:In (?!(?i:re|the matter)\b)|See )", line):
        return False
    if _NO_TITLE.match(line):
        return False
    plain = [word for word in line.split() if word[0].islower()]
    return sum(not _SMALL_WORD.fullmatch(word.strip(".,:()")) for word in plain) <= (
        line[-1] != "."
    )


def is_prose(line: str) -> bool:
    first = line[:300].split()
    return len(first) >= 5 and sum(word[0].islower() for word in first) * 2 > len(first)


def case_number_in(line: str) -> str | None:
    """The first case number, if the line opens with one."""
    line = _JURISDICTION.sub("", line[:240], count=1)
    numbered = _NUMBERED.search(line, 0, 130)
    if not numbered:
        return None
    number = " ".join(line[: numbered.end()].split())
    if not _KIND.search(number) or re.match(r"(?i)arising|from\b|@|th(?:is|ese|e) |\d+\. ", number):
        return None
    return number


def year_filed(case_number: str | None) -> int:
    numbered = _NUMBERED.search(case_number or "")
    return int(numbered[1]) if numbered else 0


def only_citations(line: str) -> list[str]:
    """The citations of a line that has nothing else on it."""
    if len(line) > 400 or sum(map(str.isdigit, line)) * 5 < len(line):
        return []
    return [] if VERSUS.search(line) or is_prose(line) else find_citations(line)


def joined(first: str, second: str) -> str | None:
    """A title from two parties."""
    first, second = " ".join(first.split()), " ".join(second.split())
    return f"{first} v {second}" if first and second else None


@lru_cache(maxsize=256)
def _parsed(text: str) -> date | None:
    try:
        # A raised "th" comes apart from its number, and months are misspelt after three letters.
        plain = re.sub(r"(?i)(?<=\d)\s*(?:st|nd|rd|th)", " ", text)
        return parse_date(re.sub(r"(?<=[A-Za-z]{3})[A-Za-z]+", "", plain), LAST_YEAR)
    except ReadError:
        return None
