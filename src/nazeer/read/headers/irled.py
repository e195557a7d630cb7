"""IRLeD's layout: citations and a date in brackets, the bench, and no parties."""

import re

from nazeer.cite.reporters import find_citations
from nazeer.read.headers.fields import Found, is_prose, lines
from nazeer.read.headers.judges import names_in

# The set cuts its first line short at the front, sometimes inside the date.
_FIRST = re.compile(r"(?:(.{0,400})\(|)((?:\d\d? )?(?:[A-Z][a-z]{2,8} )?\d{4})\)")
_NUMERIC_DATE = re.compile(r"\d\d/\d\d/\d{4}")
_SURNAME = re.compile(r" (?=[A-Z]{3,},)|(?<=J\)) ")


def read(text: str) -> Found | None:
    rest = lines(text, 0, 24)
    line, end = next(rest, ("", 0))
    first = _FIRST.fullmatch(line) if line.endswith(")") else None
    if not first or is_prose(line) or not text.startswith(" "):
        return None
    found = Found(end=end, citations=find_citations(first[1] or ""))
    found.add_date(first[2])
    citator = False
    for index, (line, end) in enumerate(rest):
        if line.startswith("CITATION:"):
            found.citations += find_citations(re.sub(r"[\[\]]", "", line))
        elif line.startswith("CITATOR INFO"):
            citator = True
        elif citator and re.match(r"[A-Z&]{1,4} \[?\d{4} SC", line):
            pass
        elif citator or is_prose(line) or not _take_bench(line, index, found):
            break
        found.end = end
    return found


def _take_bench(line: str, index: int, found: Found) -> bool:
    if dated := _NUMERIC_DATE.match(line):
        found.add_date(dated[0])
        line = line[dated.end() :].strip()
    if re.search(r"[\d:]", line) or len(line) > 300:
        return False
    if line.isupper() and re.match(r"[A-Z ]{3,}(?:,| [A-Z]\.)", line) and not line.endswith(", J."):
        found.judges += [name for each in _SURNAME.split(line) for name in names_in(each)]
    elif index == 0:
        found.judges += names_in(line)
    else:
        return False
    return True
