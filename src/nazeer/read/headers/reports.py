"""The Supreme Court Reports: the parties, the case number, the date, and the bench in brackets."""

import re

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

_BENCH = re.compile(r"\n ?[\[(]([^\[\]()]{5,500}?[ ,\n](?:JJ|J|C\.? ?J\.?I?)[.,]{0,2} ?)[\])]")
_VERSUS = re.compile(rf"\n ?(?:[A-H] )?(?:{VERSUS}|V)[.,]? ?\n")
_NOT_A_PARTY = re.compile(r"CASE DETAILS|[A-H]|[\W\d]+|.*(?:S\.? ?C\.? ?R\.|COURT REPORTS).*")
_REPORTED = re.compile(r"^.{0,20}(?:S\.? ?C\.? ?R\b|SUPREME COURT REPORTS)", re.M)
_FIRST_PAGE = 4000


def read(text: str) -> Found | None:
    """The header, if in this layout. It takes in the end of any report above on the same page."""
    versus = _VERSUS.search(text, 0, _FIRST_PAGE)
    bench = versus and _BENCH.search(text, versus.end() - 1, versus.end() + 1000)
    if not versus or not bench:
        return None
    found = Found(end=bench.end(), judges=list(names_in(bench[1].replace("*", ""))))
    above = [line for line, _ in lines(text[: versus.start()], 0, 200)]
    is_paged = bool(above) and above[0].isdigit()
    found.citations = only_citations(above[0]) if above else []
    reported = _REPORTED.search(text, 0, 200) is not None
    second: list[str] = []
    for line, _ in lines(text[: bench.start()], versus.end(), 12):
        if is_date(line):
            found.add_date(line)
        elif line[0] == "(" and (number := case_number_in(line)):
            found.case_number = number
        elif not found.dates and not found.case_number and not _NOT_A_PARTY.fullmatch(line):
            second.append(line)
    # Some of the court's own PDFs have lost their running head, all but the page's number.
    reported = reported or bool(is_paged and found.dates and found.case_number)
    first = _first_party(above[1:] if found.citations else above)
    if not reported and (len(first) < len(above) or not found.dates or len(second) > 3):
        return None
    found.court = SUPREME_COURT if reported else None
    found.title = joined(" ".join(first), " ".join(second))
    return found


def _first_party(above: list[str]) -> list[str]:
    party: list[str] = []
    for line in reversed(above[-3:]):
        if _NOT_A_PARTY.fullmatch(line) or is_prose(line):
            break
        if party and party[0].isupper() and not line.isupper():
            break
        party.insert(0, line)
    return party
