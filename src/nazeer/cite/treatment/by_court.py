"""Finds the case that "the decision of the Bombay High Court" means."""

import re
from bisect import bisect_left

from nazeer.cite.cases.references import Case, Cases
from nazeer.cite.cases.reporters import report_of
from nazeer.law.courts import canonical_court, court_of_series

_REACH = 1400
"""The case is named at most so many characters before."""
_LEAD_IN = 90

_PLACE = r"(?!High|Court|Full|Division|Bench)[A-Z][a-z]+(?: Pradesh| (?:&|and) Haryana)?"
_PLACES = rf"{_PLACE}(?:(?:, | and | & )(?:the )?{_PLACE}){{0,5}}"
_BENCH = r"(?:(?:the|a) (?:Full|Division) Bench of )?"
HIGH_COURTS_RULING = (
    r"\b[Tt]he (?:(?:said|aforesaid|earlier|contrary|(?:Full|Division) Bench) )?"
    r"(?:decision|judge?ment|view|ruling)s? (?:of|taken by|expressed by) "
    rf"{_BENCH}the (?:{_PLACES} High Courts?|High Courts? (?:of|at) {_PLACES})"
    r"(?: (?:referred to|mentioned|cited|noticed) (?:above|earlier))?"
)


def rulings_of(words: str, text: str, offset: int, cases: Cases) -> list[Case]:
    """For each High Court that the words name, the last of its cases before an offset."""
    places = re.findall(_PLACE, words[len("The") :])
    first, last = (bisect_left(cases.spans, (at, 0)) for at in (offset - _REACH, offset))
    found = []
    for place in places:
        ours = (at for at in reversed(range(first, last)) if _is_of(place, text, cases, at))
        if (index := next(ours, None)) is not None:
            found.append(cases.owners[index])
    return found


def _is_of(place: str, text: str, cases: Cases, index: int) -> bool:
    """By its citations, or else by the words that lead up to its name."""
    reports = [report_of(each) for each in cases.owners[index].citations]
    court = canonical_court(f"{place} High Court")
    if any(court_of_series(each.series) == court for each in reports):
        return True
    start = cases.spans[index][0]
    lead = text[max(start - _LEAD_IN, cases.spans[index - 1][1] if index else 0) : start]
    return place in lead.rpartition(". ")[2] and not any(each.supreme for each in reports)
