"""The Supreme Court Reports: the parties, the case number, the date, and the bench in brackets."""

import re
from typing import NamedTuple

from nazeer.law.courts import SUPREME_COURT
from nazeer.read.headers.fields import (
    Found,
    case_number_in,
    is_date,
    is_prose,
    joined,
    lines,
    only_citations,
)
from nazeer.read.headers.judges import names_in
from nazeer.text.words import VERSUS

# A scan's closing bracket often comes out as a J or a 1.
_BENCH = re.compile(
    r"\n ?[\[({]([^\[\]()]{5,500}?[ ,\n](?:JJ|J|C\.? ?J\.?I?)[.,]{0,2} ?)(?:[\])}]|(?<=\.)[J1l]\b)"
)
_VERSUS = re.compile(rf"\n ?(?:[A-H] )?(?:{VERSUS}|V)[.,]? ?\n")
_IN_RE = re.compile(r"(?im)^ ?(?=(?:in )?re\b|in the matter of\b)")
_NOT_A_PARTY = re.compile(r"CASE DETAILS|[A-H]|[\W\d]+|.*(?:S\.? ?C\.? ?R\.|COURT REPORTS).*")
_REPORTED = re.compile(r"^.{0,20}(?:S\.? ?C\.? ?R\b|SUPREME COURT REPORTS)", re.M)
_OPENS_A_NUMBER = re.compile(
    r"(?i)\([^()]{0,40}(?:appeal|petition|application|case|suit|reference|writ|\bS\.?L\.?P|I\.?A\.)"
)
_DELIVERED_ON = re.compile(
    r"(19[5-7]\d)[.,] ([A-Z][a-z]{2,8}\.? \d\d?)[.,] (?=The |[A-Z]{3}|[A-Z]\. ?[A-Z])"
)
"""Early volumes print "1950. May 26." before the first opinion, and no date in the heading."""
_FIRST_PAGE = 4000
_LONGEST_HEADNOTE = 40_000


class Heading(NamedTuple):
    """The block that opens a report."""

    start: int
    end: int
    first_party: list[str]
    """Its lines. A case "In re" has none, and its name is the first of the `rest`."""
    rest: list[str]
    """The lines from there to the bench."""
    bench: str


def heading_in(text: str) -> Heading | None:
    """The first on the page. The end of another report may stand above it."""
    if versus := _VERSUS.search(text, 0, _FIRST_PAGE):
        middle = versus.end()
    elif in_re := _IN_RE.search(text, 0, 200):
        middle = in_re.end()
    else:
        return None
    if not (bench := _BENCH.search(text, max(middle - 1, 0), middle + 1000)):
        return None
    party = _first_party(text[: versus.start()]) if versus else []
    start = text.rfind(party[0], 0, middle - len("".join(party[1:]))) if party else middle
    rest = [line for line, _ in lines(text[: bench.start()], middle, 12)]
    return Heading(start, bench.end(), party, rest, bench[1].replace("*", ""))


def read(text: str) -> Found | None:
    """The header, if in this layout."""
    if not (heading := heading_in(text)):
        return None
    found = Found(end=heading.end, judges=list(names_in(heading.bench)))
    above = [line for line, _ in lines(text[: heading.start], 0, 2)]
    found.citations = only_citations(above[0]) if above else []
    second = _read_lines(heading.rest, found)
    # Some of the court's own PDFs have lost their running head, all but the page's number.
    is_paged = bool(above) and above[0].isdigit() and found.dates and found.case_number
    if is_paged or _REPORTED.search(text, 0, 200):
        found.court = SUPREME_COURT
    elif above or not heading.first_party or not found.dates or len(second) > 3:
        return None
    name = " ".join(second)
    found.title = joined(" ".join(heading.first_party), name) if heading.first_party else name
    if not found.dates and (day := _DELIVERED_ON.search(text, found.end, _LONGEST_HEADNOTE)):
        found.add_date(f"{day[2]}, {day[1]}")
    return found


def _read_lines(rest: list[str], found: Found) -> list[str]:
    """Takes the case number and the date, and returns the party's lines above them."""
    party: list[str] = []
    is_past = False
    for at, line in enumerate(rest):
        if is_date(line):
            found.add_date(line)
            is_past = True
        elif _OPENS_A_NUMBER.match(line) or (line[0] == "(" and case_number_in(line)):
            number = re.sub(r"(?<=\d) ?of ?(?=\d{4})", " of ", " ".join(rest[at : at + 2]))
            found.case_number = found.case_number or case_number_in(number)
            is_past = True
        elif not is_past and not _NOT_A_PARTY.fullmatch(line):
            party.append(line)
    return party


def _first_party(above: str) -> list[str]:
    party: list[str] = []
    for line in reversed([line for line, _ in lines(above, 0, 200)][-5:]):
        if _NOT_A_PARTY.fullmatch(line) or is_prose(line) or only_citations(line):
            break
        if party and party[0].isupper() and not line.isupper():
            break
        party.insert(0, line)
    return party
