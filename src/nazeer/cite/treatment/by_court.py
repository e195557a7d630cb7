"""Finds the case that "the decision of the Bombay High Court" means."""

import re
from bisect import bisect_left

from nazeer.cite.cases.references import Case, Cases
from nazeer.cite.cases.reporters import report_of
from nazeer.law.courts import canonical_court, court_of_series, high_court_over

_NEAR = 1400
"""A court's last case is meant if it is named at most so many characters before."""
_MOST_MENTIONS = 60
"""From further back, a case is meant only if it is the court's only one in so many mentions."""
_OPENING = 3000
"""A judgment names the court that is appealed from within so many characters."""
_LEAD_IN = 90

_PLACE = r"(?!High|Court|Full|Division|Bench)[A-Z][a-z]+(?: Pradesh| (?:&|and) Haryana)?"
_PLACES = rf"{_PLACE}(?:(?:, | and | & )(?:the )?{_PLACE}){{0,5}}"
_BENCH = r"(?:(?:the|a) (?:Full|Division) Bench of )?"
_RULING = r"(?:decision|judge?ment|view|ruling)s?"
_LARGE_BENCH = r"(?:Full|Constitution) Bench"
COURTS_RULING = (
    r"\b[Tt]he (?:(?:said|aforesaid|above|earlier|contrary|opposite|two) ){0,2}"
    rf"(?:(?:(?:Full|Division) Bench )?(?:{_RULING}|law|one) (?:to the contrary )?"
    r"(?:of|(?:taken |expressed |laid down |rendered )?by) "
    rf"{_BENCH}(?:the )?(?:{_PLACES} High Courts?|High Courts? (?:of|at) {_PLACES})|"
    rf"{_RULING} of the {_LARGE_BENCH}|{_LARGE_BENCH} {_RULING}|{_PLACE} (?:{_RULING}|[Cc]ases?))"
    r"(?: (?:referred to|mentioned|cited|noticed) (?:above|earlier)| \(supra\))?"
)


def rulings_of(words: str, text: str, offset: int, cases: Cases) -> list[Case]:
    """For each High Court or Bench that the words name, its case before an offset."""
    near, last = (bisect_left(cases.spans, (at, 0)) for at in (offset - _NEAR, offset))
    if "High Court" not in words and (bench := re.search(_LARGE_BENCH, words)):
        ours = [at for at in range(near, last) if bench[0] in _lead_in(text, cases, at)]
        return [cases.owners[at] for at in ours[-1:]]
    found = []
    for place in re.findall(_PLACE, words[len("The") :]):
        if not high_court_over(place, alone=True):
            continue
        earlier = range(max(last - _MOST_MENTIONS, 0), last)
        ours = [at for at in earlier if _is_of(place, text, cases, at)]
        if ours and (ours[-1] >= near or _is_beyond_doubt(place, text, cases, ours)):
            found.append(cases.owners[ours[-1]])
    return found


def _is_beyond_doubt(place: str, text: str, cases: Cases, mentions: list[int]) -> bool:
    """Whether the mentions are of one case, introduced as "the Bombay High Court in Alpha"."""
    # The ruling under appeal may be that court's too, and has no name.
    if place in text[:_OPENING] or len({cases.owners[at] for at in mentions}) > 1:
        return False
    introduces = rf"{place}(?: High Court)?,? in (?:the case of )?$"
    return any(re.search(introduces, _lead_in(text, cases, at)) for at in mentions)


def _is_of(place: str, text: str, cases: Cases, index: int) -> bool:
    """By its citations, or else by the words that lead up to its name."""
    reports = [report_of(each) for each in cases.owners[index].citations]
    court = canonical_court(f"{place} High Court")
    if any(court_of_series(each.series) == court for each in reports):
        return True
    # "The Bombay Rent Act was considered in Alpha" says nothing of the court.
    named = re.search(rf"{place}(?! (?:[A-Z]\w+ ){{0,5}}Act)", _lead_in(text, cases, index))
    return bool(named) and not any(each.supreme for each in reports)


def _lead_in(text: str, cases: Cases, index: int) -> str:
    start = cases.spans[index][0]
    lead = text[max(start - _LEAD_IN, cases.spans[index - 1][1] if index else 0) : start]
    return lead.rpartition(". ")[2]
