"""A judgment's text -> what identifies it, and where its body starts."""

import re
from collections.abc import Iterable
from datetime import date

from nazeer.cite.treatment.citator_info import adverse_entries
from nazeer.law.courts import SUPREME_COURT, court_of_citation, founded
from nazeer.read.headers import cause_title, irled, kanoon, labelled, reports, simple_layout
from nazeer.read.headers.bench import bench_of, sits_alone
from nazeer.read.headers.body_bounds import signed_by, signed_on, skip_opening
from nazeer.read.headers.fields import LAST_YEAR, VERSUS, Found, case_number_in, lines, year_filed
from nazeer.read.headers.judges import names_in
from nazeer.read.headers.parties import mark_in
from nazeer.records import Header

_CORAM = re.compile(
    r"C(?:ORAM|oram) ?:\s*([^:\d]{4,200}?,\s?(?:JJ|J\.J|J))\b\.?(?!,?\s*(?:&|(?i:and)\b))"
)
"""A coram below a cause title that could not be read to its end."""
_CONNECTED = re.compile(r"(?<=[a-z]) (?:WITH [A-Z]{2}|INDEX\b)")
"""Where connected cases or a contents page have run on into a title."""


def read_header(text: str) -> tuple[Header, int]:
    """The header and the offset of the body. A text with no header gives an empty one, and 0."""
    found = _in_any_layout(text)
    if found is None:
        return Header(), 0
    skip_opening(text, found)
    found.case_number = found.case_number or _number_after_headnote(text, found.end)
    citations = tuple(dict.fromkeys(found.citations))
    found.court = found.court or _court_cited(citations)
    day = _possible(found, found.dates) or _possible(found, [signed_on(text, found.end)])
    judges, bench = _bench(text, found, day)
    header = Header(
        found.title and _CONNECTED.split(found.title, 1)[0],
        found.court,
        day,
        judges,
        found.case_number,
        citations,
        found.status or adverse_entries(text),
        bench,
    )
    return header, found.end


def _court_cited(citations: Iterable[str]) -> str | None:
    """The court that a judgment's own citations name. A publisher may list a stray one."""
    return max(
        filter(None, map(court_of_citation, citations)), key=SUPREME_COURT.__eq__, default=None
    )


def _bench(text: str, found: Found, day: date | None) -> tuple[tuple[str, ...], int | None]:
    lists = [found.judges, found.publishers_judges]
    if not any(lists) and (coram := _CORAM.search(text, 0, found.end + 3000)):
        lists.append(list(names_in(coram[1])))
    # The Supreme Court names its bench only in the signatures.
    signed = signed_by(text, found.end) if max(map(len, lists)) < 2 else []
    if found.court == SUPREME_COURT or not any(lists):
        lists.append(signed)
    judges, size = bench_of(lists, found.authors, found.court, day)
    # There one judge seldom sits alone, so a list of one is more often just the author.
    if size == 1 and found.court == SUPREME_COURT and not sits_alone(text, found.end):
        size = None
    return judges, size


def _in_any_layout(text: str) -> Found | None:
    if found := kanoon.read(text) or irled.read(text):
        return found
    simple = simple_layout.read(text)
    is_whole = simple and simple.title and simple.court and simple.dates
    if simple and is_whole and _names_parties(simple) and not _is_running_head(text, simple):
        return simple
    found = labelled.read(text) or reports.read(text) or cause_title.read(text)
    # What stands above the court's name in a cause title is a list number or a stamp.
    if is_whole and not _names_parties(found):
        return simple
    if found and found.court and simple and not simple.court and _names_parties(simple):
        found.title, found.dates = found.title or simple.title, found.dates + simple.dates
    elif found and simple and simple.title:
        adds_nothing = found.end <= simple.end
        is_stamp = found.judges and not _names_parties(simple)
        return simple if (adds_nothing or not found.title) and not is_stamp else found
    return found or simple


def _is_running_head(text: str, simple: Found) -> bool:
    """Whether the court's own cause title follows a line that names the case."""
    if simple.judges or simple.court == SUPREME_COURT:
        return False
    return any(mark_in(line, in_prose=True) for line, _ in lines(text, simple.end, 12))


def _names_parties(found: Found | None) -> bool:
    return bool(found and found.title and VERSUS.search(found.title))


def _number_after_headnote(text: str, body: int) -> str | None:
    """The case number that law reports print below the headnote, after "JURISDICTION:"."""
    at = text.find(" JURISDICTION", body, body + 30_000)
    if at < 0 or not text[text.rfind("\n", 0, at) + 1 : at].isupper():
        return None
    return case_number_in(text[at : at + 200].replace("\n", " "))


def _possible(found: Found, days: Iterable[date | None]) -> date | None:
    """The first date that is after the court began and the case was filed, up to LAST_YEAR."""
    earliest = max(founded(found.court), date(max(year_filed(found.case_number), 1), 1, 1))
    return next((day for day in days if day and earliest <= day and day.year <= LAST_YEAR), None)
