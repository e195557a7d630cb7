"""Indian Kanoon's lines, which stand above the header of the copy that it was made from."""

import re

from nazeer.cite.cases.parties import sound
from nazeer.cite.cases.reporters import find_citations
from nazeer.law.courts import SUPREME_COURT, canonical_court, court_named
from nazeer.read.headers import cause_title, labelled
from nazeer.read.headers.body_bounds import HEADING
from nazeer.read.headers.fields import VERSUS, Found, is_prose, lines, only_citations
from nazeer.read.headers.judges import bench_in, names_in
from nazeer.read.headers.run_on import with_line_ends

_TITLE = re.compile(r"\son\s(\d\d?\s[A-Z][a-z]{2,8},\s\d{4})[ \t]*(?:\n|$)")
_FIELD = re.compile(r"(Equivalent citations|Author|Bench): ?")
_COUNTS = re.compile(r"\[Cites\s+\d+\s*, Cited by\s+\d+\s*\]\s*")
_SITES_COURT = re.compile(
    r"^(?:Supreme Court(?: of India)?|.{0,30}High Court|.{0,60}?(?:Tribunal|Court))"
    r"(?: - (?:Daily )?Orders)? "
)
_FULL_LINE = 70
_SITE = 3000
"""The most characters that the site's menus, or the fields below them, are taken to fill."""


def read(text: str) -> Found | None:
    text, start = _below_the_site(text)
    dated = _TITLE.search(text, start, start + 500)
    above = [line for line, _ in lines(text[: dated.start()], start, 6)] if dated else []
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
    if HEADING.match(text, found.end):
        return found
    source = labelled.read(text, found.end)
    if source := source or cause_title.read(text, found.end, has_names="..." not in title):
        is_other_court = source.court != SUPREME_COURT and source.court and source.title
        if is_other_court and _is_misnamed(title, text[found.end : source.end]):
            found.title = source.title
        _add_source(found, source)
    return found


def _below_the_site(text: str) -> tuple[str, int]:
    """For text copied from the web page, where the site's own words end.

    Such text may have lost its line ends. They are put back in place of spaces, so offsets hold.
    """
    if text.find("Cited by", 0, _SITE) < 0 or not (counts := _COUNTS.search(text, 0, _SITE + 20)):
        return text, 0
    start, end = counts.end(), counts.end() + _SITE
    if _TITLE.search(text, start, start + 500):
        return text, start
    court = _SITES_COURT.match(text[start:end])
    at = start + (court.end() if court else 0)
    head = (f"{court[0][:-1]}\n" if court else "") + with_line_ends(text[at:end])
    return text[:start] + head + text[end:], start


def _fields(text: str, found: Found) -> dict[str, str]:
    fields: dict[str, str] = {}
    name, wrapped = "", False
    for line, end in lines(text, found.end, 40):
        if field := _FIELD.match(line):
            name = field[1]
            fields[name] = line[field.end() :]
        elif (wrapped or _wants(name, fields, line)) and _continues(name, fields[name], line):
            fields[name] += " " + line
        else:
            break
        wrapped = len(line) > _FULL_LINE or line.endswith(",")
        found.end = end
    return fields


def _wants(name: str, fields: dict[str, str], line: str) -> bool:
    """Whether a field goes on below a short line: it is empty yet, or more citations follow."""
    if name == "Equivalent citations":
        return line.isdigit() or bool(only_citations(line))
    return bool(name) and not fields[name]


def _continues(name: str, value: str, line: str) -> bool:
    if HEADING.match(line) or ":" in line or is_prose(line):
        return False
    if not value:
        return True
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
    found.authors = found.authors or source.authors
    if found.title and source.title and "..." in found.title:
        found.title = _completed(found.title, source.title)


def _is_misnamed(title: str, cause_title: str) -> bool:
    """Whether a title, which the publisher's program picked, is prose or opens with no party."""
    if re.search(r" (?:Is|Are|Was|Has) ", title):
        return True
    first = _words(title.partition(" vs ")[0])
    return len(set(_words(cause_title)).intersection(first)) * 3 < len(first)


def _words(text: str) -> list[str]:
    return [sound(word) for word in re.findall(r"[a-z]{4,}", text.lower())]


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
