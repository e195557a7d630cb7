"""Indian Kanoon's lines, which stand above the header of the copy that it was made from."""

import re

from nazeer.cite.cases.reporters import find_citations
from nazeer.law.courts import canonical_court, court_named
from nazeer.read.headers import cause_title, labelled
from nazeer.read.headers.body_bounds import HEADING
from nazeer.read.headers.fields import VERSUS, Found, is_prose, lines
from nazeer.read.headers.judges import bench_in, names_in

_TITLE = re.compile(r"\son\s(\d\d?\s[A-Z][a-z]{2,8},\s\d{4})[ \t]*(?:\n|$)")
_FIELD = re.compile(r"(Equivalent citations|Author|Bench): ?")
_FULL_LINE = 70


def read(text: str) -> Found | None:
    dated = _TITLE.search(text, 0, 500)
    above = [line for line, _ in lines(text[: dated.start()], 0, 6)] if dated else []
    if not dated or not 0 < len(above) < 5:
        return None
    found = Found(end=dated.end())
    if len(above) > 1 and court_named(above[0]):
        found.court = canonical_court(above.pop(0))
    title = " ".join(" ".join(above).split())
    fields = _fields(text, found)
    if not fields and (" vs " not in title or is_prose(title) or above[0].endswith(" vs")):
        return None
    found.title = title
    found.add_date(dated[1])
    found.citations = find_citations(fields.get("Equivalent citations", ""))
    found.publishers_judges = list(bench_in(fields.get("Bench", "")))
    found.authors = list(names_in(fields.get("Author", "")))
    opens_at_once = HEADING.match(text, found.end)
    if not opens_at_once and (
        source := labelled.read(text, found.end) or cause_title.read(text, found.end)
    ):
        _add_source(found, source)
    return found


def _fields(text: str, found: Found) -> dict[str, str]:
    fields: dict[str, str] = {}
    name, wrapped = "", False
    for line, end in lines(text, found.end, 40):
        if field := _FIELD.match(line):
            name = field[1]
            fields[name] = line[field.end() :]
        elif wrapped and _continues(name, fields[name], line):
            fields[name] += " " + line
        else:
            break
        wrapped = len(line) > _FULL_LINE or line.endswith(",")
        found.end = end
    return fields


def _continues(name: str, value: str, line: str) -> bool:
    if HEADING.match(line) or ":" in line or is_prose(line):
        return False
    if name == "Bench":
        return value.endswith(",") or not (
            (line.isupper() and len(line) > 6) or re.search(r"\d", line)
        )
    return name == "Equivalent citations"


def _add_source(found: Found, source: Found) -> None:
    found.end = source.end
    found.court = found.court or source.court
    found.dates += source.dates
    found.case_number = source.case_number
    found.citations += source.citations
    found.judges = source.judges
    if found.title and source.title and "..." in found.title:
        found.title = _completed(found.title, source.title)


def _completed(title: str, fuller: str) -> str:
    """Fill in a party whose name the publisher cut short."""
    cut, whole = title.split(" vs ", 1), VERSUS.split(fuller, 1)
    if len(cut) != 2 or len(whole) != 2:
        return title
    return " vs ".join(
        full.title()
        if short.endswith("...") and _letters(full).startswith(_letters(short))
        else short
        for short, full in zip(cut, whole, strict=True)
    )


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())
