"""A title, then a line each for the court, the date and the rest: AILA's layout, and a typist's."""

import re

from nazeer.cite.cases.reporters import find_citations
from nazeer.law.courts import canonical_court, court_named
from nazeer.read.headers.body_bounds import DELIVERED, HEADING
from nazeer.read.headers.fields import (
    VERSUS,
    Found,
    case_number_in,
    is_date,
    is_prose,
    is_title,
    lines,
    only_citations,
)
from nazeer.read.headers.judges import names_in
from nazeer.read.headers.parties import title_on_one_line

_LABELLED = re.compile(
    r"(?:(?P<title>title|case(?: name| title)?)|(?P<court>court)|(?P<status>status)"
    r"|(?P<date>dated?(?: of (?:judge?ment|decision|order))?|decided(?: on)?"
    r"|(?:judge?ment|decision|order) dated?|(?:judge?ment )?(?:delivered|pronounced)(?: on)?)"
    r"|(?P<judges>bench|coram|judges?|before)|(?P<author>author)|(?P<number>case (?:no\.?|number))"
    r"|(?P<citations>(?:(?:equivalent|neutral) )?citations?(?:\(s\))?))"
    r"(?:\s{0,3}:-?\s*|\s[-–—]\s+|(?<=dated|.. on)\s(?=.{6,22}$))",
    re.I,
)
_RULE = re.compile(r"[=_*~-]{3,}")
_ANY_LABEL = re.compile(r"[A-Z][A-Za-z .]{2,24}:\s\S")
_JUDGES = re.compile(r"(?i:hon\W{0,2}ble|justice\b).{3,200}|.{3,200}[ ,](?:JJ|CJI?|C\.J|J)\.?")
_TRAILING_CITATION = re.compile(r",? (?:[(\[]?\d{4}[)\]]? |AIR )")
_PARAGRAPH = re.compile(r"\(?\d{1,2}[.)]\s")


def read(text: str) -> Found | None:
    found = Found()
    rest = lines(text, 0, 24)
    first = next(rest, None)
    if first is None:
        return None
    line, end = first
    if stacked := _stacked_title(text):
        line, end = stacked
        rest = lines(text, end, 23)
    if is_title(line) and not _LABELLED.match(line):
        _take_title(line, found)
        found.end = end
    elif _take(line, found):
        found.end = end
    for line, end in rest:
        if found.status == "":
            found.status = line
        elif not _take(line, found) and not _stands_within(text, line, end, found):
            break
        found.end = end
        if found.title is None and not first[0][0].isdigit() and _is_first_heading(first[0], found):
            found.title = " ".join(first[0].split())
    else:
        line = ""
    # A date or a court's name alone can as well open a letter or a pleading.
    if not found.title and not (found.court and (found.dates or found.case_number)):
        return None
    if found.dates and line and not DELIVERED.match(line):
        _skip_to_author(text, found)
    found.status = found.status or None
    return found


def _stacked_title(text: str) -> tuple[str, int] | None:
    """Two parties, each on a line, with "v." between them and the court's name below."""
    top = list(lines(text, 0, 4))
    if len(top) < 4 or not VERSUS.fullmatch(f" {top[1][0]} ") or not court_named(top[3][0]):
        return None
    return title_on_one_line(f"{top[0][0]} v {top[2][0]}") or "", top[2][1]


def _stands_within(text: str, line: str, end: int, found: Found) -> bool:
    """Whether a line such as "Subject: Rent" is in the header, as a field comes after it."""
    if not found.title or len(line) > 60 or line.endswith(".") or _PARAGRAPH.match(line):
        return False
    below = next(lines(text, end, 1), ("", 0))[0]
    if _RULE.fullmatch(line):
        return not found.dates
    if found.court and not found.dates and is_date(below):
        return True
    return bool(_ANY_LABEL.match(line) and _LABELLED.match(below))


def _take_several(line: str, found: Found) -> bool:
    """A line such as "Delhi High Court, 5 March 1990" or "Delhi High Court | 5.3.1990 | ..."."""
    if found.court or len(line) > 200:
        return False
    first = re.match(r"(.+?)(?:,|\s[|·•–—-])\s(?=(?:[Dd]ecided on )?(?:\d|[A-Z][a-z]+ \d))", line)
    if not first or not (court := court_named(first[1])):
        return False
    parts = re.split(r"\s[|·•–—-]\s|;\s", line[first.end() :])
    if not any(map(is_date, parts)):
        return False
    found.court = court
    for part in parts:
        _take(part, found)
    return True


def _is_first_heading(first: str, found: Found) -> bool:
    """Whether the line above the court's name is the title, and not a field or a sentence."""
    if not found.court or len(first) > 600 or _PARAGRAPH.match(first) or _take(first, Found()):
        return False
    if "reportable" in first.lower():
        return False
    return bool(VERSUS.search(first)) or not (is_prose(first) and first.endswith("."))


def _take(line: str, found: Found) -> bool:
    """Note what the line gives, and say whether it belongs to the header."""
    if labelled := _LABELLED.match(line):
        return _take_labelled(labelled.lastgroup, line[labelled.end() :], found)
    if line[0] in "Tt" and DELIVERED.match(line):
        return False
    if not found.court and (court := court_named(line)):
        found.court = court
    elif not found.dates and is_date(line):
        found.add_date(line)
    elif _PARAGRAPH.match(line):
        return False
    elif _take_several(line, found):
        pass
    elif not found.case_number and (number := case_number_in(line)):
        if is_prose(line) and re.search(r" (?:is|was|are|were|has|have) ", line):
            return False
        found.case_number = number
    elif citations := only_citations(line):
        found.citations += citations
    elif not found.title and is_title(line):
        _take_title(line, found)
    elif _JUDGES.fullmatch(line) and not is_prose(line) and not HEADING.match(line):
        found.judges += names_in(line)
    else:
        return False
    return True


def _take_labelled(label: str | None, value: str, found: Found) -> bool:
    match label:
        case "title" if value and not is_prose(VERSUS.sub(" V ", value)):
            _take_title(value, found)
        case "court" if value:
            found.court = canonical_court(value)
        case "status":
            found.status = value
        case "date":
            found.add_date(value)
        case "judges":
            found.judges += names_in(value)
        case "author":
            found.authors += names_in(value)
        case "number":
            found.case_number = value or None
        case "citations":
            found.citations += find_citations(value)
        case _:
            return False
    return True


def _take_title(line: str, found: Found) -> None:
    trailing = _TRAILING_CITATION.search(line)
    if trailing and (citations := only_citations(line[trailing.start() :])):
        found.citations += citations
        line = line[: trailing.start()]
    elif line.endswith(")") and _take_several(line[line.rfind("(") + 1 : -1], found):
        line = line[: line.rfind("(")]
    found.title = " ".join(line.split())


def _skip_to_author(text: str, found: Found) -> None:
    """Moves the header's end over AILA's case numbers, to "The Judgment was delivered by"."""
    start = found.end
    for line, end in lines(text, start, 12):
        if DELIVERED.match(line):
            found.end = start
            return
        if _PARAGRAPH.match(line) or (len(line) > 300 and start > found.end):
            return
        start = end
